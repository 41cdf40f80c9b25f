level: expert
inputs: [text, image, video, audio, document, 3d, code]
output:
  type: image
  subtype: card
  varies: {format: {pdf: document}}
params:
  count: {type: integer, min: 1, max: 50, description: "How many steps. Unset, as many as the source has."}
  layout: {type: string, choices: [cards, sheet], default: cards, description: "One image for each step, or all on one sheet."}
  aspect_ratio: {type: ratio, default: "4:5"}
  size: {type: list, max: 20, description: "Exact, in place of aspect_ratio: 1080x1080, A4 or 100x150mm."}
  format: {type: string, choices: [png, jpg, pdf], default: png}
  headline: {type: string, description: "The exact name of the guide."}
  style: {type: string, description: "The user's words on the look, such as dark, or navy and gold."}
  audience: {type: string, description: "Who it is for, such as beginners."}
recipe:
  - id: steps
    skill: write
    when: layout == cards
    prompt: $prompt
    params: {form: cards, kind: step, count: $count, headline: $headline, audience: $audience}
    inputs: &sources [$inputs.image, $inputs.video, $inputs]
  - id: steps
    skill: write
    when: layout == sheet
    prompt: $prompt
    params: {form: cards, kind: steps, count: 1, items: $count, headline: $headline, audience: $audience}
    inputs: *sources
  - id: guide
    skill: compose-card
    when: layout == cards
    take: $take
    params: {count: $count, aspect_ratio: $aspect_ratio, size: $size, format: $format, style: $style}
    inputs: &parts [$inputs.image, $inputs.video, steps]
  - id: guide
    skill: compose-card
    when: layout == sheet
    take: $take
    params: {aspect_ratio: $aspect_ratio, size: $size, format: $format, style: $style}
    inputs: *parts
  - {id: check, skill: review, inputs: [guide, steps]}
deliver: [guide]
