import base64
import io
from pathlib import Path

import numpy as np
import pytest
import yaml
from PIL import Image

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.preview.pictures import Subject, tiles_of
from omniio_langgraph.registry.previews import preview_label
from tests.support.browser import visit  # noqa: F401
from tests.support.loopback import Server

SOUND = yaml.safe_load(Path(__file__).with_name("sound_pages.yaml").read_text("utf-8"))
PADDED = "body { padding: 2rem } "
FAULTY = [
    ("p { color: #bbb }", "“Unmistakable words” is too faint"),
    ("p { color: var(--bg) }", "a contrast of 1.0 to 1"),
    ("p { opacity: .3 }", "is too faint"),
    ("p { background: linear-gradient(#111, #333) }", "is too faint"),
    ("p { margin-top: 2000px; font-size: 9px }", "is too small to read: 9 px"),
    ("@media (width < 40rem) { p { font-size: 2vw } }", "on a phone, “Unmistakable words” is too small"),
    ("p { width: 900px; text-align: right }", "on a phone, “Unmistakable words” runs off the side"),
    ("body { overflow: hidden } p { font-size: 80px; overflow-wrap: normal }", "runs off the side"),
]


def compose(omni, content, **params):
    return omni.task("compose-page", params={"content": content, **params})


def tiles(path, page=None):
    return tiles_of(Subject(path, "code", {"format": "html"}), 12, page)


def has_red(picture):
    return bool((np.abs(np.asarray(picture, int) - (255, 0, 0)).max(axis=2) < 40).any())


def data(markup, kind="svg+xml"):
    return f"data:image/{kind};base64,{base64.b64encode(markup.encode()).decode()}"


@pytest.mark.slow
@pytest.mark.parametrize(("css", "fault"), FAULTY)
def test_words_that_cannot_be_read_are_named(omni, css, fault):
    turn = compose(omni, {"html": "<h1>Fine</h1><p>Unmistakable words</p>", "css": PADDED + css})
    [problem] = turn.problems
    assert (turn.status, "Layout, the page: " in problem, fault in problem) == ("partial", True, True)


@pytest.mark.slow
@pytest.mark.parametrize("name", SOUND)
def test_sound_css_raises_no_alarm(omni, name):
    turn = compose(omni, SOUND[name])
    assert (turn.status, turn.notices) == ("done", [])


def test_a_tall_page_is_cut_into_screenfuls_and_page_picks_one(tmp_path):
    bands = "".join(f'<div style="height:100vh;background:{colour}"></div>' for colour in ("blue", "red", "green"))
    (path := tmp_path / "tall.html").write_text(f'<body style="margin:0">{bands}')
    assert [label for label, _ in tiles(path)] == [*(f"{n} of 3, roughly" for n in (1, 2, 3)), "on a phone, roughly"]
    assert tiles(path, 2)[0][1].getcolors() == [(1280 * 800, (255, 0, 0))]
    with pytest.raises(MediaError, match="from 1 to 3"):
        tiles(path, 4)


def test_a_preview_opens_no_file_or_address(tmp_path):
    Image.new("RGB", (40, 40), "red").save(red := tmp_path / "red.png")
    image = f'<image href="{red}" width="40" height="40"/>'
    svg = (
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:x="http://www.w3.org/1999/xlink" width="40" height="40">{}</svg>'
    )
    drawing, escaped = svg.format(image), image.replace("<", "&lt;").replace('"', "&quot;")
    filtered = f'<filter id="f"><feImage href="{red}"/></filter><rect width="40" height="40" filter="url(#f)"/>'
    entity = f"<!DOCTYPE svg [<!ENTITY a '{image}'>]>{svg.format('&a;')}"
    (sheet := tmp_path / "a.css").write_text("body { background: red }")
    with Server() as server:
        pictures = [
            red,
            red.as_uri(),
            "red.png",
            f"{server.url}/a.png",
            data(drawing),
            data(drawing, "png"),
            data(entity),
        ]
        pictures += [data(svg.format(inner)) for inner in (filtered, image.replace("href", "x:href"))]
        pictures += [data(svg.format(image.replace(str(red), data(drawing))))]
        parts = [drawing, svg.format(filtered), svg.format(f"<text>{escaped}</text>"), svg.format(f"<g>{escaped}</g>")]
        parts += [svg.format(f'<g id="&quot;>{escaped}<g id=&quot;"></g>'), f'<iframe src="{red.as_uri()}"></iframe>']
        parts += [f'<link rel="stylesheet" href="{one}"><style>@import "{one}";</style>' for one in (sheet, server.url)]
        for one in pictures:
            parts += [f'<img src="{one}"><video poster="{one}"></video><i style="background:\\75rl({one})"></i>']
            parts += [f"""<i style="--a:url('{one}');background:var(--a)"></i>"""]
            parts += [f"""<i style="background:image-set('{one}' 1x)"></i>"""]
        css = "body { display: flex; flex-wrap: wrap } i, video { width: 20px; height: 20px; float: left }"
        (path := tmp_path / "upload.html").write_text(f"<style>{css}</style><body>{''.join(parts)}")
        assert not any(has_red(picture) for _, picture in tiles(path))
        assert server.requests == []
    path.write_text(f'<img src="data:image/png;base64,{base64.b64encode(red.read_bytes()).decode()}">')
    assert has_red(tiles(path, 1)[0][1])


@pytest.mark.parametrize(
    "html", ["", "<div>" * 3000, "<style>a{" + "(" * 5000, "<p style='height:1e30px'>a", "<table><td colspan=999999>a"]
)
def test_a_broken_page_has_a_preview_or_a_plain_reason(tmp_path, html):
    (path := tmp_path / "broken.html").write_text(html)
    try:
        assert tiles(path)[0][1].size == (960, 600)
    except MediaError as error:
        assert "The page" in str(error)


@pytest.mark.slow
@pytest.mark.parametrize("style", ["modern", "elegant", "bold", "dark"])
def test_a_presets_preview_is_near_what_a_browser_shows_and_says_that_it_is_approximate(omni, visit, style):  # noqa: F811
    turn = compose(omni, {"headline": "Open day", "subhead": "Come and see.", "points": ["Tours", "Tea"]}, style=style)
    shot = Image.open(io.BytesIO(visit(turn.files[0], (1280, 800)).page.screenshot())).convert("RGB")
    ours, theirs = (np.asarray(one.reduce(16), int) for one in (tiles(turn.files[0], 1)[0][1], shot))
    assert np.abs(ours - theirs).mean() < 8
    assert "approximate" in preview_label(turn.deliverables[0])
