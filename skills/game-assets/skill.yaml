level: scenario
params:
  make: {type: list, choices: [art, model, turntable, viewer], default: [art, model], description: "What to deliver."}
  duration_seconds: {type: number, min: 1, max: 120, default: 6, description: "Of the turntable."}
  content: {type: object, description: "Finished shapes content for generate-3d."}
  headline: {type: string, description: "The asset's exact name."}
  style: {type: string, description: "The look, in the user's words: low-poly, hand-painted."}
recipe:
  - {id: art, skill: generate-image, when: art in make and not has.image and not has.3d, prompt: $prompt, take: $take, params: {style: $style}}
  # With no image service the art fails, and must not take the model with it.
  - &built
    id: model
    skill: generate-3d
    when: model in make and not has.3d and served.generate-image
    prompt: $prompt
    take: $take
    inputs: [$inputs.image, $inputs.text, art]
    params: {style: $style, content: $content}
  - &unguided {<<: *built, when: model in make and not has.3d and not served.generate-image, inputs: [$inputs.image, $inputs.text]}
  - {id: model, skill: edit-3d, when: model in make and has.3d, inputs: [$inputs.3d], params: {format: glb}}
  # The same task again, for when the model is shown but not delivered. Identical tasks merge.
  - {<<: *built, id: shown, when: turntable in make and not has.3d and served.generate-image or viewer in make and not has.3d and served.generate-image}
  - {<<: *unguided, id: shown, when: turntable in make and not has.3d and not served.generate-image or viewer in make and not has.3d and not served.generate-image}
  - id: turntable
    skill: render-3d
    when: turntable in make
    inputs: [$inputs.3d, shown]
    params: {kind: turntable, duration_seconds: $duration_seconds, headline: $headline, style: $style}
  - {id: viewer, skill: compose-page, when: viewer in make, inputs: [$inputs.3d, shown], params: {kind: viewer, headline: $headline, style: $style}}
deliver: [art, model, turntable, viewer]
