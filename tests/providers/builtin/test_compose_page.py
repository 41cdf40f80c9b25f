from urllib.request import urlopen

import lxml.html
import pytest
import trimesh
from PIL import Image

from tests.support.browser import DESKTOP, PHONE, visit  # noqa: F401
from tests.support.documents import MARKUP, all_saying, every_block, photo, prose
from tests.support.templates import logo
from tests.support.videos import RED, tone, write_clip, write_wav

COPY = {
    "headline": "Winter Keepsake",
    "subhead": "A locket that keeps two faces close.",
    "points": ["Solid brass: it darkens with wear", "Two photos: one behind each pane"],
    "details": [{"label": "Price", "value": "$48"}],
    "action": "Order yours",
    "link": "example.com/locket",
}
HEAVY = {
    "headline": prose(20),
    "eyebrow": "Donaudampfschifffahrtsgesellschaftskapitänsmütze",
    "subhead": prose(40),
    "points": [prose(18, n) for n in range(7)],
    "details": [{"label": "Address", "value": "https://example.com/" + "x" * 60}] * 5,
    "body": prose(150),
    "link": "https://example.com/" + "y" * 70,
}
# The text nodes that stick out of the window, or are too faint against the nearest solid colour behind them.
UNREADABLE = """() => {
  const pen = new OffscreenCanvas(1, 1).getContext("2d");
  const rgba = (colour) => {
    pen.clearRect(0, 0, 1, 1); pen.fillStyle = colour; pen.fillRect(0, 0, 1, 1);
    return [...pen.getImageData(0, 0, 1, 1).data].map((part) => part / 255);
  };
  const light = (colour) => [0.2126, 0.7152, 0.0722].reduce((sum, share, n) =>
    sum + share * (colour[n] <= 0.04045 ? colour[n] / 12.92 : ((colour[n] + 0.055) / 1.055) ** 2.4), 0.05);
  const behind = (element) => {
    const colour = rgba(getComputedStyle(element).backgroundColor);
    return colour[3] === 1 ? colour : behind(element.parentElement);
  };
  const faults = [], nodes = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), range = new Range();
  while (nodes.nextNode()) {
    const node = nodes.currentNode, holder = node.parentElement;
    if (!node.data.trim() || !holder.checkVisibility() || holder.closest(".scrolls, .spoken")) continue;
    range.selectNode(node);
    const box = range.getBoundingClientRect();
    const ratio = light(rgba(getComputedStyle(holder).color)) / light(behind(holder));
    if (box.left < 0 || box.right > innerWidth || Math.max(ratio, 1 / ratio) < 4.5) faults.push(node.data);
  }
  return faults;
}"""


def page(omni, content, files=(), take=1, **params):
    turn = omni.task("compose-page", params={"content": content, **params}, files=files, take=take)
    assert turn.status == "done", turn
    return turn


def tree(turn):
    return lxml.html.fromstring(turn.files[0].read_text("utf-8"))


def said(browser):
    return browser.locator(".verdict p").all_inner_texts()


def layout_of(turn):
    return tree(turn).xpath("//main/@class")[0].split()[1]


def test_markup_stays_text_on_a_landing_page_and_a_script_address_is_not_linked(omni):
    words = dict.fromkeys(("headline", "eyebrow", "subhead", "body", "action"), MARKUP)
    details = [{"label": MARKUP, "value": MARKUP}]
    turn = page(omni, {**words, "points": [MARKUP], "details": details, "link": "javascript:void(0)"})
    html = tree(turn)
    assert {text.strip() for text in html.xpath("//main//text()")} == {"", MARKUP}
    assert html.xpath("//title/text()") == html.xpath("//meta[@name='description']/@content") == [MARKUP]
    assert html.xpath("//a | //b | //script") == []
    assert "does not link" in turn.notices[0]


@pytest.mark.slow
def test_markup_stays_text_in_a_lesson(omni):
    content, places = all_saying(MARKUP)
    assert tree(page(omni, content, kind="lesson")).body.text_content().count(MARKUP) == places


