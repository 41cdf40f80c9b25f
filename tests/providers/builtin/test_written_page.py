import base64
import re

import lxml.html
import pytest

from tests.support.browser import DESKTOP, PHONE, visit  # noqa: F401
from tests.support.documents import photo
from tests.support.loopback import Server
from tests.support.models import ScriptedModel
from tests.support.templates import logo
from tests.support.videos import RED, tone, write_clip, write_wav

CHART = '{"kind": "bar", "labels": ["Spring", "Summer"], "series": [{"name": "kg", "values": [150, 410]}]}'
RUN = "document.title='run'"
# Each is parsed differently by some browser than by lxml, or loads something if it is left as it is.
TRICKS = [
    '<script>{run}</script><p onclick="{run}" onmouseover="{run}">a</p>',
    '<svg onload="{run}"><script>{run}</script><a href="javascript:{run}"><circle r="9"/></a></svg>',
    '<svg><style><img src="{address}" onerror="{run}"></style></svg>',
    '<svg><p><style><a id="</style><img src=x onerror={run}>"></style></p></svg>',
    '<svg><title><img src="{address}" onerror="{run}"></title><desc><img src=x onerror="{run}"></desc></svg>',
    '<noscript><p title="</noscript><img src=x onerror={run}>"></p></noscript>',
    '<!--><img src="{address}" onerror="{run}">--><![CDATA[><img src=x onerror="{run}">]]>',
    '<p title="&quot;><img src=x onerror={run}>">&lt;img src=x onerror={run}&gt;</p>',
    '<a href=" JaVa&#9;ScRiPt:{run}" ping="{address}">a</a><a href="file:///">b</a><a href="data:text/html,a">c</a>',
    '<meta http-equiv="refresh" content="0;url={address}"><table background="{address}"><tr><td>a</td></tr></table>',
    '<svg><image href="{address}"/><use href="{address}#a"/></svg>',
    '<svg><rect width="9" height="9" fill="url({address}#a)"/></svg>',
    '<iframe src="{address}"></iframe><link rel="stylesheet" href="{address}"><base href="{address}">',
    '<p style="background:\\75rl({address})">a</p>',
    '<style>p{{background:image-set("{address}" 1x)}}</style><p>a</p>',
    '<style>@import "{address}";</style><p>a</p>',
    "<style>@media all{{p{{& b{{cursor:url({address}),auto}}}}}}</style><p><b>a</b></p>",
    '<x-math>\\text{{&lt;img src=x onerror={run}&gt;}}</x-math><x-qr>"&gt;&lt;img src=x onerror={run}&gt;</x-qr>',
    '<body onload="{run}" background="{address}"><p>a</p></body>',
]
CLOSING_CSS = f'p::after {{ content: "</style><img src=x onerror={RUN}>" }} a <\\/style> {{ color: red }}'
STRAY = """() => [...document.body.querySelectorAll("*"), document.body].filter((element) =>
  element.matches("script, img, iframe, link, meta, base, image, [background], [ping]") ||
  element.getAttributeNames().some((name) => name.startsWith("on")) ||
  !/^#/.test(element.getAttribute("href") ?? "#")).map((element) => element.outerHTML)"""


def written(omni, html, css="", files=(), inputs=None, **params):
    return omni.task(
        "compose-page", params={"content": {"html": html, "css": css}, **params}, files=files, inputs=inputs
    )


def tree(turn):
    return lxml.html.fromstring(turn.files[0].read_text("utf-8"))


@pytest.mark.slow
def test_a_written_page_reflows_with_its_inputs_parts_and_fonts_inside_it(omni, tmp_path, visit):  # noqa: F811
    files = [photo(tmp_path / "ball.jpg", (900, 600)), photo(tmp_path / "spare.jpg", (300, 200))]
    files += [write_clip(tmp_path / "clip.mp4", lambda _: RED, [0, 0.5, 1]), write_wav(tmp_path / "tune.wav", tone(1))]
    html = f"""<main><h1>The <em>garden</em> year</h1><img src="logo"><img src="ball.jpg" alt="A ball">
        <x-chart>{CHART}</x-chart><x-diagram>flowchart LR\nA[Sow] --> B[Water] --> C[Weed] --> D[Pick]</x-diagram>
        <p><x-icon name="leaf"></x-icon> <x-math>x^2</x-math></p><x-qr>https://example.com</x-qr>
        <video src="clip.mp4"></video><audio src="tune.wav"></audio></main>"""
    css = """main { display: grid; grid-template-columns: 1fr 1fr; padding: 1rem } p { color: var(--accent) }
        @media (width < 40rem) { main { grid-template-columns: 1fr } }"""
    turn = written(omni, html, css, files)
    assert (turn.status, [notice for notice in turn.notices if "spare.jpg" not in notice]) == ("done", [])
    assert len(turn.notices) == len(tree(turn).xpath("//img[@alt!='']")) == 1
    for size, columns in ((DESKTOP, 2), (PHONE, 1)):
        seen = visit(turn.files[0], size)
        page = seen.page
        assert (
            len(page.locator("main").evaluate("(main) => getComputedStyle(main).gridTemplateColumns").split())
            == columns
        )
        for name in ("A ball", "Spring 150", "Diagram: Sow", "Icon: leaf", "x^2", "QR code: https://example.com"):
            assert page.get_by_role("img", name=name).bounding_box()["height"] > 10
        assert (
            page.locator("x-chart img:visible").evaluate("(img) => Math.abs(img.naturalWidth * 0.75 / img.width - 1)")
            < 0.2
        )
        assert page.evaluate("[...document.fonts].some((font) => font.status === 'loaded' && font.style === 'italic')")
        assert page.locator("audio").evaluate("(sound) => sound.play().then(() => Math.round(sound.duration))") == 1
        assert page.title() == "The garden year"
        seen.assert_clean()


