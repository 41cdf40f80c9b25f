"""A deck as a PowerPoint file. Its look lives in the theme, master and layouts, so it edits like any other."""

import copy
import io
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import pptx
from pptx.enum.dml import MSO_THEME_COLOR
from pptx.enum.shapes import PP_PLACEHOLDER
from pptx.enum.text import MSO_ANCHOR, PP_ALIGN
from pptx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from pptx.opc.packuri import PackURI
from pptx.oxml import parse_xml
from pptx.parts.slide import SlideLayoutPart
from pptx.util import Pt

from omniio_langgraph.media.canvas.theme import Theme, reversed_theme
from omniio_langgraph.media.content import Deck
from omniio_langgraph.media.content.deck import Slide
from omniio_langgraph.media.image.subject import crop_around, subject_box
from omniio_langgraph.media.office import deck_layouts as layouts
from omniio_langgraph.media.office.deck_charts import add_chart
from omniio_langgraph.media.office.deck_outline import outline, trimmed
from omniio_langgraph.media.office.figures import Figure
from omniio_langgraph.media.office.grids import Grid, grid_of
from omniio_langgraph.media.office.metrics import SANS, east_asian, heading_font
from omniio_langgraph.media.office.package import saved, xml
from omniio_langgraph.media.office.wording import lead_and_rest, words_of
from omniio_langgraph.text.language import guess_language, is_right_to_left

LOOKS = ("deep", "accent", "tinted")  # the ground of the title slide and panels, by take
PLAIN_TABLE = "{2D5ABB26-0587-4C30-8999-92F81FD0307C}"  # PowerPoint's "No Style, No Grid"
ENLARGEMENT = 1.8  # points to a pixel; a picture blown up further looks blurred
LETTER_POINTS = 11  # an average letter in a table at a readable size, with its share of the margins
ROOMY_ROW = 62  # points; rows of a short table grow to this


@dataclass(frozen=True)
class Presentation:
    data: bytes
    slides: int
    trimmed: list[int]  # the numbers of slides whose overflow went to their notes
    unshown: int  # pictures for which there was no room


def presentation(
    deck: Deck,
    figures: Sequence[Figure],
    theme: Theme,
    *,
    count: int | None,
    ratio: float,
    take: int,
    progress: Callable[[str], None],
) -> Presentation:
    size, words = layouts.slide_size(ratio), words_of(deck)
    known, font, language = layouts.layouts_for(size), heading_font(theme), guess_language(words)

    def planned(slide: Slide, number: int = 0) -> layouts.Plan:
        progress("Fitting the slides")
        return layouts.plan_slide(slide, known, font, number)

    whole = outline(deck, len(figures), round(size[0] / LETTER_POINTS), count, lambda slide: planned(slide).roomy)
    slides = [trimmed(slide, lambda slide: planned(slide).fits) for slide in whole]
    title = deck.title or slides[0].title
    data = {
        "theme": theme,
        "deep": theme.muted if theme.dark else reversed_theme(theme).background,
        "fonts": (font, SANS),
        "east_asian": east_asian(words),
        "rtl": is_right_to_left(language),
        "size": size,
        "look": LOOKS[(take - 1) % len(LOOKS)],
        "footer": title if len(title) < size[0] / 16 else "",
        "roles": layouts.ROLES,
        "bullet": (layouts.BULLET_INDENT, layouts.BULLET_GAP),
    }
    file = _blank(known, data)
    for number, slide in enumerate(slides, 1):
        _add_slide(file, slide, planned(slide, number), figures)
    cut = [number for number, (slide, first) in enumerate(zip(slides, whole, strict=True), 1) if slide != first]
    unshown = len(figures) - len({slide.picture for slide in slides} - {None})
    return Presentation(saved(file, title, language), len(slides), cut, unshown)


def _blank(known: dict[str, layouts.Layout], data: dict[str, Any]) -> Any:
    file: Any = pptx.Presentation()
    file.slide_width, file.slide_height = map(Pt, data["size"])
    file.element.sldSz.attrib.pop("type", None)  # it says 4:3
    master = file.slide_master
    for layout in list(file.slide_layouts):
        file.slide_layouts.remove(layout)
    links = []
    for number, layout in enumerate(known.values(), 1):
        name, element = f"/ppt/slideLayouts/slideLayout{number}.xml", xml("deck_layout.xml", layout=layout, **data)
        part = SlideLayoutPart(PackURI(name), CONTENT_TYPE.PML_SLIDE_LAYOUT, file.part.package, parse_xml(element))
        part.relate_to(master.part, RELATIONSHIP_TYPE.SLIDE_MASTER)
        links.append(master.part.relate_to(part, RELATIONSHIP_TYPE.SLIDE_LAYOUT))
    master.element[:] = parse_xml(xml("deck_master.xml", layout=known["Title and Content"], links=links, **data))
    del master.__dict__["slide_layouts"]  # python-pptx remembers the list that was just replaced
    master.part.part_related_by(RELATIONSHIP_TYPE.THEME)._blob = xml("theme.xml", **data)
    return file


