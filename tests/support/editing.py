"""Files with much in them to lose, and ways to see what an edit did to them."""

import io
import posixpath
import tempfile
import zipfile
from datetime import date
from pathlib import Path

import docx
import pptx
import xlsxwriter
from lxml import etree
from PIL import Image
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE
from pptx.util import Inches
from pypdf import PdfWriter
from pypdf.generic import ArrayObject, DictionaryObject, NameObject, NumberObject, StreamObject, TextStringObject

from omniio_langgraph.media.editing import editors
from omniio_langgraph.media.editing.edit_lists import read_edits
from omniio_langgraph.media.editing.editor import Options
from omniio_langgraph.media.editing.xml import every

TEXT_BOX = """<w:r xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"
 xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006" xmlns:v="urn:schemas-microsoft-com:vml"
 xmlns:wp="http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing"
 xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main"
 xmlns:wps="http://schemas.microsoft.com/office/word/2010/wordprocessingShape"><mc:AlternateContent>
<mc:Choice Requires="wps"><w:drawing><wp:inline><wp:extent cx="2400000" cy="400000"/><wp:docPr id="90" name="Box"/>
<a:graphic><a:graphicData uri="http://schemas.microsoft.com/office/word/2010/wordprocessingShape"><wps:wsp>
<wps:cNvSpPr txBox="1"/><wps:spPr><a:xfrm><a:off x="0" y="0"/><a:ext cx="2400000" cy="400000"/></a:xfrm>
<a:prstGeom prst="rect"/></wps:spPr><wps:txbx>{0}</wps:txbx><wps:bodyPr/></wps:wsp></a:graphicData></a:graphic>
</wp:inline></w:drawing></mc:Choice><mc:Fallback><w:pict><v:shape><v:textbox>{0}</v:textbox></v:shape></w:pict>
</mc:Fallback></mc:AlternateContent></w:r>""".format(
    "<w:txbxContent><w:p><w:r><w:t>Reply in 30 days</w:t></w:r></w:p></w:txbxContent>"
)
SALES = [("North", 120, 80), ("South", 200, 150), ("East", 90, 30), ("West", 50, 45)]


def picture(colour="teal", size=(120, 80)):
    Image.new("RGB", size, colour).save(packed := io.BytesIO(), "png")
    return io.BytesIO(packed.getvalue())


def contract(path):
    file = docx.Document()
    file.sections[0].header.paragraphs[0].text = "Fenwick Cleaning Ltd"
    file.add_heading("Service agreement", 1)
    paragraph = file.add_paragraph()
    for text, bold in (
        ("Payment: ", True),
        ("the fee is due within 3", None),
        ("0 days", None),
        (" of invoice.", None),
    ):
        paragraph.add_run(text).bold = bold
    file.add_comment(paragraph.runs[0], "Agreed by phone", author="Ada")
    file.add_paragraph("Either party may end it on 30 days’ notice.", "List Number")
    file.add_paragraph("Liability is limited to £5,000 for any one event.", "List Number")
    table = file.add_table(3, 2, "Light Grid Accent 1")
    for row, texts in zip(table.rows, [("Service", "Fee"), ("Windows", "£40"), ("Floors", "£300")], strict=True):
        row.cells[0].text, row.cells[1].text = texts
    file.add_picture(picture(), Inches(1.5))
    file.add_paragraph()._p.append(docx.oxml.parse_xml(TEXT_BOX))
    file.add_paragraph("Signed for both parties.")
    file.save(path)
    return _with_unknown_part(path)


