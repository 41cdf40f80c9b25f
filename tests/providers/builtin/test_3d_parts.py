import math

import pdfplumber
import pytest
import trimesh

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.content.shapes import Shapes
from omniio_langgraph.media.mesh.building import build_model
from omniio_langgraph.media.mesh.pictures import plain_views
from omniio_langgraph.media.mesh.topology import solidity

BLOCK = {"shape": "box", "size": [80, 10, 60], "position": [0, -5, 0]}
ELL = [[0, 0], [20, 0], [20, 10], [10, 10, 4], [10, 20], [0, 20]]


def built(*parts):
    return build_model(Shapes(unit="mm", parts=parts))


@pytest.mark.parametrize(
    ("parts", "change"),
    [
        ([BLOCK | {"corner_radius": 8}], -(4 - math.pi) * 640),
        ([BLOCK | {"corner_chamfer": 3}], -180),
        ([BLOCK | {"chamfer": 1}], -280 + 8 / 3),
        ([BLOCK, {"shape": "hole", "size": [4, 10, 4], "grid": [3, 1, 2], "spacing": [9, 0, 9]}], -240 * math.pi),
        ([BLOCK, {"shape": "hole", "size": [4, 10, 4], "counterbore": [8, 2]}], -64 * math.pi),
        ([BLOCK, {"shape": "hole", "size": [4, 10, 4], "countersink": 8}], -(32 + 56 / 3) * math.pi),
        ([BLOCK, {"shape": "slot", "size": [20, 30, 6], "operation": "subtract"}], -840 - 90 * math.pi),
        ([BLOCK, {"shape": "extrusion", "points": ELL, "operation": "join"}], 316 - 4 * math.pi),
    ],
)
def test_a_machined_part_is_one_solid_of_the_right_volume(parts, change):
    solid = solidity(built(*parts).pieces)
    assert (solid.watertight, solid.shells, solid.volume - 48_000) == (True, 1, pytest.approx(change, rel=0.005))


def test_corners_that_would_overlap_are_refused():
    with pytest.raises(MediaError, match="too large for its side"):
        built(BLOCK | {"corner_radius": 31})


@pytest.mark.slow
def test_a_drawing_gives_what_it_measures_on_an_stl_at_its_stated_scale(omni):
    parts = [
        BLOCK | {"corner_radius": 8},
        {"shape": "hole", "size": [3.4, 10, 3.4], "countersink": 6, "grid": [2, 1, 2], "spacing": [62, 0, 38]},
        {"shape": "hole", "size": [12, 4, 12]},
        {"shape": "hole", "size": [2, 10, 2], "position": [13, 0, 0], "copies": 5},
    ]
    tasks = [
        {"id": "part", "skill": "generate-3d", "params": {"content": {"unit": "mm", "parts": parts}}},
        {"id": "stl", "skill": "edit-3d", "inputs": ["part"], "params": {"format": "stl"}},
        {"id": "sheet", "skill": "render-3d", "inputs": ["stl"], "params": {"kind": "drawing", "labels": ["PETG #1"]}},
    ]
    turn = omni.run(plan={"tasks": tasks, "deliver": ["sheet", "stl"]})
    said = " ".join(turn.notices)
    for found in ("4 × Ø3.4 through, countersink Ø6 × 90°", "Ø12, 4 deep from top", "evenly on Ø26", "4 × R8", "1:1"):
        assert found in said
    assert turn.deliverables[1]["measured"]["extent"].startswith("80 × 10 × 60 mm")
    with pdfplumber.open(turn.files[0]) as pdf:
        [page] = pdf.pages
        assert {"62", "80", "PETG", "#1", "SECTION"} <= set(page.extract_text().split())
        assert 80 in {round(line["width"] / 72 * 25.4, 1) for line in page.lines + page.curves}


@pytest.mark.slow
def test_a_drawing_may_be_a_picture_of_an_open_mesh_but_not_of_points(omni, tmp_path):
    trimesh.Trimesh([[0, 0, 0], [30, 0, 0], [0, 20, 0]], [[0, 1, 2]]).export(flat := tmp_path / "flat.stl")
    turn = omni.task("render-3d", params={"kind": "drawing", "format": "png", "resolution": 210}, files=[flat])
    assert (turn.deliverables[0]["type"], "30 × 20 × 0 mm" in turn.notices[0]) == ("image", True)
    (cloud := tmp_path / "cloud.xyz").write_text("0 0 0\n1 0 0\n0 1 0\n0 0 1\n")
    assert "Close it with edit-3d" in omni.task("render-3d", params={"kind": "drawing"}, files=[cloud]).problems[0]


@pytest.mark.slow
def test_a_flat_face_is_one_shade_up_to_its_far_edge():
    picture = plain_views(built(BLOCK | {"colour": "#ff0000"}))[0]
    reds = [red for red, green, _ in (picture.getpixel((300, y)) for y in range(picture.height)) if green < 60]
    assert max(reds[3:50]) - min(reds[3:50]) <= 3


def test_lettering_is_as_high_as_asked_and_keeps_its_counters():
    ring, bar = (built({"shape": "text", "text": words, "size": [1, 10, 2]}) for words in ("O", "I"))
    assert bar.extents[1:] == pytest.approx([10, 2], rel=0.01)
    assert trimesh.Trimesh(ring.pieces[0].vertices, ring.pieces[0].faces).euler_number == 0
