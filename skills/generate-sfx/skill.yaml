level: atomic
inputs: [text]
repeatable: true
output: {type: audio, subtype: sound_effect}
params:
  duration_seconds: {type: number, min: 0.1, max: 600, description: "Exact length. Unset, the sound's natural length."}
  loop: {type: boolean, default: false, description: "Repeats with no seam."}
  format: {type: string, choices: [wav, mp3, flac, m4a, ogg, opus, aiff], default: wav, description: "File format."}
