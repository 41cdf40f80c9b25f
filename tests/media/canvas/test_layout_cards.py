"""What posters and cards need of the canvas."""

import numpy as np
from PIL import Image

from omniio_langgraph.media.canvas.layout.sheet import Design, Sheet
from omniio_langgraph.media.canvas.theme import make_theme


def test_no_hairline_is_lost_at_one_and_a_half_times_the_size():
    sheet = Sheet(
        Design("<div></div>" * 12, "div {height: 40.3px; border-top: 1px solid #000}", (60, 500), make_theme())
    )
    is_dark = np.asarray(sheet.picture(1.5))[:, 30, 0] < 128
    assert np.count_nonzero(np.diff(is_dark, prepend=False) & is_dark) == 12


def test_a_picture_can_be_remade_for_the_box_that_it_was_given():
    def framing(node, source):
        return Image.new("RGB", (round(node.box.width), round(node.box.height)), (round(node.box.width), 0, 0))

    html, pictures = "<img src='a' style='width: 50%; height: 40px'>", {"a": Image.new("RGB", (9, 9))}
    sheet = Sheet(Design(html, "", (200, 100), make_theme(), pictures, framing=framing))
    assert sheet.picture().getpixel((20, 20))[:3] == (100, 0, 0)