@pytest.mark.slow
def test_no_script_handler_or_address_reaches_the_browser(omni, tmp_path, visit):  # noqa: F811
    made = 0
    with Server() as server:
        for trick in TRICKS:
            turn = written(omni, f"<p>Words</p>{trick.format(run=RUN, address=f'{server.url}/a')}", CLOSING_CSS)
            if not turn.files:
                assert re.search("not allowed|among the inputs|does not parse", turn.problems[0]), trick
                continue
            # Without its policy, so that the markup alone is on trial.
            bare = tmp_path / f"{(made := made + 1)}.html"
            bare.write_text(turn.files[0].read_text("utf-8").replace("Content-Security-Policy", "none"), "utf-8")
            seen = visit(bare)
            assert (seen.page.evaluate(STRAY), seen.page.title(), seen.requests) == ([], "Words", []), trick
            assert "script-src 'none'" in tree(turn).xpath("//meta[@http-equiv]/@content")[0]
            seen.page.close()
        assert (server.requests, made > 8) == ([], True)


@pytest.mark.parametrize("source", ["balls.jpg", "{path}", "file://{path}", "data:image/png;base64,{data}"])
def test_a_picture_that_is_no_input_is_refused_with_the_choices(omni, tmp_path, source):
    ball = photo(tmp_path / "ball.jpg", (30, 20))
    source = source.format(path=ball, data=base64.b64encode(ball.read_bytes()).decode())
    assert "Give one of: ball.jpg" in written(omni, f'<img src="{source}">', files=[ball]).problems[0]


@pytest.mark.slow
def test_the_logo_is_placed_if_omitted_and_gets_a_plate_on_a_ground_of_its_own_colour(omni, tmp_path):
    given = {"files": [logo(tmp_path / "logo.png")], "inputs": [], "brand": {"logo": "logo.png"}}
    omitted, clear, lost = (
        tree(written(omni, html, "header { padding: 2rem; background: #0b3c5d }", **given)).xpath("//img/@src")
        for html in ("<p>Open</p>", "<p>Open</p><img src='logo'>", "<p>Open</p><header><img src='logo'></header>")
    )
    assert len(omitted) == len(lost) == 1
    assert omitted == clear != lost


@pytest.mark.slow
def test_a_page_takes_its_language_and_direction_from_its_words(omni):
    html = tree(written(omni, "<h1>مهرجان القهوة</h1>"))
    assert (html.get("lang"), html.get("dir")) == ("ar", "rtl")


@pytest.mark.slow
def test_a_free_landing_page_is_the_models_design_and_its_refused_markup_goes_back(make_omni):
    html = "<main><h1>Lantern <em>Night</em></h1><x-icon name='{}'></x-icon></main>"
    drafts = [{"html": html.format(icon), "css": "main { padding: 2rem }", "title": ""} for icon in ("zzzz", "moon")]
    model = ScriptedModel(replies=drafts)
    params = {"design": "free", "headline": "Lantern Night", "style": "dark"}
    turn = make_omni(model=model).task("landing-page", "A page for our festival.", params)
    assert (turn.status, turn.statuses["task.check"]) == ("done", "done")
    assert "no icon called 'zzzz'" in model.prompts[1]
    assert tree(turn).xpath("//h1/em/text()") == ["Night"]


@pytest.mark.slow
def test_with_no_model_a_free_landing_page_is_the_preset_and_says_so(omni):
    prompt = 'A page for "Lantern & Night" on 14 March at Harbour Hall. Tickets are $12.'
    preset, free = (omni.task("landing-page", prompt, {"design": design}) for design in ("preset", "free"))
    assert (free.status, free.files[0].read_bytes()) == ("done", preset.files[0].read_bytes())
    assert any("preset layout" in notice for notice in free.notices)


@pytest.mark.slow
@pytest.mark.parametrize("design", ["preset", "free"])
def test_a_landing_page_takes_finished_content_in_either_form(omni, design):
    for content in ({"headline": "Open day"}, {"html": "<h1>Open day</h1>"}):
        turn = omni.task("landing-page", params={"design": design, "content": content})
        assert (turn.status, tree(turn).xpath("//h1/text()")) == ("done", ["Open day"])
    renamed = omni.task("landing-page", params={"design": design, "content": {"headline": "Open"}, "headline": "Shut"})
    assert renamed.status == "done"


@pytest.mark.slow
def test_review_reads_a_written_pages_words(omni):
    tasks = [
        {"id": "page", "skill": "compose-page", "params": {"content": {"html": "<h1>Open <b>day</b></h1>"}}},
        {"id": "check", "skill": "review", "inputs": ["page"], "params": {"wording": ["Open day", "Free entry"]}},
    ]
    faults = omni.run(plan={"tasks": tasks, "deliver": ["check"]}).json()["faults"]
    assert [fault["message"] for fault in faults] == ['The wording "Free entry" is missing.']


@pytest.mark.slow
def test_faint_words_go_back_to_the_writer_of_a_free_landing_page(make_omni):
    css = "body {{ padding: 2rem; color: {} }}"
    drafts = [{"html": "<h1>Lantern Night</h1>", "css": css.format(ink), "title": ""} for ink in ("#eee", "var(--fg)")]
    model = ScriptedModel(replies=drafts)
    turn = make_omni(model=model).task("landing-page", "A page for Lantern Night.", {"design": "free"})
    assert (turn.status, "is too faint" in model.prompts[-1]) == ("done", True)
