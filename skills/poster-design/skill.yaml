level: expert
inputs: [text, image, video, audio, document, 3d, code]
repeatable: true
output:
  type: image
  subtype: poster
  varies: {format: {pdf: document}}
params:
  kind: {type: string, choices: [poster, cover, invitation], default: poster, description: "A cover has larger type, for a thumbnail."}
  design:
    type: string
    choices: [preset, free]
    default: preset
    description: "Choose free for anything that should look designed, such as an event poster or an infographic; preset is quick and plain."
  aspect_ratio: {type: ratio, default: "4:5"}
  size: {type: list, max: 20, description: "Exact, in place of aspect_ratio: pixels (1200x628), paper (A4, A5 landscape, Letter) or lengths (85x55mm, 3.5x2in). Several give the design at each."}
  bleed: {type: string, description: "Added round `size`, for a printer, such as 3mm."}
  crop_marks: {type: boolean, description: "In a PDF."}
  format: {type: string, choices: [png, jpg, pdf], default: png}
  headline: {type: string, description: "The exact wording of the headline."}
  style: {type: string, description: "The user's words on the look, such as dark, or navy and gold."}
  audience: {type: string, description: "Who it is for, such as children."}
recipe:
  - {id: notes, skill: understand-image, repeat: $uploads.image, inputs: [$item], params: {detail: brief}}
  - id: copy
    skill: write
    when: design == preset and not content.cards or content.headline
    prompt: $prompt
    params: {form: copy, headline: $headline, audience: $audience}
    inputs: [$uploads, $inputs.text, notes]
  # The writer designs the whole page, as one card. It numbers the pictures as compose-card will.
  - id: copy
    skill: write
    when: design == free and not content or content.cards
    prompt: $prompt
    take: $take
    params: {form: cards, kind: $kind, count: 1, aspect_ratio: $aspect_ratio, size: $size, style: $style, headline: $headline, audience: $audience}
    inputs: [$inputs.image, $inputs.video, $uploads, $inputs.text, notes]
  - id: art
    skill: generate-image
    when: design == preset and not content.cards and not has.image and not has.video and not served.generate-image
    take: $take
    params: {purpose: background, aspect_ratio: $aspect_ratio, style: $style}
    inputs: ["copy#art"]
  # With no picture of the user's, an image service draws one. It will share the page with words, so it is not tall.
  - id: art
    skill: generate-image
    when: design == preset and not content.cards and not has.image and not has.video and served.generate-image
    take: $take
    prompt: "An illustration for a poster, with no lettering of any kind."
    params: {aspect_ratio: "1:1", style: $style, stand_in: true}
    inputs: ["copy#art"]
  - id: poster
    skill: compose-card
    take: $take
    params: {kind: $kind, aspect_ratio: $aspect_ratio, size: $size, bleed: $bleed, crop_marks: $crop_marks, format: $format, style: $style}
    inputs: [$inputs.image, $inputs.video, $inputs.document, art, copy]
  - {id: check, skill: review, inputs: [poster, copy], params: {wording: [$headline]}}
deliver: [poster]
