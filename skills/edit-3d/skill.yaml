level: atomic
inputs: [3d]
needs: [3d]
each: 3d
output:
  type: 3d
  subtype: model
params:
  format: {type: string, choices: [glb, gltf, obj, stl, ply, "off", 3mf, xyz], description: "Unset, the format that it has."}
  close: {type: boolean, default: false, description: "Give a point cloud a watertight surface, or cap the holes in a mesh."}
  scale: {type: number, min: 0.000001, max: 1000000, description: "A factor: 2 doubles every length."}
  size: {type: number, min: 0.000001, description: "The length that `along` should have."}
  along: {type: string, choices: [longest, width, height, depth], default: longest, description: "The dimension that `size` sets."}
  unit: {type: string, choices: [mm, cm, m, in, ft], description: "The unit of `size`; without `size`, of the source's numbers, which resizes it. Omit to convert."}
  colour: {type: string, description: "Paint the whole model: a colour's name, or a hex code."}
  finish: {type: string, choices: [matte, satin, gloss, metal, glass], description: "Of the whole surface."}
  up: {type: string, choices: [y, z], description: "The source file's vertical axis, if the result lies on its back."}
