level: atomic
inputs: [document, image, text]
needs: [document]
review: not format
output:
  type: document
  subtype: edited
  varies: {format: {png: image, jpg: image}}
params:
  edits: {type: list, example: "[]", description: "Operations, applied in order. Unset, the host model writes them from the prompt."}
  track_changes: {type: boolean, default: false, description: "Makes the edits to a Word file tracked changes."}
  author: {type: string, default: Omni-IO, description: "The name on tracked changes and comments."}
  format: {type: string, choices: [pdf, png, jpg], description: "Exports it, or each page as a picture. For an Office file, the prompt is then not read."}
  page_range: {type: string, description: "The pages to export, such as 1-3,5."}
  dpi: {type: integer, min: 10, max: 1200, default: 150, description: "Of those pictures."}
  width: {type: integer, min: 16, max: 30000, description: "Of those pictures, in pixels, in place of `dpi`."}
