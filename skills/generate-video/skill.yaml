level: atomic
inputs: [image, text]
repeatable: true
mends: [result, footage]
output:
  type: video
  subtype: shot
params:
  aspect_ratio: {type: ratio, default: "16:9", description: "9:16 for a vertical clip."}
  duration_seconds: {type: number, min: 1, max: 120, default: 5, description: "Exact length."}
  style: {type: string, description: "The look, in the user's words."}
  resolution: {type: integer, min: 144, max: 2160, default: 720, description: "Pixels on the shorter side."}
