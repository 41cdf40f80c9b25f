"""A company's slide template, and a deck as people really leave one."""

import io
import re
from pathlib import Path
from random import Random
from typing import Any

from pptx import Presentation
from pptx.chart.data import CategoryChartData
from pptx.dml.color import RGBColor
from pptx.enum.chart import XL_CHART_TYPE
from pptx.enum.dml import MSO_THEME_COLOR
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls
from pptx.util import Inches, Pt

from evals.jobs.media.pictures import drawn_logo

_WIDE = 12_192_000
_LAYOUTS = ("Title Slide", "Title and Content", "Section Header", "Two Content", "Title Only")


def template(recipe: dict[str, Any], path: Path, chance: Random) -> None:
    deck = _branded(recipe["template"])
    slide = deck.slides.add_slide(deck.slide_layouts[0])
    slide.shapes.title.text, slide.placeholders[1].text = "Presentation title goes here", "Presenter name, date"
    deck.save(str(path))


def deck(recipe: dict[str, Any], path: Path, chance: Random) -> None:
    """With a `brand` it keeps to that template. With none it is loose text boxes in whatever font came to hand."""
    is_tidy = "brand" in recipe
    made: Any = _branded(recipe["brand"]) if is_tidy else Presentation()
    width = made.slide_width - Inches(1.4)
    for number, content in enumerate(recipe["deck"]):
        layout = (0 if number == 0 else 1 if "lines" in content else 4) if is_tidy else 6
        slide = made.slides.add_slide(made.slide_layouts[layout])
        for place, lines in enumerate(([content["title"]], content.get("lines"))):
            if lines and is_tidy:
                slide.placeholders[place].text = "\n".join(lines)
            elif lines:
                _add_loose_text(slide, lines, place == 0, chance)
        frame = (Inches(0.7), Inches(1.9), width)
        if rows := [line.split(" | ") for line in content.get("table", ())]:
            table = slide.shapes.add_table(len(rows), len(rows[0]), *frame, Inches(0.6 * len(rows))).table
            for cell, value in zip(table.iter_cells(), (value for row in rows for value in row), strict=True):
                cell.text = value
        if "chart" in content:
            data: Any = CategoryChartData()  # type: ignore[no-untyped-call]
            data.categories = list(content["chart"])
            data.add_series(content["series"], list(content["chart"].values()))
            slide.shapes.add_chart(XL_CHART_TYPE.COLUMN_CLUSTERED, *frame, Inches(4.6), data)
        if "notes" in content:
            slide.notes_slide.notes_text_frame.text = content["notes"]
    made.save(str(path))


def _add_loose_text(slide: Any, lines: list[str], is_title: bool, chance: Random) -> None:
    top, height = (0.4, 1.1) if is_title else (1.9, 4.5)
    box = slide.shapes.add_textbox(Inches(chance.uniform(0.3, 1)), Inches(top), Inches(8.6), Inches(height))
    box.text_frame.word_wrap, box.text_frame.text = True, "\n".join(lines)
    for paragraph in box.text_frame.paragraphs:
        font = paragraph.runs[0].font
        font.name, font.bold = chance.choice(["Comic Sans MS", "Times New Roman", "Courier New"]), is_title
        font.size = Pt(chance.choice([26, 30] if is_title else [16, 18, 22]))
        font.color.rgb = RGBColor.from_string(chance.choice(["C00000", "000000", "7030A0"]))  # type: ignore[no-untyped-call]


def _branded(brand: dict[str, Any]) -> Any:
    made: Any = Presentation()
    master, stretch = made.slide_master, _WIDE / made.slide_width
    for layout in [layout for layout in made.slide_layouts if layout.name not in _LAYOUTS]:
        made.slide_layouts.remove(layout)
    for holder in (master, *made.slide_layouts):
        for point in holder.element.xpath(".//p:sp//a:off | .//p:sp//a:xfrm/a:ext"):
            point.set(axis := "x" if "x" in point.attrib else "cx", str(int(int(point.get(axis)) * stretch)))
        for style in holder.element.xpath(".//a:defRPr[@sz > 1800]"):
            style.set("sz", str(max(1400, int(style.get("sz")) * 62 // 10_000 * 100)))
    made.slide_width = _WIDE
    title = master.element.xpath(".//p:titleStyle/a:lvl1pPr")[0]
    title.set("algn", "l")
    title.find(".//{*}defRPr").set("b", "1")
    title.find(".//{*}schemeClr").set("val", "accent1")
    _add_band(master, 0, 0, _WIDE, Inches(0.14), "accent1")
    _add_band(master, 0, 0, Inches(2.2), Inches(0.14), "accent2")
    _style_cover(made.slide_layouts[0])
    theme = master.part.part_related_by(RELATIONSHIP_TYPE.THEME)
    content = theme.blob.decode().replace('typeface="Calibri"', 'typeface="Verdana"')
    for number, colour in enumerate([*brand["colours"], "#7A8794", "#5BA3A0", "#B9C2CB", "#8C5E58"], 1):
        content = re.sub(rf'(<a:accent{number}>\s*<a:srgbClr val=")\w+', rf"\g<1>{colour[1:]}", content)
    theme._blob = content.encode()
    drawn_logo(brand).save(picture := io.BytesIO(), "PNG")
    _, link = master.part.get_or_add_image_part(picture)
    master.shapes._spTree.add_pic(90, "Logo", "", link, Inches(0.7), Inches(6.85), Inches(1.5), Inches(0.5))
    for holder in (master, *made.slide_layouts):  # the logo stands where the date was
        for shape in holder.element.xpath(".//p:sp[.//p:ph[@type='dt']]"):
            shape.getparent().remove(shape)
    return made


def _style_cover(layout: Any) -> None:
    layout.background.fill.solid()
    layout.background.fill.fore_color.theme_color = MSO_THEME_COLOR.ACCENT_1
    _add_band(layout, Inches(0.8), Inches(4.05), Inches(1.5), Inches(0.07), "accent2")
    for place, top, size, colour in ((0, 2.2, 4000, "bg1"), (1, 4.3, 2000, "accent2")):
        shape = layout.placeholders[place]
        shape.left, shape.top, shape.width, shape.height = Inches(0.7), Inches(top), Inches(11.5), Inches(1.7)
        shape.element.find(".//{*}bodyPr").set("anchor", "t" if place else "b")
        look = f'<a:defRPr sz="{size}"><a:solidFill><a:schemeClr val="{colour}"/></a:solidFill></a:defRPr>'
        level = f'<a:lvl1pPr {nsdecls("a")} marL="0" indent="0" algn="l"><a:buNone/>{look}</a:lvl1pPr>'
        shape.element.find(".//{*}lstStyle")[:] = [parse_xml(level)]


def _add_band(holder: Any, left: int, top: int, width: int, height: int, colour: str) -> None:
    tree = holder.shapes._spTree
    band = tree.add_autoshape(100 + len(tree), "Band", "rect", left, top, width, height)
    band.remove(band.find("{*}style"))
    band.spPr.append(parse_xml(f'<a:solidFill {nsdecls("a")}><a:schemeClr val="{colour}"/></a:solidFill>'))
