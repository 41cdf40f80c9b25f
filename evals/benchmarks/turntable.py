"""A 6-second, 720p turntable of a 100,000-face model, through the graph, with reading and encoding included."""

import tempfile
from pathlib import Path

import av
import numpy as np
import trimesh

from evals.benchmarks.measuring import Figure, timed
from omniio_langgraph import create_omni_graph

SECONDS = 6
AROUND, ACROSS = 500, 100  # two faces to each cell


def run() -> list[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        model = Path(folder, "ring.glb")
        _ribbed_ring().export(model)
        _turntable(model, 1)  # loads the libraries
        videos: list[Path] = []
        seconds = timed(lambda: videos.append(_turntable(model, SECONDS)))
        with av.open(str(videos[0])) as video:
            frames = video.streams.video[0].frames
    return [
        Figure(f"Turntable of 100,000 faces, {SECONDS} s at 720p", frames / seconds, "frames a second", at_least=10),
        Figure("The same, from request to file", seconds, "s"),
    ]


def _turntable(model: Path, seconds: int) -> Path:
    params = {"kind": "turntable", "duration_seconds": seconds}
    plan = {"tasks": [{"id": "turn", "skill": "render-3d", "params": params, "inputs": [model.name]}]}
    workspace = model.with_name("workspace")
    out = create_omni_graph(workspace=workspace).invoke({"messages": [], "attachments": [model], "plan": plan})
    if out["status"] != "done":
        raise RuntimeError(out["problems"])
    return workspace / str(out["assets"][out["deliverables"][0]]["path"])


def _ribbed_ring() -> trimesh.Trimesh:
    """Plump, so that it fills the frame from every side, and with hollows to shade."""
    ring = trimesh.creation.torus(1.0, 0.62, major_sections=AROUND, minor_sections=ACROSS)
    x, y, z = ring.vertices.T
    ribs = 0.04 * np.sin(18 * np.arctan2(y, x) + 5 * z)
    return trimesh.Trimesh(ring.vertices + ribs[:, None] * ring.vertex_normals, ring.faces)
