"""OpenDocument, XLS, RTF, EPUB, subtitles and notebooks."""

import base64
import datetime
import json
import re

import docx
import openpyxl
import pptx
import pytest
from openpyxl.comments import Comment
from openpyxl.styles import Font

from omniio_langgraph.errors import MediaError
from tests.support.reading import converted, noise, notes_from, read, texts, zipped

GRID = [["Town", "Cups"], ["Köln", "12"], ["東京", "7"]]
ODF = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text"))


def sheet(rows, manifest="<manifest/>"):
    body = f'<office:spreadsheet><table:table table:name="S">{rows}</table:table></office:spreadsheet>'
    content = f"<office:document-content {ODF}><office:body>{body}</office:body></office:document-content>"
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "content.xml": content, "META-INF/manifest.xml": manifest})


def row(*texts, down=1, across=1):
    cell = '<table:table-cell table:number-columns-repeated="{}"><text:p>{}</text:p></table:table-cell>'
    cells = "".join(cell.format(across, text) for text in texts)
    return f'<table:table-row table:number-rows-repeated="{down}">{cells}</table:table-row>'


@pytest.mark.slow
@pytest.mark.parametrize("ending", ["odt", "rtf"])
def test_a_word_processors_file_gives_its_text_table_and_picture(omni, tmp_path, ending):
    document = docx.Document()
    document.add_heading("Stock", 1)
    document.add_paragraph("Count | weigh the café’s cups.")
    for cells, values in zip(document.add_table(3, 2).rows, GRID, strict=True):
        cells.cells[0].text, cells.cells[1].text = values
    for step in ("Wash", "Dry"):
        document.add_paragraph(step, "List Number")
    noise().save(tmp_path / "cup.png")
    document.add_picture(str(tmp_path / "cup.png"))
    document.save(tmp_path / "a.docx")
    notes = notes_from(omni.task("understand-document", files=[converted(tmp_path / "a.docx", ending)]))
    assert [" ".join(text.split()) for text in texts(notes)] == [
        "Stock",
        "Count | weigh the café’s cups.",
        "1. Wash",
        "2. Dry",
    ]
    assert ([notes.tables[0].header, *notes.tables[0].rows], notes.facts["pictures"]) == (GRID, 1)


@pytest.mark.slow
@pytest.mark.parametrize("ending", ["ods", "xls"])
def test_a_spreadsheet_gives_its_values_as_shown(tmp_path, ending):
    book = openpyxl.Workbook()
    cells = book.active
    for values in (["Day", "Sales"], [None, "Share", "Sum"], [datetime.date(2024, 2, 1), 0.25, "=2*600"]):
        cells.append(values)
    cells.append([datetime.date(2024, 2, 2), 0.5, 99])
    cells.merge_cells("B1:C1")
    cells.merge_cells("A1:A2")
    cells["B3"].number_format, cells["B4"].number_format, cells["C4"].font = "0%", "0%", Font(strike=True)
    cells["B3"].comment, cells.row_dimensions[4].hidden = Comment("Checked", "Ann"), True
    book.save(tmp_path / "a.xlsx")
    notes = read(converted(tmp_path / "a.xlsx", ending))
    assert notes.tables[0].header == ["Day", "Sales / Share", "Sales / Sum"]
    assert notes.tables[0].rows == [["2024-02-01", "25%", "1200"], ["2024-02-02", "50%", ""]]
    assert sorted(texts(notes, "comment")) == ["Checked", "Struck out: 99"]
    assert any("hidden or filtered rows are included: 4" in caveat for caveat in notes.caveats)


@pytest.mark.slow
def test_an_xls_whose_sectors_run_in_a_ring_is_refused(tmp_path):
    (tmp_path / "a.csv").write_text("Town,Cups\nOslo,7\n")
    data = bytearray(converted(tmp_path / "a.csv", "xls").read_bytes())
    table = 512 * (1 + int.from_bytes(data[60:64], "little"))  # of the small sectors
    data[table + 4 : table + 8] = bytes(4)
    with pytest.raises(MediaError, match="XLS file is damaged"):
        read(tmp_path / "b.xls", bytes(data))


