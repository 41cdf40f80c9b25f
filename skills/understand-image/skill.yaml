level: atomic
inputs: [image]
needs: [image]
each: image
output:
  type: text
  subtype: notes
params:
  detail:
    type: string
    choices: [facts, brief, lettering, full]
    default: full
    description: "facts: size, colours and camera. brief: also a caption, if a host model will use it. lettering: facts and OCR. full: caption and OCR."
  question: {type: string, description: "Something to look for or answer while the picture is in view."}
