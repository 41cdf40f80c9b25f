import docx
import lxml.html
import openpyxl
import pptx
import pytest

from omniio_langgraph.media.canvas.theme import make_theme
from omniio_langgraph.media.content import Document
from omniio_langgraph.media.content.base import Table
from omniio_langgraph.media.content.document import Block
from omniio_langgraph.media.office.conventions import spaced_as_a_letter
from omniio_langgraph.media.office.figures import arranged
from omniio_langgraph.media.office.grids import grid_of
from omniio_langgraph.media.office.paging import Setting, fitted_with_key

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


def test_the_parts_of_a_wide_table_share_one_number():
    wide = {"header": ["Branch", *["Periodicals"] * 9], "rows": [["Mill", *"123456789"]], "caption": "By kind"}
    document = Document(blocks=[{"table": wide}, {"table": TABLE}], number_captions=True)
    captions = [block.table.caption for block in arranged(document, 0, letters=90)]
    assert captions == ["Table\u00a01. By kind", "Table\u00a01. By kind", "Table\u00a02. By branch"]


@pytest.mark.parametrize(("chart_counts", "is_shrunk"), [(False, False), (True, True)])
def test_charts_shrink_only_if_that_saves_a_page(chart_counts, is_shrunk):
    usual = Setting(make_theme())

    def length(trial):
        return 2.05 * trial.leading / usual.leading + chart_counts * (trial.chart_size[1] - usual.chart_size[1]) / 700

    chosen = fitted_with_key(usual, length, 2, has_key=False)
    assert (length(chosen) <= 2, chosen.chart_size[1] < usual.chart_size[1]) == (True, is_shrunk)


@pytest.mark.slow
def test_words_after_a_lead_keep_their_case_and_a_nested_list_appears_one_a_click(omni):
    bullets = ["Install: npm install the package", "Unit: µm across each of the fibres"]
    nested = "<h1>Steps</h1><div class='row'><div><p>First</p><ul><li>Mix<li><p>Bake</p><p>an hour</p></ul></div></div>"
    slides = [{"title": "Set up", "bullets": bullets}, *({"html": one, "reveal": True} for one in (nested, "<p>Hi"))]
    turn = omni.task("generate-ppt", params={"content": {"slides": slides}})
    typed, listed, _ = pptx.Presentation(done(turn)).slides
    assert {one.partition(": ")[2] for one in bullets} <= set(typed.element.xpath("//a:t/text()"))
    shapes = {str(shape.shape_id): shape.text.split("\n") for shape in listed.shapes}
    shown = [shapes[one.get("spid")][int(one[0][0].get("st"))] for one in listed.element.xpath("//p:spTgt")]
    assert shown == ["Mix", "Bake", "an hour"]
    assert listed.element.xpath("//p:cTn[@presetID]/@nodeType") == ["clickEffect", "clickEffect", "withEffect"]
    assert [said[:25] for said in turn.notices if "`reveal`" in said] == ["Slide 3 shows all at once"]


@pytest.mark.slow
def test_a_lessons_table_has_its_alignment_widths_total_and_highlight(omni):
    table = {"header": ["Branch", "Loans"], "rows": [["Mill", "4"], ["Quay", "5"], ["Both", "9"]], "widths": [3, 1]}
    table |= {"align": ["right", "center"], "total": True, "highlight": "Quay"}
    turn = omni.task("compose-page", params={"content": {"blocks": [{"table": table}]}, "kind": "lesson"})
    page = lxml.html.fromstring(done(turn).read_text("utf-8"))
    assert page.xpath("//col/@style") == ["width: 75.0%", "width: 25.0%"]
    assert page.xpath("//tbody/tr[1]/td/@style") == ["text-align: right", "text-align: center"]
    assert [row.get("class") for row in page.xpath("//tbody/tr")] == [None, "marked", "total"]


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
    assert body.text.split("\n") == ["June led", "up by half", "Top title", "iPhone basics"]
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
