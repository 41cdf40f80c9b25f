"""A chart as Word's own, with its numbers in a workbook that Edit Data opens."""

from typing import Any

import pptx
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.part import Part
from docx.oxml import parse_xml
from lxml import etree
from pptx.oxml.ns import qn

from omniio_langgraph.media.canvas.charts.drawing import summary_of
from omniio_langgraph.media.canvas.theme import Theme
from omniio_langgraph.media.content import Chart
from omniio_langgraph.media.office.deck_charts import Place, add_chart
from omniio_langgraph.media.office.package import xml

SLIDE_TYPE = 16  # points on a slide, for what is the size of the text on a page
SMALLEST_TYPE = 700  # hundredths of a point
_FRAMELESS = '<c:spPr xmlns:c="{c}" xmlns:a="{a}"><a:noFill/><a:ln><a:noFill/></a:ln></c:spPr>'


def add_word_chart(paragraph: Any, chart: Chart, size: tuple[float, float], points: float, theme: Theme | None) -> None:
    """`points` is the size of the text around it. With no `theme`, its colours follow the file's own."""
    deck: Any = pptx.Presentation()  # python-pptx writes charts only on slides
    shapes = deck.slides.add_slide(deck.slide_layouts[6]).shapes
    add_chart(Place(shapes, (0, 0, 1, 1)), chart, "", titled=True)
    drawn, package = shapes[-1].chart, paragraph.part.package
    _for_the_page(drawn.element, points, theme)
    book = Part(
        package.next_partname("/word/embeddings/data%d.xlsx"),
        CONTENT_TYPE.SML_SHEET,
        drawn.part.chart_workbook.xlsx_part.blob,
        package,
    )
    part = Part(package.next_partname("/word/charts/chart%d.xml"), CONTENT_TYPE.DML_CHART, drawn.part.blob, package)
    part.load_rel(RELATIONSHIP_TYPE.PACKAGE, book, drawn.element.xpath("c:externalData/@r:id")[0])
    link = paragraph.part.relate_to(part, RELATIONSHIP_TYPE.CHART)
    inline = xml("word_chart.xml", link=link, size=size, alt=chart.title or summary_of(chart))
    paragraph.add_run()._r.append(parse_xml(inline))


def _for_the_page(space: Any, points: float, theme: Theme | None) -> None:
    for letters in space.xpath(".//*[@sz]"):
        letters.set("sz", str(max(round(int(letters.get("sz")) * points / SLIDE_TYPE / 50) * 50, SMALLEST_TYPE)))
    for line in space.xpath(".//c:ser//a:ln[@w]"):
        line.set("w", str(round(int(line.get("w")) * 0.75)))
    for marker in space.xpath(".//c:marker/c:size"):
        marker.set("val", str(round(int(marker.get("val")) * 0.7)))
    # Unless told otherwise, Word draws a frame with round corners.
    names = {prefix: qn(f"{prefix}:x")[1:-2] for prefix in "ca"}
    space.find(qn("c:chart")).addnext(etree.fromstring(_FRAMELESS.format(**names)))
    if not space.xpath("c:roundedCorners"):
        space.insert(len(space.xpath("c:date1904 | c:lang")), space.makeelement(qn("c:roundedCorners"), {"val": "0"}))
    if theme:
        colours = {f"accent{number}": colour for number, colour in enumerate((theme.series * 6)[:6], 1)}
        colours |= {"tx1": theme.ink, "bg1": theme.background, "bg2": theme.surface}
        for colour in space.xpath(".//a:schemeClr"):
            colour.tag, colour.attrib["val"] = qn("a:srgbClr"), colours[colour.get("val")][1:].upper()
