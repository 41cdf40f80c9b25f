"""An estimate of how many pages a Word document takes.

Only Word knows where its pages break. The estimate uses the same styles and letter widths, and is good to a few lines.
"""

from collections.abc import Iterator, Mapping, Sequence

from omniio_langgraph.media.canvas.parts.maths import formula_ems
from omniio_langgraph.media.content import Document
from omniio_langgraph.media.office.blocks import FAR_HALF
from omniio_langgraph.media.office.figures import Figure
from omniio_langgraph.media.office.metrics import line_count
from omniio_langgraph.media.office.paging import RULED_LINE, Setting
from omniio_langgraph.media.office.rich_text import Span
from omniio_langgraph.media.office.word_flow import Drawing, KeyFigures, Piece, Ruled, Style, Text

CELL_SIDES, CELL_ENDS = 6, 4  # points of padding
BADGE = (100, 70)
SMALL_TABLE = 6  # rows; such a table is kept on one page
WHOLE_LINES = 14  # so many ruled lines are kept on one page
FIGURES_ACROSS, FIGURE_SCALE, FIGURE_PADDING = 4, 2.2, 8
LETTER_EMS = 0.56  # the width of an n


def opener_gap(setting: Setting) -> float:
    return setting.size * (setting.leading - 0.8) * (4 if setting.kind == "letter" else 2)


def opener_padding(setting: Setting) -> float:
    return 32 if setting.cover else 20 if setting.opener == "band" else 10


def opener_height(document: Document, styles: Mapping[str, Style], setting: Setting, badge: Figure | None) -> float:
    if setting.cover or not (document.title or document.subtitle or badge):
        return 0
    padding, band = opener_padding(setting), setting.opener == "band"
    room = setting.frame[0] - (BADGE[0] + 10 if badge else 0) - 2 * padding * band
    titles = ((styles["Title"], document.title), (styles["Subtitle"], document.subtitle))
    tall = sum(line_count(text, room, s.size, s.bold, s.font) * s.line + s.after for s, text in titles if text)
    return max(tall, badge.within(*BADGE)[1] if badge else 0) + padding * (1 + band) + opener_gap(setting)


def length_of(
    pieces: Sequence[Piece], styles: Mapping[str, Style], frame: tuple[float, float], used: float = 0, lost: float = 0
) -> float:
    """In pages, counting the last by how full it is. `lost` is a share of each page to leave unused."""
    (width, height), pages, held, gap = frame, 0, 0.0, 0.0
    for piece in pieces:
        style = styles[
            piece.style if isinstance(piece, Text) else "Figure" if isinstance(piece, Drawing) else "Table Text"
        ]
        if isinstance(piece, Text) and piece.new_page and used:
            pages, used, held, gap = pages + 1, 0, 0, 0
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
    elif isinstance(piece, Ruled):
        rows_ruled = piece.lines + bool(piece.answer_line)
        if piece.beside or piece.lines <= WHOLE_LINES:
            yield max(rows_ruled * RULED_LINE, piece.beside.size[1] + 4 if piece.beside else 0), False
        else:
            yield from [(RULED_LINE, False)] * rows_ruled
    elif isinstance(piece, KeyFigures):
        room = width / min(len(piece.figures), FIGURES_ACROSS) - 2 * CELL_SIDES
        lines = max(line_count(meaning, room, style.size, False, style.font) for _, meaning in piece.figures)
        tall = (FIGURE_SCALE + lines) * style.line + 2 * FIGURE_PADDING
        yield from [(tall, False)] * -(-len(piece.figures) // FIGURES_ACROSS)
    elif isinstance(piece, Text) and piece.height:
        yield piece.height, piece.keep
    elif isinstance(piece, Text):
        words = f"{''.join(map(_stand_in, piece.spans))} {piece.aside}"
        room = width * (1 - FAR_HALF * (piece.align == "far-half")) - style.indent
        lines = line_count(words, room, style.size, style.bold, style.font)
        formulae = (
            formula_ems(one.part.source, one.part.display)
            for one in piece.spans
            if one.part and one.part.tag == "x-math"
        )
        if taller := sum(max(height * style.size - style.line * 0.8, 0) for _, height, _ in formulae):
            yield taller, True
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
    return at < count - 1 and (at in (0, count - 2) or count <= SMALL_TABLE + 1)


def _stand_in(span: Span) -> str:
    """Letters that are as wide as it is."""
    if not span.part:
        return span.text
    ems = formula_ems(span.part.source, span.part.display)[0] if span.part.tag == "x-math" else 1
    return "n" * round(ems / LETTER_EMS)
