import zipfile

import numpy as np
import pytest
import trimesh

from omniio_langgraph.config import Limits
from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.mesh.load import load_model
from omniio_langgraph.media.mesh.topology import solidity

SPACES = (
    'xmlns="http://schemas.microsoft.com/3dmanufacturing/core/2015/02" '
    'xmlns:p="http://schemas.microsoft.com/3dmanufacturing/production/2015/06"'
)
CORNERS = "".join(f'<vertex x="{x}" y="{y}" z="{z}"/>' for x, y, z in ["000", "100", "020", "003"])
SIDES = "".join(f'<triangle v1="{a}" v2="{b}" v3="{c}"/>' for a, b, c in ["021", "013", "032", "123"])
WEDGE = f'<object id="1"><mesh><vertices>{CORNERS}</vertices><triangles>{SIDES}</triangles></mesh></object>'


def assembly(number, *components, name=""):
    listed = "".join(f"<component {attributes}/>" for attributes in components)
    return f'<object id="{number}" name="{name}"><components>{listed}</components></object>'


def package(folder, objects, item, more=""):
    with zipfile.ZipFile(path := folder / "a.3mf", "w") as file:
        model = f'<model unit="inch" {SPACES}><resources>{objects}</resources><build><item {item}/></build></model>'
        file.writestr("3D/3dmodel.model", model)
        file.writestr("3D/Objects/More.model", f"<model {SPACES}><resources>{more}</resources><build/></model>")
    return path


def test_a_slicers_assembly_of_objects_in_another_part_is_placed_as_trimesh_places_it(tmp_path):
    wedge = 'objectid="1" p:path="/3D/Objects/More.model"'
    objects = assembly(1, wedge, f'{wedge} transform="-1 0 0 0 1 0 0 0 1 -2 0 0"', name="Clip")
    path = package(tmp_path, objects, 'objectid="1" transform="0 2 0 -2 0 0 0 0 2 10 20 30"', WEDGE)
    model = load_model(path, "3mf")
    assert ([piece.name for piece in model.pieces], model.unit) == (["Clip", "Clip"], "in")
    assert np.array(model.bounds) == pytest.approx(trimesh.load_scene(path).bounds)
    assert solidity(model.pieces).volume == pytest.approx(16)


@pytest.mark.parametrize(
    ("objects", "said"),
    [
        (assembly(9, 'objectid="9"'), "damaged|the limit"),
        (WEDGE + "".join(assembly(n, *[f'objectid="{n - 1}"'] * 20) for n in range(2, 10)), "the limit"),
        (WEDGE.replace('v1="0"', 'v1="-1"').replace('id="1"', 'id="9"'), "damaged"),
        (WEDGE, "no triangles"),
    ],
    ids=["a ring", "copies of copies", "a negative index", "nothing built"],
)
def test_a_package_that_cannot_be_built_is_refused(tmp_path, objects, said):
    with pytest.raises(MediaError, match=said):
        load_model(package(tmp_path, objects, 'objectid="9"'), "3mf", limits=Limits(triangles=10_000))
