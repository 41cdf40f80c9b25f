level: scenario
params:
  make: {type: list, choices: [caption, cover, cards, video, voice, music, sound], default: [caption, cover], description: "What to make."}
  aspect_ratio: {type: ratio, default: "4:5", description: "Of the cover and the cards."}
  size: {type: list, max: 20, description: "Their exact pixels, such as 1200x628, in place of aspect_ratio."}
  video_aspect_ratio: {type: ratio, default: "9:16"}
  count: {type: integer, min: 1, max: 20, default: 3, description: "How many cards."}
  duration_seconds: {type: number, min: 2, max: 600, default: 15, description: "Of the video or the music."}
  headline: {type: string, description: "The exact wording of the headline."}
  style: {type: string, description: "The look of the whole post, in the user's words."}
  audience: {type: string, description: "Who it is for."}
recipe:
  - {id: notes, skill: understand-image, when: cards in make, repeat: $uploads.image, inputs: [$item], params: {detail: brief}}
  - {id: caption, skill: write, when: caption in make, prompt: $prompt, inputs: [$inputs], params: {form: post, headline: $headline, audience: $audience}}
  - id: cover
    skill: poster-design
    when: cover in make
    prompt: $prompt
    take: $take
    inputs: [$inputs]
    params: {kind: cover, aspect_ratio: $aspect_ratio, size: $size, headline: $headline, style: $style, audience: $audience}
  - id: cards
    skill: compose-card
    when: cards in make
    prompt: $prompt
    take: $take
    inputs: [$inputs, notes]
    params: {count: $count, aspect_ratio: $aspect_ratio, size: $size, headline: $headline, style: $style, audience: $audience}
  - id: video
    skill: video-production
    when: video in make
    prompt: $prompt
    take: $take
    inputs: [$inputs]
    params: {aspect_ratio: $video_aspect_ratio, duration_seconds: $duration_seconds, headline: $headline, style: $style, audience: $audience}
  - {id: script, skill: write, when: voice in make, prompt: $prompt, inputs: [$inputs], params: {form: script, audience: $audience}}
  - {id: voice, skill: generate-speech, when: voice in make, inputs: [script]}
  - {id: music, skill: generate-music, when: music in make, prompt: $prompt, take: $take, params: {duration_seconds: $duration_seconds, style: $style}}
  - {id: sound, skill: generate-sfx, when: sound in make, prompt: $prompt, take: $take}
deliver: [caption, cover, cards, video, voice, music, sound]
