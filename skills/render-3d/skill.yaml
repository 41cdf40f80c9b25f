level: atomic
inputs: [3d]
needs: [3d]
each: 3d
output:
  type: image
  subtype: $kind
  varies:
    kind: {turntable: video, drawing: document}
    format: {png: image}
params:
  kind: {type: string, choices: [render, turntable, drawing], default: render, description: "Still pictures, a video of one full turn, or a dimensioned drawing."}
  views:
    type: list
    choices: [three-quarter, front, side, top, back, left, right, bottom, isometric]
    description: "One picture for each. A turntable starts from the first."
  count: {type: integer, min: 1, max: 24, description: "How many pictures. Those that `views` does not name get angles of their own."}
  projection:
    type: string
    choices: [auto, perspective, orthographic]
    default: auto
    description: "auto draws views along an axis, and isometric ones, as orthographic."
  labelled: {type: boolean, default: false, description: "Point out the model's own labels, or else its parts or extremes."}
  labels:
    type: list
    max: 50
    description: "What to point out: a part's name each, or {label, note, part} or {label, note, position: [x, y, z]}."
  headline: {type: string, description: "The exact wording of a title."}
  style: {type: string, description: "The backdrop and lettering, in the user's words: dark, navy and gold."}
  aspect_ratio: {type: ratio, description: "Unset, 4:3 for pictures and 16:9 for a turntable."}
  resolution: {type: integer, min: 144, max: 2160, description: "Pixels on the shorter side. Unset, 1200 for pictures and 720 for a turntable."}
  duration_seconds: {type: number, min: 1, max: 120, description: "The length of a turntable. Unset, 6."}
  format: {type: string, choices: [png, jpg, webp, mp4, webm, mov, pdf], description: "Unset, PNG, MP4, or PDF for a drawing."}
  unit: {type: string, choices: [mm, in], description: "Of a drawing's dimensions. Unset, mm."}
  up: {type: string, choices: [y, z], description: "The file's vertical axis, if the model is drawn lying down."}
