level: atomic
inputs: [text, image, video, audio, document, 3d, code]
output: {type: document, subtype: markdown}
params:
  headline: {type: string, description: "The exact wording of the title."}
content:
  forms: [document, file]
