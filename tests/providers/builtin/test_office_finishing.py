import docx
import openpyxl
import pptx
import pytest

from omniio_langgraph.media.content import Document
from omniio_langgraph.media.content.base import Table
from omniio_langgraph.media.content.document import Block
from omniio_langgraph.media.office.conventions import spaced_as_a_letter
from omniio_langgraph.media.office.figures import arranged
from omniio_langgraph.media.office.grids import grid_of

CHART = {"title": "Loans", "labels": ["May", "June"], "series": [{"name": "Books", "values": [31000, 47000]}]}
TABLE = {"header": ["Branch", "All loans", "%"], "rows": [["Mill", "4", "9"]], "caption": "By branch"}


def done(turn):
    assert turn.status == "done", turn
    return turn.files[0]


def test_columns_of_figures_are_equally_wide():
    shares = grid_of(Table(**TABLE)).shares
    assert shares[1] == shares[2]


def test_a_letters_address_and_signature_are_set_off_from_its_prose():
    blocks = [Block(text=text) for text in ("Ann Roe\n4 Mill Lane", "Dear Ann,", "It is ready.", "Yours,\nBo")]
    assert [block.space for block in spaced_as_a_letter(blocks)] == [0, 1, 0, 0, 1, 0]


def test_captions_are_numbered_by_kind_in_the_documents_language():
    chart = {"kind": "chart", "chart": CHART, "text": "Die Zahl der Bücher ist <groß> und das ist nicht neu"}
    document = Document(blocks=[chart, {"table": TABLE}, chart], number_captions=True)
    first, table, second = arranged(document, 0, letters=90)
    assert first.html.startswith("<b>Abbildung\u00a01.</b> Die Zahl der Bücher ist &lt;groß&gt;")
    assert (table.table.caption, second.html[:15]) == ("Tabelle\u00a01. By branch", "<b>Abbildung\u00a02.")


@pytest.mark.slow
def test_a_worksheet_opens_with_its_blanks(omni):
    content = {"title": "Rivers", "blanks": ["Name", "Date"], "blocks": [{"text": "Name three."}]}
    path = done(omni.task("generate-word", params={"content": content}))
    line = next(one.text for one in docx.Document(path).paragraphs if one.text)
    assert line.replace("_", "").split() == ["Name:", "Date:"]


@pytest.mark.slow
def test_headed_points_appear_one_a_click_and_a_charts_figures_can_be_restyled(omni):
    bullets = ["June led: up by half", "Top title: iPhone basics"]
    slide = {"layout": "chart", "title": "More loans", "chart": CHART, "bullets": bullets, "reveal": True}
    path = done(omni.task("generate-ppt", params={"content": {"slides": [slide]}}))
    made = pptx.Presentation(path).slides[-1]
    [key] = set(made.element.xpath("//p:spTgt/@spid"))
    [body] = (shape for shape in made.shapes if shape.shape_id == int(key))
    assert body.text.split("\n") == ["June led", "Up by half", "Top title", "iPhone basics"]
    assert made.element.xpath("//p:cTn[@presetID]/@nodeType") == ["clickEffect", "withEffect"] * 2
    at = f"s{len(pptx.Presentation(path).slides)}"
    edits = [
        {"op": "chart", "at": at, "data_labels": False},
        {"op": "chart", "at": at, "data_labels": True, "number_format": "£#,##0"},
    ]
    edited = pptx.Presentation(done(omni.task("edit-document", params={"edits": edits}, files=[path])))
    [chart] = (shape.chart for shape in edited.slides[-1].shapes if shape.has_chart)
    labels = chart.series[0].data_labels
    assert (labels.show_value, labels.number_format, chart.series[0].values) == (True, "£#,##0", (31000, 47000))


def test_a_bare_form_is_filled_with_its_languages_dates_and_even_decimals(omni, tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["B4"] = "Die Kosten der Reise und das Datum", "=SUM(B2:B3)"
    book.save(tmp_path / "form.xlsx")
    edit = {"op": "set", "at": "Sheet!A2", "rows": [["2027-03-04", 12.5], ["2027-03-05", 8]]}
    path = done(omni.task("edit-document", params={"edits": [edit]}, files=[tmp_path / "form.xlsx"]))
    sheet = openpyxl.load_workbook(path).active
    assert [sheet[at].number_format for at in ("A2", "B3", "B4")] == ["dd.mm.yyyy", "#,##0.00", "#,##0.00"]
