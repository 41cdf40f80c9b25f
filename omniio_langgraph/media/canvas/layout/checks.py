"""What is wrong with a laid-out page, named by its words so that their writer can mend it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from omniio_langgraph.media.canvas.colour import luminance_of
from omniio_langgraph.media.canvas.fonts import missing_glyphs
from omniio_langgraph.media.canvas.layout.engine import Box, Size
from omniio_langgraph.media.canvas.layout.lines import Paragraph
from omniio_langgraph.media.canvas.layout.nodes import SMALL_CAPS, Node
from omniio_langgraph.media.canvas.layout.paint import paint_of
from omniio_langgraph.media.canvas.layout.pictures import content_box, part_of, shown_part
from omniio_langgraph.media.canvas.layout.runs import is_traceable
from omniio_langgraph.media.canvas.layout.values import matrix_of, transformed, turn_and_zoom
from omniio_langgraph.media.canvas.parts.drawing import part_faults
from omniio_langgraph.media.canvas.theme import Theme

SMALLEST = 12  # pixels: 9 points on a slide
LEAST_CONTRAST, LEAST_CONTRAST_WHEN_LARGE = 4.4, 2.9  # WCAG's 4.5 and 3, less rounding
LARGE = 24  # pixels, or three quarters of that in bold
MOST_ENLARGEMENT = 3  # CSS pixels to one of the picture's
MOST_OVERLAPS = 8  # that are told of one paragraph
MOST_STRETCH = 1.04
THICKEST_STRIKE = 0.25  # ems
SLACK = 2.5
QUOTED = 48  # characters

Kind = Literal["fit", "small", "contrast", "picture", "glyph"]
Pixels = NDArray[np.uint8]


@dataclass(frozen=True)
class Fault:
    kind: Kind
    message: str
    node: Node
    contrast: float | None = None  # of words that are too faint


def fit_faults(body: Node, paragraphs: Sequence[Paragraph], page: Size) -> list[Fault]:
    """Those that smaller text could mend."""
    read = [one for one in paragraphs if not one.node.is_decoration and one.node.opacity > 0]
    inks = {id(one): one.inks for one in read}
    faults = [Fault("fit", cause, one.node) for one in read if (cause := _overflow(one, inks[id(one)], page))]
    upright = [one for one in read if inks[id(one)] and not turn_and_zoom(one.matrix)[0]]
    for first, second in _overlapping(upright, inks):
        message = f"{quoted(first.words)} overlaps {quoted(second.words)}."
        faults += [Fault("fit", message, one.node) for one in (first, second)]
    at_fault = {holder for node in {one.node for one in faults} for holder in node.lineage()}
    for node in body.walk():
        if node not in at_fault and not node.is_decoration and node["display"] != "inline" and min(node.box[2:]) > 0:
            faults += (more := list(_spilling(node, read, inks, page)))
            at_fault.update(holder for one in more for holder in one.node.lineage())
    return faults


def _overlapping(
    paragraphs: Sequence[Paragraph], inks: Mapping[int, Sequence[Box]]
) -> Iterator[tuple[Paragraph, Paragraph]]:
    """Only those whose bounds meet are compared word by word, since a page may hold thousands."""

    def overlap(first: Paragraph, second: Paragraph) -> bool:
        least = max(min(first.node.font_size, second.node.font_size) * 0.12, SLACK)
        meet = any(min(a.overlap(b)) > least for a in inks[id(first)] for b in inks[id(second)])
        return meet and not _is_within(first, second)

    edges = [[(-ink.x, -ink.y, ink.right, ink.bottom) for ink in inks[id(one)]] for one in paragraphs]
    bounds = np.array([np.max(some, axis=0) for some in edges])
    for at, first in enumerate(paragraphs):
        shared = np.minimum(bounds[at], bounds[at + 1 :])
        near = np.flatnonzero((shared[:, :2] + shared[:, 2:]).min(axis=1) > SLACK) + at + 1
        pairs = ((first, paragraphs[other]) for other in near.tolist() if overlap(first, paragraphs[other]))
        yield from islice(pairs, MOST_OVERLAPS)


def intrusions(paragraphs: Sequence[Paragraph], reserved: Mapping[str, Box]) -> Iterator[Fault]:
    for name, box in reserved.items():
        for one in (one for one in paragraphs if not one.node.is_decoration):
            if any(min(ink.overlap(box)) > SLACK for ink in one.inks):
                yield Fault("fit", f"{quoted(one.words)} runs into {name}.", one.node)


def text_faults(paragraphs: Sequence[Paragraph], smallest: float = SMALLEST) -> Iterator[Fault]:
    for one in (one for one in paragraphs if one.node.opacity > 0):
        if missing := missing_glyphs(one.words):
            named = ", ".join(f"{letter} (U+{ord(letter):04X})" for letter in missing[:8] if letter.isprintable())
            yield Fault(
                "glyph", f"No bundled font can draw {named or 'some characters'}, so that was left out.", one.node
            )
        sizes = (span.node.font_size / (SMALL_CAPS if span.node.text_style.small_caps else 1) for span in one.spans)
        size = min(sizes, default=smallest) * turn_and_zoom(one.matrix)[1]
        if size < smallest - 0.05 and not one.node.is_decoration and not one.node.text_style.rise:
            cause = f"{round(size, 1):g} px, under {round(smallest, 1):g}"
            yield Fault("small", f"{quoted(one.words)} is too small to read: {cause}.", one.node)


def is_a_strike(node: Node) -> bool:
    """A thin rule that one line's own element lays over its words, as on an old price. It is not their ground."""
    if not (node.is_placed and node.parent and node.parent.words.strip()) or node.words.strip() or node.is_picture:
        return False
    size = node.parent.font_size
    return node.box.height <= size * THICKEST_STRIKE and node.parent.box.height < size * 2


