level: expert
inputs: [text, image, video, audio, document, 3d, code]
output: {type: code, subtype: webpage}
params:
  design:
    type: string
    choices: [preset, free]
    default: preset
    description: "Choose free for a page that should look designed, or that needs its own sections, charts or diagrams; preset is quick and plain."
  style: {type: string, description: "The user's words on the look, such as dark, or navy and gold."}
  headline: {type: string, description: "The exact wording of the headline."}
  audience: {type: string, description: "Who it is for, such as children."}
recipe:
  - {id: notes, skill: understand-image, repeat: $uploads.image, inputs: [$item], params: {detail: brief}}
  - id: copy
    skill: write
    when: design == preset and not content.html or content.headline
    prompt: $prompt
    params: {form: copy, headline: $headline, audience: $audience}
    inputs: [$uploads, $inputs.text, notes]
  # The writer designs the whole page. It numbers the pictures as compose-page will.
  - id: copy
    skill: write
    when: design == free and not content or content.html
    prompt: $prompt
    take: $take
    params: {form: page, style: $style, headline: $headline, audience: $audience}
    inputs: [$inputs.image, $inputs.video, $inputs.audio, $inputs.3d, $uploads, $inputs.text, notes]
  - {id: page, skill: compose-page, take: $take, params: {kind: landing, style: $style},
     inputs: [$inputs.image, $inputs.video, $inputs.audio, $inputs.3d, notes, copy]}
  - {id: check, skill: review, inputs: [page, copy], params: {wording: [$headline]}}
deliver: [page]
