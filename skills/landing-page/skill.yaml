level: expert
inputs: [text, image, video, audio, document, 3d, code]
output: {type: code, subtype: webpage}
params:
  style: {type: string, description: "The user's words on the look, such as dark, or navy and gold."}
  headline: {type: string, description: "The exact wording of the headline."}
  audience: {type: string, description: "Who it is for, such as children."}
recipe:
  - {id: notes, skill: understand-image, repeat: $uploads.image, inputs: [$item], params: {detail: brief}}
  - {id: copy, skill: write, prompt: $prompt, params: {form: copy, headline: $headline, audience: $audience},
     inputs: [$uploads, $inputs.text, notes]}
  - {id: page, skill: compose-page, take: $take, params: {kind: landing, style: $style},
     inputs: [$inputs.image, $inputs.video, $inputs.audio, notes, copy]}
  - {id: check, skill: review, inputs: [page, copy]}
deliver: [page]