def contrast_faults(
    paragraphs: Sequence[Paragraph], ground: Pixels, page: Pixels | None, scale: float
) -> Iterator[Fault]:
    """`ground` is the page drawn without its words, so it is what really lies behind them.

    `page` is drawn with them, and is needed only if something may lie over them.
    """
    for one in (one for one in paragraphs if not one.node.is_decoration and one.node.opacity > 0):
        for span, ink in zip(one.spans, one.inks, strict=True):
            left, top, right, bottom = (max(round(at * scale), 0) for at in (ink.x, ink.y, ink.right, ink.bottom))
            behind = ground[top:bottom, left:right, :3].astype(np.int16)
            if not behind.size or not any(map(str.isalnum, span.text)):
                continue
            style, step = span.node.text_style, max(1, round((behind.size / 6000) ** 0.5))
            alpha, sample = style.colour[3] / 255 * span.node.opacity, behind[::step, ::step]
            ratios = (luminance_of(np.multiply(style.colour[:3], alpha) + sample * (1 - alpha)) + 0.05) / (
                luminance_of(sample) + 0.05
            )
            ratio = float(np.quantile(np.maximum(ratios, 1 / ratios), 0.08))  # a few bright specks hide no letter
            is_large = span.node.font_size >= LARGE * (0.75 if style.bold else 1)
            seen = behind + 99 if page is None else page[top:bottom, left:right, :3]
            drawn = (np.abs(seen - behind).max(axis=2) > 12).any(axis=0)
            is_cut = _longest_gap(drawn) > span.node.font_size * scale * 1.6 and "  " not in span.text
            if ratio > 1.5 and (is_cut if is_traceable(one.node) else span is one.spans[0] and not drawn.any()):
                yield Fault(
                    "contrast", f"{quoted(one.words)} is hidden, wholly or in part, by what lies over it.", one.node
                )
            elif ratio < (least := LEAST_CONTRAST_WHEN_LARGE if is_large else LEAST_CONTRAST):
                cause = f"a contrast of {ratio:.1f} to 1, under {least + 0.1:.1f}"
                yield Fault(
                    "contrast", f"{quoted(span.text)} is too faint against what is behind it: {cause}.", one.node, ratio
                )
            else:
                continue
            break


