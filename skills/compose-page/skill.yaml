level: atomic
inputs: [text, image, video, audio, document, 3d, code]
mends: [result]
output: {type: code, subtype: webpage}
params:
  kind: {type: string, choices: [landing, lesson, viewer], default: landing, description: "A viewer needs a 3D input."}
  style: {type: string, description: "The user's words on the look, such as dark, or navy and gold."}
  headline: {type: string, description: "The exact wording of the title."}
  audience: {type: string, description: "Who it is for, such as children."}
  hotspots:
    type: list
    max: 50
    description: "On a 3D model, the places to mark: a part's name each, or {label, note, part} or {label, note, position: [x, y, z]}."
  hotspot_count: {type: integer, min: 0, max: 12, description: "For a viewer, how many places to mark."}
  up: {type: string, choices: [y, z], description: "For a viewer, the file's vertical axis, if the model is shown lying down."}
content:
  forms: [copy, document, page]
  write:
    - when: kind == landing
      params: {form: copy, headline: $headline, audience: $audience}
    - when: kind == lesson
      params: {form: document, kind: lesson, headline: $headline, audience: $audience}
