"""Reading plain text."""

import re
from collections.abc import Iterator

from omniio_langgraph.media.reading.reading import Reading

WRAPPED_LENGTH = 50  # characters; a shorter line was broken on purpose


def read_plain(text: str, reading: Reading) -> None:
    """Prose that was wrapped is rejoined. The lines of a log or a list stay lines."""
    for first, lines in _paragraphs(text):
        place = f"line {first}" if len(lines) == 1 else f"lines {first}-{first + len(lines) - 1}"
        reading.add(" ".join(lines), "text", place)


def _paragraphs(text: str) -> Iterator[tuple[int, list[str]]]:
    first, lines = 0, list[str]()
    for number, raw in enumerate([*text.rstrip("\x1a").split("\n"), ""], 1):
        line = raw.strip()
        if lines and not (line and _runs_on(lines, line)):
            yield first, lines
            lines = []
        if line:
            first = first if lines else number
            lines.append(line)


def _runs_on(lines: list[str], line: str) -> bool:
    last = lines[-1]
    if (
        len(last) < WRAPPED_LENGTH
        or "\t" in last
        or "   " in last
        or re.match(r"[-*•\[>]|\d+[-.):/]|[\w ]{1,24}[:=]", line)
    ):
        return False
    mid_sentence = last.count(" ") > 5 and (last[-1].islower() or last[-1] == ",")
    return len(lines) > 1 or (last.count(" ") > 5 and line[0].islower()) or (mid_sentence and line.endswith("."))
