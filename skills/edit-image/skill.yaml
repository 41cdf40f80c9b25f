level: atomic
inputs: [image]
needs: [image]
each: image
review: box or aspect_ratio or width and height
output:
  type: image
  subtype: picture
  varies: {format: {pdf: document}}
params:
  box: {type: list, example: "[left,top,right,bottom]", description: "The part to keep: left, top, right, bottom, in pixels or as shares from 0 to 1."}
  rotate: {type: number, min: -360, max: 360, description: "Degrees clockwise."}
  flip: {type: string, choices: [horizontal, vertical]}
  greyscale: {type: boolean, default: false}
  aspect_ratio: {type: ratio, description: "Reframes around the subject."}
  fit: {type: string, choices: [crop, pad], default: crop, description: "How a new shape is reached. `pad` loses nothing."}
  width: {type: integer, min: 1, max: 30000, description: "In pixels."}
  height: {type: integer, min: 1, max: 30000, description: "In pixels."}
  scale: {type: number, min: 0.01, max: 16, description: "0.5 halves each side."}
  format: {type: string, choices: [png, jpg, webp, gif, tiff, bmp, pdf], description: "Unset, it stays as it is."}
