"""HTML that is written with a browser in mind."""

import io

import numpy as np
import pypdf
import pypdfium2
import pytest
from PIL import Image

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.canvas.brand import Brand
from omniio_langgraph.media.canvas.layout.sheet import Design, Sheet
from omniio_langgraph.media.canvas.theme import make_theme
from tests.support.booklets import as_pdf

RED = {"red": Image.new("RGB", (40, 20), "red")}


def sheet(html, css="", **more):
    return Sheet(Design(html, "body {background: #fff; color: #000}" + css, (400, 300), make_theme(), **more))


def ink(page, words):
    return next(one for one in page.paragraphs if one.words == words).inks[0]


def box(page, tag):
    return next(node.box for node in page.body.walk() if node.tag == tag)


def test_svg_text_stands_at_its_anchor_at_the_drawings_scale():
    page = sheet(
        "<svg viewBox='0 0 100 50' width='400' font-size='6'><g transform='translate(10 0)'>"
        "<text x='40' y='30' text-anchor='middle' fill='#00f'>HALF</text></g></svg>"
    )
    label, (span,) = ink(page, "HALF"), page.paragraphs[0].spans
    assert (label.x + label.width / 2, label.bottom) == pytest.approx((200, 120), abs=2)
    assert (span.node.font_size, span.node.text_style.colour, page.faults) == (24, (0, 0, 255, 255), [])


def test_words_that_may_not_wrap_move_to_the_next_line_together():
    page = sheet("<p style='width: 260px'>Ring us on <span style='white-space: nowrap'>01 234 567 890</span> now</p>")
    assert [span.text for span in page.paragraphs[0].spans] == ["Ring us on", "01 234 567 890", "now"]


def test_a_full_stop_stays_on_the_line_of_its_bold_word():
    wide = sheet("<p>It is the <b>longest</b>. Yes</p>").paragraphs[0].spans[1].right
    _, word, stop = sheet(f"<p style='width: {wide + 2}px'>It is the <b>longest</b>. Yes</p>").paragraphs[0].spans
    assert word.baseline == stop.baseline > 40 and word.ink.x == pytest.approx(0, abs=1.5)


def test_italics_are_measured_as_italics():
    page = sheet("<p style='font: italic 16px \"EB Garamond\"'>Slowly braised artichokes with wild mint</p>")
    assert page.faults == [] and page.paragraphs[0].inks[0].x == pytest.approx(0, abs=1.5)


def test_a_table_shares_its_borders_centres_its_cells_and_heeds_a_columns_share():
    page = sheet(
        "<table><tr><td style='width: 25%; height: 120px'>A<td>B<tr><td>C<td>D</table>",
        "table {border-collapse: collapse} td {border: 2px solid #000}",
    )
    dark = np.asarray(page.picture().convert("L")) < 60
    assert dark[5].sum() == dark[:, 300].sum() == 6
    assert box(page, "td").width == 100 and ink(page, "A").y == pytest.approx(52, abs=4)


def test_columns_are_balanced_and_a_heading_stays_with_its_text():
    page = sheet("<div style='columns: 2; gap: 40px'><p>a</p><p>b</p><h4>c</h4><p>d</p></div>")
    assert [round(one.node.box.x) for one in page.paragraphs] == [0, 0, 220, 220]


@pytest.mark.parametrize(
    ("html", "css", "place"),
    [
        ("<div style='text-align: center'><img src=red></div>", "", (180, 0)),
        ("<div><img src=red><img src=red></div>", "@media print { div {margin-left: 1in} }", (96, None)),
        ("<img src=red>", "@page {margin: 30px} @media (orientation: portrait) { img {margin: 9px} }", (30, 30)),
        ("<div style='container-type: inline-size'><img src=red></div>", "img {margin-left: 10cqw}", (40, 0)),
        ("<div style='margin: 50px'><img src=red></div>", "img {position: absolute; right: 0; bottom: 0}", (360, 280)),
    ],
)
def test_a_picture_is_placed_where_a_browser_puts_it(html, css, place):
    found = box(sheet(html, css, pictures=RED), "img")
    assert found.x == place[0] and place[1] in (None, found.y)


@pytest.mark.parametrize(
    ("html", "way"),
    [
        ("<p style='columns: 2'>One block</p>", "several <p>"),
        ("<div style='container-type: size; width: 50%'><p style='margin: 1cqw'>a</p></div>", "Use px or %"),
        ("<svg><use href='#a'/></svg>", "Repeat the shape"),
    ],
)
def test_what_cannot_be_drawn_is_refused_with_the_way_that_works(html, way):
    with pytest.raises(MediaError, match=way):
        sheet(html)


def test_a_filter_changes_a_picture():
    page = sheet("<img src=red style='filter: brightness(0) invert(50%)'>", pictures=RED)
    assert page.picture().getpixel((9, 9))[:3] == pytest.approx((128, 128, 128), abs=1)


@pytest.mark.parametrize("scale", [0.37, 0.61, 1.13])
def test_a_pictures_edge_does_not_show_on_its_far_side(scale):
    picture = Image.new("RGBA", (200, 160))
    picture.paste("black", (0, 0, 8, 160)), picture.paste("black", (0, 152, 200, 160))
    page = sheet(
        "<img src=a style='margin: 21px; width: 101px; height: 81px; object-fit: fill'>", pictures={"a": picture}
    )
    assert np.asarray(page.picture(scale).convert("L"))[: int(80 * scale), int(50 * scale) :].min() > 250


def test_a_logo_that_its_ground_would_swallow_gets_a_plate_unless_it_is_asked_for_in_one_colour():
    logo = Image.new("RGBA", (90, 30))
    logo.paste("#102030", (0, 0, 30, 30))
    plain, white = (
        sheet(f"<img src={name}>", "body {background: #000}", brand=Brand(logo=logo)) for name in ("logo", "logo-white")
    )
    seen = [page.picture().getpixel((x, 15))[:3] for page in (plain, white) for x in (15, 60)]
    assert seen == [(16, 32, 48), (255, 255, 255), (255, 255, 255), (0, 0, 0)]


@pytest.mark.slow
def test_a_pdfs_words_keep_to_their_rules_all_the_way_down():
    rows = "<p style='font: 12px/13.3px Lato; border-bottom: .5pt solid red; transform: rotate(0.03deg)'>H</p>" * 20
    page = pypdfium2.PdfDocument(as_pdf([sheet(rows)]))[0]
    rules = np.flatnonzero(np.asarray(page.render(4).to_pil().convert("RGB"))[:, 600, 1] < 128) / 4
    text = page.get_textpage()
    first, last = (225 - text.get_charbox(at)[1] for at in (0, text.count_chars() - 1))
    assert (np.diff(rules) > 2).sum() == 19
    assert rules[-1] - last == pytest.approx(rules[rules < rules[0] + 2][-1] - first, abs=0.6)


def test_spaced_and_clipped_words_can_be_read_from_a_pdf():
    data = as_pdf(
        [sheet("<p style='letter-spacing: .3em'>WINE LIST</p><p style='clip-path: inset(0)'>By the glass</p>")]
    )
    texts = (
        pypdf.PdfReader(io.BytesIO(data)).pages[0].extract_text(),
        pypdfium2.PdfDocument(data)[0].get_textpage().get_text_bounded(),
    )
    assert [text.splitlines() for text in texts] == [["WINE LIST", "By the glass"]] * 2
