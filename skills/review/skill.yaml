level: atomic
inputs: [text, image, video, audio, document, 3d, code]
output: {type: text, subtype: review}
params:
  aspect_ratio: {type: ratio, description: "The shape that the result should have."}
  duration_seconds: {type: number, min: 0.1, max: 21600, description: "How long it should last."}
  pieces: {type: integer, min: 1, max: 500, description: "How many pictures or pages there should be."}
  wording: {type: list, description: "Phrases that must appear exactly."}
  min_words: {type: integer, min: 1, description: "The fewest words of a text."}
  max_words: {type: integer, min: 1, description: "The most words of a text."}
  sound: {type: boolean, default: false, description: "Whether a video should be audible."}
  narrated: {type: boolean, default: false, description: "Whether a video should have a voice."}
  edit: {type: boolean, default: false, description: "Whether the last file is the original that the result is an edit of."}
