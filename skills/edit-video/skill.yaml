level: atomic
inputs: [video, audio]
needs: [video]
review: aspect_ratio or width and height
output:
  type: video
  subtype: clip
  varies: {format: {gif: image, png: image, jpg: image, mp3: audio, wav: audio, m4a: audio, flac: audio}}
params:
  start: {type: number, description: "Keep from this second; a negative one counts from the end."}
  end: {type: number, description: "Keep up to this second; a negative one counts from the end."}
  part: {type: string, example: 2/3, description: 'Keep one of several equal parts: "2/3" is the middle third.'}
  duration_seconds: {type: number, min: 0.1, max: 21600, description: "Exact length of the result, from `start`."}
  keep: {type: list, example: '["5-12.5"]', description: 'Stretches to keep, in playing order, such as ["0:05-0:12", "30-41.5"].'}
  remove: {type: list, example: '["30-41"]', description: "Stretches to cut out, written like `keep`."}
  speed: {type: number, min: 0.1, max: 100, default: 1, description: "2 is twice as fast. The pitch is kept."}
  aspect_ratio: {type: ratio, description: "Reframe to this shape; 9:16 is vertical."}
  fit:
    type: string
    choices: [crop, blur, pad]
    description: "crop follows the subject, and is usual; blur and pad keep the whole picture, on a blurred or black ground."
  width: {type: integer, min: 16, max: 8192, description: "In pixels."}
  height: {type: integer, min: 16, max: 8192, description: "In pixels."}
  rotate: {type: integer, choices: [0, 90, 180, 270], default: 0, description: "Degrees clockwise."}
  sound:
    type: string
    choices: [keep, mute, replace, mix]
    description: "Unset, an audio input replaces the clip's own sound. mix lays it underneath."
  format:
    type: string
    choices: [mp4, mov, webm, gif, png, jpg, mp3, wav, m4a, flac]
    default: mp4
    description: "png and jpg take still frames out; mp3, wav, m4a and flac take the sound out."
  count: {type: integer, min: 1, max: 100, description: "For png or jpg: how many frames, evenly spaced."}
  times: {type: list, max: 100, example: "[2.5]", description: 'For png or jpg: the moments to take, such as [2.5, "1:12"].'}
  brand: {type: brand, description: "Its logo is set in a corner."}
