from math import pi

import numpy as np
import pytest

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.content.shapes import Shapes
from omniio_langgraph.media.mesh.building import build_model
from omniio_langgraph.media.mesh.topology import solidity

BLOCK = {"name": "block", "shape": "box", "size": [4, 2, 4]}
SHAFT = {"name": "shaft", "shape": "box", "size": [1, 9, 1], "operation": "subtract"}
SOLIDS = {
    "box": ({"size": [1, 2, 3]}, [1, 2, 3], 6),
    "sphere": ({"size": [2, 4, 6]}, [2, 4, 6], 8 * pi),
    "cylinder": ({"size": [2, 5, 4]}, [2, 5, 4], 10 * pi),
    "cone": ({"size": [2, 3, 2]}, [2, 3, 2], pi),
    "capsule": ({"size": [2, 5, 2]}, [2, 5, 2], (3 + 4 / 3) * pi),
    "torus": ({"size": [8, 2, 8]}, [8, 2, 8], 6 * pi**2),
    "lathe": ({"points": [[2, 0], [1, 3]]}, [4, 3, 4], 7 * pi),
    "extrusion": ({"points": [[0, 0], [4, 0], [0, 3]], "size": [1, 1, 2]}, [4, 3, 2], 12),
    "tube": ({"points": [[0, 0, 0], [3, 0, 0]], "radius": 1, "smooth": True}, [5, 2, 2], (3 + 4 / 3) * pi),
}


def built(*parts):
    return build_model(Shapes(parts=parts))


def volume(model):
    return solidity(model.pieces).volume


@pytest.mark.parametrize("shape", SOLIDS)
def test_each_shape_has_the_size_and_volume_that_geometry_gives_it(shape):
    fields, extents, expected = SOLIDS[shape]
    model = built({"shape": shape, **fields})
    assert (model.extents, volume(model)) == (pytest.approx(extents, rel=0.01), pytest.approx(expected, rel=0.02))


def test_a_part_is_scaled_then_turned_then_placed():
    model = built(BLOCK | {"scale": [2, 1, 1], "rotation": [0, 0, 90], "position": [10, 0, 0]})
    assert model.bounds == pytest.approx(np.array([[9, -4, -2], [11, 4, 2]]))


@pytest.mark.parametrize(("fields", "count"), [({"mirrored": True}, 2), ({"copies": 5}, 5)])
def test_copies_stand_evenly_about_the_middle(fields, count):
    (piece,) = built({"shape": "box", "position": [5, 0, 0], **fields}).pieces
    assert (solidity([piece]).shells, solidity([piece]).volume) == (count, pytest.approx(count))
    assert piece.vertices.mean(0) == pytest.approx([0, 0, 0], abs=1e-6)


@pytest.mark.parametrize(("operation", "left"), [("subtract", 30), ("intersect", 2)])
def test_a_cutter_takes_away_or_keeps_what_it_overlaps(operation, left):
    assert volume(built(BLOCK, SHAFT | {"operation": operation})) == pytest.approx(left)


@pytest.mark.parametrize(("targets", "left"), [([], [32, 30]), (["block"], [30, 32]), (["Block", "lid"], [30, 30])])
def test_a_cutter_cuts_its_targets_or_else_the_last_solid(targets, left):
    model = built(BLOCK, BLOCK | {"name": "lid", "position": [0, 3, 0]}, SHAFT | {"targets": targets})
    assert [solidity([piece]).volume for piece in model.pieces] == pytest.approx(left)


def test_a_coloured_cutter_paints_and_labels_only_its_cut():
    model = built(BLOCK | {"colour": "#ff0000"}, SHAFT | {"colour": "#0000ff", "label": "Bore"})
    assert {piece.name: (piece.material.colour, solidity([piece]).area) for piece in model.pieces} == {
        "block": ((1, 0, 0), pytest.approx(62)),
        "shaft": ((0, 0, 1), pytest.approx(8)),
    }
    assert [(label.text, label.part) for label in model.labels] == [("Bore", "shaft")]


def test_a_cutter_that_misses_is_remarked_on():
    model = built(BLOCK, SHAFT | {"position": [9, 0, 0]})
    assert model.remarks == ("The cutter 'shaft' changes nothing. Check its position and `targets`.",)


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ([SHAFT, BLOCK], "'shaft' is a cutter with no solid before it"),
        ([BLOCK, SHAFT | {"targets": ["blok"]}], "cuts 'blok'.*block"),
        ([BLOCK, SHAFT | {"size": [9, 9, 9]}], "leave nothing of the model"),
        ([{"shape": "extrusion", "points": [[0, 0], [1, 1], [2, 2]]}], "encloses no volume"),
        ([BLOCK | {"copies": 64, "mirrored": True}] * 16, "2048 solids, and the limit is 2000"),
    ],
)
def test_parts_that_make_no_model_are_refused_with_the_reason(parts, message):
    with pytest.raises(MediaError, match=message):
        built(*parts)