@pytest.mark.slow
@pytest.mark.parametrize(
    ("link", "address"),
    [
        ("example.com/locket?a=1&b=2", "https://example.com/locket?a=1&b=2"),
        ("shop@example.com", "mailto:shop@example.com"),
        ("+44 (20) 7946-0000", "tel:+442079460000"),
    ],
)
def test_the_button_leads_to_the_address_as_people_type_it(omni, link, address):
    assert tree(page(omni, {**COPY, "link": link})).xpath("//a/@href") == [address]


def test_a_viewer_without_a_model_says_what_to_attach(omni):
    turn = omni.task("compose-page", params={"kind": "viewer"})
    assert "needs a 3D model" in turn.problems[0]


@pytest.mark.slow
def test_styles_and_takes_change_the_layout(omni):
    styles = [layout_of(page(omni, COPY, style=style)) for style in ("modern", "elegant", "bold", "dark")]
    assert styles == ["split", "editorial", "block", "cinema"]
    assert layout_of(page(omni, COPY, style="modern", take=2)) != "split"


@pytest.mark.slow
@pytest.mark.parametrize("style", ["modern", "elegant", "bold yellow", "dark"])
def test_sparse_and_heavy_pages_are_readable_at_both_widths_and_load_nothing(omni, tmp_path, visit, style):  # noqa: F811
    picture = photo(tmp_path / "ball.jpg", (1000, 700))
    for content, files in [({"headline": "Open"}, []), (HEAVY, []), (COPY, [picture])]:
        seen = visit(page(omni, content, files, style=style).files[0])
        for width, height in (DESKTOP, PHONE):
            seen.page.set_viewport_size({"width": width, "height": height})
            seen.assert_clean()
            assert seen.page.evaluate(UNREADABLE) == []
        assert seen.page.locator("h1").all_inner_texts() == [content["headline"]]
        assert seen.page.evaluate("[...document.images].every((img) => img.naturalWidth && img.hasAttribute('alt'))")
        assert seen.page.evaluate("[...document.fonts].some((font) => font.status === 'loaded')")


@pytest.mark.slow
def test_the_play_button_plays_a_video_that_had_to_be_converted(omni, tmp_path, visit):  # noqa: F811
    clip = write_clip(tmp_path / "old.avi", lambda _: RED, [n / 10 for n in range(20)], codec="mpeg4")
    seen = visit(page(omni, COPY, [clip, write_wav(tmp_path / "tune.wav", tone(1))]).files[0], PHONE)
    seen.page.get_by_role("link", name="0:02").click()
    seen.page.locator("video").evaluate("(video) => new Promise((done) => (video.ontimeupdate = done))")
    assert seen.page.locator("video").evaluate("(video) => [video.videoWidth, video.paused]") == [96, False]
    assert seen.page.locator("audio").evaluate("(sound) => sound.play().then(() => Math.round(sound.duration))") == 1
    seen.assert_clean()


@pytest.mark.slow
def test_a_quiz_says_what_is_right_in_words_and_its_score_counts_the_ticks(omni, visit):  # noqa: F811
    seen = visit(page(omni, every_block(), kind="lesson").files[0], PHONE)
    seen.page.get_by_role("radio", name="Gravel").check()
    assert (said(seen.page), seen.page.locator("output").inner_text()) == (["Not quite. Try again.", ""], "0 / 2")
    for option in ("Mulch", "Squash"):
        seen.page.get_by_role("radio", name=option).check()
    assert seen.page.locator("label.right").all_inner_texts() == ["Mulch", "Squash"]
    assert (said(seen.page), seen.page.locator("output").inner_text()) == (["Correct."] * 2, "2 / 2")
    assert seen.page.evaluate(UNREADABLE) == []
    seen.assert_clean()


