"""Plain or lightly marked-up text as notes."""

import re

from omniio_langgraph.media.content.notes import FoundTable, Notes, Passage

WRAPPED_LINE = 55  # characters: a line this long that ends mid-sentence was broken by its editor, not its writer
_CITATION = re.compile(r" ?\*\(.*?\)\*| \((?:[^()]*, )?(?:(?:page|slide|row|line|cell)s? [A-Z]?\d[-–\d, ]*|\d+:\d\d)\)")
_BULLET = re.compile(r"\s*(?:[-*•+]|\d{1,3}[.)]) +")


def notes_from_markdown(text: str, source: str = "") -> Notes:
    """A file that has a name is cited by line; what a task wrote has no places."""
    notes, last = Notes(source=source), ""
    for number, line in enumerate(text.splitlines(), 1):
        place, words = f"line {number}" if source else "", re.sub(r"\*\*(.+?)\*\*", r"\1", line).strip()
        if words.startswith("|") and words.endswith("|"):
            cells = [cell.strip().replace("\\|", "|") for cell in re.split(r"(?<!\\)\|", words)[1:-1]]
            if not last.startswith("|") or not notes.tables:
                notes.tables.append(FoundTable(header=cells, rows=[], place=place))
            elif not re.fullmatch(r"[|: -]+", words):
                notes.tables[-1].rows.append(cells)
        elif heading := re.fullmatch(r"(#{1,6}) +(.+)", words):
            notes.title = notes.title or (heading[2] if heading[1] == "#" else "")
            notes.passages.append(Passage(text=heading[2], kind="heading", place=place))
        elif words and _runs_on(last, words):
            notes.passages[-1].text += f" {words}"
        elif words:
            notes.passages.append(Passage(text=words, place=place))
        last = words
    return notes


def without_citations(answer: str) -> str:
    """An answer's own words, for a card or a voice: no places, link targets, measurements in italics, or escapes."""
    answer = re.sub(r"(?m)^\*\*(.+)\*\*(?: \*.+\*)?$", r"# \1", _CITATION.sub("", answer))
    answer = re.sub(r"(?m)^\*[^*\n]+\*$(?=\n+\S)|^Sources: <.+|^I found no.+", "", answer)
    return re.sub(r"\\([^\w\s]|_)", r"\1", re.sub(r"(?<!\\)\[(.+?)]\(https?:\S+\)", r"\1", answer))


def without_bullet(line: str) -> str:
    return line[match.end() :] if (match := _BULLET.match(line)) else line


def _runs_on(last: str, line: str) -> bool:
    return len(last) >= WRAPPED_LINE and last[0] not in "#|" and last[-1] not in ".!?:" and not _BULLET.match(line)
