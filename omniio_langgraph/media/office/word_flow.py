"""A Word document as a run of styled pieces."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Any, TypeAlias

from omniio_langgraph.media.canvas.parts.drawing import Part, chart_of
from omniio_langgraph.media.content import Chart
from omniio_langgraph.media.content.document import Block
from omniio_langgraph.media.office.blocks import WORDED, caption_in, figures_in, items_in, leads_into, runs_in, text_in
from omniio_langgraph.media.office.figures import Figure
from omniio_langgraph.media.office.grids import Grid, answer_key, grid_of
from omniio_langgraph.media.office.page_parts import size_of
from omniio_langgraph.media.office.paging import Setting, has_lines_beside
from omniio_langgraph.media.office.rich_text import Span, Spans, text_of
from omniio_langgraph.media.office.word_fonts import line_pitch
from omniio_langgraph.media.office.wording import words_of
from omniio_langgraph.text.language import guess_language, is_right_to_left, label, runs_right_to_left, stacks_marks

SHORT_ITEM = 200  # letters; such an item is not left alone at the top or foot of a page


@dataclass(frozen=True)
class Style:
    font: str
    size: float
    line: float
    before: float = 0
    after: float = 0
    indent: float = 0
    colour: str = "ink"
    bold: bool = False
    keep: bool = False  # with the next paragraph
    exact: bool = False  # its lines may be closer than the font's own


@dataclass(frozen=True)
class Text:
    style: str
    spans: Spans
    aside: str = ""
    restart: int = 0  # the number of a list's first item
    keep: bool = False
    rtl: bool = False
    new_page: bool = False
    align: str = "start"
    height: float = 0  # of one that is left blank


@dataclass(frozen=True)
class Drawing:
    source: Figure | Chart | Part
    size: tuple[float, float]
    keep: bool = False


@dataclass(frozen=True)
class Ruled:
    """Lines to write on."""

    lines: int
    answer_line: str
    beside: Drawing | None = None


@dataclass(frozen=True)
class KeyFigures:
    figures: list[tuple[str, str]]


Piece: TypeAlias = Text | Drawing | Grid | Ruled | KeyFigures


def styles_of(setting: Setting, title: str) -> dict[str, Style]:
    """By Word's own names where it has one, so that its navigation pane and contents work."""
    size, cv, font = setting.size, setting.kind == "cv", setting.theme.heading_font
    text = setting.theme.body_font
    space = size * (setting.leading - 0.8)
    band, large = setting.opener == "band", setting.title_size(title) * (1.3 if setting.cover else 1)

    def body(scale: float, font: str = text, leading: float = setting.leading, **rest: Any) -> Style:
        points = round(size * scale * 2) / 2
        return Style(font, points, round(points * max(leading, line_pitch(font)), 1), **rest)

    def heading(points: float, before: float, after: float, colour: str) -> Style:
        return body(points / size, font, 1.2, before=before, after=after, colour=colour, bold=True, keep=True)

    largest = heading(large, 0, size * 0.3, "on_accent" if band else "ink" if setting.opener == "rule" else "accent")
    return {
        "Normal": body(1, after=space),
        "Title": replace(
            largest, line=largest.size * (1.5 if stacks_marks(guess_language(title)) else 1.25), exact=True
        ),
        "Subtitle": body(1 if setting.kind in {"cv", "letter"} else 1.2, colour="on_accent" if band else "muted"),
        "Heading 1": heading(size * (1.15 if cv else 1.5), space * 2.4, space * 0.6, "accent"),
        "Heading 2": heading(size * (1.05 if cv else 1.17), space * 1.4, space * 0.45, "ink"),
        "List Bullet": body(1, after=space * 0.5, indent=18),
        "List Number": body(1, after=space * 0.5, indent=22),
        "List Continue": body(1, after=space * 0.5, indent=20),
        "Quote": body(1.2, before=space * 2, after=space * 2, indent=14, font=font),
        "Caption": body(0.9, after=space * 2),
        "Figure": body(1, before=space * 2, after=space),
        "Table Title": body(0.9, before=space * 1.4, after=space * 0.6, bold=True, keep=True),
        "Table Text": body(0.9, leading=1.3),
        "Table Heading": body(0.9, leading=1.3, colour="ink" if setting.is_light else "on_accent", bold=True),
        "Table End": Style(text, 2, space * 1.6),
        "Question": body(1, before=space, after=space * 0.3, indent=22, bold=True, keep=True),
        "Option": body(1, indent=42),
        "Answer Line": Style(text, size, size * 3.4, indent=22),
        "Answer Key": body(0.78, colour="muted"),
        "Answer": body(1, after=space * 0.5, indent=22),
        "Header": Style(text, 8, 10, colour="muted"),
        "Footer": Style(text, 8, 10, colour="muted"),
    }


