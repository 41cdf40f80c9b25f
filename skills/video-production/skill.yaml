level: expert
inputs: [image, video, audio, document, 3d, code, text]
repeatable: true
output:
  type: video
  subtype: video
  extras: {subtitles: document}
params:
  aspect_ratio: {type: ratio, default: "16:9", description: "9:16 for a vertical video."}
  duration_seconds: {type: number, min: 1, max: 600, description: "Exact length. Unset, it follows the story."}
  style: {type: string, description: "The look, in the user's words: dark, navy and gold, playful."}
  headline: {type: string, description: "The exact wording of the opening title."}
  audience: {type: string, description: "Who it is for."}
  music: {type: boolean, default: true, description: "Whether music is made for it."}
  mood: {type: string, description: "The mood of the music."}
  soundtrack:
    type: string
    choices: [auto, attached, made]
    default: auto
    description: "`attached` plays the given audio and makes no music; `made` uses it only as source material. `auto` plays it in place of made music, or as the voice if it is speech and there is no narration."
  narrated: {type: boolean, description: "Whether a voice speaks over it. Unset, only if `content` has narration."}
  voice: {type: string, description: "The narrator, as generate-speech names voices."}
  pronounce: {type: object, description: 'How the narrator says words, such as {"Nguyen": "win"}. Subtitles keep them as written.'}
  subtitles:
    type: string
    choices: [none, burnt, srt, both]
    default: none
    description: "Burnt into the picture, or delivered as an SRT file."
  subtitle_style: {type: string, choices: [lines, words], default: lines, description: "`words` lights each word as it is said."}
  scenes: {type: integer, min: 1, max: 100, description: "How many scenes or beats. Unset, it follows the length."}
  shots: {type: integer, min: 0, max: 12, default: 2, description: "How many of the first scenes a video service generates, if one is configured. With more than 2, set `scenes` too."}
  transition: {type: string, choices: [auto, fade, slide, wipe, cut], default: auto, description: "Between scenes."}
  resolution: {type: integer, min: 144, max: 2160, default: 720, description: "Pixels on the shorter side."}
recipe:
  - {id: notes, skill: understand-image, repeat: $uploads.image, inputs: [$item], params: {detail: brief}}
  - {id: heard, skill: understand-audio, when: soundtrack != made, repeat: $uploads.audio, inputs: [$item]}
  - {id: watched, skill: understand-video, when: subtitles != none and not narrated and not content, repeat: $inputs.video, inputs: [$item]}
  - id: story
    skill: write
    when: narrated or not served.generate-video or not shots or has.video
    prompt: $prompt
    params: {form: storyboard, count: $scenes, headline: $headline, audience: $audience, narrated: $narrated, duration_seconds: $duration_seconds, aspect_ratio: $aspect_ratio, style: $style}
    inputs: [$inputs.image, $inputs.video, $inputs, notes]
  # Generated shots are paid for, so a story that has them is not rewritten when only the length changes.
  - id: story
    skill: write
    when: not narrated and served.generate-video and shots and not has.video
    prompt: $prompt
    params: {form: storyboard, count: $scenes, headline: $headline, audience: $audience, aspect_ratio: $aspect_ratio, style: $style}
    inputs: [$inputs.image, $inputs.video, $inputs, notes]
  # The story directs art, music, sound and shots, so they are all made side by side in the wave after it.
  - id: art
    skill: generate-image
    take: $take
    params: {purpose: background, aspect_ratio: $aspect_ratio, style: $style}
    inputs: [$uploads.image, "story#art"]
  - id: music
    skill: generate-music
    when: music and soundtrack != attached or music and not has.audio
    take: $take
    params: {mood: $mood, duration_seconds: $duration_seconds}
    inputs: ["story#music"]
  - {id: accent, skill: generate-sfx, when: music and not narrated, params: {duration_seconds: 1.5}, inputs: ["story#accent"]}
  - id: speech
    skill: generate-speech
    when: narrated or content.scenes.narration and narrated != false and not has.audio
    params: {voice: $voice, pronounce: $pronounce}
    inputs: [story]
  - id: shot
    skill: generate-video
    when: served.generate-video and not has.video
    repeat: $shots
    take: $take
    params: {aspect_ratio: $aspect_ratio, style: $style, resolution: $resolution}
    inputs: [$uploads.image, "story#scenes.$index.visual"]
  - id: video
    skill: compose-video
    when: soundtrack != made
    take: $take
    params: &assembly
      aspect_ratio: $aspect_ratio
      duration_seconds: $duration_seconds
      style: $style
      subtitles: $subtitles
      subtitle_style: $subtitle_style
      transition: $transition
      resolution: $resolution
    inputs: [$inputs.image, $inputs.video, story, art, shot, music, accent, speech, "speech#timings", $inputs.audio, heard, watched]
  - id: video
    skill: compose-video
    when: soundtrack == made
    take: $take
    params: *assembly
    inputs: [$inputs.image, $inputs.video, story, art, shot, music, accent, speech, "speech#timings", watched]
  - id: check
    skill: review
    inputs: [video, story]
    params: {aspect_ratio: $aspect_ratio, duration_seconds: $duration_seconds, sound: $music, narrated: $narrated}
deliver: [video, "video#subtitles"]