def _add_slide(file: Any, slide: Slide, plan: layouts.Plan, figures: Sequence[Figure]) -> None:
    layout = file.slide_layouts.get_by_name(plan.layout.name)
    page = file.slides.add_slide(layout)
    for role, frame in plan.layout.frames.items():
        holder = page.placeholders[layouts.ROLES.index(role)]
        if role == "object" and slide.table:
            _table(holder, grid_of(slide.table), frame, plan)
        elif role == "object" and slide.chart:
            add_chart(holder, slide.chart, slide.title, titled=bool(slide.bullets))
        elif role == "object" and slide.picture is not None:
            _picture(holder, figures[slide.picture], frame, fill=plan.layout.name != "Picture")
        elif any(plan.texts[role]):
            _text(holder, role, plan)
        else:
            holder.element.getparent().remove(holder.element)  # or it would prompt for text while editing
    for holder in layout.placeholders:
        if holder.placeholder_format.type in {PP_PLACEHOLDER.SLIDE_NUMBER, PP_PLACEHOLDER.FOOTER} and holder.text:
            shape = copy.deepcopy(holder.element)
            shape.spPr[:], shape.txBody[1][:] = [], []  # its place and style are inherited
            page.shapes._spTree.append(shape)
    if slide.notes.strip():
        page.notes_slide.notes_text_frame.text = slide.notes


def _text(holder: Any, role: str, plan: layouts.Plan) -> None:
    frame = holder.text_frame
    for at, text in enumerate(plan.texts[role]):
        paragraph = frame.add_paragraph() if at else frame.paragraphs[0]
        rest = lead_and_rest(text)[1] if role in layouts.COLUMNS else ""
        paragraph.text = text.removesuffix(rest)
        if rest:
            paragraph.runs[0].font.bold = True
            paragraph._p.append_text(rest)  # which, unlike a run's text, may hold line breaks
        leads = role == "body" and plan.lead_in and not at
        if leads or (role == "body" and len(plan.texts[role]) == 1):  # one point is a statement, not a list
            properties = paragraph._p.get_or_add_pPr()
            properties.attrib.update({"marL": "0", "indent": "0"})
            properties.append(properties.makeelement(properties.tag.replace("pPr", "buNone")))
        for run in paragraph.runs:
            if plan.sizes[role] != plan.layout.sizes(role)[0]:
                run.font.size = Pt(plan.sizes[role])
            if leads:
                run.font.color.theme_color = MSO_THEME_COLOR.ACCENT_1


def _picture(holder: Any, figure: Figure, frame: layouts.Frame, *, fill: bool) -> None:
    """A photo fills its frame if that keeps its subject. Anything else is shown whole."""
    data, extension = figure.packed()
    picture = holder.insert_picture(io.BytesIO(data))
    picture.element.nvPicPr.cNvPr.set("descr", figure.alt)
    width, height = figure.image.size
    if fill and extension == "jpg":
        subject = subject_box(figure.image)
        left, top, right, bottom = crop_around((width, height), subject, frame.width / frame.height)
        holds = min(
            (right - left) / width / (subject[2] - subject[0]), (bottom - top) / height / (subject[3] - subject[1])
        )
        if holds >= 0.9 and (right - left) * ENLARGEMENT >= frame.width:
            picture.crop_left, picture.crop_right = left / width, 1 - right / width
            picture.crop_top, picture.crop_bottom = top / height, 1 - bottom / height
            return
    inset = 0.86 if frame.top == 0 else 1  # a frame that bleeds off the slide has no margin of its own
    across, down = figure.within(frame.width * inset, frame.height * inset, ENLARGEMENT)
    picture.crop_left = picture.crop_right = picture.crop_top = picture.crop_bottom = 0
    picture.left, picture.top = Pt(frame.left + (frame.width - across) / 2), Pt(frame.top + (frame.height - down) / 2)
    picture.width, picture.height = Pt(across), Pt(down)


def _table(holder: Any, grid: Grid, frame: layouts.Frame, plan: layouts.Plan) -> None:
    rows, size = [grid.header, *grid.rows] if grid.header else grid.rows, plan.sizes["object"]
    table = holder.insert_table(len(rows), len(grid.shares)).table
    table._tbl.tblPr[0].text, table.first_row = PLAIN_TABLE, bool(grid.header)
    for column, share in zip(table.columns, grid.shares, strict=True):
        column.width = Pt(frame.width * share)
    spare = max(0, frame.height - sum(plan.row_heights)) / len(rows)
    for at, (row, texts, height) in enumerate(zip(table.rows, rows, plan.row_heights, strict=True)):
        row.height, heads = Pt(max(height, min(height + spare, ROOMY_ROW))), bool(grid.header) and not at
        for cell, text, numeric in zip(row.cells, texts, grid.numeric, strict=True):
            cell.text, cell.vertical_anchor = text or " ", MSO_ANCHOR.MIDDLE
            cell.margin_left = cell.margin_right = Pt(layouts.CELL_SIDES)
            cell.margin_top = cell.margin_bottom = Pt(size * layouts.CELL_ENDS * 0.8)
            if at % 2 == 0:
                cell.fill.solid()
                cell.fill.fore_color.theme_color = MSO_THEME_COLOR.ACCENT_1 if heads else MSO_THEME_COLOR.BACKGROUND_2
            for paragraph in cell.text_frame.paragraphs:
                paragraph.alignment = PP_ALIGN.RIGHT if numeric else None
                for run in paragraph.runs:
                    run.font.size, run.font.bold = Pt(size), heads
                    run.font.color.theme_color = MSO_THEME_COLOR.BACKGROUND_1 if heads else MSO_THEME_COLOR.TEXT_1