def picture_faults(body: Node, sources: Mapping[Node, Image.Image], theme: Theme, page: Size) -> Iterator[Fault]:
    for node in (node for node in body.walk() if node.is_picture and not node.is_decoration):
        box, name = content_box(node, page), node.attributes.get("src") or f"<{node.tag}>"
        if min(box[2:]) < 4:
            yield Fault("picture", f"{name} has been left no room. Give it a size.", node)
        elif part := part_of(node):
            yield from (Fault("picture", cause, node) for cause in part_faults(part, theme, (box.width, box.height)))
        else:
            (left, top, right, bottom), place = shown_part(node, sources[node], page)
            across, down = place.width / max(right - left, 1), place.height / max(bottom - top, 1)
            if node["object-fit"] == "fill" and max(across / down, down / across) > MOST_STRETCH:
                yield Fault("picture", f"{name} is stretched. Use `object-fit: cover` or `contain`.", node)
            elif (zoom := max(across, down)) > MOST_ENLARGEMENT:
                yield Fault("picture", f"{name} is enlarged {zoom:.1f} times, so it is blurry. Show it smaller.", node)


def _overflow(paragraph: Paragraph, inks: Sequence[Box], page: Size) -> str:
    if paragraph.too_wide:
        return f"{quoted(paragraph.too_wide)} is wider than its box."
    if not all(Box(0, 0, *page).holds(ink, 1) for ink in inks):
        return f"{quoted(paragraph.words)} runs off the page."
    is_in_flow, is_merged = True, bool(paragraph.fields)
    widest = max((span.right for span in paragraph.spans), default=0) - min(
        (span.ink.x for span in paragraph.spans), default=0
    )
    for node in paragraph.node.lineage():
        # A flex or grid item that may not wrap grows past its parent, which no designer of a merge means.
        if is_in_flow and is_merged and paragraph.node.font_size < node.box.width < widest - SLACK:
            return f"{quoted(paragraph.words)} is wider than its box."
        clips = node["overflow"] in ("hidden", "clip", "auto", "scroll")
        if (clips or (is_in_flow and ("data-fit" in node.attributes or paint_of(node, page)))) and min(
            node.box[2:]
        ) > 0:
            frame = transformed(node.box, matrix_of(node, page))
            if not all(frame.holds(ink, SLACK) for ink in inks):
                return f"{quoted(paragraph.words)} {'is cut off by' if clips else 'runs out of'} its box."
        is_in_flow &= not node.is_placed
    return ""


def _spilling(node: Node, read: Sequence[Paragraph], inks: Mapping[int, Sequence[Box]], page: Size) -> Iterator[Fault]:
    """A tile or a part that words have pushed out of its place, although those words are still whole."""
    is_part = part_of(node) is not None
    frame = next((one for one in node.lineage() if one is not node and "data-fit" in one.attributes), None)
    flow = [one for one in node.lineage() if frame is None or frame in list(one.lineage())[1:]]
    if (is_part or not any(one.is_placed for one in flow)) and (
        is_part or (node.words.strip() and (frame or paint_of(node, page)))
    ):
        box, limit = (transformed(one.box, matrix_of(one, page)) for one in (node, frame or flow[-1]))
        if not limit.holds(box, SLACK) and not node["margin"].count("-"):
            name = f"<{node.tag}>" if is_part else f"The box of {quoted(node.words)}"
            yield Fault("fit", f"{name} runs {'out of its place' if frame else 'off the page'}.", node)
    if is_part and node.tag in ("x-chart", "x-diagram", "x-qr") and not node.is_placed:
        for one in (one for one in read if not any(step.is_placed for step in one.node.lineage())):
            if any(min(ink.overlap(node.box)) > 2 * SLACK for ink in inks[id(one)]):
                yield Fault("fit", f"{quoted(one.words)} overlaps <{node.tag}>.", one.node)


def _is_within(first: Paragraph, second: Paragraph) -> bool:
    return first.node in second.node.lineage() or second.node in first.node.lineage()


def _longest_gap(drawn: NDArray[np.bool_]) -> int:
    return int(np.diff([-1, *np.flatnonzero(drawn), len(drawn)]).max()) - 1


def quoted(words: str) -> str:
    words = " ".join(words.split())
    start = words[:QUOTED].rpartition(" ")[0] or words[:QUOTED]
    return f"“{words}”" if len(words) <= QUOTED else f"“{start}…”"
