"""A Word document as a run of styled pieces, and an estimate of how many pages they take.

Only Word knows where its pages break. The estimate uses the same styles and letter widths, and is good to a few lines.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

from omniio_langgraph.media.content import Chart, Document
from omniio_langgraph.media.content.document import Block
from omniio_langgraph.media.office.figures import Figure
from omniio_langgraph.media.office.grids import Grid, answer_of, grid_of
from omniio_langgraph.media.office.metrics import line_count
from omniio_langgraph.media.office.paging import Setting, laid_out
from omniio_langgraph.media.office.word_fonts import line_pitch
from omniio_langgraph.text.language import label

CELL_SIDES, CELL_ENDS = 6, 4  # points of padding
BADGE = (100, 70)
SHORT_ITEM = 200  # letters; such an item is not left alone at the top or foot of a page
SMALL_TABLE = 6  # rows; such a table is kept on one page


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
    text: str
    aside: str = ""
    restart: bool = False  # the first item of a numbered list
    keep: bool = False


@dataclass(frozen=True)
class Drawing:
    source: Figure | Chart
    size: tuple[float, float]
    keep: bool = False


Piece: TypeAlias = Text | Drawing | Grid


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
        "Title": replace(largest, line=largest.size * 1.25, exact=True),
        "Subtitle": body(1 if setting.kind in {"cv", "letter"} else 1.2, colour="on_accent" if band else "muted"),
        "Heading 1": heading(size * (1.15 if cv else 1.5), space * 2.4, space * 0.6, "accent"),
        "Heading 2": heading(size * (1.05 if cv else 1.17), space * 1.4, space * 0.45, "ink"),
        "List Bullet": body(1, after=space * 0.5, indent=18),
        "List Number": body(1, after=space * 0.5, indent=22),
        "Quote": body(1.2, before=space * 2, after=space * 2, indent=14, font=font),
        "Caption": body(0.86, after=space * 1.4, colour="muted"),
        "Figure": body(1, before=space * 2, after=space),
        "Table Title": body(0.9, before=space * 1.4, after=space * 0.6, bold=True, keep=True),
        "Table Text": body(0.9, leading=1.3),
        "Table End": Style(text, 2, space * 1.6),
        "Question": body(1, before=space, after=space * 0.3, indent=22, bold=True, keep=True),
        "Option": body(1, indent=42),
        "Answer Line": Style(text, size, size * 3.4, indent=22),
        "Answer Key": body(0.82, before=space * 2.4, colour="muted"),
        "Footer": Style(text, 8, 10, colour="muted"),
    }


def pieces_of(document: Document, figures: Sequence[Figure], setting: Setting, language: str) -> list[Piece]:
    """Everything under the title."""
    blocks, _ = laid_out(document, figures, setting)
    pieces = [piece for block in blocks for piece in _pieces(block, figures, setting)]
    for block in blocks:
        if any(question.answer for question in block.questions):
            key = [f"{number}\u00a0{answer_of(question)}" for number, question in enumerate(block.questions, 1)]
            pieces.append(Text("Answer Key", "    ".join([label("answers", language), *key])))
    return pieces


def opener_gap(setting: Setting) -> float:
    return setting.size * (setting.leading - 0.8) * (4 if setting.kind == "letter" else 2)


def opener_padding(setting: Setting) -> float:
    return 32 if setting.cover else 20 if setting.opener == "band" else 10


def length_of(
    document: Document, pieces: Sequence[Piece], setting: Setting, badge: Figure | None, lost: float = 0
) -> float:
    """In pages, counting the last by how full it is. `lost` is a share of each page to leave unused."""
    styles, (width, height) = styles_of(setting, document.title), setting.frame
    pages, used, held, gap = int(setting.cover), 0.0, 0.0, 0.0
    if not setting.cover and (document.title or document.subtitle or badge):
        padding, band = opener_padding(setting), setting.opener == "band"
        room = width - (BADGE[0] + 10 if badge else 0) - 2 * padding * band
        titles = ((styles["Title"], document.title), (styles["Subtitle"], document.subtitle))
        tall = sum(line_count(text, room, s.size, s.bold, s.font) * s.line + s.after for s, text in titles if text)
        used = max(tall, badge.within(*BADGE)[1] if badge else 0) + padding * (1 + band) + opener_gap(setting)
    for piece in pieces:
        style = styles[
            piece.style if isinstance(piece, Text) else "Figure" if isinstance(piece, Drawing) else "Table Text"
        ]
        used, held = used + max(gap, style.before), held and held + max(gap, style.before)
        for tall, keep in _slices(piece, style, width):
            if used + tall > height * (1 - lost):
                pages, used = pages + 1, held if held < height / 2 else 0
            used, held = used + tall, held + tall if keep else 0
        gap = style.after
    return pages + min(max(used / height, 0.01), 0.999)


def _slices(piece: Piece, style: Style, width: float) -> Iterator[tuple[float, bool]]:
    """Each line, row or picture: its height, and whether the page must not break after it."""
    if isinstance(piece, Drawing):
        yield piece.size[1] + 2, piece.keep
    elif isinstance(piece, Text):
        lines = line_count(f"{piece.text} {piece.aside}", width - style.indent, style.size, style.bold, style.font)
        for line in range(1, lines + 1):  # neither the first line nor the last is left alone on a page
            yield style.line, style.keep or piece.keep or (line < lines and line in {1, lines - 1})
    else:
        rows = [piece.header, *piece.rows] if piece.header else piece.rows
        for at, row in enumerate(rows):
            cells = zip(row, piece.shares, strict=True)
            lines = max(
                line_count(c, share * width - 2 * CELL_SIDES, style.size, not at, style.font) for c, share in cells
            )
            yield lines * style.line + 2 * CELL_ENDS + 0.5, keeps_row(at, len(rows))


def keeps_row(at: int, count: int) -> bool:
    return at < count - 1 and (at == 0 or count <= SMALL_TABLE + 1)


def _pieces(block: Block, figures: Sequence[Figure], setting: Setting) -> Iterator[Piece]:
    named = {"heading": "Heading 1", "subheading": "Heading 2", "paragraph": "Normal", "quote": "Quote"}
    if block.kind in named:
        yield Text(named[block.kind], block.text, block.aside)
    for at, item in enumerate(block.items):
        numbered, joined = block.kind == "numbered", len(block.items) > 1 and at in {0, len(block.items) - 2}
        yield Text(
            "List Number" if numbered else "List Bullet",
            item,
            restart=numbered and not at,
            keep=joined and len(item) < SHORT_ITEM,
        )
    if block.table:
        if block.table.caption:
            yield Text("Table Title", block.table.caption)
        yield from (grid_of(block.table), Text("Table End", ""))
    if block.chart:
        yield Drawing(block.chart, setting.chart_size, bool(block.text))
    if block.picture is not None:
        figure = figures[block.picture]
        yield Drawing(figure, figure.within(setting.frame[0], setting.picture_height), bool(block.text))
    if block.text and block.kind not in named:
        yield Text("Caption", block.text)
    for at, question in enumerate(block.questions):
        yield Text("Question", question.question, restart=not at)
        last = len(question.options) - 1
        yield from (Text("Option", option, keep=n < last) for n, option in enumerate(question.options))
        if not question.options:
            yield Text("Answer Line", "\t")
