level: atomic
inputs: [text]
mends: [speech]
output:
  type: audio
  subtype: speech
  extras: {timings: text}
params:
  voice: {type: string, description: "female, male, british, or a voice's name, such as en_US-john-medium. kokoro is a better, slower local voice."}
  voices: {type: list, description: "For a dialogue: a voice for each speaker, in the order in which they first speak."}
  language: {type: string, description: "The language that the text is in. Unset, it is detected. Nothing is translated."}
  pronounce: {type: object, description: 'How to say words, such as {"Nguyen": "win"}. Timings and subtitles keep them as written.'}
  speed: {type: number, min: 0.5, max: 2, default: 1, description: "Times the ordinary pace, at the same pitch."}
  count: {type: integer, min: 1, max: 50, description: "Share the words, in order, among this many files."}
  fit_seconds: {type: number, min: 1, max: 7200, description: "The longest a file may last. It hurries a little, then leaves out whole sentences."}
  format: {type: string, choices: [mp3, wav, flac, m4a, ogg, opus, aiff], default: mp3, description: "File format."}
content:
  forms: [dialogue]
