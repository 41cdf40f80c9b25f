asks:
  - say: 3d (model|object|asset|mesh|version|print|scene), mesh, 3d
  - {say: "model", role: kind}
  - {say: "glb", role: format}
prompt: phrase
