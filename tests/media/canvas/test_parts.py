"""Diagrams, formulae, icons and QR codes."""

import io
import json

import cv2
import numpy as np
import pypdfium2
import pytest
from lxml import etree
from PIL import Image

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.canvas.colour import contrast, rgb_of
from omniio_langgraph.media.canvas.parts import icons, mermaid
from omniio_langgraph.media.canvas.parts.diagrams import diagram_picture
from omniio_langgraph.media.canvas.parts.drawing import (
    Part,
    alt_text,
    draw_part,
    natural_size,
    part_faults,
    theme_beside,
)
from omniio_langgraph.media.canvas.parts.maths import math_omml
from omniio_langgraph.media.canvas.theme import make_theme

THEME = make_theme("professional")
CHART = Part("x-chart", json.dumps({"labels": ["North", "South"], "series": [{"name": "Sales", "values": [3, 5]}]}))
FLOW = Part("x-diagram", "flowchart LR\n  A[Order placed] -->|paid| B[Shipped]:::accent")
FORMULA = Part("x-math", r"\frac{a}{b} + \text{rest}")
M = {"m": "http://schemas.openxmlformats.org/officeDocument/2006/math"}


def picture(part, size, colour=THEME.ink, scale=1):
    data = draw_part(part, THEME, size, colour=colour, font_size=24, format="png", scale=scale)
    return Image.open(io.BytesIO(data)).convert("RGBA")


@pytest.mark.slow
@pytest.mark.parametrize("part", [CHART, FLOW, FORMULA, Part("x-icon", "leaf"), Part("x-qr", "a")], ids=lambda p: p.tag)
def test_a_part_has_exactly_its_size_on_a_clear_ground(part):
    drawn = picture(part, (401, 250), scale=2)
    assert drawn.size == (802, 500) and drawn.getbbox() and drawn.getpixel((801, 0))[3] == 0


@pytest.mark.slow
@pytest.mark.parametrize(("part", "word"), [(CHART, "North"), (FLOW, "Order placed"), (FORMULA, "rest")])
def test_a_parts_pdf_has_real_text_and_a_point_for_each_pixel(part, word):
    [page] = pypdfium2.PdfDocument(draw_part(part, THEME, (400, 250), colour="#000000", font_size=24, format="pdf"))
    assert page.get_size() == (400, 250) and word in page.get_textpage().get_text_range()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("tag", "source", "advice"),
    [
        ("x-chart", "{labels: 1}", "Invalid JSON"),
        ("x-chart", '{"labels": ["a"], "series": [{"data": [1]}]}', "series.0.values: Field required"),
        ("x-diagram", "flowchart LR\nA[x (y)] --> B", "quote labels"),
        ("x-diagram", "boxes and arrows", "Start with its type"),
        ("x-diagram", "flowchart LR\n" + "A-->B\n" * 2000, "Divide it"),
        ("x-math", r"\frac{a}{b", "brace with no partner"),
        ("x-math", r"\frac{a}", "lacks an argument"),
        ("x-math", r"\input{notes.tex}", r"uses \\input"),
        ("x-math", r"\def\a{\a\a}\a", "no macros"),
        ("x-math", r"\sqrt{" * 100 + "x" + "}" * 100, "nested too deeply"),
        ("x-math", " ", "is empty"),
        ("x-icon", "leef", "The nearest are leaf"),
        ("x-qr", "a" * 2000, "too dense"),
    ],
    ids=lambda value: value[:16],
)
def test_bad_source_is_refused_with_what_to_do(tag, source, advice):
    with pytest.raises(MediaError, match=advice):
        picture(Part(tag, source), (400, 300))


def test_a_part_too_large_for_memory_is_refused():
    with pytest.raises(MediaError, match="fits the page"):
        picture(CHART, (50_000, 50_000))


@pytest.mark.parametrize("text", ["https://example.com/menu?table=4", "Café 東京"])
def test_a_qr_code_scans_on_a_black_ground(text):
    part = Part("x-qr", f"\n {text} ")
    page = Image.new("RGBA", (400, 400), "black")
    page.alpha_composite(picture(part, natural_size(part, THEME, 16)[:2], "#ffffff", 2), (30, 30))
    assert cv2.QRCodeDetector().detectAndDecode(np.asarray(page.convert("L")))[0] == text
    assert "too small to scan" in part_faults(part, THEME, (40, 40))[0]


@pytest.mark.slow
def test_an_icon_takes_the_texts_colour_and_is_not_stretched():
    drawn = picture(Part("x-icon", "circle"), (200, 50), "#cc0000")
    left, top, right, bottom = drawn.getbbox()
    assert drawn.getpixel((100, 25)) == (204, 0, 0, 255) and abs((right - left) - (bottom - top)) <= 1


