"""Previews, through the file routes."""

import io
import shutil
import zipfile

import numpy as np
import pytest
from PIL import Image
from starlette.testclient import TestClient

from omniio_langgraph import create_file_app
from omniio_langgraph.config import FetchSettings, Limits
from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.preview import chromium, office, pictures, web
from omniio_langgraph.registry.previews import preview_of
from omniio_langgraph.registry.workspace import Workspace
from tests.support.editing import deck
from tests.support.loopback import Server
from tests.support.videos import coloured_clip

REPORT = {"title": "Tides", "blocks": [{"text": "The sea rises. " * 60}] * 12}
DECK = {"slides": [{"layout": "title", "title": "Tides"}, {"title": "Moon", "bullets": ["It pulls"]}]}


def attached(omni, path):
    return omni.run(files=[path], plan={"deliver": [path.name]}).deliverables[0]


def seen(omni, asset, **part):
    return Image.open(io.BytesIO(preview_of(Workspace(omni.workspace), asset, Limits(), **part)))


@pytest.mark.slow
def test_a_preview_is_bounded_made_once_and_no_asset(omni, tmp_path):
    Image.fromarray(np.random.default_rng(1).integers(0, 256, (1500, 2000, 3), np.uint8)).save(tmp_path / "noise.png")
    asset, client = attached(omni, tmp_path / "noise.png"), TestClient(create_file_app(omni.workspace))
    first = client.get(f"/omniio/previews/{asset['asset_id']}")
    assert (first.headers["content-type"], len(first.content) <= 300_000) == ("image/jpeg", True)
    (omni.workspace / asset["path"]).unlink()
    assert client.get(f"/omniio/previews/{asset['asset_id']}").content == first.content
    assert len(list((omni.workspace / "registry").iterdir())) == 1


def test_a_video_has_a_contact_sheet_and_a_frame_at_any_moment(omni, tmp_path):
    asset = attached(omni, coloured_clip(tmp_path / "clip.mp4", [(255, 0, 0), (0, 0, 255)]))
    sheet = np.asarray(seen(omni, asset)).reshape(-1, 3)
    assert [(sheet[:, channel] > 200).mean() > 0.1 for channel in range(3)] == [True, False, True]
    assert [int(np.argmax(seen(omni, asset, seconds=at).getpixel((9, 9)))) for at in (0.2, 1.8)] == [0, 2]
    with pytest.raises(MediaError, match="no moment at 9 s"):
        seen(omni, asset, seconds=9)


@pytest.mark.slow
def test_a_pdf_has_its_pages_together_and_one_at_a_time(omni):
    asset = omni.task("generate-pdf", params={"content": REPORT}).deliverables[0]
    pages = asset["measured"]["pages"]
    assert (pages > 1, seen(omni, asset, page=1).height > 1200, max(seen(omni, asset).size) > 1000) == (True,) * 3
    assert seen(omni, asset, page=1).tobytes() != seen(omni, asset, page=2).tobytes()
    with pytest.raises(MediaError, match=f"from 1 to {pages}"):
        seen(omni, asset, page=pages + 1)


@pytest.mark.slow
def test_a_model_has_four_views(omni, attach):
    asset = attached(
        omni, attach("wedge.obj", "v 0 0 0\nv 2 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n")[0]
    )
    sheet = np.asarray(seen(omni, asset).convert("L"))
    assert all(
        quarter[60:-60, 60:-60].std() > 8 for half in np.array_split(sheet, 2) for quarter in np.array_split(half, 2, 1)
    )


def test_what_has_no_preview_says_why(omni, monkeypatch):
    client = TestClient(create_file_app(omni.workspace))
    book = {"sheets": [{"name": "Sales", "columns": [{"name": "Cups"}], "rows": [[3]]}]}
    sound, sheet = omni.task("generate-sfx", "A click"), omni.task("generate-excel", params={"content": book})
    monkeypatch.setenv("PATH", "")
    answers = [client.get(f"/omniio/previews/{turn.state['deliverables'][0]}") for turn in (sound, sheet)]
    assert [answer.status_code for answer in answers] == [404, 404]
    assert ("nothing to look at" in answers[0].text, "LibreOffice" in answers[1].text) == (True, True)


@pytest.mark.slow
def test_libreoffice_draws_a_deck_and_fetches_nothing_that_it_links_to(omni, tmp_path):
    Image.new("RGB", (400, 300), "red").save(photo := tmp_path / "photo.png")
    made = omni.task("generate-ppt", params={"content": DECK}, files=[photo]).files[0]
    with Server() as server, zipfile.ZipFile(made) as source, zipfile.ZipFile(tmp_path / "linked.pptx", "w") as linked:
        for name in source.namelist():
            outside = f'Target="{server.url}/photo.png" TargetMode="External"'.encode()
            data = source.read(name).replace(b'Target="../media/image1.jpg"', outside)
            data = data.replace(b'Target="../media/image1.png"', outside)
            linked.writestr(name, data.replace(b"r:embed=", b"r:link="))
        linked.close()
        assert seen(omni, attached(omni, tmp_path / "linked.pptx"), page=2).size[0] == 1568
        assert server.requests == []


@pytest.mark.slow
def test_the_canvas_draws_a_deck_that_libreoffice_cannot_and_says_so(tmp_path, monkeypatch):
    for module in (office, pictures):
        monkeypatch.setattr(module, "libreoffice", lambda: shutil.which("false"))
    deck(path := tmp_path / "a.pptx")
    [(label, picture)] = pictures.tiles_of(pictures.Subject(path, "document", {"format": "pptx"}), 1, page=3)
    assert (label, picture.width > 1000) == ("3 of 4 (LibreOffice failed), roughly", True)


def test_only_the_allowed_origins_may_call_the_routes(tmp_path):
    client = TestClient(create_file_app(tmp_path, {"allowed_origins": ["http://localhost:3000"]}))
    asking = {"Access-Control-Request-Method": "POST"}
    answers = [
        client.options("/omniio/uploads/a.txt", headers=asking | {"Origin": origin})
        for origin in ("http://localhost:3000", "https://other.example")
    ]
    assert [answer.status_code for answer in answers] == [200, 400]


def test_a_rough_preview_is_kept_only_while_no_browser_may_draw(omni, tmp_path, monkeypatch):
    (tmp_path / "a.html").write_text("<!doctype html><p>Tides</p>")
    asset, remarks = attached(omni, tmp_path / "a.html"), ["roughly", "roughly", "in Chromium"]
    monkeypatch.setattr(chromium, "can_draw", lambda rules: True)
    monkeypatch.setattr(
        web, "screenfuls_of", lambda *_: [(f"1 of 1, {remarks.pop(0)}", Image.new("RGB", (len(remarks) + 1, 1)))]
    )
    browsers = [None, None, *[FetchSettings()] * 3]
    assert [seen(omni, asset, browser=browser).width for browser in browsers] == [3, 3, 2, 1, 1]
