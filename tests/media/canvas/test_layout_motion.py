import cv2
import numpy as np
import pytest
from PIL import Image

from omniio_langgraph.media.canvas.layout.sheet import Design, Sheet
from omniio_langgraph.media.canvas.theme import make_theme


def sheet(html, css=""):
    return Sheet(Design(html, css, (200, 100), make_theme(""), behind=Image.new("RGB", (2, 1))))


def drawing(shapes, keyframes):
    css = f".moving {{animation: move 2s 1s linear}} @keyframes move {{{keyframes}}}"
    return sheet(f'<svg viewBox="0 0 400 200" width="200" height="100">{shapes}</svg>', css)


def inked(pixels):
    return cv2.boundingRect((np.asarray(pixels)[..., 3] > 100).astype(np.uint8))


@pytest.mark.parametrize(
    ("animation", "seconds"),
    [
        ("animation: a 1s .5s", 1.5),
        ("animation: a 400ms cubic-bezier(.2, 1, .3, 1) 3", 1.2),
        ("animation: a 1s, a 1s 3s", 4),
        ("--n: 4; animation: a 1s calc(var(--n) * .25s + 100ms)", 2.1),
        ("animation: a 1s 9s; animation-delay: 2s", 3),
        ("animation: a 1s infinite", float("inf")),
        ("animation: unknown 5s", 0),
    ],
)
def test_the_end_of_a_pages_motion_is_known(animation, seconds):
    page = sheet(f'<p style="{animation}">Hi</p>', "@keyframes a {from {opacity: 0}}")
    assert page.motion_seconds == pytest.approx(seconds)


SQUARE = '<rect class="moving" x="40" y="40" width="40" height="40" style="{}"/>'
CENTRED = "transform-box: fill-box; transform-origin: center"
LINE = '<g stroke="red" stroke-width="8"><path class="moving" d="M0 100H400" pathLength="1" stroke-dasharray="1"/></g>'


@pytest.mark.parametrize(
    ("shapes", "keyframes", "halfway", "last"),
    [
        (LINE, "from {stroke-dashoffset: 1}", (0, 48, 100, 4), (0, 48, 200, 4)),
        (SQUARE.format(""), "to {transform: translateX(200px)}", (70, 20, 20, 20), (120, 20, 20, 20)),
        (SQUARE.format(CENTRED), "to {scale: 3}", (10, 10, 40, 40), (0, 0, 60, 60)),
        (SQUARE.format(""), "to {width: 120px}", (20, 20, 40, 20), (20, 20, 60, 20)),
        (
            '<path class="moving" d="M0 0H40V40H0Z"/>',
            'to {d: path("M0 0H120V40H0Z")}',
            (0, 0, 40, 20),
            (0, 0, 60, 20),
        ),
    ],
)
def test_a_shape_is_drawn_moved_and_reshaped_by_its_keyframes(shapes, keyframes, halfway, last):
    page = drawing(shapes, keyframes)
    assert [inked(frame) for frame in page.frames([2, 5], 1)] == [halfway, last]
    assert inked(page.picture()) == last and page.motion_seconds == 3


def test_a_shapes_colour_and_opacity_change_and_wait_for_their_delay():
    page = drawing(SQUARE.format("fill: blue"), "from {fill: red; opacity: 0}")
    seen = [frame[30, 30].tolist() for frame in page.frames([0.5, 2, 3], 1)]
    assert np.abs(np.subtract(seen, [[0, 0, 0, 0], [64, 0, 64, 128], [0, 0, 255, 255]])).max() <= 2


def test_a_page_can_be_played_again_from_its_start():
    page = sheet('<p style="animation: a 1s">Hi</p>', "@keyframes a {from {opacity: 0}}")
    first, again = ([frame.tobytes() for frame in page.frames([0.3, 2], 1)] for _ in range(2))
    assert first == again and first[0] != first[1]


def test_balancing_leaves_no_word_alone_on_a_line():
    page = sheet('<p style="font-size: 20px">one and two and six then</p>', "body {padding: 4px}")
    assert [span.text for span in page.paragraphs[0].spans][1:] == ["then"]
    page.balance()
    assert [span.text for span in page.paragraphs[0].spans] == ["one and two", "and six then"]


@pytest.mark.parametrize(
    "html", ['<p>One <b class="late">word</b></p>', '<table><tr class="late"><td>Row</td></table>']
)
def test_a_word_and_a_tables_row_can_fade_in(html):
    page = sheet(html, ".late {opacity: 0; animation: a 1s forwards} @keyframes a {to {opacity: 1}}")
    first, half, last = (int(frame[..., 3].sum()) for frame in page.frames([0, 0.3, 1], 1))
    assert first < half < last == np.asarray(page.picture())[..., 3].sum()


def test_balancing_leaves_room_for_an_address_that_may_not_wrap():
    address = '<span style="white-space: nowrap">museum.org/winter/kettles</span>'
    page = sheet(f'<p style="font-size: 14px; text-align: center">See {address} or write to us</p>')
    page.balance()
    left, _, width, _ = inked(page.picture())
    assert "museum.org/winter/kettles" in [span.text for span in page.paragraphs[0].spans]
    assert left + width / 2 == pytest.approx(100, abs=2)


@pytest.mark.parametrize("html", ['<div class="on"></div>', '<svg><rect class="on" width="40" height="40"/></svg>'])
@pytest.mark.parametrize(("fill", "shown"), [("", [False, True, False]), ("forwards", [False, True, True])])
def test_a_hidden_element_shows_only_for_its_animations_time(html, fill, shown):
    css = f".on {{width: 40px; height: 40px; background: red; opacity: 0; animation: on 1s 2s {fill}}}"
    page = sheet(html, css + "@keyframes on {from {opacity: 1} to {opacity: 1}}")
    assert [inked(frame)[2] > 0 for frame in page.frames([1, 2.5, 4], 1)] == shown
