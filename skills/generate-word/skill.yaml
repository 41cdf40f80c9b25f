level: atomic
inputs: [text, image, video, audio, document, 3d, code]
review: true
output: {type: document, subtype: word}
params:
  kind: {type: string, choices: [report, handout, letter, cv], default: report, description: "What sort of document."}
  pages: {type: integer, min: 1, max: 500, description: "How many pages, where the user says."}
  paper: {type: string, choices: [a4, letter, a5, legal], default: a4, description: "The size of the page."}
  style: {type: string, description: "The user's words on the look, such as formal, or navy and gold."}
  headline: {type: string, description: "The exact wording of the title."}
  audience: {type: string, description: "Who it is for, such as children."}
  template: {type: string, description: "The name of a DOCX whose styles, header and footer it is built on."}
content:
  forms: [document]
  write:
    - params: {form: document, kind: $kind, pages: $pages, headline: $headline, audience: $audience}
