"""Reading RTF. striprtf gives its words, so what they alone would not show is first written in among them."""

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from striprtf.striprtf import remove_pict_groups, rtf_to_text

from omniio_langgraph.media.formats.limits import damaged
from omniio_langgraph.media.reading.grids import rows_of, table_of
from omniio_langgraph.media.reading.marks import OMITTED, Mark, Run, written
from omniio_langgraph.media.reading.reading import Picture, Reading

DEEPEST_GROUP = 1000
_TOKEN = re.compile(r"\\([a-zA-Z]+)(-?\d+)? ?|\\.|[{}]|[^\\{}]+", re.DOTALL)
_PICTURE = re.compile(r"\\(?:png|jpeg)blip\b(?:\\[a-z]+-?\d* ?|\{[^{}]*\}|\s)*+([0-9a-fA-F\s]{100,})")
# Characters that Unicode keeps for a program's own use.
_SIGNS: dict[Mark, str] = {"": "\ufde0", "raised": "\ufde1", "lowered": "\ufde2", "struck": "\ufde3"}
_SIGNS["hidden"] = "\ufde9"
_CELL, _ROW, _BREAK, _NOTE, _NOTE_END = "\ufde4\ufde5\ufde6\ufde7\ufde8"
_SWITCHES: dict[str, Mark] = {"super": "raised", "up": "raised", "sub": "lowered", "dn": "lowered"}
_SWITCHES |= {"strike": "struck", "striked": "struck", "deleted": "struck", "v": "hidden"}


def read_rich_text(path: Path, reading: Reading) -> None:
    source = path.read_bytes().decode("cp1252", "replace")
    for picture in _PICTURE.finditer(source):
        digits = "".join(picture[1].split())
        reading.pictures.append(Picture(bytes.fromhex(digits[: len(digits) // 2 * 2]), ""))
    text = rtf_to_text("".join(_signed(_PICTURE.sub("", remove_pict_groups(source)))), errors="replace")
    text, notes = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace"), list[str]()

    def cite(note: re.Match[str]) -> str:
        notes.append(note[1])
        return f"{_SIGNS['']} [footnote {len(notes)}]"

    text = re.sub(f"{_NOTE}(.*?){_NOTE_END}", cite, text, flags=re.DOTALL)
    marks, mark, omitted = {sign: name for name, sign in _SIGNS.items()}, _SIGNS[""], list[Run]()

    def plain(part: str) -> str:
        nonlocal mark
        runs = [run for run in re.split(f"(?=[{''.join(marks)}])", mark + part) if run]
        mark = runs[-1][0]
        return written((Run(run[1:], marks[run[0]]) for run in runs), omitted).replace(_BREAK, "\n").strip()

    lines, paragraphs, tables = text.replace(_ROW, "\n").split("\n"), 0, 0
    for in_table, group in groupby(lines, key=lambda line: _CELL in line):
        grid = [[plain(cell) for cell in line.split(_CELL)] for line in group]
        if in_table and len(rows := rows_of(grid)) > 1 and max(len(row.own) for row in rows) > 1:
            tables += 1
            reading.notes.tables.append(table_of(rows, f"table {tables}").model_copy(update={"row_numbers": []}))
            reading.add_omitted(omitted, f"table {tables}")
            continue
        for line in filter(None, (" | ".join(filter(None, row)) for row in grid)):
            paragraphs += 1
            reading.add(line, "text", f"paragraph {paragraphs}")
        reading.add_omitted(omitted, "")
    for number, note in enumerate(notes, 1):
        reading.add(plain(_SIGNS[""] + note), "text", f"footnote {number}")
    if re.search(r"\\(?:mmath|object|annotation|shptxt)\b", source):
        reading.doubt("Its equations, objects, comments and text boxes may be lost. Save it as DOCX to have them read.")


def _signed(source: str) -> Iterator[str]:
    """The same RTF, with a sign wherever the setting changes, a cell ends or a footnote stands."""
    stack: list[tuple[Mark, bool]] = []
    mark: Mark = ""
    in_table = in_note = False
    for token in _TOKEN.finditer(source.replace("{\\*\\footnote", "{\\footnote")):
        word, text, was = token[1], token[0], mark
        if text == "{":
            stack.append((mark, in_note))
            if len(stack) > DEEPEST_GROUP:
                raise RecursionError
        elif text == "}" and stack:
            text = _sign(_NOTE_END) + text if in_note and not stack[-1][1] else text
            mark, in_note = stack.pop()
            if not stack:
                yield text
                return
        elif word in _SWITCHES:
            if token[2] == "0":
                mark = "" if mark == _SWITCHES[word] else mark
            elif mark not in OMITTED:
                mark = _SWITCHES[word]
        elif word == "plain" or (word == "nosupersub" and mark not in OMITTED):
            mark = ""
        elif word in ("intbl", "pard") and not in_note:
            in_table = word == "intbl"
        elif word == "footnote":
            text, in_note = _sign(_NOTE), True
        elif word in ("cell", "row", "line") or (word == "par" and (in_table or in_note)):
            text = _sign({"cell": _CELL, "row": _ROW}.get(word, _BREAK))
        yield text + _sign(_SIGNS[mark]) if mark != was else text
    raise damaged("rtf")


def _sign(character: str) -> str:
    return f"{{\\uc0\\u{ord(character)} }}"
