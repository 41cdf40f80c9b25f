level: atomic
inputs: [document, image, text]
needs: [document]
review: true
output: {type: document, subtype: edited}
params:
  edits: {type: list, example: "[]", description: "Operations, applied in order. Unset, the host model writes them from the prompt."}
  track_changes: {type: boolean, default: false, description: "Makes the edits to a Word file tracked changes."}
  author: {type: string, default: Omni-IO, description: "The name on tracked changes and comments."}
