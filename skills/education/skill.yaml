level: scenario
params:
  make: {type: list, choices: [deck, video, handout, page, diagrams, quiz, narration], default: [deck], description: "What to make."}
  slides: {type: integer, min: 1, max: 100, description: "Of the deck, where the user says."}
  pages: {type: integer, min: 1, max: 500, description: "Of the handout, where the user says."}
  duration_seconds: {type: number, min: 5, max: 600, description: "Of the video or the narration."}
  count: {type: integer, min: 1, max: 50, description: "How many diagrams."}
  questions: {type: integer, min: 1, max: 20, default: 3, description: "In the quiz."}
  headline: {type: string, description: "The exact wording of the title."}
  style: {type: string, description: "The look, in the user's words."}
  audience: {type: string, description: "Who is learning, such as children."}
  template: {type: string, description: "The name of a PPTX or DOCX on which its deck or Word file is built."}
recipe:
  - id: deck
    skill: generate-ppt
    when: deck in make
    prompt: $prompt
    inputs: [$inputs]
    params: {slides: $slides, <<: &look {headline: $headline, style: $style, audience: $audience}}
  - id: video
    skill: video-production
    when: video in make
    prompt: $prompt
    take: $take
    inputs: [$inputs]
    params: {narrated: true, subtitles: burnt, duration_seconds: $duration_seconds, <<: *look}
  - {id: handout, skill: generate-pdf, when: handout in make, prompt: $prompt, inputs: [$inputs], params: {kind: handout, pages: $pages, <<: *look}}
  - {id: page, skill: compose-page, when: page in make, prompt: $prompt, inputs: [$inputs], params: {kind: lesson, <<: *look}}
  - {id: diagrams, skill: compose-card, when: diagrams in make, prompt: $prompt, take: $take, inputs: [$inputs], params: {count: $count, <<: *look}}
  - {id: quiz, skill: compose-card, when: quiz in make, prompt: $prompt, take: $take, inputs: [$inputs], params: {kind: quiz, count: 1, items: $questions, <<: *look}}
  - {id: script, skill: write, when: narration in make, prompt: $prompt, inputs: [$inputs], params: {form: script, duration_seconds: $duration_seconds, audience: $audience}}
  - {id: narration, skill: generate-speech, when: narration in make, inputs: [script], params: {fit_seconds: $duration_seconds}}
deliver: [deck, video, handout, page, diagrams, quiz, narration]
