import base64
import io

import numpy as np
import pytest
from PIL import Image

from omniio_langgraph.errors import install_hint
from tests.support.models import ScriptedModel
from tests.support.reading import lettered, manifest, noise, notes_from, texts

# A red square of 64 pixels. The installed HEIF library decodes only, so a test cannot make one.
HEIC = (
    "AAAAHGZ0eXBoZWljAAAAAG1pZjFoZWljbWlhZgAAAVZtZXRhAAAAAAAAACFoZGxyAAAAAAAAAABwaWN0AAAAAAAAAAAAAAAAAAAAACJpbG9jAAAA"
    "AERAAAEAAQAAAAABegABAAAAAAAAAB0AAAAjaWluZgAAAAAAAQAAABVpbmZlAgAAAAABAABodmMxAAAAAA5waXRtAAAAAAABAAAA1mlwcnAAAAC3"
    "aXBjbwAAAHhodmNDAQNwAAAAkAAAAAAAHvAA/P34+AAADwNgAAEAGEABDAH//wNwAAADAJAAAAMAAAMAHroCQGEAAQArQgEBA3AAAAMAkAAAAwAA"
    "AwAeoCCBBZbqSSmubgIaDAgAAAMAyAAAAwAIQGIAAQAHRAHBcrAiQAAAABNjb2xybmNseAABAA0ABoAAAAAUaXNwZQAAAAAAAABAAAAAQAAAABBw"
    "aXhpAAAAAAMICAgAAAAXaXBtYQAAAAAAAAABAAEEgQIDBAAAACVtZGF0AAAAGSgBrxOA5qhw0//+JpR//Trnh+nl0tJ5v3w="
)
SEES = {"image_inputs": True}
STORED = {2: "FLIP_LEFT_RIGHT", 3: "ROTATE_180", 4: "FLIP_TOP_BOTTOM", 5: "TRANSPOSE", 6: "ROTATE_90"}
STORED |= {7: "TRANSVERSE", 8: "ROTATE_270"}


def picture_sent(model):
    (block,) = [block for block in model.calls[-1][-1].content_blocks if block["type"] == "image"]
    return Image.open(io.BytesIO(base64.b64decode(block["base64"])))


@pytest.fixture
def photo(tmp_path):
    image, exif = Image.new("RGB", (200, 100), "white"), Image.Exif()
    image.paste((200, 20, 20), (120, 20, 180, 80))
    exif.update({0x010F: "Acme", 0x0110: "Acme Snap 2"})
    image.save(tmp_path / "photo.jpg", exif=exif)
    return tmp_path / "photo.jpg"


def test_brief_notes_with_no_host_are_the_measured_facts_alone(omni, photo):
    notes = notes_from(omni.task("understand-image", params={"detail": "brief"}, files=[photo]))
    assert [notes.facts[key] for key in ("width", "height", "format", "camera")] == [200, 100, "JPEG", "Acme Snap 2"]
    assert notes.facts["subject"] == pytest.approx([0.6, 0.2, 0.9, 0.8], abs=0.08)
    assert int(notes.facts["palette"][0][1:3], 16) > 180 > 60 > int(notes.facts["palette"][0][3:5], 16)
    assert notes.passages == []


def test_a_host_that_sees_captions_and_answers_under_its_name(make_omni, photo):
    model = ScriptedModel(replies=["A red square.", "On the right."], profile=SEES)
    params = {"detail": "brief", "question": "Where is it?"}
    notes = notes_from(make_omni(model=model).task("understand-image", params=params, files=[photo]))
    assert (texts(notes, "caption"), texts(notes, "answer")) == (["A red square."], ["On the right."])
    assert "Where is it?" in model.prompts[1]
    assert "scripted" in notes.caveats[0]


@pytest.mark.slow
def test_all_eight_orientations_reach_the_model_upright(make_omni, tmp_path):
    upright = Image.new("RGB", (96, 64), "white")
    upright.paste("red", (0, 0, 32, 32))
    model = ScriptedModel(replies=["A flag."], profile=SEES)
    omni = make_omni(model=model)
    for orientation in range(1, 9):
        exif = Image.Exif()
        exif[0x0112] = orientation
        stored = upright.transpose(Image.Transpose[STORED[orientation]]) if orientation > 1 else upright
        stored.save(path := tmp_path / f"turned-{orientation}.jpg", exif=exif)
        assert omni.task("understand-image", params={"detail": "brief"}, files=[path]).json()["facts"]["width"] == 96
        assert np.abs(np.asarray(picture_sent(model), dtype=float) - np.asarray(upright)).mean() < 5
    assert len(model.calls) == 8


@pytest.mark.slow
@pytest.mark.parametrize("name", ["icon.png", "ICON.JPG", "icon"])
def test_an_icon_under_another_name_reaches_the_model_in_a_form_that_it_takes(make_omni, tmp_path, name):
    noise((64, 64)).save(tmp_path / name, "ico")
    model = ScriptedModel(replies=["Static."], profile=SEES)
    turn = make_omni(model=model).task("understand-image", params={"detail": "brief"}, files=[tmp_path / name])
    assert (turn.json()["facts"]["format"], picture_sent(model).format) == ("ICO", "JPEG")


def test_heic_is_converted_and_the_next_turn_works(make_omni, tmp_path):
    (tmp_path / "photo.heic").write_bytes(base64.b64decode(HEIC))
    model = ScriptedModel(replies=["Red."], profile=SEES)
    omni = make_omni(model=model)
    turn = omni.task("understand-image", params={"detail": "brief"}, files=[tmp_path / "photo.heic"])
    assert (turn.json()["facts"]["format"], picture_sent(model).format) == ("HEIC", "JPEG")
    assert picture_sent(model).getpixel((9, 9)) == pytest.approx((255, 0, 0), abs=12)
    assert omni.task("write", "Say hello.").status == "done"
    assert all(block["type"] == "text" for message in model.calls[-1] for block in message.content_blocks)


def test_without_the_local_extra_the_facts_come_with_the_install_command(omni, photo, monkeypatch):
    monkeypatch.setattr("omniio_langgraph.media.local_models.loading.find_spec", lambda module: None)
    turn = omni.task("understand-image", files=[photo])
    assert turn.json()["facts"]["width"] == 200
    assert any(install_hint("local") in notice for notice in turn.notices)


@pytest.mark.slow
def test_every_page_of_a_tiff_is_read(omni, tmp_path):
    first, second = (lettered((400, 200), {(30, 70): text}).convert("L") for text in ("First sheet", "Second sheet"))
    first.save(tmp_path / "fax.tif", save_all=True, append_images=[second])
    notes = notes_from(omni.task("understand-image", params={"detail": "lettering"}, files=[tmp_path / "fax.tif"]))
    assert [(item.place, item.text) for item in notes.passages] == [
        ("page 1", "First sheet"),
        ("page 2", "Second sheet"),
    ]


@pytest.mark.corpus
def test_every_corpus_picture_agrees_with_its_manifest(omni, test_data):
    for path, facts in manifest(test_data, "image"):
        notes = notes_from(omni.task("understand-image", params={"detail": "lettering"}, files=[path]))
        for key in ("width", "height", "frames"):
            assert notes.facts[key] == facts[key], path.name
        assert notes.facts["format"] == facts["format"].replace("MPO", "JPEG")
        assert notes.facts.get("camera") == facts.get("exif_camera"), path.name
        assert bool(notes.passages) == ("visible_text" in facts), path.name
        assert all(text in " ".join(texts(notes)) for text in facts.get("visible_text", [])), path.name
