"""Which rows of a table sum up others. The word alone does not show it: Total is a company, and Average a rating."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate

Values = Sequence[float | None]

FOOT_ROWS = 4  # a subtotal, a tax, a total and an average
_TOTAL = r"(?:grand |sub-? ?)?tota(?:ls?|le|al|ux)|sum|(?:zwischen|gesamt)?summe|(?:ins)?gesamt|suma|razem|итого|всего"
_TOTAL += "|totalt|合計|合计|总计|總計|小計|小计|총계|합계"
_MEAN = "average|avg|mean"
_ALL = re.compile(r"(?i)(?:all|alle|overall|combined|world)\b")  # which may be a total only in the last row
# Every label that may mark such a row, in lower case, holds one of these.
STEMS = ("tota", "sum", "gesamt", "razem", "итого", "всего", "計", "计", "계", "average", "avg", "mean")
# Python and DuckDB read this pattern alike.
MARKED = rf"(?i)^(?:{_TOTAL}|{_MEAN})(?:$|[ :(.,*-])|[ -](?:{_TOTAL}):?$"
_IS_MARKED = re.compile(MARKED)
_IS_TOTAL = re.compile(rf"(?i)(?:{_TOTAL})\W*(?:\(.*\))?")
_IS_MEAN = re.compile(rf"(?i)(?:{_MEAN})\b")


@dataclass
class Totals:
    rows: list[int] = field(default_factory=list)
    doubtful: list[int] = field(default_factory=list)  # called a total, but among the data and the sum of nothing


def marked_rows(labels: Sequence[Sequence[str]]) -> dict[int, str]:
    """The rows that might be totals, and their labels, from the columns that hold no numbers."""
    found: dict[int, str] = {}
    for cells in labels:
        text = "\n".join(distinct := set(cells)).lower()
        if any(stem in text for stem in STEMS) and (marks := set(filter(_IS_MARKED.search, distinct))):
            found |= {at: cell for at, cell in enumerate(cells) if cell in marks}
    if labels and len(labels[0]) > 2 and all(not cells[-1] or _ALL.match(cells[-1]) for cells in labels):
        found.setdefault(len(labels[0]) - 1, "".join(cells[-1] for cells in labels))
    return dict(sorted(found.items()))


def totals_among(marked: Mapping[int, str], labels: Sequence[Sequence[str]], figures: Sequence[Values]) -> Totals:
    """Those whose figures are the sums of the rows above or below them, and those that close the table."""
    count, found = len(labels[0]) if labels else 0, Totals()
    if len(marked) in (0, count):
        return found
    running = [[0.0, *accumulate(0 if at in marked else v or 0 for at, v in enumerate(one))] for one in figures]
    kept = [0.0] * len(figures)  # of the marked rows that proved to be data
    starts = [[0.0] * len(figures)]  # the running sums at the top, and at the last few totals
    for (at, label), following in zip(marked.items(), [*list(marked)[1:], count], strict=True):
        above = [sums[at] + extra for sums, extra in zip(running, kept, strict=True)]
        is_plain, is_last = bool(_IS_TOTAL.fullmatch(label)), at >= count - FOOT_ROWS
        is_full = sum(bool(cells[at]) for cells in labels) == len(labels) > 1
        is_sparse = len(labels) > 1 and sum(bool(cells[at]) for cells in labels) == 1
        agree = []
        for column, (values, sums) in enumerate(zip(figures, running, strict=True)):
            wanted = [above[column] - start[column] for start in starts]
            wanted += [sums[following] - sums[at], sums[-1] - sums[at]] if is_plain or at == 0 else []
            wanted = [above[column] / (at - len(found.rows) or 1)] if _IS_MEAN.match(label) else wanted
            agree += [any(_is_near(value, one) for one in wanted)] if (value := values[at]) else []
        if _IS_MEAN.match(label):
            is_total = is_last and not is_full and (any(agree) or is_sparse or at - 1 in found.rows[-1:])
        elif is_plain:
            closes = at == count - 1 or (is_last and bool(found.rows or following < count))
            is_total = any(agree) or is_sparse or (closes and not is_full)
        else:  # "Total North", "Total Wine", or no label
            is_enough = sum(agree) * 2 > len(agree) or (any(agree) and not is_full and bool(label))
            is_total = is_enough and at - (found.rows[-1] if found.rows else -1) != 2
            is_total |= is_enough and (is_sparse or bool(found.rows))
        if is_total:
            found.rows.append(at)
            starts = [starts[0], *starts[1:][-20:], above] if not is_full else [starts[0], above]
        else:
            kept = [extra + (values[at] or 0) for extra, values in zip(kept, figures, strict=True)]
            found.doubtful += [at] if is_plain or (label and (is_sparse or at == count - 1)) else []
    return found


def _is_near(shown: float, exact: float) -> bool:
    """Each part may have been rounded for show, and the total worked out before that."""
    last_digit = 10.0 ** -len(f"{shown:.6f}".rstrip("0").partition(".")[2])
    return abs(shown - exact) <= max(min(2 * last_digit, abs(shown) / 200), abs(shown) * 1e-9)
