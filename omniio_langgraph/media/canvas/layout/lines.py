"""Where each paragraph's words have been put."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import pairwise

from omniio_langgraph.media.canvas.layout.engine import Box, Face, Size, widths_of
from omniio_langgraph.media.canvas.layout.nodes import PARAGRAPH, Node
from omniio_langgraph.media.canvas.layout.runs import families_of, is_traceable, runs_of
from omniio_langgraph.media.canvas.layout.values import Matrix, matrix_of, transformed

ASCENT, DESCENT = 0.72, 0.2  # ems that capitals rise above the baseline, and tails hang below it
_TAILS = set("gjpqyQ,;()[]/|@")
_widths: dict[tuple[str, Face], float] = {}  # at 100 pixels, so that fitting measures nothing twice
MOST_REMEMBERED = 20_000


@dataclass
class Span:
    """Words in one style on one line."""

    node: Node
    text: str
    right: float
    baseline: float
    width: float = 0
    clings: bool = False  # to the next, so that it has no mark of its own
    gap: str = ""  # before it

    @property
    def ink(self) -> Box:
        size = self.node.font_size
        height = ASCENT + DESCENT * (not _TAILS.isdisjoint(self.text) or not self.text.isascii())
        return Box(self.right - self.width, self.baseline - ASCENT * size, self.width, height * size)


@dataclass
class Paragraph:
    node: Node
    matrix: Matrix
    spans: list[Span] = field(default_factory=list)  # of one that is not traceable, a guess for each line
    too_wide: str = ""  # a word that is wider than its box

    @property
    def words(self) -> str:
        return " ".join(self.node.words.split())

    @property
    def lines(self) -> int:
        return len({round(span.baseline) for span in self.spans})

    @property
    def fields(self) -> set[str]:
        """The kinds of merged value that it holds."""
        nodes = [*self.node.walk(), *list(self.node.lineage())[1:2]]
        return {node.attributes["data-field"] for node in nodes if "data-field" in node.attributes}

    @property
    def inks(self) -> list[Box]:
        """As drawn."""
        return [transformed(span.ink, self.matrix) for span in self.spans]


def paragraphs_in(body: Node, boxes: Mapping[str, Box], page: Size) -> list[Paragraph]:
    found = [Paragraph(one, matrix_of(one, page)) for one in body.walk() if one.tag == PARAGRAPH and one.words.strip()]
    for paragraph in found:
        paragraph.spans = _traced(paragraph.node, boxes) if is_traceable(paragraph.node) else _guessed(paragraph)
    measured = [span for paragraph in found if is_traceable(paragraph.node) for span in paragraph.spans]
    for span, width in zip(measured, _measure([(span.node, span.text) for span in measured]), strict=True):
        span.width = width
    for paragraph in found:
        box, paragraph.spans = paragraph.node.box, _joined(paragraph.spans)
        # The mark after a word that is too wide falls to the next line, so the word seems to begin before its box.
        for span in paragraph.spans:
            if max(box.x - span.ink.x, span.right - box.right) > 2.5:
                is_whole = span.node.text_style.white_space in ("nowrap", "pre")
                paragraph.too_wide = span.text if is_whole else max(span.text.split(), key=len)
    return found


def _traced(paragraph: Node, boxes: Mapping[str, Box]) -> list[Span]:
    spans, is_justified, runs = list[Span](), paragraph.text_style.align == "justify", runs_of(paragraph)
    for number, run in enumerate(runs):
        span, gap, pieces = None, "", run.pieces
        for place, piece in enumerate(pieces):
            if place == len(pieces) - 1 and any(map(run.clings_to, runs[number + 1 : number + 2])):
                spans.append(Span(run.node, piece, 0, 0, clings=True, gap=gap))
            elif not (mark := boxes.get(f"{paragraph.id}-{number}-{place}")):
                gap += piece
            elif span and abs(span.baseline - mark.y) < 1 and not (is_justified and gap):
                span.text, span.right, gap = span.text + gap + piece, mark.x, ""
            else:
                spans.append(span := Span(run.node, piece, mark.x, mark.y))
                gap = ""
    return spans


def _joined(spans: list[Span]) -> list[Span]:
    """A word that clings ends where the next begins, and then rejoins those before it on its line."""
    for span, after in reversed(list(pairwise(spans))):
        if span.clings:
            span.right, span.baseline = after.right - after.width, after.baseline
    joined: list[Span] = []
    for span in spans:
        last = joined[-1] if span.clings and joined and span.node.text_style.align != "justify" else None
        if last and last.node is span.node and abs(last.baseline - span.baseline) < 1:
            last.text += span.gap + span.text
            last.width, last.right = span.right - last.ink.x, span.right
        else:
            joined.append(span)
    return joined


def _guessed(paragraph: Paragraph) -> list[Span]:
    node, words = paragraph.node, paragraph.words
    box, style, pitch = node.box, node.text_style, node.font_size * node.text_style.line_height
    longest = max(words.split(), key=len)
    whole, word = _measure([(node, words), (node, longest)])
    if word > box.width + 2:
        paragraph.too_wide = longest
    width, count = min(whole, box.width), max(1, round(box.height / max(pitch, 1)))
    is_right = style.align in ("right", "end" if not style.rtl else "start")
    right = box.x + (box.width + width) / 2 if style.align == "center" else box.right if is_right else box.x + width
    first = box.y + pitch / 2 + node.font_size * (ASCENT - DESCENT) / 2
    return [Span(node, words, right, first + line * pitch, width) for line in range(count)]


def _measure(texts: list[tuple[Node, str]]) -> list[float]:
    families = [families_of(node, node.words) for node, _ in texts]
    styles = [node.text_style for node, _ in texts]
    keys = [
        (text, Face(",".join(f"'{one}'" for one in some), 700 if style.bold else 400, style.italic, style.spacing))
        for (_, text), style, some in zip(texts, styles, families, strict=True)
    ]
    known = {key: width for key in keys if (width := _widths.get(key)) is not None}
    new = list(set(keys) - known.keys())
    known |= zip(new, widths_of(new, {one for some in families for one in some}), strict=True)
    if len(_widths) > MOST_REMEMBERED:
        _widths.clear()
    _widths.update(known)
    return [known[key] * node.font_size / 100 for key, (node, _) in zip(keys, texts, strict=True)]
