"""Printed lines back to paragraphs and headings."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from omniio_langgraph.media.content.notes import Passage
from omniio_langgraph.media.reading.layout import Column, Piece, whole

HEADING_SIZE = 1.15  # times the size of the body text
HEADING_LENGTH = 160
WRAPPED_WIDTH = 11  # in text heights; a narrower line was broken on purpose
WIDEST_SPACE = 3  # in text heights

_ITEM = re.compile(r"(?:[•◦▪●■‣·*–\uf000-\uf8ff-]|\(?(?:\d{1,3}|[a-z])[.)]|\[\d+\])(?:\s|$)")
_FIELD = re.compile(r"[A-Z][\w #./]{0,24}:\s")
_ENDS = (".", "!", "?", ":", "。", "！", "？")


def body_size(columns: Iterable[Column]) -> float:
    """The size in which most of the text is set."""
    letters = Counter[float]()
    for column in columns:
        for line in column:
            letters[round(line[0].height, 1)] += len(line[0].text)
    return letters.most_common(1)[0][0] if letters else 0


def unstretched(column: Column) -> Column:
    """In a narrow justified column, a line's spaces can be as wide as the gaps between a table's cells."""
    lines = list(column)
    for at, line in enumerate(lines):
        if len(line) > 1:
            gaps, one = [(b.left - a.right) / a.height for a, b in pairwise(line)], whole(line)
            beside = [other[0] for other in lines[max(0, at - 1) : at + 2] if len(other) == 1]
            flush = any(abs(one.left - o.left) + abs(one.right - o.right) < 0.5 * one.height for o in beside)
            if flush and max(gaps) < min(WIDEST_SPACE, min(gaps) + 0.3):
                lines[at] = [one]
    return lines


def paragraphs_of(columns: list[Column], body: float, place: str) -> list[Passage]:
    """Lines that were wrapped are joined. Those of a receipt, an address or a table stay lines."""
    found: list[tuple[list[str], bool]] = []
    for column in columns:
        lines = [whole(line) for line in column]
        edge = sorted(line.right for line in lines)[len(lines) * 9 // 10]
        gaps = sorted(b.bottom - a.bottom for a, b in pairwise(lines))
        leading = gaps[len(gaps) // 4] if gaps else 0
        plain = [len(line) == 1 or (len(line) == 2 and bool(_ITEM.match(line[0].text))) for line in column]
        for at, line in enumerate(lines):
            heading = plain[at] and _is_heading(line, body)
            if not found or heading != found[-1][1] or not plain[at]:
                joins = False
            elif at == 0:  # a sentence that runs on from the foot of the column before
                joins = line.text[0].islower() and len(found[-1][0]) > 1 and not found[-1][0][-1].endswith(_ENDS)
            else:
                joins = plain[at - 1] and _wraps(lines[at - 1], line, edge, leading, len(found[-1][0]) > 1, heading)
            if joins:
                found[-1][0].append(line.text)
            else:
                found.append(([line.text], heading))
    texts = [(rejoined(lines), heading) for lines, heading in found]
    return [
        Passage(text=text, kind="heading" if heading and len(text) < HEADING_LENGTH else "text", place=place)
        for text, heading in texts
    ]


def rejoined(lines: list[str]) -> str:
    """Mends words that were hyphenated, and puts no space into Chinese or Japanese."""
    parts = lines[:1]
    for line in lines[1:]:
        last = parts[-1]
        if last[-1] in "-\xad" and last[-2:-1].isalnum():
            compound = "-" in last.rsplit(" ", 1)[-1][:-1] or "-" in line.partition(" ")[0]
            if line[0].islower() and last[-2].isalpha() and not compound:
                parts[-1] = last[:-1]
        elif not ("\u3000" <= last[-1] <= "\u9fff" or "\uff00" <= last[-1] <= "\uffef"):
            parts.append(" ")
        parts.append(line)
    return "".join(parts).replace("\xad", "-")


def _is_heading(line: Piece, body: float) -> bool:
    standing_out = line.height > HEADING_SIZE * body or (line.bold and len(line.text) < 80)
    return standing_out and not line.text.endswith((".", ",")) and any(map(str.isalpha, line.text))


def _wraps(above: Piece, line: Piece, edge: float, leading: float, flowing: bool, heading: bool) -> bool:
    size, step = above.height, line.bottom - above.bottom
    if abs(line.height - size) > (0.1 if heading else 0.3) * size or _ITEM.match(line.text):
        return False
    if step > max(1.45 * size, min(1.25 * leading, 2.5 * size)):
        return False
    if heading:
        return above.right - above.left > WRAPPED_WIDTH * size and not line.text[0].isdigit()
    width = above.right - above.left
    first_word = (line.right - line.left) * (len(line.text.partition(" ")[0]) + 1) / len(line.text)
    if (
        width < WRAPPED_WIDTH * size
        or above.right + first_word < edge - (0.3 if line.text[0].islower() else 0.08) * width
    ):
        return False  # the next word would have fitted
    if line.text[0].islower():
        return True
    if _FIELD.match(line.text) or not any(map(str.isalpha, above.text)) or not any(map(str.isalnum, line.text)):
        return False
    if above.text.endswith(_ENDS):
        return flowing and line.left - above.left < 0.7 * size
    return flowing or not (above.text[-1].isdigit() or above.text.isupper() or above.text.istitle())
