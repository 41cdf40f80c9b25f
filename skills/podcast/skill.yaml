level: expert
inputs: [image, video, audio, document, 3d, code, text]
output:
  type: audio
  subtype: podcast
  extras: {transcript: document}
params:
  duration_seconds: {type: number, min: 10, max: 3600, description: "About how long the talk lasts. Unset, five minutes at most."}
  headline: {type: string, description: "The exact wording of the title."}
  audience: {type: string, description: "Who it is for."}
  voices: {type: list, description: "A voice for each speaker, as generate-speech names them."}
  speed: {type: number, min: 0.5, max: 2, default: 1, description: "Times the ordinary pace."}
  music: {type: boolean, default: true, description: "Whether music opens and closes it."}
  mood: {type: string, description: "The mood of the music."}
  format: {type: string, choices: [mp3, wav, flac, m4a, ogg, opus, aiff], default: mp3, description: "File format."}
recipe:
  - id: script
    skill: write
    prompt: $prompt
    take: $take
    params: {form: dialogue, duration_seconds: $duration_seconds, headline: $headline, audience: $audience}
    inputs: [$inputs]
  - {id: speech, skill: generate-speech, params: {voices: $voices, speed: $speed, format: flac}, inputs: [script]}
  - {id: music, skill: generate-music, when: music, params: {mood: $mood, duration_seconds: 18}, inputs: ["script#music"]}
  - id: episode
    skill: edit-audio
    when: music
    params: {combine: bookend, normalise: true, channels: stereo, format: $format}
    inputs: [speech, music, "speech#timings", script]
  - id: episode
    skill: edit-audio
    when: not music
    params: {normalise: true, channels: stereo, format: $format}
    inputs: [speech, "speech#timings", script]
  - {id: check, skill: review, inputs: [episode]}
deliver: [episode, "episode#transcript"]
