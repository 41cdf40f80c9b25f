import re

import pypdfium2
import pytest
import trimesh
from manifold3d import Manifold

from omniio_langgraph.media.mesh.drafting import features, rounds, study, surface
from omniio_langgraph.media.mesh.model import Model, Piece


def rod(diameter, low, high, top=None, x=0):
    return Manifold.cylinder(high - low, diameter / 2, (top or diameter) / 2, 32).translate((x, 0, low))


def block(width, depth, low, high, x=0):
    return Manifold.cube((width, depth, high - low)).translate((x - width / 2, -depth / 2, low))


def mesh_of(solid):
    mesh = solid.to_mesh()
    return trimesh.Trimesh(mesh.vert_properties[:, :3], mesh.tri_verts, process=False)


def studied(solid, winding=1):
    mesh = mesh_of(solid)
    return study.study_of(Model((Piece("", mesh.vertices, mesh.faces[:, ::winding]),), up="z"), 2)


@pytest.fixture
def drawn(omni, tmp_path):
    def turn_of(solid, name="part.stl"):
        mesh_of(solid).export(tmp_path / name)
        return omni.task("render-3d", params={"kind": "drawing"}, files=[tmp_path / name])

    return turn_of


SLAB = block(60, 40, 0, 20)
BORED = SLAB - rod(10, -1, 21)
HOLES = {
    "Ø30, 5 deep from top": SLAB - rod(30, 15, 21) - block(8, 8, -1, 21),
    "groove Ø29.4 to Ø30, 2 deep from top": SLAB - (rod(30, 18, 21) - rod(29.4, 17, 22)),
    "Ø10, 18 deep from bottom; groove Ø26 to Ø30, 2 deep from top": (
        SLAB - (rod(30, 18, 21) - rod(26, 17, 22)) - rod(10, -1, 18)
    ),
    "Ø10 through, recess Ø12, 2 long, 8 from top": BORED - rod(12, 10, 12),
    "Ø10 through, counterbore Ø14, 6 deep from top, recess Ø16, 1 long, 2 from top": (
        BORED - rod(14, 14, 21) - rod(16, 17, 18) - rod(14, 18, 21)
    ),
    "Ø10 through, taper Ø10 to Ø14, 2 long, 8 from top": BORED - rod(14, 10, 12, top=10),
    "Ø10, 15 deep from top, recess Ø12, 2 long, 8 from top": SLAB - rod(10, 5, 21) - rod(12, 10, 12),
    "Ø10, taper Ø10 to Ø4, 3 long, 17 from top": SLAB - rod(10, 3, 21) - rod(4, 0, 3, top=10),
    "Ø10, 12 deep from top": SLAB - rod(10, 8, 21) - rod(0, 5, 8, top=10),
    "Ø10, 4 deep, open to top": SLAB - block(30, 30, 12, 21) - rod(10, 8, 21),
    "Ø10 through one wall": SLAB - block(30, 30, 5, 15) - rod(10, 10, 21),
    "Ø10 cavity, 6 long, 10 from top": SLAB - rod(10, 4, 10),
    "Ø10": SLAB - rod(10, 2, 21).trim_by_plane((0.5, 0, 1), 6),
}


@pytest.mark.parametrize("words", HOLES)
def test_a_hole_is_called_only_what_it_is(words, monkeypatch):
    monkeypatch.setattr(surface, "PIXELS", 100)  # hidden lines take most of the time
    assert "; ".join(studied(HOLES[words]).features).replace(", centred", "") == words


def test_a_mesh_that_is_inside_out_has_the_same_holes():
    assert studied(BORED, winding=-1).features == ["Ø10 through, centred"]


def test_too_many_holes_or_radii_are_reported_and_never_miscounted(monkeypatch):
    holes = sum((rod(4, -1, 21, x=x) for x in (-10, 0, 10)), Manifold())
    part = (rod(20, 0, 5, x=-20) + rod(20, 0, 5, x=20)).hull() - holes
    assert studied(part).features == ["3 × Ø4 through", "2 × R10"]
    for module in (rounds, features):
        monkeypatch.setattr(module, "MOST_CURVES", 2)
    found = studied(part)
    assert found.features == []
    assert re.search("holes are not measured or counted.*too many radii", " ".join(found.omissions))


def test_a_heavy_mesh_is_measured_whole(monkeypatch):
    monkeypatch.setattr(study, "MOST_TRIANGLES", 100)
    assert studied(BORED - rod(10, -1, 21, x=20)).features == ["2 × Ø10 through"]


@pytest.mark.parametrize(
    ("solid", "views"),
    [
        (BORED, ["TOP VIEW", "SECTION A–A"]),
        (rod(40, 0, 5) + rod(20, 4, 20) - rod(8, -1, 21), ["TOP VIEW", "SECTION A–A"]),
        (SLAB.trim_by_plane((0, -1, -1), -10), ["TOP VIEW", "FRONT VIEW", "RIGHT VIEW"]),
    ],
)
def test_a_view_is_left_out_only_if_it_adds_nothing(solid, views):
    assert [view.caption for view in studied(solid).views.values()] == views


@pytest.mark.slow
def test_a_section_gives_a_cups_wall_floor_and_depth(drawn):
    with pypdfium2.PdfDocument(drawn(rod(40, 0, 30) - rod(35, 3.5, 31)).files[0]) as pdf:
        text = pdf[0].get_textpage().get_text_range()
    assert re.search(r"2\.5\s*35\s*2\.5\s*3\.5\s*26\.5", text)


@pytest.mark.slow
def test_a_glb_in_millimetres_is_doubted_until_its_unit_is_set(drawn, omni):
    assert re.search("60 m, which is unlikely.*edit-3d's `unit`", drawn(SLAB, "part.glb").notices[1])
    tasks = [
        {"id": "set", "skill": "edit-3d", "inputs": ["part.glb"], "params": {"unit": "mm"}},
        {"id": "sheet", "skill": "render-3d", "inputs": ["set"], "params": {"kind": "drawing"}},
    ]
    _, summary = omni.run(plan={"tasks": tasks}).notices
    assert "60 × 20 × 40 mm overall" in summary


@pytest.mark.slow
def test_a_tiny_model_keeps_its_figures_and_is_doubted(drawn):
    summary, doubt = drawn(block(0.06, 0.04, 0, 0.004)).notices
    assert ("0.06 × 0.04 × 0.004 mm" in summary, "unlikely" in doubt) == (True, True)


@pytest.mark.slow
def test_a_unit_overrides_the_one_that_a_file_states_and_says_so(omni, tmp_path):
    mesh_of(SLAB).export(path := tmp_path / "part.stl")
    tasks = [
        {"id": "tagged", "skill": "edit-3d", "inputs": ["part.stl"], "params": {"format": "3mf", "unit": "mm"}},
        {"id": "inches", "skill": "edit-3d", "inputs": ["tagged"], "params": {"unit": "in"}},
    ]
    turn = omni.run(files=[path], plan={"tasks": tasks})
    assert turn.deliverables[-1]["measured"]["extent"].startswith("1524 × 508 × 1016 mm")
    assert sum("multiplies its size by 25.4" in notice for notice in turn.notices) == 1


def test_a_height_in_the_section_does_not_stand_for_an_equal_depth_in_the_top_view():
    upright = Manifold.cube((60, 5, 40)).translate((-30, -20, 0))
    top = studied(block(60, 40, 0, 5) + upright - rod(8, -1, 6)).views["top"]
    assert [0, 5, 40] in [[round(stop) for stop in chain.stops] for chain in top.chains]
