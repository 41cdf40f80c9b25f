"""A deck with every preset, written slides of many kinds, and a company's template."""

import copy
from pathlib import Path

import pptx
import yaml
from pptx.dml.color import RGBColor
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.util import Emu, Pt

from tests.support.templates import logo

VARIED = yaml.safe_load((Path(__file__).parents[2] / "evals/benchmarks/deck.yaml").read_text("utf-8"))
TYPED, WRITTEN = VARIED["slides"][:12], [slide["html"] for slide in VARIED["slides"][12:]]


def deck(omni, given, files=(), take=1, **params):
    content = given if isinstance(given, dict) else {"title": "The garden year", "slides": given}
    turn = omni.task("generate-ppt", params={"content": content, **params}, files=files, take=take)
    assert turn.files, turn
    return turn, list(pptx.Presentation(turn.files[0]).slides)


def words_on(slide):
    texts = [shape.text_frame.text for shape in slide.shapes if shape.has_text_frame]
    tables = [shape.table for shape in slide.shapes if getattr(shape, "has_table", False)]
    return "\n".join([*texts, *(cell.text for table in tables for cell in table.iter_cells())])


def runs_on(slide):
    frames = [shape.text_frame for shape in slide.shapes if shape.has_text_frame]
    return [run for frame in frames for paragraph in frame.paragraphs for run in paragraph.runs]


def notes_of(slide):
    return slide.notes_slide.notes_text_frame.text if slide.has_notes_slide else ""


def chart_on(slide):
    return next(shape.chart for shape in slide.shapes if getattr(shape, "has_chart", False))


def deck_template(path, *, size=(13.333, 7.5)):
    """Navy and orange, with a band, a logo, a dark cover, layouts named in German and one sample slide."""
    file = pptx.Presentation()
    across, down = size[0] / 10, size[1] / 7.5
    file.slide_width, file.slide_height = (Emu(round(inches * 914_400)) for inches in size)
    master = file.slide_master
    for shape in (shape for page in (master, *file.slide_layouts) for shape in page.placeholders):
        if shape.element.spPr.xfrm is not None:
            box = (shape.left * across, shape.top * down, shape.width * across, shape.height * down)
            shape.left, shape.top, shape.width, shape.height = map(round, box)
    theme = master.part.part_related_by(RELATIONSHIP_TYPE.THEME)
    for old, new in {
        "4F81BD": "0B3C5D",
        "C0504D": "FF6B35",
        "9BBB59": "328CC1",
        "1F497D": "0B3C5D",
        '"Calibri"': '"Arial"',
    }.items():
        theme._blob = theme.blob.replace(old.encode(), new.encode())
    title, body = master.element.xpath("p:txStyles/*[position() < 3]/a:lvl1pPr")
    title.set("algn", "l")
    title[-1].attrib.update({"sz": "2800", "b": "1"})
    title[-1][0][0].set("val", "tx2")
    body[-1].set("sz", "2000")
    sample = file.slides.add_slide(file.slide_layouts[1])
    sample.shapes.title.text = "Sample: replace this"
    for box, colour in [
        ((0, 0, file.slide_width, Pt(10)), "0B3C5D"),
        ((0, 0, file.slide_width // 8, Pt(10)), "FF6B35"),
    ]:
        band = sample.shapes.add_shape(1, *box)
        band.fill.solid()
        band.fill.fore_color.rgb = RGBColor.from_string(colour)
        band.line.fill.background()
        band.shadow.inherit = False
        master.shapes._spTree.append(copy.deepcopy(band.element))
    (data := logo()).seek(0)
    link, wide = master.part.get_or_add_image_part(data)[1], Pt(73)
    master.shapes._spTree.add_pic(
        70, "Logo", "Logo", link, master.placeholders[0].left + Pt(7), file.slide_height - Pt(38), wide, Pt(22)
    )
    cover = file.slide_layouts[0]
    cover.element.set("showMasterSp", "0")
    cover.background.fill.solid()
    cover.background.fill.fore_color.rgb = RGBColor.from_string("0B3C5D")
    mapping = dict(master.element.xpath("p:clrMap")[0].attrib) | {"bg1": "dk2", "tx1": "lt1", "tx2": "lt1"}
    override = cover.element.xpath("p:clrMapOvr/*")[0]
    override.tag = override.tag.replace("masterClrMapping", "overrideClrMapping")
    override.attrib.update(mapping)
    cover.element.xpath(".//p:sp[.//p:ph/@type='subTitle']//a:lvl1pPr")[0].set("algn", "l")
    for layout, name in zip(
        file.slide_layouts,
        ["Titelfolie", "Inhalt", "Abschnitt", "Zwei Spalten", "Vergleich", "Nur Titel"],
        strict=False,
    ):
        layout.name = name
        del layout.element.attrib["type"]
    file.save(path)
    return path