@pytest.mark.slow
def test_an_opendocument_deck_gives_its_slides_tables_and_notes(tmp_path):
    deck = pptx.Presentation()
    slide = deck.slides.add_slide(deck.slide_layouts[5])
    slide.shapes.title.text, slide.notes_slide.notes_text_frame.text = "Stock", "Pause here."
    for cells, values in zip(
        slide.shapes.add_table(3, 2, 0, 2_000_000, 4_000_000, 900_000).table.rows, GRID, strict=True
    ):
        cells.cells[0].text, cells.cells[1].text = values
    deck.save(tmp_path / "a.pptx")
    notes = read(converted(tmp_path / "a.pptx", "odp"))
    assert [(one.kind, one.text) for one in notes.passages] == [("heading", "Stock"), ("notes", "Pause here.")]
    assert (notes.tables[0].place, [notes.tables[0].header, *notes.tables[0].rows]) == ("slide 1", GRID)


def test_a_sheets_repeated_blanks_cost_nothing_and_repeated_values_are_limited(tmp_path):
    rows = row("Town", "Cups") + row("Oslo", "7", down=2) + row("", down=1_000_000, across=16_000)
    assert read(tmp_path / "a.ods", sheet(rows)).tables[0].rows == [["Oslo", "7"]] * 2
    with pytest.raises(MediaError, match=r"limits\.text_megabytes"):
        read(tmp_path / "b.ods", sheet(row("x", down=1_000_000, across=16_000)))


def book(**more):
    items = "".join(f'<item id="{n}" href="text/part%20{n}.xhtml" media-type="application/xhtml+xml"/>' for n in "ab")
    about = "<metadata><title>Tides</title><creator>A. Moor</creator></metadata>"
    page = "<?xml version='1.0' encoding='utf-8'?><html><head><title/></head><body><h1>{}</h1><p>{}</p></body></html>"
    return zipped(
        {
            "mimetype": "application/epub+zip",
            "META-INF/container.xml": '<container><rootfile full-path="in/book.opf"/></container>',
            "in/book.opf": f'<package>{about}<manifest>{items}</manifest><spine><itemref idref="b"/>'
            '<itemref idref="a"/></spine></package>',
            "in/text/part a.xhtml": page.format("Ebb", "It went out."),
            "in/text/part b.xhtml": page.format("Flood", "It came in – fast."),
        }
        | more
    )


def test_a_book_is_read_in_the_order_of_its_spine(tmp_path):
    notes = read(tmp_path / "a.epub", book())
    assert texts(notes) == ["Flood", "It came in – fast.", "Ebb", "It went out."]
    assert (notes.title, notes.facts["author"], notes.passages[3].place) == ("Tides", "A. Moor", "section “Ebb”")


def test_rtf_keeps_its_code_page_and_its_footnotes_whatever_its_name(tmp_path):
    source = r"{\rtf1\ansi\ansicpg1251 \'c4\'e0 $40{\super\chftn}{\*\footnote\pard\plain Before tax.} each.\par}"
    assert texts(read(tmp_path / "a.doc", source)) == ["Да $40 [footnote 1] each.", "Before tax."]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.vtt", "WEBVTT\n\nNOTE cut\n\nintro\n01:01.500 --> 01:03.000 line:0\n<v Ann>Tea &amp; jam\n\nNOTE end\n"),
        (
            "a.ass",
            "[Script Info]\nScriptType: v4.00+\n\n[Events]\n"
            "Dialogue: 0,0:01:01.50,0:01:03.00,Default,Ann,0,0,0,,{\\i1}Tea\\N& jam\n"
            "Comment: 0,0:01:04.00,0:01:05.00,Default,,0,0,0,,cut\n",
        ),
        (
            "a.ttml",
            '<tt xmlns="http://www.w3.org/ns/ttml"><body><div>'
            '<p begin="00:01:01.500" end="00:01:03.000">Ann: Tea &amp; jam</p></div></body></tt>',
        ),
    ],
    ids=["vtt", "ass", "ttml"],
)
def test_subtitles_give_who_said_what_and_when(tmp_path, name, content):
    (cue,) = read(tmp_path / name, content).passages
    assert (cue.text, cue.start, cue.end) == ("Ann: Tea & jam", 61.5, 63)


