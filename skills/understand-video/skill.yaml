level: atomic
inputs: [video]
needs: [video]
each: video
output:
  type: text
  subtype: notes
  extras: {keyframe: image}
params:
  detail:
    type: string
    choices: [facts, speech, brief, full, words]
    default: full
    description: "facts: length, size and frame rate. speech: only the transcript. brief: scenes and keyframes, and the rest if a host model will use it. full: also descriptions, lettering and the transcript. words: the transcript, and each word's time."
  question: {type: string, description: "Something to look for in the picture."}
  start: {type: number, description: "Watch from this second; a negative one counts from the end."}
  end: {type: number, description: "Watch up to this second; a negative one counts from the end."}
  keyframes: {type: integer, min: 1, max: 100, default: 12, description: "The most frames to keep and read."}
  language: {type: string, description: "The spoken language, only when the user states it. Otherwise it is detected."}
