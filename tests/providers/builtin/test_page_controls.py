import json
import random

import lxml.html
import pytest
import trimesh

from omniio_langgraph.config import FetchSettings
from omniio_langgraph.media.canvas.pages.controls.formulas import tree_of, value_of
from omniio_langgraph.media.preview.pictures import Subject, tiles_of
from tests.support.browser import PHONE, visit  # noqa: F401
from tests.support.loopback import Server

SHOP = """<html lang="de"><head><title>Laden</title><meta name="description" content="Kisten"></head>
<body><main>
<model-viewer src="crate.stl" alt="Kiste" camera-controls x-colour="size == 'big' ? 'red' : 'blue'">
  <button slot="hotspot-1" data-part="top">Deckel</button></model-viewer>
<button name="size" value="small">Klein</button><button name="size" value="big">Groß</button>
<input type="number" name="n" value="2" max="3"><button x-click="n = n + 1">Mehr</button>
<output name="sum" x-text="n * (size == 'big' ? 400.5 : 10)" x-decimals="2"></output>
<p id="free" x-show="sum > 99">Frei</p>
<div><button role="tab" aria-controls="a">A</button>
<button role="tab" aria-controls="b">B</button></div>
<p id="a">Eins</p><p id="b">Zwei</p>
<input type="search" x-filter="tbody tr">
<select x-filter="tbody tr"><option>all<option>oak</select>
<table x-sort><thead><tr><th>Preis</th></tr></thead>
<tbody><tr data-tags="oak"><td>1.200,50 €</td></tr>
<tr data-tags="ash"><td>90 €</td></tr><tr data-tags="oak"><td>300 €</td></tr></tbody></table>
<form action="mailto:a@example.com">
<input name="Wer" value="Jo &amp; Al"><button>Senden</button></form></main></body>"""


def compose(omni, content, files=(), **params):
    return omni.task("compose-page", params={"content": content, **params}, files=files)


@pytest.fixture
def crate(tmp_path):
    trimesh.creation.box((4, 2, 1)).export(path := tmp_path / "crate.stl")
    return path


@pytest.mark.slow
def test_a_written_page_has_a_model_that_turns_and_controls_that_work(omni, crate, visit):  # noqa: F811
    turn = compose(omni, {"html": SHOP, "css": "main { padding: 1rem }"}, [crate])
    assert (turn.status, turn.notices) == ("done", [])
    before = lxml.html.parse(turn.files[0])
    assert before.xpath("//output/text() | //meta[@property='og:description']/@content") == ["Kisten", "20.00"]
    seen = visit(turn.files[0], PHONE)
    page, rows = seen.page, seen.page.locator("tbody tr:visible")
    page.locator("canvas").wait_for()
    place = page.get_by_text("Deckel").get_attribute("style")
    page.locator("canvas").press("ArrowLeft")
    page.wait_for_function("(was) => document.querySelector('[slot]').getAttribute('style') !== was", arg=place)
    assert not page.locator("#free").is_visible()
    for name in ("Groß", "Mehr", "Mehr", "B", "Preis"):
        page.get_by_text(name, exact=True).dispatch_event("click")
    assert (page.inner_text("output"), page.get_attribute("model-viewer", "colour")) == ("1.201,50", "red")
    assert [page.locator(name).is_visible() for name in ("#free", "#a", "#b")] == [True, False, True]
    assert rows.all_text_contents() == ["90 €", "300 €", "1.200,50 €"]
    page.select_option("select", "oak")
    page.fill("[type=search]", "30")
    assert rows.all_text_contents() == ["300 €"]
    page.evaluate("void (HTMLAnchorElement.prototype.click = function () { document.title = this.href })")
    page.get_by_text("Senden").dispatch_event("click")
    assert page.title() == "mailto:a@example.com?subject=Laden&body=Wer%3A%20Jo%20%26%20Al"
    seen.assert_clean()


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["viewer", "landing"])
def test_a_typed_page_keeps_its_models_button_and_details_and_adds_none(omni, crate, tmp_path, kind):
    trimesh.creation.box().export(cube := tmp_path / "cube.stl")
    copy = {"headline": "Crate", "details": [{"label": "Size", "value": "Roomy"}], "action": "Buy", "link": "a.example"}
    page = lxml.html.parse(compose(omni, copy, [crate, cube], kind=kind).files[0])
    assert (set(page.xpath("//a/@href")), set(page.xpath("//dd/text()"))) == ({"https://a.example"}, {"Roomy"})
    scenes = [json.loads(scene) for scene in page.xpath("//model-viewer/script/text()")]
    assert [len(scene["pieces"]) for scene in scenes] == [1, 1]


@pytest.mark.slow
def test_what_is_taken_out_of_a_page_is_reported(omni):
    turn = compose(omni, {"html": '<p contenteditable><a href="next.html">On</a></p><script>go()</script>'})
    said = " ".join(turn.problems + turn.notices)
    assert (turn.status, [word in said for word in ("scripts", "next.html", "contenteditable")]) == (
        "partial",
        [True] * 3,
    )


@pytest.mark.parametrize(
    ("html", "cause"),
    [
        ('<input name="seats"><b x-text="seat * 2"></b>', "no control's `name`"),
        ('<b x-text="window.name"></b>', "is not a formula"),
        ('<b x-data="{}"></b>', "`x-data` is not known"),
        ('<input x-filter=".absent">', "selects nothing"),
        ('<form action="https://example.com"></form>', "only by mail"),
        ('<input type="password">', "is not allowed"),
        ('<model-viewer src="absent.glb"></model-viewer>', "among the inputs"),
    ],
)
def test_a_control_that_could_not_work_is_refused_with_its_cause(omni, html, cause):
    assert cause in compose(omni, {"html": html}).problems[0]


def test_a_formula_follows_the_usual_order_of_operations():
    chance = random.Random(1)
    for _ in range(100):
        a, b, c, d = (chance.randint(1, 9) for _ in range(4))
        formula = f"-{a} ** 2 + {b} / {c} * x - {d} - Math.max({a}, {b}) + ({a} > {b} && x ? 1 : 2)"
        expected = -(a**2) + b / c * 3 - d - max(a, b) + (1 if a > b else 2)
        assert value_of(tree_of(formula), {"x": 3.0}) == pytest.approx(expected)


@pytest.mark.slow
def test_chromiums_preview_tells_of_overflow_and_runs_and_loads_nothing_of_the_pages(tmp_path):
    with Server() as server:
        (path := tmp_path / "wide.html").write_text(
            f'<body style="margin:0;background:#00f"><div style="width:500px;height:900px"><img src="{server.url}/a">'
            "</div><script>document.body.style.background = 'red'</script>"
        )
        tiles = tiles_of(Subject(path, "code", {"format": "html"}, browser=FetchSettings(chromium_sandbox=False)), 12)
        assert server.requests == []
    assert [label for label, _ in tiles][1:] == [
        "2 of 2, in Chromium",
        "on a phone, in Chromium, overflows sideways by 110 px",
    ]
    assert tiles[0][1].getpixel((400, 300)) == (0, 0, 255)
