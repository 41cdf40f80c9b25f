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
  trim: {type: boolean, default: false, description: "Cuts off a plain or transparent border."}
  margin: {type: number, min: 0, max: 10000, description: "Clear space on every side: pixels, or a share of the shorter side."}
  background: {type: string, description: "A colour, or transparent, for padding, the margin and transparent parts. Unset, padding takes the edge's colour."}
  adjust: {type: object, description: "Levels and colour."}
  marks: {type: list, max: 200, description: "Boxes, arrows, numbers, labels, and parts to blur or cover."}
  brand: {type: brand, description: '{"logo": an input''s name} puts that logo on each picture.'}
  overlay: {type: object, description: "Where the logo goes, or a watermark's text."}
  quality: {type: integer, min: 1, max: 100, description: "Of a JPG, WebP or PDF. Unset, 92."}
  max_kilobytes: {type: number, min: 1, description: "Of each file, at 1,000 bytes each."}
  paper: {type: string, choices: [a3, a4, a5, letter], description: "Of a PDF. Unset, a page has its picture's shape."}
  format: {type: string, choices: [png, jpg, webp, gif, tiff, bmp, pdf], description: "Unset, it stays as it is."}
