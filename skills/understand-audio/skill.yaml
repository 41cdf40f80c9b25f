level: atomic
inputs: [audio, video]
needs: [audio, video]
each: [audio, video]
output: {type: text, subtype: notes}
params:
  detail:
    type: string
    choices: [facts, brief, full, words]
    default: full
    description: "facts: length, kind, tempo, loudness. brief: also a transcript, if a host model will use it. full: always a transcript. words: also each word's time."
  question: {type: string, description: "What the notes are for. With detail brief, it calls for the transcript."}
  start: {type: number, description: "Listen from this second; a negative one counts from the end."}
  end: {type: number, description: "Listen up to this second; a negative one counts from the end."}
  language: {type: string, description: "The spoken language, only when the user states it. Otherwise it is detected."}
