asks:
  - say: >-
      convert, export, save, scale, resize, rescale, shrink, enlarge, close, repair, fix, mend, patch, seal, rebuild,
      mesh, paint, colo[u]r, recolo[u]r
    role: verb
    given: 3d
  - {say: "mesh, solid, surface", given: 3d, params: {close: true}}
  - {say: glb, role: format, given: 3d, params: {format: glb}}
  - {say: gltf, role: format, given: 3d, params: {format: gltf}}
  - {say: obj, role: format, given: 3d, params: {format: obj}}
  - {say: stl, role: format, given: 3d, params: {format: stl}}
  - {say: stl, role: format, via: generate-3d, params: {format: stl}}
  - {say: ply, role: format, given: 3d, params: {format: ply}}
  - {say: 3mf, role: format, given: 3d, params: {format: 3mf}}
  - {say: 3d print, role: verb, given: 3d, params: {format: stl}}
reads:
  - {say: "closed, close, watertight, repair, repaired, fix, fixed, mend, mended, patch, seal, rebuild, reconstruct, (fill|cap) ... hole", params: {close: true}}
  - {say: "<number>x, by [a factor of] <number>, <number> times", params: {scale: $1}}
  - {say: "(to|at) <percent>", params: {scale: $1}}
  - {say: "(double|twice) [the|its] size, twice as (big|large)", params: {scale: 2}}
  - {say: "triple [the|its] size, three times as (big|large)", params: {scale: 3}}
  - {say: "to a quarter, quarter [of] [the|its] size", params: {scale: 0.25}}
  - {say: "half [the|its] size, by half, halve", params: {scale: 0.5}}
  - {say: "<number>[ ](mm|millimetre|millimeter)", params: {size: $1, unit: mm}}
  - {say: "<number>[ ](cm|centimetre|centimeter)", params: {size: $1, unit: cm}}
  - {say: "<number>[ ](m|metre|meter)", params: {size: $1, unit: m}}
  - {say: "<number>[ ](inch|inches)", params: {size: $1, unit: in}}
  - {say: "tall, high, in height", params: {along: height}}
  - {say: "wide, in width", params: {along: width}}
  - {say: "deep, in depth", params: {along: depth}}
  - {say: "(paint|colour|color|recolour|recolor) (it|this|the model|this model) <word>", params: {colour: $1}}
uses: [generate-3d]
prompt: none
