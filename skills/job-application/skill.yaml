level: scenario
params:
  make: {type: list, choices: [cv, letter, deck, voice, video], default: [cv], description: "What to make."}
  format: {type: string, choices: [docx, pdf], default: docx, description: "Of the CV and the letter."}
  pages: {type: integer, min: 1, max: 10, description: "Of the CV, where the user says."}
  slides: {type: integer, min: 1, max: 100, description: "Of the deck, where the user says."}
  duration_seconds: {type: number, min: 5, max: 600, description: "Of the spoken or filmed introduction."}
  style: {type: string, description: "The look, in the user's words."}
  template: {type: string, description: "The name of a PPTX or DOCX on which its deck or Word file is built."}
recipe:
  - &cv {id: cv, skill: generate-word, when: cv in make and format == docx, prompt: $prompt, inputs: [$inputs], params: {kind: cv, pages: $pages, style: $style}}
  - {<<: *cv, skill: generate-pdf, when: cv in make and format == pdf}
  - &letter {id: letter, skill: generate-word, when: letter in make and format == docx, prompt: $prompt, inputs: [$inputs], params: {kind: letter, style: $style}}
  - {<<: *letter, skill: generate-pdf, when: letter in make and format == pdf}
  - {id: deck, skill: generate-ppt, when: deck in make, prompt: $prompt, inputs: [$inputs], params: {slides: $slides, style: $style}}
  - {id: script, skill: write, when: voice in make, prompt: $prompt, inputs: [$inputs], params: {form: script, duration_seconds: $duration_seconds}}
  - {id: voice, skill: generate-speech, when: voice in make, inputs: [script], params: {fit_seconds: $duration_seconds}}
  - id: video
    skill: video-production
    when: video in make
    prompt: $prompt
    take: $take
    inputs: [$inputs]
    params: {narrated: true, subtitles: burnt, duration_seconds: $duration_seconds, style: $style}
deliver: [cv, letter, deck, voice, video]
