level: atomic
inputs: [text]
repeatable: true
mends: [music]
output: {type: audio, subtype: music}
params:
  duration_seconds: {type: number, min: 1, max: 600, default: 30, description: "Exact length."}
  mood:
    type: string
    description: >-
      Free words, or one of: bright, inspiring, calm, ambient, warm, elegant, playful, festive, energetic, rock, epic,
      sad, tense, mysterious, lofi, jazz, retro. Unset, it is read from the prompt.
  loop: {type: boolean, default: false, description: "Repeats with no seam, and so has no ending."}
  vocals: {type: boolean, description: "Someone sings. Unset, it is read from an English prompt."}
  tempo: {type: number, min: 40, max: 220, description: "Beats a minute. Only when the user gives one."}
  style: {type: string, description: "The look of the whole request, which sets the mood when nothing else does."}
  format: {type: string, choices: [mp3, wav, flac, m4a, ogg, opus, aiff], default: mp3, description: "File format."}
