level: scenario
params:
  make: {type: list, choices: [word, deck, pdf, spreadsheet, chart], default: [word], description: "What to make. Usually one."}
  pages: {type: integer, min: 1, max: 500, description: "Of the document, where the user says."}
  slides: {type: integer, min: 1, max: 100, description: "Of the deck, where the user says."}
  headline: {type: string, description: "The exact wording of the title."}
  style: {type: string, description: "The look, in the user's words."}
  audience: {type: string, description: "Who it is for."}
  template: {type: string, description: "The name of a PPTX or DOCX on which its deck or Word file is built."}
recipe:
  - id: word
    skill: generate-word
    when: word in make
    prompt: $prompt
    inputs: [$inputs]
    params: &document {pages: $pages, headline: $headline, style: $style, audience: $audience}
  - {id: pdf, skill: generate-pdf, when: pdf in make, prompt: $prompt, inputs: [$inputs], params: *document}
  - id: deck
    skill: generate-ppt
    when: deck in make
    prompt: $prompt
    inputs: [$inputs]
    params: {slides: $slides, headline: $headline, style: $style, audience: $audience}
  - {id: spreadsheet, skill: generate-excel, when: spreadsheet in make, prompt: $prompt, inputs: [$inputs], params: {headline: $headline, style: $style}}
  - {id: chart, skill: draw-chart, when: chart in make, prompt: $prompt, inputs: [$inputs], params: {style: $style}}
deliver: [word, deck, pdf, spreadsheet, chart]
