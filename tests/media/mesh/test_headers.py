import json

import pytest

from omniio_langgraph.config import Limits
from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.mesh.facts import mesh_facts
from omniio_langgraph.media.mesh.headers import declared_counts
from omniio_langgraph.media.mesh.model import Model
from omniio_langgraph.media.mesh.writing import model_files
from tests.media.mesh.samples import FORMATS, box, loaded, saved


def cube(format):
    return model_files(Model((box(),)), format, "cube")[f"cube.{format}"]


def counted(folder, name, data, **limits):
    return declared_counts(saved(folder, {name: data})[name], name.partition(".")[2], Limits(**limits))


@pytest.mark.parametrize("format", FORMATS)
def test_an_assets_record_counts_triangles_or_points(format, tmp_path):
    (path,) = saved(tmp_path, {f"cube.{format}": cube(format)}).values()
    facts = mesh_facts(path, format, Limits())
    assert {name: value for name, value in facts.items() if name in ("triangles", "points")} == (
        {"triangles": 0, "points": 8} if format == "xyz" else {"triangles": 12}
    )


@pytest.mark.parametrize("format", [format for format in FORMATS if format != "xyz"])
def test_one_triangle_over_the_limit_is_refused_with_the_setting_to_raise(format, tmp_path):
    assert counted(tmp_path, f"cube.{format}", cube(format), triangles=12)[0] == 12
    with pytest.raises(MediaError, match=r"cube\.\w+ has more than 11 triangles.*`limits\.triangles`"):
        counted(tmp_path, f"cube.{format}", cube(format), triangles=11)


def test_a_point_cloud_may_have_three_points_for_each_triangle_allowed(tmp_path):
    assert counted(tmp_path, "scan.xyz", "1 2 3\n" * 6, triangles=2) == (0, 6)
    with pytest.raises(MediaError, match="more than 6 points"):
        counted(tmp_path, "scan.xyz", "1 2 3\n" * 7, triangles=2)


@pytest.mark.parametrize(
    ("name", "head"),
    [
        ("huge.stl", bytes(80) + (4_000_000_000).to_bytes(4, "little")),
        ("huge.ply", "ply\nformat ascii 1.0\nelement vertex 3\nelement face 4000000000\nend_header\n"),
        ("huge.off", "OFF\n3 4000000000 0\n"),
    ],
    ids=["stl", "ply", "off"],
)
def test_an_oversized_file_is_refused_by_its_header_alone(name, head, tmp_path):
    with pytest.raises(MediaError, match="more than 10,000,000 triangles"):
        loaded(tmp_path, {name: head})


def test_a_gltf_mesh_counts_once_for_each_place_where_it_stands(tmp_path):
    tree = json.loads(cube("gltf")) | {"nodes": [{"mesh": 0}] * 5}
    assert counted(tmp_path, "row.gltf", json.dumps(tree))[0] == 60


def test_a_3mf_that_unpacks_to_too_much_is_refused(tmp_path):
    with pytest.raises(MediaError, match=r"`limits\.unpacked_megabytes`"):
        counted(tmp_path, "cube.3mf", cube("3mf"), unpacked_megabytes=0.001)


@pytest.mark.parametrize("share", [0.1, 0.5, 0.9])
@pytest.mark.parametrize("format", ["glb", "gltf", "stl", "ply", "off", "3mf"])
def test_a_file_that_was_cut_off_is_refused_and_not_read_in_part(format, share, tmp_path):
    whole = cube(format)
    with pytest.raises(MediaError, match=rf"cube\.{format} is damaged or cut short"):
        loaded(tmp_path, {f"cube.{format}": whole[: int(len(whole) * share)]})


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"asset": {"version": "1.0"}}, "Export it as glTF 2"),
        ({"extensionsRequired": ["KHR_draco_mesh_compression"]}, "compressed with Draco"),
    ],
)
def test_a_kind_of_gltf_that_is_not_read_is_named(change, message, tmp_path):
    with pytest.raises(MediaError, match=message):
        loaded(tmp_path, {"cube.gltf": json.dumps(json.loads(cube("gltf")) | change)})
