level: atomic
inputs: [image, text]
repeatable: true
output:
  type: 3d
  subtype: model
params:
  format: {type: string, choices: [glb], default: glb, description: "Always GLB; edit-3d converts it."}
  style: {type: string, description: "The look, in the user's words: stylised, low-poly, pastel."}
content:
  forms: [shapes]
