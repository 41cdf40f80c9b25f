level: atomic
inputs: [text, image, document]
mends: [result]
output:
  type: image
  subtype: chart
  varies: {format: {pdf: document}}
params:
  kind: {type: string, choices: [bar, line, area, scatter, pie, doughnut], description: "Unset, it is chosen to suit the numbers."}
  stacked: {type: boolean, default: false, description: "Bars or areas on top of one another."}
  horizontal: {type: boolean, default: false, description: "Bars that run across."}
  aspect_ratio: {type: ratio, default: "16:9"}
  format: {type: string, choices: [png, jpg, svg, pdf], default: png}
  headline: {type: string, description: "The exact wording of the title."}
  style: {type: string, description: "The user's words on the look, such as dark, or navy and gold."}
content:
  forms: [chart]
  write:
    - params: {form: chart, kind: $kind, headline: $headline}