@pytest.mark.slow
def test_lucides_names_find_font_awesomes_icons():
    assert set(icons._aliases().values()) <= set(icons._glyphs())
    for theirs, ours in {
        "CheckCircle2": "circle-check",
        "map-pin": "location-dot",
        "fa-solid fa-home": "house",
    }.items():
        assert icons.icon_picture(theirs, "#000000") == icons.icon_picture(ours, "#000000")


@pytest.mark.slow
@pytest.mark.parametrize("latex", ["x", "y_j^2", r"\frac{a}{b}", r"\int_0^1 f", r"\sqrt{x^2}", r"\binom{n}{k}"])
def test_a_formula_is_whole_in_its_natural_size_and_sits_on_the_baseline(latex):
    part = Part("x-math", rf"\text{{H}}\quad {latex}")
    width, height, depth = natural_size(part, THEME, 24)
    drawn = picture(part, (width, height), scale=4)
    left, top, right, bottom = drawn.getbbox()
    assert left > 0 and top > 0 and right < drawn.width and bottom < drawn.height
    assert drawn.crop((0, 0, 80, drawn.height)).getbbox()[3] / 4 == pytest.approx(height - depth, abs=0.6)


def test_a_formula_squeezed_small_is_a_fault():
    assert "Give it more room" in part_faults(FORMULA, THEME, (20, 20))[0]


@pytest.mark.parametrize(
    ("latex", "path", "text"),
    [
        (r"\frac{a}{b}", "m:f/m:den", "b"),
        (r"\sqrt[3]{x}", "m:rad/m:deg", "3"),
        (r"\sum_{i=1}^n (a+b) = c", "m:nary/m:e", "(a+b)"),
        (r"\vec v", "m:acc/m:e", "v"),
        (r"\lim_{x\to 0} x", "m:limLow/m:lim", "x→0"),
        (r"\begin{pmatrix}1&2\\3&4\end{pmatrix}", "m:d/m:e/m:m/m:mr[2]/m:e[1]", "3"),
        (r"\begin{aligned}a&=b\\c&=d\end{aligned}", "m:m/m:mr[2]/m:e[1]", "c"),
        (r"$50% \text{<b>}$", ".", "50%<b>"),
    ],
)
def test_latex_becomes_words_own_structures(latex, path, text):
    assert etree.fromstring(math_omml(latex)).xpath(f"string({path})", namespaces=M) == text


@pytest.mark.slow
def test_a_diagram_takes_the_theme_whatever_its_own_settings_say():
    forest = Part("x-diagram", "```mermaid\n%%{init: {'theme': 'forest'}}%%\n" + FLOW.source + "\n```")
    drawn = picture(forest, (500, 120))
    assert drawn == picture(FLOW, (500, 120))
    assert (np.asarray(drawn)[..., :3] == rgb_of(THEME.accent)).all(axis=2).sum() > 2000
    assert alt_text(FLOW) == "Diagram: Order placed; Shipped; paid"


@pytest.mark.slow
def test_a_diagram_too_dense_for_its_box_says_what_size_would_do():
    chain = Part("x-diagram", "flowchart LR\n" + " --> ".join(f"S{n}[Step number {n}]" for n in range(12)))
    assert "labels are only" in part_faults(chain, THEME, (600, 300))[0]
    assert part_faults(FLOW, THEME, natural_size(FLOW, THEME, 16)[:2]) == []


@pytest.mark.slow
def test_a_diagram_keeps_no_reference_to_a_file(tmp_path):
    Image.new("RGB", (80, 80), "#ff00ff").save(path := tmp_path / "private.png")
    source = f'flowchart LR\nA@{{ img: "{path}", label: "Photo" }} --> B\nclick B "{path}"'
    assert "private.png" not in diagram_picture(source, THEME).svg
    assert not (np.asarray(picture(Part("x-diagram", source), (400, 300))) == (255, 0, 255, 255)).all(axis=2).any()


@pytest.mark.slow
def test_a_label_in_an_indic_script_is_typeset_apart_and_still_described():
    part = Part("x-diagram", "flowchart LR\nA[नमस्ते दुनिया] --> B[Hello]")
    assert diagram_picture(part.source, THEME).svg.count("data:image/svg+xml") == 1
    assert alt_text(part) == "Diagram: नमस्ते दुनिया; Hello"


def test_a_diagram_that_takes_too_long_is_stopped(monkeypatch):
    monkeypatch.setattr(mermaid, "SECONDS", 0.001)
    with pytest.raises(MediaError, match="fewer links"):
        diagram_picture("flowchart LR\nSlow --> Slower", THEME)


def test_a_system_without_the_diagram_library_is_told_what_is_missing(monkeypatch):
    monkeypatch.setattr(mermaid, "find_spec", lambda name: None)
    with pytest.raises(MediaError, match="need the mmdr package"):
        diagram_picture("flowchart LR\nNo --> Wheel", THEME)


def test_beside_white_text_a_charts_colours_show_on_the_accent():
    assert all(contrast(colour, THEME.accent) >= 3 for colour in theme_beside(THEME, "#ffffff").series)
