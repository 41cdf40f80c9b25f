level: atomic
inputs: [text, image, video, audio, document, 3d, code]
review: true
output: {type: document, subtype: ppt}
params:
  slides: {type: integer, min: 1, max: 100, description: "How many slides, the title slide included."}
  aspect_ratio: {type: ratio, default: "16:9", description: "The shape of a slide."}
  style: {type: string, description: "The user's words on the look, such as formal, or navy and gold."}
  headline: {type: string, description: "The exact wording of the title."}
  audience: {type: string, description: "Who it is for, such as children."}
  template: {type: string, description: "The name of a PPTX whose masters and layouts it is built on."}
content:
  forms: [deck]
  write:
    - params: {form: deck, count: $slides, headline: $headline, audience: $audience, aspect_ratio: $aspect_ratio, style: $style}
