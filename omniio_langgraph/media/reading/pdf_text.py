"""A PDF page's words as pieces: the stretches of a line that no wide gap or upright rule divides."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import median
from typing import Any

from omniio_langgraph.media.reading.layout import Piece
from omniio_langgraph.media.reading.marks import Mark, Run, written
from omniio_langgraph.media.reading.pdf_words import SLANTED, Layer, Word
from omniio_langgraph.media.reading.right_to_left import RIGHT_TO_LEFT, as_read
from omniio_langgraph.media.reading.rules import Drawing, Rule
from omniio_langgraph.media.reading.symbols import SIGNS

# Distances are in font sizes.
CELL_GAP = 0.85  # wider than any space between words
FIGURE_GAP = 0.62  # between two numbers; a typewriter's space is 0.6
SPACE = 0.17
STAMP = 3  # letters this much larger than the page's, and printed over them, are a watermark

_LEADER = re.compile(r"[.…]+")
_MATHEMATICAL = re.compile("[\U0001d400-\U0001d7ff]")  # the italic letters of an equation
_CLEAN = (
    str.maketrans(
        {"\x02": "\xad", "\ufffe": "\xad", "\0": "", "\xa0": " ", "\uf0b7": "•", "\uf0a7": "▪"}
        | {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
    )
    | SIGNS
)


def pieces_of(page: Any, drawing: Drawing, omitted: list[Run]) -> dict[int, list[Piece]]:
    """By the quarter turns of their text. What is struck out goes to `omitted`. Call it while the PDF is open."""
    text_page = page.get_textpage()
    try:
        layer, by_turn = Layer(text_page.raw, drawing), dict[int, list[Word]]()
        for word in layer.words():
            by_turn.setdefault(word.turn, []).append(word)
    finally:
        text_page.close()
    found: dict[int, list[Piece]] = {}
    for turn, words in by_turn.items():
        drawn = Drawing() if turn == SLANTED else drawing.turned(turn)
        words = (
            _as_printed(words)
            if layer.mixed
            else _with_roots(_with_fractions(words, drawn.strokes_across), drawn.strokes_across)
        )
        pieces = [piece for group in _groups(words, drawn.down) if (piece := _piece(group, omitted)).text]
        stamps = _stamps(pieces)
        found.setdefault(turn, []).extend(piece for piece in pieces if piece not in stamps)
        found.setdefault(SLANTED, []).extend(stamps)
    return {turn: pieces for turn, pieces in found.items() if pieces}


def _groups(words: list[Word], posts: Sequence[Rule]) -> Iterator[list[Word]]:
    group: list[Word] = []
    for word in words:
        if group and not _follows(group[-1], word, posts):
            yield from _without_leaders(group)
            group = []
        group.append(word)
    yield from _without_leaders(group)


def _follows(last: Word, word: Word, posts: Sequence[Rule]) -> bool:
    size, gap = max(last.size, word.size), word.left - last.right
    widest = FIGURE_GAP if last.text[-1].isdigit() and word.text[0].isdigit() else CELL_GAP
    if word.turn == SLANTED:
        return abs(gap) < size and abs(word.size - last.size) < 0.1 * size
    if not -0.7 * size < gap < widest * size or abs(word.base - last.base) > 0.62 * size:
        return False
    if abs(word.base - last.base) > 0.25 * size and abs(word.size - last.size) < 0.1 * size:
        return False
    middle = word.base - 0.3 * word.size
    return gap < 0.1 * size or not any(last.right - 1 < r.at < word.left + 1 and r.covers(middle) for r in posts)


def _without_leaders(group: list[Word]) -> Iterator[list[Word]]:
    """A row of dots only leads the eye across a gap."""
    if all(word.text[0] not in ".…" for word in group):
        yield from [group] if group else []
        return
    start = at = 0
    while at < len(group):
        end = at
        while end < len(group) and _LEADER.fullmatch(group[end].text):
            end += 1
        if sum(len(word.text) for word in group[at:end]) > 4:
            yield from [group[start:at]] if at > start else []
            start = end
        at = end + 1
    yield from [group[start:]] if start < len(group) else []


def _piece(group: list[Word], omitted: list[Run]) -> Piece:
    main, text = group[0], group[0].text
    if len(group) > 1 or main.mark:
        size = max((word.size for word in group if any(map(str.isalnum, word.text))), default=main.size)
        main = max(group, key=lambda word: (0.9 * size <= word.size <= size, len(word.text)))
        runs, leftward = list[Run](), any(RIGHT_TO_LEFT.match(word.text) for word in group)
        for at, word in enumerate(group):
            gap = (word.left - group[at - 1].right) / main.size if at else -1
            mark = word.mark or _mark(word, main)
            if gap > SPACE or (word.spaced and at and not leftward):
                runs.append(Run(" ", mark if mark == runs[-1].mark else ""))
            runs.append(Run(word.text if word.text.isascii() or len(word.text) < 2 else _cleaned(word.text), mark))
        text = as_read([run.text for run in runs]) if leftward else written(runs, omitted)
    text = _cleaned(text)
    top, right = main.base - 0.8 * main.size, max(group[0].right, group[-1].right)
    bold = len(text) < 80 and group[0].bold and group[-1].bold
    return Piece(text.strip(), group[0].left, top, right, top + main.size, bold)


def _cleaned(text: str) -> str:
    if text.isascii() and text.isprintable():
        return text
    text = text.translate(_CLEAN).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return _MATHEMATICAL.sub(lambda letter: unicodedata.normalize("NFKC", letter[0]), text)


def _mark(word: Word, main: Word) -> Mark:
    rise = (main.base - word.base) / main.size if word.size < 0.9 * main.size else 0
    return "raised" if rise > 0.18 else "lowered" if rise < -0.07 else ""


def _as_printed(letters: list[Word]) -> list[Word]:
    """Line by line from the left, whatever order pdfium guessed. A vowel point goes with the letter under it."""
    lines: list[list[Word]] = []
    for letter in sorted((one for one in letters if not unicodedata.combining(one.text[0])), key=lambda one: one.base):
        if lines and letter.base - lines[-1][-1].base < 0.45 * max(letter.size, lines[-1][-1].size):
            lines[-1].append(letter)
        else:
            lines.append([letter])
    for point in (one for one in letters if lines and unicodedata.combining(one.text[0])):
        line = min(lines, key=lambda line: abs(line[-1].base - point.base))
        min(line, key=lambda one: abs(one.left + one.right - point.left - point.right)).text += point.text
    return [replace(one, spaced=False) for line in lines for one in sorted(line, key=lambda one: one.left + one.right)]


def _with_fractions(words: list[Word], strokes: Sequence[Rule]) -> list[Word]:
    """A fraction is over and under a bar that is just as wide, at the height of its line's minus sign."""
    for bar in (rule for rule in strokes if rule.end - rule.start < 150):
        near = [
            at
            for at, word in enumerate(words)
            if bar.start - 1 < word.left and word.right < bar.end + 1 and -0.7 < (word.base - bar.at) / word.size < 1.2
        ]
        if len(near) < 2 or near[-1] - near[0] >= len(near):
            continue
        stack, before, after = words[near[0] : near[-1] + 1], words[: near[0]][-1:], words[near[-1] + 1 :][:1]
        parts = [[replace(word, mark="") for word in stack if (word.base < bar.at) == above] for above in (True, False)]
        gaps = [(word, bar.start - word.right) for word in before]
        gaps += [(word, word.left - bar.end) for word in after if word.text[0] in "=+−×<>≤≥≈"]  # it opens the line
        line = next((w for w, gap in gaps if 0.1 < (w.base - bar.at) / w.size < 0.45 and -1 < gap < w.size), None)
        if all(parts) and line and min(word.left for word in stack) - bar.start < 0.4 * line.size:
            texts = [_piece(part, []).text for part in parts]
            text = "/".join(text if text.isalnum() else f"({text})" for text in texts)
            fraction = replace(line, text=text, left=bar.start, right=bar.end, spaced=True, mark="")
            words = [*words[: near[0]], fraction, *words[near[-1] + 1 :]]
    return words


def _with_roots(words: list[Word], strokes: Sequence[Rule]) -> list[Word]:
    """A root's sign hangs from its bar, far above the line, and the bar covers what it is the root of."""
    for at in reversed([at for at, word in enumerate(words) if word.text == "√"] if strokes else []):
        sign = words[at]
        bars = (r for r in strokes if abs(r.start - sign.right) < 2 and -1 < (r.at - sign.base) / sign.size < 0.3)
        if bar := next(bars, None):
            end = at + 1
            while end < len(words) and bar.start - 1 < words[end].left < words[end].right < bar.end + 1:
                end += 1
            if under := words[at + 1 : end]:
                root = replace(under[0], text=f"sqrt({_piece(under, []).text})", left=sign.left, right=bar.end, mark="")
                words = [*words[:at], root, *words[end:]]
    return words


def _stamps(pieces: list[Piece]) -> list[Piece]:
    usual = median(piece.height for piece in pieces) if pieces else 0
    return [
        large
        for large in pieces
        if large.height > STAMP * usual
        and any(
            large.top + 0.2 * large.height < piece.middle < large.bottom - 0.2 * large.height
            and min(piece.right, large.right) - max(piece.left, large.left) > piece.height
            for piece in pieces
            if piece is not large
        )
    ]
