level: atomic
inputs: [text]
fresh: true
output: {type: text, subtype: notes}
params:
  url: {type: string, description: "The address. By default, the first in the prompt, or a result of the search given as input."}
  result: {type: integer, min: 1, max: 20, default: 1, description: "Which result of that search to open."}
  question: {type: string, description: "What to look for, if the address holds a picture, video or other file."}
