"""A block's `html` in Word, PDF and Markdown."""

import json
import random
from html import escape

import cv2
import docx
import lxml.html
import numpy as np
import pypdfium2
import pytest
from markdown_it import MarkdownIt

from tests.support.documents import CHART, MARKUP, pdf_pages, prose, through_libreoffice

ADDRESS = "https://example.org/a?b=1&c=2"
MARKED = (
    "<b>bold <i>both</i></b> <u>under</u> <s>gone</s> H<sub>2</sub>O m<sup>3</sup> <code>f(x)</code><br>"
    f'<a href="{escape(ADDRESS)}">the notes</a>'
)
DIAGRAM = "<x-diagram>flowchart LR; A[Boil] --> B[Pour]</x-diagram>"
PARTS = [
    {"kind": "heading", "html": '<x-icon name="leaf"></x-icon> Tea'},
    {"html": r"Let <x-math>k = 2</x-math>, so that<x-math display>\frac{a}{k}</x-math>is half."},
    {"html": DIAGRAM, "text": "How it is made."},
    {"html": f"<x-qr>{escape(ADDRESS)}</x-qr>"},
    {"html": f"<x-chart>{json.dumps(CHART)}</x-chart>"},
]


def made(omni, skill, *blocks, **params):
    turn = omni.task(f"generate-{skill}", params={"content": {"blocks": list(blocks)}, **params})
    assert turn.status == "done", turn
    return turn.files[0]


def from_markdown(path):
    html = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(path.read_text("utf-8"))
    return lxml.html.fromstring(f"<div>{html}</div>")


@pytest.mark.slow
def test_in_word_emphasis_is_on_the_runs_and_a_link_is_a_link(omni):
    (paragraph,) = docx.Document(made(omni, "word", {"html": MARKED})).paragraphs
    fonts = {run.text: run.font for run in paragraph.runs}
    assert paragraph.text == "bold both under gone H2O m3 f(x)\nthe notes"
    assert (fonts["bold "].italic, fonts["both"].italic, fonts["both"].bold) == (None, True, True)
    assert all([fonts["under"].underline, fonts["gone"].strike, fonts["2"].subscript, fonts["3"].superscript])
    assert next(run.style.font.name for run in paragraph.runs if run.text == "f(x)") == "Courier New"
    assert [(link.text, link.url) for link in paragraph.hyperlinks] == [("the notes", ADDRESS)]


@pytest.mark.parametrize(
    "block",
    [
        {"html": "<b>One</b><br>Two"},
        {"html": "<li><b>One</b></li> <li>Two</li>"},
        {"html": "<ol>\n<li><b>One</b></li>\n<li>Two</li></ol>"},
    ],
)
def test_a_lists_items_are_its_li_elements_or_else_its_lines(omni, block):
    page = from_markdown(made(omni, "markdown", {"kind": "numbered", **block}))
    assert [item.text_content() for item in page.xpath("ol/li")] == ["One", "Two"]
    assert page.xpath("ol/li/strong/text()") == ["One"]


@pytest.mark.slow
def test_text_and_items_beside_html_are_kept_unless_they_repeat_it(omni):
    blocks = [
        {"kind": "bullets", "html": "Bring <b>these</b>:", "items": ["<b>Cup</b>"]},
        {"kind": "heading", "text": "In one line", "html": "In <i>one</i> line"},
        {"text": "First.", "html": "<i>Sec&#1;ond.</i>"},
    ]
    shown = [(one.style.name, one.text) for one in docx.Document(made(omni, "word", *blocks)).paragraphs]
    assert shown == [
        ("Normal", "Bring these:"),
        ("List Bullet", "<b>Cup</b>"),
        ("Heading 1", "In one line"),
        ("Normal", "First."),
        ("Normal", "Second."),
    ]


@pytest.mark.parametrize(
    ("block", "named"),
    [
        ({"html": '<img src="notes.png">'}, "<img>"),
        ({"html": "<p>One</p><script>1</script>"}, "<p>"),
        ({"html": "Lost <body>kept</body>"}, "<body>"),
        ({"html": "<svg></svg>"}, "<svg>"),
        ({"html": "<li>One</li>"}, "<li>"),
        ({"html": '<span style="color: red">x</span>'}, "`style`"),
        ({"html": '<a href="javascript:void(0)">x</a>'}, "javascript:"),
        ({"html": '<a href="file:///notes.txt">x</a>'}, "file:"),
        ({"html": '<a href="notes.txt">x</a>'}, "notes.txt"),
        ({"html": '<x-icon name="no-such-thing"></x-icon>'}, "no-such-thing"),
        ({"html": "<x-math>a<b>c</x-math>"}, "&lt;"),
        ({"html": "<b>" * 30 + "x"}, "nests"),
        ({"kind": "heading", "html": DIAGRAM}, "<x-diagram>"),
        ({"kind": "bullets", "html": "<li>One<ul><li>Two</li></ul></li>"}, "<ul>"),
    ],
)
def test_what_a_document_cannot_hold_is_refused_by_name(omni, block, named):
    skill = ("word", "pdf", "markdown")[len(named) % 3]
    turn = omni.task(f"generate-{skill}", params={"content": {"blocks": [{"text": "Fine."}, block]}})
    assert turn.files == []
    assert "block 2" in turn.problems[0] and named in turn.problems[0]