def deck(path):
    file = pptx.Presentation()
    cover, points, chart, table = (file.slides.add_slide(file.slide_layouts[at]) for at in (0, 1, 5, 5))
    for slide, title in zip(file.slides, ["Harbour Bikes", "Highlights", "Sales by region", "Prices"], strict=True):
        slide.shapes.title.text = title
    cover.placeholders[1].text = "Review of the year"
    cover.shapes.add_picture(picture(), Inches(4), Inches(0.5), Inches(2))
    body = points.placeholders[1].text_frame
    for text, bold in (("We opened ", None), ("two new shops", True), (" this year", None)):
        (run := body.paragraphs[0].add_run()).text, run.font.bold = text, bold
    body.add_paragraph().text = "Repairs take 30 days"
    points.notes_slide.notes_text_frame.text = "Thank the team."
    data = CategoryChartData()
    data.categories = ["North", "South"]
    data.add_series("Bikes sold", [120, 200])
    chart.shapes.add_chart(XL_CHART_TYPE.COLUMN_CLUSTERED, Inches(1), Inches(2), Inches(8), Inches(4.5), data)
    cells = table.shapes.add_table(3, 2, Inches(1), Inches(2), Inches(8), Inches(2)).table.iter_cells()
    for cell, text in zip(cells, ["Service", "Price", "Puncture", "£12", "Brakes", "£25"], strict=True):
        cell.text = text
    file.save(path)
    return _with_unknown_part(path)


def workbook(path):
    with xlsxwriter.Workbook(path) as book:
        sales, summary, stock, notes = map(book.add_worksheet, ["Sales", "Year summary", "Stock", "Notes"])
        heading, money = book.add_format({"bold": True, "bg_color": "#DDEEFF"}), book.add_format({"num_format": "$0"})
        sales.write_row(0, 0, ["Region", "Revenue", "Cost"], heading)
        for row, (region, *figures) in enumerate(SALES, 1):
            sales.write(row, 0, region)
            sales.write_row(row, 1, figures, money)
        sales.write("A6", "Total")
        sales.write_formula("B6", "=SUM(B2:B5)", money, 460)
        sales.write_formula("C6", "=SUM(C2:C5)", money, 305)
        sales.write_comment("B4", "Estimated")
        sales.merge_range("A8:C8", "Figures in thousands")
        sales.data_validation("A2:A5", {"validate": "list", "source": [one[0] for one in SALES]})
        sales.conditional_format("B2:B5", {"type": "data_bar", "data_bar_2010": True})
        sales.add_sparkline("B10", {"range": "Sales!B2:B5"})
        sales.insert_image("A30", "logo.png", {"image_data": picture()})
        chart = book.add_chart({"type": "column"})
        chart.add_series({"categories": "=Sales!$A$2:$A$5", "values": "=Sales!$B$2:$B$5"})
        sales.insert_chart("A12", chart)
        book.define_name("Costs", "=Sales!$C$2:$C$5")
        summary.write_formula("A1", "=Sales!B6-Sales!$C$6", None, 155)
        summary.write_formula("A2", '=SUMIF(Sales!A2:A5,"North",Costs)', None, 80)
        columns = [{"header": "Item"}, {"header": "Count"}]
        stock.add_table("A1:B3", {"name": "Parts", "columns": columns, "data": [["Tyres", 4], ["Bells", 9]]})
        stock.write_formula("F1", "=SUM(Parts[Count])", None, 13)
        notes.write("A1", "Checked in March")
        notes.write_datetime("B1", date(2024, 3, 1), book.add_format({"num_format": "d mmm yyyy"}))
    return _with_unknown_part(path)


def form(path, pages=3):
    """Each page says its number. The first has a text field and a tick box."""
    pdf = PdfWriter()
    font = pdf._add_object(_pdf({"/Type": "/Font", "/Subtype": "/Type1", "/BaseFont": "/Helvetica"}))
    for number in range(1, pages + 1):
        page = pdf.add_blank_page(300, 400)
        page[NameObject("/Resources")] = _pdf({"/Font": {"/Helv": font}})
        page[NameObject("/Contents")] = _stream(pdf, f"BT /Helv 18 Tf 40 350 Td (Sheet {number}) Tj ET")
        pdf.add_outline_item(title=f"Part {number}", page_number=number - 1)
    looks = {"/N": {"/Agreed": _stream(pdf, "2 2 12 12 re f"), "/Off": _stream(pdf, "2 2 12 12 re S")}}
    widgets = [
        {"/FT": "/Tx", "/T": "Name", "/Rect": [40, 300, 260, 320], "/DA": TextStringObject("/Helv 12 Tf 0 g")},
        {"/FT": "/Btn", "/T": "Terms", "/Rect": [40, 260, 56, 276], "/AP": looks, "/AS": "/Off"},
    ]
    fields = [pdf._add_object(_pdf({"/Type": "/Annot", "/Subtype": "/Widget", "/F": 4, **one})) for one in widgets]
    pdf.pages[0][NameObject("/Annots")] = ArrayObject(fields)
    pdf.root_object[NameObject("/AcroForm")] = _pdf({"/Fields": fields, "/DR": {"/Font": {"/Helv": font}}})
    pdf.write(path)
    return path


