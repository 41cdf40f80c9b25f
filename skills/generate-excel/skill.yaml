level: atomic
inputs: [text, image, video, audio, document, 3d, code]
output: {type: document, subtype: excel}
params:
  style: {type: string, description: "The user's words on the look, such as formal, or navy and gold."}
  headline: {type: string, description: "The exact wording of the title."}
  edits: {type: list, description: "Operations on the sheets, applied in order after `content`."}
content:
  forms: [workbook]
  write:
    - params: {form: workbook, headline: $headline}
