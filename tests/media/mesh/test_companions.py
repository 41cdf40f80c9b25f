import base64
import io
import json

import pytest
from PIL import Image

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.mesh.companions import companions_of
from omniio_langgraph.media.mesh.model import Model
from omniio_langgraph.media.mesh.writing import model_files
from tests.media.mesh.samples import box, loaded, saved

OBJ = "mtllib sign.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nusemtl wood\nf 1/1 2/2 3/3\n"
RED, BLUE = (255, 0, 0), (0, 0, 255)


def png(colour):
    Image.new("RGB", (2, 2), colour).save(data := io.BytesIO(), "PNG")
    return data.getvalue()


def sign(texture):
    return {"sign.obj": OBJ, "sign.mtl": f"newmtl wood\nmap_Kd {texture}\n"}


@pytest.mark.parametrize(
    "reference", ["old_wood.png", "Old Wood.PNG", r"C:\maps\old_wood.png", "-s 2 2 1 -clamp on ../old wood.png"]
)
def test_a_texture_is_found_however_the_exporter_spelt_it(reference, tmp_path):
    model = loaded(tmp_path, sign(reference) | {"other.png": png(BLUE), "old_wood.png": png(RED)})
    assert (model.pieces[0].material.texture.getpixel((0, 0)), model.remarks) == (RED, ())


@pytest.mark.parametrize("pictures", [{"other.png": BLUE, "wood.png": RED}, {"only.png": RED}])
def test_a_converted_or_only_picture_stands_in_and_the_user_is_told(pictures, tmp_path):
    model = loaded(tmp_path, sign("wood.tga") | {name: png(colour) for name, colour in pictures.items()})
    assert model.pieces[0].material.texture.getpixel((0, 0)) == RED
    assert model.remarks == (f"sign.obj asks for wood.tga; {[*pictures][-1]} is used in its place.",)


def test_no_guess_is_made_between_two_pictures(tmp_path):
    model = loaded(tmp_path, sign("wood.tga") | {"a.png": png(RED), "b.png": png(BLUE)})
    assert model.pieces[0].material.texture is None
    assert "sign.obj needs wood.tga" in model.remarks[0]


@pytest.mark.parametrize("reference", ["wood.png", "{folder}/wood.png"])
def test_a_file_that_is_on_disk_but_not_attached_is_not_read(reference, tmp_path):
    saved(tmp_path, {"wood.png": png(RED)})
    model = loaded(tmp_path, sign(reference.format(folder=tmp_path)))
    assert (model.triangles, model.pieces[0].material.texture) == (1, None)
    assert "sign.obj needs wood.png" in model.remarks[0]


def test_a_damaged_texture_costs_only_the_texture(tmp_path):
    model = loaded(tmp_path, sign("wood.png") | {"wood.png": png(RED)[:30]})
    assert (model.triangles, model.pieces[0].material.texture) == (1, None)
    assert model.remarks == ("wood.png cannot be read as a picture, so that texture is left out.",)


def test_only_the_attachments_that_a_model_uses_are_its_companions(tmp_path):
    paths = saved(tmp_path, sign("wood.png") | {"wood.png": png(RED), "photo.png": png(BLUE), "brief.txt": "Hello"})
    assert companions_of(paths["sign.obj"], "obj", paths) == ["sign.mtl", "wood.png"]


def test_a_gltf_needs_its_buffer_attached(tmp_path):
    tree = json.loads(model_files(Model((box(),)), "gltf", "cube")["cube.gltf"])
    geometry = base64.b64decode(tree["buffers"][0]["uri"].partition(",")[2])
    tree["buffers"][0]["uri"] = "my%20cube.bin"
    assert loaded(tmp_path, {"cube.gltf": json.dumps(tree), "my cube.bin": geometry}).triangles == 12
    with pytest.raises(MediaError, match=r"keeps its geometry in my cube\.bin, which is not attached"):
        loaded(tmp_path, {"cube.gltf": json.dumps(tree)})
