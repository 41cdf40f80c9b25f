import io

import docx
import pptx
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE
from pptx.util import Inches

from tests.support.reading import noise, read, texts

W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def placed(notes):
    return {passage.text: passage.place for passage in notes.passages}


def test_a_word_file_gives_what_lies_outside_its_running_text(tmp_path):
    document = docx.Document()
    document.add_heading("Terms", 1)
    clause = document.add_paragraph("Pay in ", style="List Number")
    box = "<w:txbxContent><w:p><w:r><w:t>Boxed</w:t></w:r></w:p></w:txbxContent>"
    for xml in [
        f'<w:del {W} w:author="Legal"><w:r><w:delText>30</w:delText></w:r></w:del>',
        f'<w:ins {W} w:author="Legal"><w:r><w:t>14</w:t></w:r></w:ins>',
        f'<w:sdt {W}><w:sdtContent><w:r><w:t> days</w:t><w:footnoteReference w:id="7"/></w:r></w:sdtContent></w:sdt>',
        f'<w:r {W} xmlns:m="urn:m"><m:Choice>{box}</m:Choice><m:Fallback>{box}</m:Fallback></w:r>',
    ]:
        clause._p.append(parse_xml(xml))
    document.add_comment(document.add_paragraph("No returns", style="List Number").runs, "Too harsh?", author="Sales")
    document.sections[0].header.paragraphs[0].text = "Draft"
    notes = f'<w:footnotes {W}><w:footnote w:id="7"><w:p><w:r><w:t>Working days</w:t></w:r></w:p></w:footnote>'
    notes += "</w:footnotes>"
    part = Part(PackURI("/word/footnotes.xml"), "application/xml", notes.encode(), document.part.package)
    document.part.relate_to(part, docx.opc.constants.RELATIONSHIP_TYPE.FOOTNOTES)
    document.save(tmp_path / "terms.docx")
    found = read(tmp_path / "terms.docx")
    assert texts(found).count("Boxed") == 1
    assert placed(found) == {
        "Terms": "section “Terms”",
        "1. Pay in 14 days [footnote 1]": "section “Terms”",
        "Deleted: 30": "section “Terms”, tracked change by Legal",
        "Inserted: 14": "section “Terms”, tracked change by Legal",
        "Boxed": "section “Terms”, text box",
        "2. No returns": "section “Terms”",
        "Working days": "footnote 1",
        "Too harsh?": "section “Terms”, comment by Sales on “No returns”",
        "Draft": "page header",
    }


def test_merged_cells_in_a_word_table_keep_their_labels(tmp_path):
    document = docx.Document()
    document.add_paragraph("Table 1: Stock", style="Caption")
    table = document.add_table(4, 3)
    for one, other in [((0, 0), (1, 0)), ((0, 1), (0, 2)), ((2, 0), (3, 0))]:
        table.cell(*one).merge(table.cell(*other))
    cells = {(0, 0): "Town", (0, 1): "Units", (1, 1): "Cups", (1, 2): "Jugs", (2, 0): "Oslo", (2, 1): "1", (3, 2): "4"}
    for at, text in cells.items():
        table.cell(*at).text = text
    document.save(tmp_path / "stock.docx")
    (found,) = read(tmp_path / "stock.docx").tables
    assert (found.title, found.header) == ("Table 1: Stock", ["Town", "Units / Cups", "Units / Jugs"])
    assert found.rows == [["Oslo", "1", ""], ["Oslo", "", "4"]]


def test_a_slide_gives_groups_in_reading_order_with_its_notes_chart_and_alt_text(tmp_path):
    deck = pptx.Presentation()
    slide = deck.slides.add_slide(deck.slide_layouts[5])
    slide.shapes.add_textbox(0, Inches(6), Inches(2), Inches(1)).text = "Lowest"
    slide.shapes.add_group_shape().shapes.add_textbox(0, Inches(2), Inches(2), Inches(1)).text = "Grouped"
    slide.shapes.title.text = "Growth"
    data = CategoryChartData(number_format="0%")
    data.categories = ["Spring", "Summer", "Autumn"]
    data.add_series("Share", [0.25, None, 0.5])
    slide.shapes.add_chart(XL_CHART_TYPE.LINE, 0, Inches(3), Inches(2), Inches(1), data)
    noise().save(picture := io.BytesIO(), "png")
    slide.shapes.add_picture(picture, 0, Inches(4)).element.nvPicPr.cNvPr.set("descr", "Static")
    slide.notes_slide.notes_text_frame.text = "Pause here"
    deck.save(tmp_path / "deck.pptx")
    notes = read(tmp_path / "deck.pptx")
    assert [(passage.kind, passage.text) for passage in notes.passages] == [
        ("heading", "Growth"),
        ("text", "Grouped"),
        ("caption", "Static"),
        ("text", "Lowest"),
        ("notes", "Pause here"),
    ]
    assert set(placed(notes).values()) == {"slide 1"}
    assert notes.tables[0].rows == [["Spring", "25%"], ["Summer", ""], ["Autumn", "50%"]]
