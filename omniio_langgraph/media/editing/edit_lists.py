"""Which edits each kind of file takes, and reading a list of them."""

from collections.abc import Sequence
from typing import Any, TypeAlias, get_args

from pydantic import ValidationError

from omniio_langgraph.config import problems_of
from omniio_langgraph.errors import MediaError, suggestion
from omniio_langgraph.media.editing.operations import (
    AddSlide,
    ChartData,
    Comment,
    Delete,
    Edit,
    FormatText,
    Insert,
    Pages,
    Picture,
    PlaceSlide,
    Replace,
    SetText,
    Settle,
    UseTemplate,
)
from omniio_langgraph.media.editing.pdf_operations import (
    Booklet,
    Fill,
    Highlight,
    Merge,
    Number,
    Redact,
    Rotate,
    Split,
    Stamp,
)
from omniio_langgraph.media.editing.sheet_operations import (
    AddChart,
    Format,
    InsertCells,
    Layout,
    NameCells,
    NameSheet,
    SetCells,
    Sort,
    Validate,
)

MOST_EDITS = 5000

_OF_SHEETS: TypeAlias = Format | NameSheet | AddChart | NameCells | Validate | Layout | Sort
EDITS: dict[str, Any] = {
    "docx": Replace | SetText | Insert | Delete | Picture | Comment | Settle | FormatText,
    "pptx": Replace
    | SetText
    | Insert
    | Delete
    | Picture
    | ChartData
    | AddSlide
    | PlaceSlide
    | Pages
    | UseTemplate
    | FormatText,
    "xlsx": Replace | SetCells | InsertCells | Delete | Picture | Comment | _OF_SHEETS,
    "pdf": Merge | Pages | Split | Rotate | Booklet | Number | Stamp | Fill | Redact | Highlight,
}


def kinds_of(format: str) -> dict[str, type[Edit]]:
    """By `op`."""
    return {op: kind for kind in get_args(EDITS[format]) for op in get_args(kind.model_fields["op"].annotation)}


def read_edits(given: Sequence[Any], format: str) -> list[Edit]:
    """Raises MediaError with the problems of them all."""
    if len(given) > MOST_EDITS:
        raise MediaError(f"There are more than {MOST_EDITS:,} edits. Send them in several tasks.")
    kinds = kinds_of(format)
    edits, problems = [], []
    for number, one in enumerate(given, 1):
        if not isinstance(one, dict) or not isinstance(op := one.get("op"), str):
            problems.append(f"Edit {number} is not an object with an `op`. {suggestion('', kinds)}")
        elif op not in kinds:
            problems.append(f"Edit {number}: {format.upper()} files take no {op[:40]!r}. {suggestion(op, kinds)}")
        else:
            try:
                edits.append(kinds[op].model_validate(one))
            except ValidationError as error:
                problems += (f"Edit {number} ({op}): {problem}." for problem in problems_of(error))
    if problems:
        raise MediaError(" ".join(problems[:10]))
    return edits