def pieces_of(blocks: Sequence[Block], figures: Sequence[Figure], setting: Setting, language: str) -> list[Piece]:
    """Everything under the title, but for answers that have a page of their own."""
    pieces: list[Piece] = []
    is_overleaf, beside = False, None
    for block, following in zip_longest(blocks, blocks[1:]):
        rtl = runs_right_to_left(words_of(block), language)
        own = [replace(one, rtl=rtl) if isinstance(one, Text) else one for one in _pieces(block, figures, setting)]
        if block.kind in WORDED:
            own = [
                replace(one, align=block.align) if isinstance(one, Text) and one.style != "Caption" else one
                for one in own
            ]
        if not own:
            is_overleaf |= block.kind == "page-break"
            continue
        if isinstance(own[0], Drawing) and has_lines_beside(block, following, own[0].size[0], setting):
            beside = own[0]
            continue
        if isinstance(own[0], Ruled):
            own[0], beside = replace(own[0], beside=beside), None
        if isinstance(own[-1], Text | Drawing) and leads_into(block, following):
            own[-1] = replace(own[-1], keep=True)
        if is_overleaf and isinstance(own[0], Text):
            own[0] = replace(own[0], new_page=True)
        elif is_overleaf:
            own.insert(0, Text("Table End", (), new_page=True, height=1))
        pieces += own
        is_overleaf = False
    if (key := answer_key(blocks)) and not setting.key_apart:
        line = "    ".join([label("answers", language), *(f"{number}\u00a0{answer}" for number, answer in key)])
        pieces.append(Text("Answer Key", (Span(line),), rtl=is_right_to_left(language)))
        pieces.append(Text("Table End", ()))  # the key is in a frame at the foot of the page, which needs an anchor
    return pieces


def key_page(blocks: Sequence[Block], language: str) -> list[Piece]:
    rtl = is_right_to_left(language)
    answers = (Text("Answer", (Span(f"{number}.\t{answer}"),), rtl=rtl) for number, answer in answer_key(blocks))
    return [Text("Heading 1", (Span(label("answers", language)),), rtl=rtl, new_page=True), *answers]


def _pieces(block: Block, figures: Sequence[Figure], setting: Setting) -> Iterator[Piece]:
    if block.kind == "figures":
        yield from (KeyFigures(figures_in(block)), Text("Table End", ()))
        return
    if block.space:
        yield Text("Table End", (), height=block.space * setting.size * setting.leading)
    if block.lines or block.answer_line:
        yield from (Ruled(block.lines, block.answer_line), Text("Table End", ()))
    named = {"heading": "Heading 1", "subheading": "Heading 2", "paragraph": "Normal", "quote": "Quote"}
    spans, items = text_in(block), items_in(block)
    caption = caption_in(block) if block.kind in named else spans
    if block.kind in named:
        yield from _flowing(Text(named[block.kind], spans, block.aside, keep=bool(caption)), named[block.kind], setting)
    for at, item in enumerate(items):
        numbered, joined = block.kind == "numbered", len(items) > 1 and at in {0, len(items) - 2}
        keep = joined and len(text_of(item)) < SHORT_ITEM
        aside, start = block.aside if at == len(items) - 1 else "", (block.start or 1) if numbered and not at else 0
        first = Text("List Number" if numbered else "List Bullet", item, aside, restart=start, keep=keep)
        yield from _flowing(first, "List Continue", setting)
    if block.table:
        if block.table.caption:
            yield Text("Table Title", (Span(block.table.caption),))
        yield from (grid_of(block.table), Text("Table End", ()))
    if block.chart:
        yield Drawing(block.chart, setting.chart_size, bool(caption))
    if block.picture is not None:
        figure = figures[block.picture]
        yield Drawing(figure, setting.picture_size(figure, block.width), bool(caption))
    if caption:
        yield Text("Caption", caption, align="start" if block.chart or setting.given_frame else "center")
    for question in block.questions:
        yield Text("Question", (Span(question.question),))
        last = len(question.options) - 1
        yield from (Text("Option", (Span(option),), keep=n < last) for n, option in enumerate(question.options))
        if not question.options:
            yield Text("Answer Line", (Span("\t"),))


def _flowing(whole: Text, later_style: str, setting: Setting) -> Iterator[Piece]:
    """A paragraph or an item, divided at each part that stands alone."""
    runs = runs_in(whole.spans)
    for at, run in enumerate(runs):
        part = run[0].part if run and run[0].stands_alone else None
        if part and part.tag != "x-math":
            if not at and (whole.style != later_style or whole.aside):
                yield replace(whole, spans=(), keep=True)  # to carry the item's number
            yield Drawing(chart_of(part) or part, size_of(part, setting), whole.keep)
        elif at:
            yield Text(later_style, run, keep=whole.keep, rtl=whole.rtl)
        else:
            yield replace(whole, spans=run, keep=whole.keep or len(runs) > 1)
