level: atomic
inputs: [text, image, video, audio, document, 3d, code]
output: {type: code, subtype: source}
params:
  language: {type: string, description: "The language, such as python, javascript, sql or html. Unset, the prompt decides."}
  name: {type: string, description: "The file's name, if the user gave one."}
content:
  forms: [file]
