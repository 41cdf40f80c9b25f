"""The cheap measurements that are kept in a 3D asset's record."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from omniio_langgraph.config import Limits
from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.mesh.headers import declared_counts

# These headers count polygons, or leave out copies, so a file that loads in a moment is loaded.
LOOSELY_COUNTED = {"ply", "off", "3mf"}
WHOLE = {"stl", "glb"}  # these need no other file, so their size can be told too
PRINTED = {"stl", "3mf"}
QUICK_BYTES = 4_000_000


def mesh_facts(path: Path, format: str, limits: Limits) -> dict[str, Any]:
    """`triangles`, and `points` for a point cloud, and a small file's `extent`. Needs no companions."""
    triangles, vertices = declared_counts(path, format, limits)
    if not vertices:
        raise MediaError(f"{path.name} holds no geometry. Export it again with the model selected.")
    extent: dict[str, Any] = {}
    if format in LOOSELY_COUNTED | WHOLE and path.stat().st_size < QUICK_BYTES:
        from omniio_langgraph.media.mesh.load import load_model  # imports trimesh

        with suppress(*[MediaError] * (format in WHOLE)):  # whatever reads it later says what is wrong
            model = load_model(path, format, limits=limits)
            extent = {"extent": model.size_text}
            if format in PRINTED and model.triangles:
                from omniio_langgraph.media.mesh.topology import solidity

                solid = solidity([piece for piece in model.pieces if len(piece.faces)])
                extent |= {"watertight": solid.watertight, "shells": solid.shells}
            if format in LOOSELY_COUNTED:
                triangles, vertices = model.triangles, model.points
    return ({"triangles": triangles} if triangles else {"triangles": 0, "points": vertices}) | extent
