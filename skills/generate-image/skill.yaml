level: atomic
inputs: [image, text]
repeatable: true
mends: [result, pictures]
output:
  type: image
  subtype: $purpose
params:
  purpose: {type: string, choices: [picture, background], default: picture, description: "A background is quiet, to lie behind words."}
  aspect_ratio: {type: ratio, default: "1:1"}
  style: {type: string, description: "The look, in the user's words."}
  format: {type: string, choices: [png, jpg], default: png}
  pattern:
    type: string
    choices: [glow, waves, rings, contours, dots, grid, stripes, bokeh, paper]
    description: "Which procedural pattern to draw when no service does the work."
  stand_in: {type: boolean, default: false, description: "Whether an abstract background will do if no service can draw the picture."}