@pytest.mark.slow
def test_arrow_keys_mark_nothing_until_enter_and_the_marks_are_there_after_back(omni, visit):  # noqa: F811
    question = {"question": "Which keeps soil damp?", "options": ["Sand", "Gravel", "Mulch"], "answer": "Mulch"}
    browser = visit(page(omni, {"title": "Soil", "blocks": [{"questions": [question]}]}, kind="lesson").files[0]).page
    browser.get_by_role("radio", name="Sand").focus()
    for _ in range(2):
        browser.keyboard.press("ArrowDown")
    assert browser.locator("label.right, label.wrong").count() == 0
    browser.keyboard.press("Enter")
    assert browser.locator("label.right, label.wrong").all_inner_texts() == ["Mulch"]
    browser.goto("about:blank")
    browser.go_back()
    assert (browser.locator("label.right").all_inner_texts(), said(browser)) == (["Mulch"], ["Correct."])


@pytest.mark.slow
def test_a_lesson_sets_a_blocks_html_and_says_which_labels_a_chart_loses(omni, visit):  # noqa: F811
    labels = [f"Harbour district number {n}" for n in range(150)]
    blocks = [
        {"kind": "heading", "html": "Area, <i>A</i>"},
        {"html": "It is <b>half</b> of <x-math>b h</x-math>. <a href='https://example.com/a'>More</a> &lt;b&gt;"},
        {"kind": "bullets", "html": "<li><code>area()</code></li><li><x-icon name='leaf'></x-icon> Leaf</li>"},
        {"html": "<x-diagram>flowchart LR\nA[Measure] --> B[Halve]</x-diagram>", "text": "The steps"},
        {"kind": "chart", "chart": {"labels": labels, "series": [{"values": list(range(150))}]}},
    ]
    turn = page(omni, {"title": "Triangles", "blocks": blocks}, kind="lesson")
    assert any("label" in notice for notice in turn.notices)
    seen = visit(turn.files[0], PHONE)
    shown = [seen.page.locator(f"main {tag}").inner_text() for tag in ("h2 em", "strong", "a", "li code", "figcaption")]
    assert shown == ["A", "half", "More", "area()", "The steps"]
    assert "<b>" in seen.page.locator("main p").first.inner_text()
    assert seen.page.get_by_role("img", name="Diagram: Measure; Halve").is_visible()
    seen.assert_clean()


@pytest.mark.slow
@pytest.mark.parametrize(("style", "is_plated"), [("light", False), ("dark", True)])
@pytest.mark.parametrize("kind", ["landing", "lesson", "viewer"])
def test_each_kind_of_page_carries_the_brand_with_a_legible_logo(omni, tmp_path, kind, style, is_plated):
    trimesh.creation.box().export(box := tmp_path / "box.stl")
    content = {"title": "Soil", "blocks": [{"text": "It is alive."}]} if kind == "lesson" else COPY
    params = {"kind": kind, "style": style, "content": content, "brand": {"colours": ["#0b3c5d"], "logo": "logo.png"}}
    files = [logo(tmp_path / "logo.png"), box]
    html = tree(omni.task("compose-page", params=params, files=files, inputs=["box.stl"] * (kind == "viewer")))
    [source] = html.xpath("//img[@alt='Logo']/@src")
    picture = Image.open(urlopen(source)).convert("RGBA")
    assert (picture.getpixel((picture.width - 20, picture.height * 3 // 4)) == (255,) * 4) == is_plated
    assert "--brand-1: #0b3c5d" in html.findtext(".//style")


@pytest.mark.slow
def test_restyling_a_landing_page_reuses_its_words(omni):
    def landing(style):
        prompt = 'A page for "Lantern Night" on 14 March at Harbour Hall.'
        return omni.task("landing-page", prompt, {"style": style})

    light, dark = landing(None), landing("dark")
    assert "Harbour Hall" in tree(dark).body.text_content()
    assert layout_of(light) != layout_of(dark)
    assert [task["status"] for task in dark.tasks if task["skill"] == "write"] == ["reused"]
