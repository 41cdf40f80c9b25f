"""Which row of a table rose or fell most between two of its columns."""

import re

from omniio_langgraph.media.content.notes import FoundTable
from omniio_langgraph.media.tables import queries
from omniio_langgraph.offline.answers.query import Query
from omniio_langgraph.offline.answers.question import has, terms_in, without
from omniio_langgraph.offline.answers.rows import Finding, place_of
from omniio_langgraph.text.sentences import terms

_RISING = r"r[io]se[sn]?|gr[eo]wn?|growth|increased?|gained|(?:went|gone) up|improved"
_FALLING = r"f[ae]ll(?:en)?|drop(?:ped)?|decreased?|declined?|shr[au]nk|(?:went|gone) down"
_RELATIVE = r"per ?cent(?:age)?(?: terms)?|relative|fastest"
_PERIOD = re.compile(
    r"(?i)\b(?:(?:19|20)\d\d|q[1-4]|before|after|old|new|last|this|start|end"
    r"|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6})\b"
)


def greatest_change(query: Query) -> list[Finding]:
    """Nothing unless the table holds one measure at two times, and no column of changes."""
    table, question, moving = query.rows.table, query.rows.rest, f"{_RISING}|{_FALLING}"
    is_asked = has(moving, question) and has("most|biggest|largest|greatest|fastest", question)
    unknown = query.unknown.intersection(terms_in(without(f"{moving}|{_RELATIVE}|between", question)))
    if not is_asked or unknown or query.group is not None or has(f"{moving}|change", " ".join(table.header)):
        return []
    if (label := query.label) is None or not (pair := _compared(question, table)):
        return []
    figures, is_relative = queries.figures_in(table), has(_RELATIVE, question) or "%" in question
    before, after = (figures[column] for column in pair)
    changes = {
        at: 100 * (new - old) / abs(old) if is_relative else new - old
        for at, (old, new) in enumerate(zip(before.values, after.values, strict=True))
        if old is not None and new is not None and (old or not is_relative)
    }
    sign, verb = (1, "rose") if has(_RISING, question) else (-1, "fell")
    at = max(changes, key=lambda at: sign * changes[at], default=0)
    first, last = (table.header[column] for column in pair)
    if sign * changes.get(at, 0) <= 0:
        return [(f"Nothing {verb} from {first} to {last}.", table.place)]
    names = " and ".join(queries.cell(table.rows[one], label) for one in changes if changes[one] == changes[at])
    amount = queries.figure_text(abs(changes[at]), "%" if is_relative else after.unit)
    return [(f"{names} {verb} most from {first} to {last}: by {amount}.", place_of(table, at))]


def _compared(question: str, table: FoundTable) -> tuple[int, int] | None:
    timed = [column for column in queries.measures_in(table) if _PERIOD.search(table.header[column])]
    named = [column for column in queries.columns_named(table, question) if column in timed]
    columns = sorted(named) if len(named) > 1 else timed
    things = {frozenset(terms(_PERIOD.sub(" ", table.header[column]))) for column in columns}
    if len(columns) < 2 or len(things) > 1:
        return None
    years = [re.findall(r"\d{4}", table.header[column]) for column in (columns[0], columns[-1])]
    is_newest_first = years[0] > years[1] or has("new|after|this|end", table.header[columns[0]])
    return (columns[-1], columns[0]) if is_newest_first else (columns[0], columns[-1])
