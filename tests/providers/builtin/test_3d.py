import json
import re

import numpy as np
import pytest
import trimesh
from PIL import Image

from tests.support.videos import decoded

pytestmark = pytest.mark.slow


@pytest.fixture
def brick(tmp_path):
    mesh = trimesh.creation.box((4, 2, 1))
    mesh.visual.face_colors = (200, 30, 30, 255)
    mesh.export(tmp_path / "brick.glb")
    return tmp_path / "brick.glb"


def welded(path):
    mesh = trimesh.load_scene(path).to_mesh()
    mesh.merge_vertices(merge_tex=True, merge_norm=True)
    return mesh


def test_parts_are_cut_from_one_another(omni):
    parts = [{"shape": "box", "size": [2, 2, 2]}, {"shape": "box", "size": [1, 3, 1], "operation": "subtract"}]
    mesh = welded(omni.task("generate-3d", params={"content": {"parts": parts}}).files[0])
    assert mesh.is_watertight and mesh.volume / np.prod(mesh.extents) == pytest.approx(0.75, rel=0.01)


@pytest.mark.parametrize("format", ["obj", "stl", "ply", "off", "3mf", "gltf"])
def test_a_converted_model_reads_back_the_same(omni, brick, format):
    converted = omni.task("edit-3d", params={"format": format}, files=[brick]).deliverables[0]
    facts = omni.task("understand-3d", params={"detail": "facts"}, inputs=[converted["asset_id"]]).json()["facts"]
    assert (converted["path"].endswith(format), facts["triangles"], facts["watertight"]) == (True, 12, True)


def test_a_point_cloud_is_closed_near_its_points(omni, tmp_path):
    points = trimesh.creation.icosphere(4).vertices
    np.savetxt(tmp_path / "scan.xyz", points[points[:, 1] > -0.8])
    mesh = welded(omni.task("edit-3d", params={"close": True, "format": "glb"}, files=[tmp_path / "scan.xyz"]).files[0])
    assert mesh.is_watertight and np.median(np.linalg.norm(mesh.vertices, axis=1)) == pytest.approx(1, abs=0.03)


def test_orthographic_views_have_the_models_proportions_and_colour(omni, brick):
    turn = omni.task("render-3d", params={"views": ["front", "top"], "resolution": 360}, files=[brick])
    for path, ratio in zip(turn.files, (2, 4), strict=True):
        pixels = np.asarray(Image.open(path), int)
        down, across = (np.ptp(axis) for axis in np.nonzero(pixels[..., 0] - pixels[..., 1] > 60))
        assert across / down == pytest.approx(ratio, rel=0.05)


def test_a_turntable_turns_the_model_once(omni, brick):
    params = {"kind": "turntable", "duration_seconds": 2, "resolution": 144}
    frames = np.array(decoded(omni.task("render-3d", params=params, files=[brick]).files[0]), int)
    quarter, half = (np.abs(frames[at] - frames[0]).mean() for at in (15, 30))
    assert (len(frames), half < quarter / 3) == (60, True)


@pytest.mark.corpus
def test_every_corpus_model_agrees_with_its_manifest(omni, test_data):
    manifest = json.loads((test_data / "corpus/manifest.json").read_text("utf-8"))
    models = [entry for entry in manifest if "extents" in entry["facts"]]
    assert models
    for entry in models:
        known, path = entry["facts"], test_data / "corpus" / entry["path"]
        facts = omni.task("understand-3d", params={"detail": "facts"}, files=[path]).json()["facts"]
        assert facts.get("triangles", 0) == known["triangles"], path.name
        assert facts.get("watertight") == known.get("watertight_after_merging_vertices", facts.get("watertight"))
        size = [float(side.replace(",", "")) for side in re.findall(r"\d[\d.,]*", facts["size"])[:3]]
        assert size == pytest.approx(known["extents"], rel=0.01, abs=0.001), path.name
