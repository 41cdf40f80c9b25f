import io
import zipfile

import docx
import openpyxl
import pypdfium2
import pytest

from omniio_langgraph.media.content.base import Table
from omniio_langgraph.media.office.grids import grid_of, with_rows
from tests.support.documents import pdf_pages

DRAWING = '<svg viewBox="0 0 200 120"><circle cx="60" cy="60" r="50"/><text x="130" y="60">r = 4 cm</text></svg>'
CHART = {"title": "Loans", "labels": ["May", "June"], "series": [{"name": "Books", "values": [31, 47]}]}
FEES = [["Adult", "£4.50"], ["Child", "90p"], ["Dog", "5p"], ["Total", "£5.45"]]


def made(omni, skill, *blocks, params=None, **document):
    turn = omni.task(f"generate-{skill}", params={"content": {"blocks": list(blocks), **document}, **(params or {})})
    assert turn.status == "done", turn
    return turn.files[0]


def test_figures_in_mixed_units_are_aligned_alike_unless_the_writer_says():
    assert grid_of(Table(rows=FEES)).align == ["start", "right"]
    grid = grid_of(Table(rows=FEES, align=["center"], widths=[3, 1]))
    assert (grid.align, grid.shares) == (["center", "right"], [0.75, 0.25])


def test_a_total_is_known_by_its_name_or_its_sums_and_stays_with_the_last_rows():
    sums = [["A", "1", "10"], ["B", "2", "15"], ["Both", "3", "25"]]
    tables = [Table(rows=FEES), Table(rows=sums), Table(rows=FEES[:3]), Table(rows=FEES, total=False)]
    assert [grid_of(table).total for table in tables] == [True, True, False, False]
    halves = [grid_of(with_rows(Table(rows=FEES, highlight="Child"), at, at + 2)) for at in (0, 2)]
    assert [(half.total, half.highlight) for half in halves] == [(False, 1), (True, None)]


@pytest.mark.slow
def test_a_word_chart_is_native_holds_its_data_and_is_read_back_in_its_section(omni):
    later = {"kind": "heading", "text": "Fines"}
    path = made(omni, "word", {"kind": "heading", "text": "Lending"}, {"text": "It rose."}, {"chart": CHART}, later)
    with zipfile.ZipFile(path) as file:
        book = openpyxl.load_workbook(io.BytesIO(file.read("word/embeddings/data1.xlsx")))
    assert list(book.active.values)[1:] == [("May", 31), ("June", 47)]
    assert docx.Document(path).paragraphs[1].paragraph_format.keep_with_next
    notes = omni.task("understand-document", files=[path]).reply
    assert notes.index("It rose.") < notes.index("47") < notes.rindex("Fines")


@pytest.mark.slow
def test_word_has_page_breaks_running_lines_bold_totals_and_room_to_sign(omni):
    blocks = [{"table": {"rows": FEES}}, {"kind": "page-break"}, {"text": "Yours,\n\n\nAda", "align": "far-half"}]
    file = docx.Document(made(omni, "word", *blocks, header="Draft", footer="Ref 7", landscape=True))
    section, (*_, closing, room, name) = file.sections[0], file.paragraphs
    assert section.page_width > section.page_height
    assert section.header.paragraphs[0].text == "Draft"
    assert section.footer.paragraphs[0].text.startswith("Ref 7")
    assert [bool(row.cells[1].paragraphs[0].runs[0].bold) for row in file.tables[0].rows] == [False] * 3 + [True]
    assert name.paragraph_format.left_indent > section.page_width / 3
    assert closing.paragraph_format.page_break_before
    assert (room.paragraph_format.line_spacing.pt > 25, name.text) == (True, "Ada")


@pytest.mark.slow
def test_a_question_stays_on_one_page_with_its_marks_drawing_and_lines(omni):
    question = {
        "kind": "question",
        "text": "Find it.",
        "aside": "[2]",
        "svg": DRAWING,
        "lines": 7,
        "answer_line": "So:",
    }
    pages = pdf_pages(made(omni, "pdf", *[question] * 5))
    assert len(pages) == 2
    for page in pages:
        assert page.count("Find it.") == page.count("[2]") == page.count("r = 4 cm") == page.count("So:") > 0
    assert "5." in pages[1]


@pytest.mark.slow
def test_a_drawing_that_states_its_width_prints_to_scale(omni):
    file = docx.Document(made(omni, "word", {"svg": DRAWING.replace("<svg", '<svg width="6cm"')}))
    assert file.inline_shapes[0].width.cm == pytest.approx(6, abs=0.01)


@pytest.mark.slow
def test_a_little_more_text_leaves_the_type_and_margins_alone(omni):
    def left_edge(count):
        path = made(omni, "pdf", *[{"text": "The hall is open on most days. " * 9}] * count, params={"pages": 2})
        return pypdfium2.PdfDocument(path)[0].get_textpage().get_charbox(0)[::2]

    assert left_edge(24) == left_edge(29)


@pytest.mark.parametrize(
    ("svg", "cause"),
    [("<svg><g></svg>", "well-formed"), ("<svg/>", "viewBox"), ('<svg><use href="a.svg"/></svg>', "loads nothing")],
)
def test_a_drawing_that_cannot_be_drawn_is_refused_with_the_cause(omni, svg, cause):
    turn = omni.task("generate-word", params={"content": {"blocks": [{"svg": svg}]}})
    assert not turn.files
    assert cause in turn.reply


@pytest.mark.slow
def test_a_caption_with_no_picture_is_a_shortfall(omni):
    turn = omni.task("generate-word", params={"content": {"blocks": [{"kind": "picture", "picture": 0, "text": "Us"}]}})
    assert turn.status == "partial"
    assert "Block 1 has no picture" in turn.reply
