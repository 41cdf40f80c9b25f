asks:
  - say: 3d (model|object|asset|mesh|version|print|scene), mesh
  - {say: "3d, low poly", qualifies: true}
  - {say: "sculpt, model", role: verb}
  - {say: "model", role: kind}
  - {say: "glb", role: format}
prompt: phrase
