"""Tables and figures that are typed into a request."""

import re

from omniio_langgraph.media.content.notes import FoundTable
from omniio_langgraph.media.tables.delimited import delimited_table
from omniio_langgraph.providers.shared.markup import without_bullet
from omniio_langgraph.text.lists import split_list
from omniio_langgraph.text.masking import QUOTE, Masks
from omniio_langgraph.text.sentences import as_phrase

_FIGURE = r"(?P<figure>[-−]?[$£€¥]?-?\d+(?:[,.]\d+)*(?: ?%|[kKM]\b| ?(?:kg|km|mm|cm|million)\b)?)"
_NAME = r"(?P<name>[^\s:]+(?: [^\s:]+){0,3}?)"
_PAIRS = [
    re.compile(rf"{_FIGURE} (?:in|for|on) {_NAME}"),
    re.compile(rf"{_NAME}(?:\s*[:=]\s*| [-–] | \(| (?:is|was|were|at|had|has) | ){_FIGURE}\)?(?: \w+)?"),
    re.compile(rf"{_FIGURE} {_NAME}"),
]
_COLUMNS = re.compile(
    r"(?i)\b(?:columns?|headers?|headings|fields)(?: (?:are|for|named|called|of))?:? "
    r"(.+?)(?=,? (?:(?:and|with|plus) (?:[\w-]+ ){0,2})?(?:rows?|data|entries)\b|[.;:] |[.;:]?$|\n| for )"
)
_ROWS = re.compile(r"(?is)(?:\b(?:rows?|data|entries)(?: for| of| are)?[: ]|[:\n])\s*(.+?)(?:\. (?!row)|$)")


def typed_table(request: str) -> FoundTable | None:
    """From "the columns A and B, and one row: 1, 2", from pasted lines, or from "Jan 120, Feb 150"."""
    masks = Masks(request)
    table = _with_named_columns(masks.text) or delimited_table(masks.text) or _of_pairs(masks.text)
    if table:
        table.header = [masks.restore(cell) for cell in table.header]
        table.rows = [[masks.restore(cell) for cell in row] for row in table.rows]
    return table


def _with_named_columns(text: str) -> FoundTable | None:
    header = split_list(named[1].replace("|", ",")) if (named := _COLUMNS.search(text)) else []
    if not named or not (header[1:] or re.fullmatch(QUOTE, "".join(header))):
        return None
    rows, given = [], _ROWS.search(text, named.end())
    for line in re.split(r"\n|;|\),? ?(?:and )?\(| / |\. ", given[1]) if given else []:
        line = re.sub(r"(?i)^\s*(?:and )?(?:row ?\d*:? )?\(?|\)\.?$", "", without_bullet(line))
        cells = split_list(re.sub(r"[|\t]", ",", line))
        width = len(cells) if len(cells) % len(header) else len(header)
        pairs = _pairs(cells) if len(header) == 2 else []
        rows += pairs or [cells[at : at + width] for at in range(0, len(cells), width)]
    return FoundTable(header=[as_phrase(name) for name in header], rows=rows)


def _of_pairs(text: str) -> FoundTable | None:
    """A list that runs to the end of its sentence. One after a colon or a dash is tried first."""
    marks = (r"[:\n]\s*| [-–—] ", r"\. |\b(?:of|showing|with|for|were|are) |^")
    for start in (match.end() for mark in marks for match in re.finditer(mark, text)):
        parts = [without_bullet(part) for part in split_list(re.split(r"\.\s+(?=\D)|, (?=with )", text[start:])[0])]
        if len(parts) < 2 or re.search(r"\d[,;\n]", text[:start].rpartition(". ")[2]):  # not the list's tail alone
            continue
        if all(re.fullmatch(_FIGURE, part) for part in parts):
            parts = [f"{number}: {part}" for number, part in enumerate(parts, 1)]
        if pairs := _pairs(parts):
            return FoundTable(header=["", ""], rows=pairs)
    return None


def _pairs(parts: list[str]) -> list[list[str]]:
    for pattern in _PAIRS:
        if len(matches := [match for part in parts if (match := pattern.fullmatch(part))]) == len(parts):
            return [[as_phrase(match["name"]), match["figure"]] for match in matches]
    return []
