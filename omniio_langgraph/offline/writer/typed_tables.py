"""Tables and figures that are typed into a request."""

import csv
import re

from omniio_langgraph.media.content.notes import FoundTable
from omniio_langgraph.media.tables.numbers import is_number
from omniio_langgraph.providers.shared.markup import without_bullet
from omniio_langgraph.text.masking import QUOTE, Masks
from omniio_langgraph.text.sentences import as_phrase

_COMMA = r"(?:(?<!\d),|,(?!\d{3}\b))\s*"  # not the one in 1,200
_FIGURE = r"[-−]?[$£€¥]?-?\d+(?:[,.]\d+)*(?: ?%|[kKM]\b| ?(?:kg|km|mm|cm|million)\b)?"
_COLUMNS = re.compile(
    r"\b(?:columns?|headers?|headings|fields)(?: (?:are|for|named|called|of))?:? "
    r"(.+?)(?=,? (?:and|with|plus) (?:[\w-]+ ){0,2}(?:rows?|data|entries)\b|[.;:] |[.;:]?$|\n|,? rows?\b| for )",
    re.IGNORECASE,
)
_ROWS = re.compile(r"\b(?:rows?|data|entries)(?: for| of| are| is)?[: ]\s*(.+)|[:\n]\s*(.+)", re.IGNORECASE | re.DOTALL)
_NAME_FIRST = re.compile(
    rf"(?P<name>.*?\S)(?:\s*[:=]\s*| [-–] | \(| (?:is|was|were|at|had|has|with) | )(?P<figure>{_FIGURE})\)?(?: \w+)?"
)
_BETWEEN_PAIRS = re.compile(rf"(?:{_COMMA}|[;\n]\s*)(?:and )?|(?<=[\d%]) and | and (?=[$£€¥]?\d)")
_FIGURE_FIRST = re.compile(rf"(?P<figure>{_FIGURE}) (?:(?:in|for|on) (?=\S)|(?=[^\d\s]))(?P<name>.+)")


def typed_table(request: str) -> FoundTable | None:
    """From "the columns A and B, and one row: 1, 2", from pasted lines, or from "Jan 120, Feb 150"."""
    masks = Masks(request)
    table = _with_named_columns(masks.text) or _pasted(masks.text) or _pairs(masks.text)
    if table:
        table.header = [masks.restore(cell) for cell in table.header]
        table.rows = [[masks.restore(cell) for cell in row] for row in table.rows]
    return table


def _cells(text: str) -> list[str]:
    text = text.strip(" .|")
    parts = re.split(r"\s*[|\t]\s*", text) if re.search(r"[|\t]", text) else re.split(rf"{_COMMA}(?:and )?", text)
    return [part.strip() for part in parts]


def _with_named_columns(text: str) -> FoundTable | None:
    if not (named := _COLUMNS.search(text)):
        return None
    *header, last = _cells(named[1])
    header += re.split(r" and | & ", last, maxsplit=1)
    if len(header) < 2 and not re.fullmatch(QUOTE, header[0]):
        return None
    header = [as_phrase(name) for name in header]
    given = _ROWS.search(text, named.end())
    lines = re.split(r"\n|;|\),? ?(?:and )?\(| / |\. (?=(?i:row|add))", given[1] or given[2]) if given else []
    rows = []
    for line in filter(str.strip, lines):
        line = re.sub(r"(?i)^\s*(?:and |add )?(?:(?:an)?other )?(?:row ?\d*:? )?\(?|\)\.?$", "", without_bullet(line))
        line = re.split(r"(?<=\S)\. (?=[A-Z]\w+ \w+ \w)", line)[0]  # a further sentence is not a cell
        cells = _cells(re.sub(rf"(?<={QUOTE}) and (?={QUOTE})", ", ", line))
        if len(header) == 2 and (pairs := _all_pairs(cells)):
            rows += pairs
        elif len(cells) % len(header) == 0:
            rows += [cells[at : at + len(header)] for at in range(0, len(cells), len(header))]
        else:
            rows.append(cells)
    return FoundTable(header=header, rows=rows)


def _pasted(text: str) -> FoundTable | None:
    lines = [line.strip(" |") for line in text.splitlines() if not re.fullmatch(r"[|:\s-]*", line)]
    for mark in "|\t;,":
        rows = [[cell.strip() for cell in row] for row in csv.reader(lines, delimiter=mark, quoting=csv.QUOTE_NONE)]
        widths = [len(row) for row in rows]
        width = max(reversed(widths), key=widths.count, default=0)
        rows = [row for line, row in zip(lines, rows, strict=True) if len(row) == width and not line.endswith(":")]
        if width > 1 and len(rows) > 1:
            if any(map(is_number, rows[0][1:])) and width == 2:
                return FoundTable(header=["", ""], rows=rows)
            rows[0][0] = rows[0][0].rpartition(": ")[2]
            return FoundTable(header=rows[0], rows=rows[1:])
    return None


def _pairs(text: str) -> FoundTable | None:
    starts = [
        match.end() for match in re.finditer(r"[:\n]\s*|\. | [-–—] |\b(?:of|showing|with|for|where|were|are) ", text)
    ]
    for start in [*sorted(starts, key=lambda at: text[:at].rstrip(" ")[-1] not in ":\n"), 0]:
        listing = re.split(r"\.\s+(?=[A-Z])", text[start:])[0].strip(" .\n")
        parts = [without_bullet(part) for part in _BETWEEN_PAIRS.split(listing)]
        parts = [part for part in parts if re.search(r"\d", part)]
        if len(parts) > 1 and all(re.fullmatch(_FIGURE, part) for part in parts):
            return FoundTable(header=["", ""], rows=[[str(at), part] for at, part in enumerate(parts, 1)])
        if len(parts) > 1 and (pairs := _all_pairs(parts)):
            return FoundTable(header=["", ""], rows=pairs)
    return None


def _all_pairs(parts: list[str]) -> list[list[str]]:
    for pattern in (
        (_FIGURE_FIRST, _NAME_FIRST) if re.search(r"\d (?:in|for|on) ", parts[0]) else (_NAME_FIRST, _FIGURE_FIRST)
    ):
        matches = [match for part in parts if (match := pattern.fullmatch(part.strip()))]
        if len(matches) == len(parts) and all(len(m["name"].split()) <= 4 and ":" not in m["name"] for m in matches):
            return [[as_phrase(match["name"]), match["figure"]] for match in matches]
    return []