def edit(omni, path, *edits, others=(), **params):
    return omni.task("edit-document", params={"edits": list(edits), **params}, files=[path, *others])


def edited(omni, path, *edits, **more):
    turn = edit(omni, path, *edits, **more)
    assert turn.status == "done", turn.problems
    if path.suffix != ".pdf":
        assert_whole(turn.files[0])
    return turn.files[0]


def applied(path, *edits, **options):
    """Edited without the graph, which is quicker. Gives the new file and the remarks."""
    format = path.suffix[1:]
    result = editors.edited(path, format, read_edits(edits, format), Options(**options))
    (target := Path(tempfile.mkdtemp(dir=path.parent), path.name)).write_bytes(result.files[0])
    return target, result.remarks


def parts_of(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def rewritten(path, target, changes):
    """A copy in which each named part has had some text replaced. A part that was not there is the new text."""
    parts = parts_of(path)
    for name, old, new in changes:
        assert old.encode() in parts.setdefault(name, b""), name
        parts[name] = parts[name].replace(old.encode(), new.encode(), 1)
    with zipfile.ZipFile(target, "w") as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return target


def changed_parts(before, after):
    """Those of the original that differ or are gone."""
    new = parts_of(after)
    return {name for name, data in parts_of(before).items() if new.get(name) != data}


def found(path, part, xpath):
    return every(etree.fromstring(parts_of(path)[part]), xpath)


def assert_whole(path):
    """Every relationship leads to a part, every id to a relationship, and every declared part exists."""
    parts = parts_of(path)
    assert {name[1:] for name in found(path, "[Content_Types].xml", "*/@PartName")} <= set(parts)
    for name in (name for name in parts if name.endswith(".xml")):
        folder, base = posixpath.split(name)
        links = etree.fromstring(parts.get(f"{folder}/_rels/{base}.rels", b"<none/>"))
        assert set(every(etree.fromstring(parts[name]), "//@r:*")) - {""} <= {link.get("Id") for link in links}, name
        for link in (link for link in links if link.get("TargetMode") != "External"):
            assert posixpath.normpath(posixpath.join("/", folder, link.get("Target")))[1:] in parts, name


def word_view(path, *, accepted=True):
    """The body's paragraphs that have text, with every tracked change accepted or else rejected."""
    path_to_text = ".//w:t" if accepted else ".//*[self::w:t or self::w:delText][not(ancestor::w:ins)]"
    paragraphs = found(path, "word/document.xml", "//w:p[not(ancestor::mc:Fallback)][not(.//w:p)]")
    return [text for one in paragraphs if (text := "".join(node.text or "" for node in every(one, path_to_text)))]


def _with_unknown_part(path):
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr("vendor/notes.xml", "<kept  as='is' />")
    return path


def _pdf(value):
    if isinstance(value, dict):
        return DictionaryObject({NameObject(key): _pdf(one) for key, one in value.items()})
    if isinstance(value, list):
        return ArrayObject(map(_pdf, value))
    if type(value) is str:
        return NameObject(value) if value.startswith("/") else TextStringObject(value)
    return NumberObject(value) if isinstance(value, int) else value


def _stream(pdf, text):
    stream = StreamObject()
    stream.set_data(text.encode())
    stream.update(_pdf({"/Subtype": "/Form", "/BBox": [0, 0, 16, 16]}))
    return pdf._add_object(stream)
