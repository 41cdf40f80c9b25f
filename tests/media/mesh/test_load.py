import numpy as np
import pytest

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.mesh.model import Model
from omniio_langgraph.media.mesh.topology import solidity
from omniio_langgraph.media.mesh.writing import model_files
from tests.media.mesh.samples import box, loaded, read_back

CORNERS = "0 0 0\n2 0 0\n2 3 0\n0 3 0\n"
FACET = "facet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex {}\nvertex {}\nendloop\nendfacet\n"
PLY_HEAD = "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\nproperty float z\n"
RECTANGLES = {
    "quad.obj": "v 0 0 0\nv 2 0 0\nv 2 3 0\nv 0 3 0\nf 1 2 3 4\n",
    "untidy.obj": "\ufeff# é\r\n  v\t0 0 0 # a\r\nv 2 0 0\r\nv 2 3 0\r\nf -3 -2 -1\r\nv 0 3 0\r\nf 1 \\\r\n-2 -1\r\n",
    "unused-vertex.obj": "v 0 0 0\nv 2 0 0\nv 2 3 0\nv 0 3 0\nv 99 99 99\nf 1 2 3 4\n",
    "quad.off": f"OFF\n# a comment\n4 1 0\n{CORNERS}4 0 1 2 3\n",
    "quad.ply": f"{PLY_HEAD}element face 1\nproperty list uchar int vertex_indices\nend_header\n{CORNERS}4 0 1 2 3\n",
    "text.stl": f"solid a\n{FACET.format('2 0 0', '2 3 0')}{FACET.format('2 3 0', '0 3 0')}endsolid a\n",
}


@pytest.mark.parametrize("name", RECTANGLES)
def test_a_rectangle_is_read_however_it_was_typed(name, tmp_path):
    model = loaded(tmp_path, {name: RECTANGLES[name]})
    assert (model.triangles, model.extents.tolist(), solidity(model.pieces).area) == (2, [2, 3, 0], pytest.approx(6))


def test_an_objs_part_is_named_for_its_material_only_if_it_has_several(tmp_path):
    objects = "o lid\nusemtl red\nf 1 2 3\no tin\nusemtl red\nf 1 3 2\nusemtl blue\nf 2 3 1\n"
    files = {"a.obj": f"mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\n{objects}", "a.mtl": "newmtl red\nnewmtl blue\n"}
    assert sorted(piece.name for piece in loaded(tmp_path, files).pieces) == ["lid", "tin_blue", "tin_red"]


def test_a_binary_stl_may_begin_with_solid_and_end_with_padding(tmp_path):
    data = model_files(Model((box(),)), "stl", "cube")["cube.stl"]
    model = loaded(tmp_path, {"cube.stl": b"solid cube" + data[10:] + bytes(7)})
    assert (model.triangles, solidity(model.pieces).volume) == (12, pytest.approx(1))


@pytest.mark.parametrize(
    ("text", "colours"),
    [
        ("X Y Z\n1.5 2 3\n4 5 6.25\n", None),
        ("1,5;2,0;3\n4;5;6,25\n", None),
        ("1.5 2 3 0 0 1\n4 5 6.25 0.6 0.8 0\n", None),
        ("1.5,2,3,255,0,0\n4,5,6.25,0,51,255\n", [[1, 0, 0], [0, 0.2, 1]]),
        ("2\n1.5 2 3 -900 255 0 0\n4 5 6.25 17 0 51 255\n", [[1, 0, 0], [0, 0.2, 1]]),
    ],
    ids=["header", "decimal commas", "normals", "colours", "count and intensity"],
)
def test_a_scanners_columns_are_told_apart(text, colours, tmp_path):
    (cloud,) = loaded(tmp_path, {"scan.xyz": text}).pieces
    assert cloud.vertices.tolist() == [[1.5, 2, 3], [4, 5, 6.25]]
    assert (None if cloud.colours is None else cloud.colours.tolist()) == colours


def test_points_that_are_not_numbers_are_left_out_and_counted(tmp_path):
    model = loaded(tmp_path, {"scan.xyz": "1 2 3\nnan nan nan\n4 5 6\nnan nan nan\nnan 1 1\n"})
    assert (model.points, model.remarks) == (2, ("scan.xyz has 3 points that are not numbers; they are left out.",))


def test_a_file_with_nothing_in_it_is_refused(tmp_path):
    with pytest.raises(MediaError, match=r"empty\.obj holds no triangles or points"):
        loaded(tmp_path, {"empty.obj": "# nothing was selected\n"})


@pytest.mark.parametrize(
    ("at", "up"),
    [((-2, 0, -1), "y"), ((-2, -1.5, 0), "z"), ((0, 0, 0), "y"), ((-2, -1.5, -1), "y"), ((5e5, 6e6, 40), "z")],
    ids=["rests on y", "rests on z", "rests on both", "centred", "survey"],
)
def test_the_up_axis_is_guessed_from_where_the_model_rests(at, up, tmp_path):
    model = read_back(tmp_path, Model((box((4, 3, 2), at),)), "ply")
    assert (model.up, model.up_is_known) == (up, False)
    assert model.dimensions == pytest.approx({"y": [4, 3, 2], "z": [4, 2, 3]}[up])


def test_standing_a_model_on_z_raises_what_was_high_and_keeps_it_right_side_out():
    stood = Model((box((1, 2, 3), at=(0, 10, 0)),)).stood("z")
    assert stood.bounds.tolist() == [[0, -3, 10], [1, 0, 12]]
    assert solidity(stood.pieces).volume == pytest.approx(6)


def test_a_mirror_image_is_not_inside_out():
    assert solidity(Model((box((1, 2, 3)),)).moved(np.diag([-1.0, 1, 1])).pieces).volume == pytest.approx(6)


def test_inches_become_millimetres():
    assert Model((box((1, 2, 10)),), unit="in").measured_in("mm").extents == pytest.approx([25.4, 50.8, 254])