def test_in_markdown_any_words_under_any_emphasis_read_back_as_written(omni):
    chance = random.Random(0)
    words = ["*", "_", "a", "b c", " d ", "`", "[e]", "!", "<", "&", "$", "é.", "(", "桜", "~", "#", "1.", "\\"]
    tags = ["strong", "em", "s", "code", "sup", "span", "span", "a"]
    lines = [[(chance.choice(tags), chance.choice(words)) for _ in range(5)] for _ in range(150)]
    opening = {tag: tag for tag in tags} | {"a": 'a href="https://example.org"'}
    blocks = [{"html": "".join(f"<{opening[tag]}>{escape(text)}</{tag}>" for tag, text in one)} for one in lines]
    paragraphs = from_markdown(made(omni, "markdown", {"text": "Start"}, *blocks)).xpath("p")[1:]
    for line, paragraph in zip(lines, paragraphs, strict=True):
        assert paragraph.text_content().split() == "".join(text for _, text in line).split()
        for tag in set(tags) - {"span"}:
            shown = "".join(paragraph.xpath(f".//{tag}//text()"))
            assert shown.replace(" ", "") == "".join(text for own, text in line if own == tag).replace(" ", "")


@pytest.mark.slow
def test_in_markdown_parts_are_source_tables_and_embedded_pictures(omni):
    path = made(omni, "markdown", *PARTS, {"html": r"<x-math>\text{&lt;img src=a> ![b](c)}</x-math>"})
    text, page = path.read_text("utf-8"), from_markdown(path)
    assert "Let $k = 2$, so that\n\n$$\n\\frac{a}{k}\n$$\n\nis half." in text
    assert "A[Boil] --> B[Pour]" in page.xpath("string(pre/code[@class='language-mermaid'])")
    assert [source[:15] for source in page.xpath("//img/@src")] == ["data:image/png;"] * 2
    assert page.xpath("table/tbody/tr[1]/td/text()") == ["Spring", "120", "150"]


@pytest.mark.slow
def test_in_word_formulae_are_equations_and_other_parts_are_described_pictures(omni):
    file = docx.Document(made(omni, "word", *PARTS))
    assert file.element.xpath("//w:p/m:oMath//m:t/text()") == ["k", "=", "2"]
    assert len(file.element.xpath("//w:p/m:oMathPara/m:oMath/m:f")) == 1
    described = ["Icon: leaf", "Diagram: Boil; Pour", f"QR code: {ADDRESS}", "Harvest by season"]
    assert file.element.xpath("//wp:docPr/@descr") == described
    assert [one.text for one in file.paragraphs if one.style.name == "Caption"] == ["How it is made."]


@pytest.mark.slow
def test_in_a_pdf_parts_stay_vector_a_link_opens_and_the_qr_code_scans(omni):
    path = made(omni, "pdf", {"html": MARKED + escape(MARKUP)}, *PARTS[:-1])
    (page,), (text,) = pypdfium2.PdfDocument(path), pdf_pages(path)
    assert all(words in text for words in ("bold both", "f(x)", "= 2", "Boil", "How it is made.", '#read("a")'))
    assert not any(isinstance(part, pypdfium2.PdfImage) for part in page.get_objects())
    assert f"/URI ({ADDRESS})".encode() in path.read_bytes() or f"/URI({ADDRESS})".encode() in path.read_bytes()
    assert cv2.QRCodeDetector().detectAndDecode(np.asarray(page.render(scale=2).to_pil()))[0] == ADDRESS


@pytest.mark.slow
def test_a_diagram_or_a_formula_too_wide_to_read_is_a_shortfall(omni):
    chain = " --> ".join(f"N{number}[Step number {number}]" for number in range(14))
    content = {"blocks": [{"html": f"<x-diagram>flowchart LR; {chain}</x-diagram><x-math>{'a+' * 40}z</x-math>"}]}
    turn = omni.task("generate-pdf", params={"content": content})
    assert (turn.status, len(turn.files)) == ("partial", 1)
    assert "Change its direction" in turn.problems[0] and "Divide it" in turn.problems[1]


@pytest.mark.slow
def test_pages_are_counted_with_the_html_and_its_parts(omni, tmp_path):
    blocks = [one for n in range(7) for one in ({"html": f"<b>Note.</b> {prose(110, n)}"}, {"html": DIAGRAM})]
    for asked in (2, 3):
        assert len(pdf_pages(made(omni, "pdf", *blocks, pages=asked))) == asked
        (tmp_path / f"{asked}.docx").write_bytes(made(omni, "word", *blocks, pages=asked).read_bytes())
    rendered = through_libreoffice([tmp_path / "2.docx", tmp_path / "3.docx"], tmp_path)
    assert [len(pdf_pages(path)) for path in rendered] == [2, 3]
