from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.mesh.materials import surface_colours
from omniio_langgraph.media.mesh.model import Label, Material, Model, Piece
from omniio_langgraph.media.mesh.topology import joined, solidity
from omniio_langgraph.media.mesh.writing import losses, model_files
from tests.media.mesh.samples import FORMATS, box, hull, read_back

SURFACES = [format for format in FORMATS if format != "xyz"]
RED, TEAL = (1.0, 0.0, 0.0), (0.2, 0.6, 0.6)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("format", SURFACES)
def test_any_solids_keep_their_triangles_bounds_and_volume(format, seed, tmp_path):
    random = np.random.default_rng(seed)
    solids = [hull(random.random((20, 3)) * (1, 2, 3) + (2 * n, -1, 5), f"part{n}") for n in range(seed + 1)]
    model = Model(tuple(piece for piece, _ in solids))
    back = read_back(tmp_path, model, format).stood("y")
    found = solidity(back.pieces)
    assert (back.triangles, found.watertight, found.shells) == (model.triangles, True, seed + 1)
    assert back.bounds == pytest.approx(model.bounds, abs=1e-5)
    assert found.volume == pytest.approx(sum(volume for _, volume in solids), rel=1e-5)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("format", ["glb", "gltf", "obj", "ply", "xyz"])
def test_any_point_cloud_keeps_its_points_and_their_colours(format, seed, tmp_path):
    random = np.random.default_rng(seed)
    cloud = Piece("", random.normal(size=(50, 3)), colours=random.uniform(0.3, 1, (50, 3)))
    (back,) = read_back(tmp_path, Model((cloud,)), format).pieces
    assert not len(back.faces)
    assert back.vertices == pytest.approx(cloud.vertices, abs=1e-6)
    assert back.colours == pytest.approx(cloud.colours, abs=0.01)


@pytest.mark.parametrize("format", ["glb", "gltf", "obj", "ply", "off", "xyz"])
def test_each_corner_keeps_the_colour_that_it_was_painted(format, tmp_path):
    cube = box()
    (back,) = read_back(tmp_path, Model((replace(cube, colours=0.4 + cube.vertices / 2),)), format).pieces
    assert surface_colours(back) == pytest.approx(0.4 + back.vertices / 2, abs=0.01)


@pytest.mark.parametrize("format", ["glb", "gltf", "obj", "3mf"])
def test_parts_keep_their_names_and_materials(format, tmp_path):
    paints = {"lid": RED, "tin": TEAL}
    parts = [box(at=(2 * n, 0, 0), name=name, material=Material(colour=paints[name])) for n, name in enumerate(paints)]
    back = read_back(tmp_path, Model(tuple(parts)), format)
    assert {piece.name: piece.material.colour for piece in back.pieces} == {
        name: pytest.approx(colour, abs=0.01) for name, colour in paints.items()
    }


@pytest.mark.parametrize("format", SURFACES)
def test_an_unpainted_model_gains_no_colour(format, tmp_path):
    (back,) = read_back(tmp_path, Model((box(),)), format).pieces
    assert surface_colours(back) is None


@pytest.mark.parametrize("format", ["glb", "gltf", "obj", "ply", "off"])
def test_a_texture_stays_the_right_way_up(format, tmp_path):
    red_over_blue = Image.fromarray(np.array([[[255, 0, 0]] * 2, [[0, 0, 255]] * 2], np.uint8))
    cube = box(material=Material(texture=red_over_blue))
    (back,) = read_back(tmp_path, Model((replace(cube, uv=0.1 + 0.8 * cube.vertices[:, :2]),)), format).pieces
    assert surface_colours(back).round(2).tolist() == [[1, 0, 0] if y else [0, 0, 1] for _, y, _ in back.vertices]


@pytest.mark.parametrize(
    ("format", "unit", "up", "extents"),
    [
        ("glb", "m", "y", [0.02, 0.09, 0.04]),
        ("gltf", "m", "y", [0.02, 0.09, 0.04]),
        ("3mf", "mm", "z", [20, 40, 90]),
        ("stl", "mm", "z", [20, 40, 90]),
        ("obj", "", "y", [2, 9, 4]),
    ],
)
def test_a_model_in_centimetres_is_written_in_the_formats_unit_and_axis(format, unit, up, extents, tmp_path):
    back = read_back(tmp_path, Model((box((2, 9, 4)),), unit="cm"), format)
    assert (back.unit, back.up, back.extents) == (unit, up, pytest.approx(extents))
    assert back.dimensions / back.dimensions[0] == pytest.approx([1, 4.5, 2])


def test_metres_that_a_glb_only_implies_are_not_multiplied_for_a_slicer(tmp_path):
    model = Model((box((2, 2, 2)),), unit="m", unit_is_nominal=True)
    assert read_back(tmp_path, model, "stl").extents == pytest.approx([2, 2, 2])
    assert read_back(tmp_path, model, "glb").unit_is_nominal
    assert "millimetres, not metres" in " ".join(losses(model, "stl"))


def test_a_glb_keeps_the_title_and_scales_its_labels_with_the_model(tmp_path):
    model = Model((box(name="lid"),), "Tin", (Label("Lid", (50, 100, 0), "It lifts.", "lid"),), unit="cm")
    back = read_back(tmp_path, model, "glb")
    assert (back.title, back.labels) == ("Tin", (Label("Lid", (0.5, 1.0, 0.0), "It lifts.", "lid"),))


@pytest.mark.parametrize("format", ["glb", "obj", "ply", "off", "xyz"])
def test_a_survey_far_from_the_origin_keeps_its_millimetres(format, tmp_path):
    model = Model((box((1.001, 2.002, 0.503), at=(512_345.678, 6_123_456.789, 40)),))
    corners = np.unique(joined(read_back(tmp_path, model, format).pieces)[0].round(3), axis=0)
    assert corners == pytest.approx(model.pieces[0].vertices, abs=1e-4, rel=0)


@pytest.mark.parametrize("format", ["stl", "3mf", "off"])
def test_a_format_for_surfaces_refuses_a_point_cloud_and_says_to_close_it(format):
    with pytest.raises(MediaError, match=r"holds only surfaces.*`close`"):
        model_files(Model((Piece("", box().vertices),)), format, "scan")


@pytest.mark.parametrize(
    ("format", "lost"),
    [("glb", []), ("obj", ["labels"]), ("stl", ["colours", "labels"]), ("xyz", ["triangles", "labels"])],
)
def test_what_a_format_cannot_hold_is_named(format, lost):
    model = Model((box(material=Material(colour=RED)),), labels=(Label("Top", (0, 1, 0)),), unit="mm")
    assert all(word in sentence for word, sentence in zip(lost, losses(model, format), strict=True))
