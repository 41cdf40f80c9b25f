"""Checks on 3D models, in the file's own units."""

from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np
import trimesh
from scipy.sparse import coo_matrix
from scipy.sparse.csgraph import connected_components

from evals.jobs.checks.context import Context, require

_SLICES = 9  # along each axis


def extents(file: Path, wanted: list[float], context: Context) -> None:
    """Within one part in a hundred. A glTF file has an up, so its axes count; any other may lie as it likes."""
    sizes = _mesh(file).extents
    found, expected = (sizes, wanted) if file.suffix.lower() == ".glb" else (sorted(sizes), sorted(wanted))
    require(np.allclose(found, expected, rtol=0.01, atol=0), f"measures {np.round(sizes, 3).tolist()}")


def solid(file: Path, wanted: bool | list[float], context: Context) -> None:
    """One watertight body, perhaps with the least and the most volume."""
    mesh = _mesh(file)
    require(mesh.is_volume, "not watertight")
    require(len(set(_parts(mesh.edges))) == 1, "in several pieces")
    require(isinstance(wanted, bool) or wanted[0] <= mesh.volume <= wanted[1], f"a volume of {mesh.volume:.0f}")


def holes(file: Path, wanted: dict[str, Any], context: Context) -> None:
    """Some slice shows `count` circles of this `diameter`, with each of the distances `apart` between two of them."""
    mesh = _mesh(file)
    for axis in range(3):
        for share in (np.arange(_SLICES) + 0.47) / _SLICES:
            cut = trimesh.intersections.mesh_plane(mesh, np.eye(3)[axis], mesh.bounds[0] + mesh.extents * share)
            centres = _circles(np.delete(cut, axis, 2), wanted["diameter"]) if len(cut) else []
            distances = [np.linalg.norm(one - other) for one, other in combinations(centres, 2)]
            is_spaced = all(any(abs(found - one) < 0.2 for found in distances) for one in wanted.get("apart", ()))
            if len(centres) == wanted["count"] and is_spaced:
                return
    require(False, f"no holes of {wanted}")


def _mesh(file: Path) -> Any:
    return trimesh.load_scene(file).to_mesh().process()


def _parts(edges: Any) -> Any:
    """The number of the connected part that each point lies in."""
    size = edges.max() + 1
    return connected_components(coo_matrix((np.ones(len(edges)), edges.T), (size, size)), directed=False)[1]


def _circles(segments: Any, diameter: float) -> list[Any]:
    points, ends = np.unique(segments.reshape(-1, 2).round(3), axis=0, return_inverse=True)
    parts, centres = _parts(ends.reshape(-1, 2)), []
    for loop in (points[parts == part] for part in set(parts)):
        centre = (loop.min(0) + loop.max(0)) / 2
        if len(loop) > 8 and np.abs(np.linalg.norm(loop - centre, axis=1) * 2 - diameter).max() < 0.1 + diameter / 50:
            centres.append(centre)
    return centres