@pytest.mark.slow
def test_a_notebook_gives_its_cells_and_the_tables_pictures_and_errors_that_they_put_out(omni, tmp_path):
    noise().save(tmp_path / "plot.png")
    frame = "<table>" + "".join(f"<tr><td>{town}</td><td>{cups}</td></tr>" for town, cups in GRID) + "</table>"
    shown = [{"text/html": [frame]}, {"image/png": base64.b64encode((tmp_path / "plot.png").read_bytes()).decode()}]
    outputs = [{"output_type": "display_data", "data": data, "metadata": {}} for data in shown]
    outputs.append({"output_type": "error", "ename": "KeyError", "evalue": "'Jugs'", "traceback": []})
    cells = [
        {"cell_type": "markdown", "source": ["# Stock"], "metadata": {}},
        {"cell_type": "code", "source": ["stock", ".plot()"], "metadata": {}, "outputs": outputs},
    ]
    (tmp_path / "a.ipynb").write_text(json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": cells}))
    notes = notes_from(omni.task("understand-document", files=[tmp_path / "a.ipynb"]))
    assert texts(notes) == ["Stock", "stock.plot()", "KeyError: 'Jugs'"]
    assert (notes.tables[0].rows, notes.facts["pictures"]) == (GRID[1:], 1)


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("a.rtf", r"{\rtf1 Cut {\b short", "RTF file is damaged"),
        ("a.rtf", r"{\rtf1 " + "{" * 5000, "nested too deeply"),
        ("a.xls", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600) + "Workbook".encode("utf-16-le"), "XLS file is dam"),
        ("a.ods", sheet("<unclosed>"), "ODS file is damaged"),
        ("a.ods", sheet("", manifest="<manifest><encryption-data/></manifest>"), "encrypted.*password"),
        (
            "a.epub",
            book(**{"META-INF/encryption.xml": '<e><CipherReference URI="in/text/part%20a.xhtml"/></e>'}),
            "DRM",
        ),
        ("a.ipynb", '{"nbformat": 4, "cells": 3', "IPYNB file is damaged"),
        ("a.ttml", '<tt xmlns="http://www.w3.org/ns/ttml"><body>', "TTML file is damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
@pytest.mark.slow
def test_a_file_that_cannot_be_read_says_why(omni, tmp_path, name, content, said):
    (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    turn = omni.task("understand-document", files=[tmp_path / name])
    assert turn.status != "done"
    assert re.search(said, turn.reply)


def test_a_notebook_of_version_3_is_read(tmp_path):
    outputs = [{"output_type": "stream", "text": ["7", "7"]}, {"output_type": "pyout", "html": ["<b>88</b>"]}]
    cells = [
        {"cell_type": "heading", "level": 2, "source": ["Stock"]},
        {"cell_type": "code", "input": ["count", "()"], "outputs": outputs},
    ]
    book = json.dumps({"nbformat": 3, "metadata": {}, "worksheets": [{"cells": cells}]})
    assert texts(read(tmp_path / "a.ipynb", book)) == ["Stock", "count()", "77", "88"]


@pytest.mark.parametrize(("kind", "content"), [("text/html", "<b>77</b>"), ("text/latex", "77")])
def test_a_notebooks_rich_output_is_read_where_the_plain_one_only_names_an_object(tmp_path, kind, content):
    output = {"output_type": "display_data", "data": {kind: content, "text/plain": "<IPython.display object>"}}
    book = {
        "nbformat": 4,
        "metadata": {},
        "cells": [{"cell_type": "code", "source": "", "metadata": {}, "outputs": [output]}],
    }
    assert texts(read(tmp_path / "a.ipynb", json.dumps(book))) == ["77"]
