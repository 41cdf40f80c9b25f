import numpy as np
import pytest

from omniio_langgraph.media.canvas.layout.sheet import Design, Sheet
from omniio_langgraph.media.canvas.theme import make_theme

SIZE = (240, 120)
CELLS = "<table><tr><td></td><td></td><td></td></tr></table>"
BOXES = "<main><div></div><div></div><div></div></main>"
BARS = {  # each makes one black bar, 201 by 33 pixels, out of three boxes
    "cells": (CELLS, "table { width: 201px; border-collapse: collapse } td { height: 33px; background: #000 }"),
    "a row's rule": (CELLS, "table { width: 201px; border-collapse: collapse } tr { border-top: 33px solid #000 }"),
    "a grid": (BOXES, "main { display: grid; grid-template: 33px / 67px 67px 67px } div { background: #000 }"),
    "a stack": (BOXES, "div { width: 201px; height: 11px; background: #000 }"),
}


def page(html, css):
    return Sheet(Design(html, f"body {{ padding: 0; background: #fff }} {css}", SIZE, make_theme()))


@pytest.mark.parametrize("bar", BARS)
def test_boxes_that_meet_show_no_hairline_in_a_picture_or_a_frame(bar):
    sheet = page(*BARS[bar])
    for scale in (0.7, 1.5, 2.37):
        for pixels in (np.asarray(sheet.picture(scale)), *sheet.frames([0], scale)):
            inside = pixels[1 : int(33 * scale) - 1, 1 : int(201 * scale) - 1]
            assert (inside == (0, 0, 0, 255)).all(), scale


def test_a_page_with_joints_has_the_size_of_one_without():
    joined, plain = page(*BARS["cells"]), page("<div></div>", "")
    for width in np.random.default_rng(0).integers(100, 700, 8).tolist():
        assert joined.picture(width / SIZE[0]).size == plain.picture(width / SIZE[0]).size
