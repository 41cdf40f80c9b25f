"""Small models whose measurements are known without the code under test."""

from dataclasses import replace

import numpy as np
from scipy.spatial import ConvexHull

from omniio_langgraph.media.mesh.load import load_model
from omniio_langgraph.media.mesh.model import Piece
from omniio_langgraph.media.mesh.writing import model_files

FORMATS = ["glb", "gltf", "obj", "stl", "ply", "off", "3mf", "xyz"]


def hull(points, name=""):
    """The points' convex hull with its faces outwards, and its volume as Qhull measures it."""
    found = ConvexHull(points)
    a, b, c = points[found.simplices.T]
    inwards = (np.cross(b - a, c - a) * found.equations[:, :3]).sum(1) < 0
    faces = np.where(inwards[:, None], found.simplices[:, ::-1], found.simplices)
    used, renumbered = np.unique(faces, return_inverse=True)
    return Piece(name, points[used], renumbered.reshape(-1, 3)), found.volume


def box(size=(1, 1, 1), at=(0, 0, 0), name="", **fields):
    """Twelve triangles, with the lowest corner at `at`."""
    corners = np.array(list(np.ndindex(2, 2, 2)), float) * size + at
    return replace(hull(corners, name)[0], **fields)


def saved(folder, files):
    for name, data in files.items():
        (folder / name).write_bytes(data if isinstance(data, bytes) else data.encode())
    return {name: folder / name for name in files}


def loaded(folder, files, limits=None):
    """The first of the files as a model, with all of them attached."""
    paths = saved(folder, files)
    first = next(iter(paths.values()))
    return load_model(first, first.suffix[1:], paths, limits)


def read_back(folder, model, format):
    return loaded(folder, model_files(model, format, "thing"))
