files: model, mesh, scan, point cloud, cloud, object, part, 3d file, stl, obj, glb, ply
reads:
  - say: >-
      triangle, vertices, vertex, face, polygon, how many points, watertight, closed, manifold, dimension, size, volume,
      how (big|large|tall|wide|long), bounding box, surface area, material, how many parts
    params: {detail: facts}
