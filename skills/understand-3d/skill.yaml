level: atomic
inputs: [3d]
needs: [3d]
each: 3d
output:
  type: text
  subtype: notes
  extras: {view: image}
params:
  detail:
    type: string
    choices: [facts, brief, full]
    default: full
    description: "facts: counts, size, watertightness, parts and materials. brief: also views and a caption, if a host model will use them. full: always views and a caption."
  question: {type: string, description: "Something to look for in the rendered views."}
