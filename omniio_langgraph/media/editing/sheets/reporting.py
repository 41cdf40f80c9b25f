"""New results in words, so that nobody need read the file back to learn them."""

from collections.abc import Collection, Iterator
from itertools import groupby

from omniio_langgraph.media.editing.sheets.book import FORMULA, Book, Sheet
from omniio_langgraph.media.editing.sheets.entries import displayed
from omniio_langgraph.media.editing.sheets.styles import Styles
from omniio_langgraph.media.editing.xml import Element

FEW = 40  # results on a sheet
MOST_SHEETS, MOST_ROWS, MOST_TOTALS, MOST_CELLS, LONGEST = 6, 24, 8, 14, 48


def reported(book: Book, styles: Styles, computed: Collection[Element]) -> list[str]:
    found = ((sheet, "; ".join(_rows(book, styles, sheet, computed))) for sheet in book.sheets if computed)
    return [f"Results on {sheet.name}: {text}." for sheet, text in found if text][:MOST_SHEETS]


def _rows(book: Book, styles: Styles, sheet: Sheet, computed: Collection[Element]) -> Iterator[str]:
    """All of a few. Of many: the totals, which are bold, the last row, and on a short sheet the end of every other."""
    rows = [(row, cells) for _, row in sheet.rows() if (cells := [one for one in row if one in computed])]
    if sum(len(cells) for _, cells in rows) > FEW or len(rows) > MOST_ROWS:
        whole = {row for row, _ in [one for one in rows if styles.is_bold(one[1][0])][-MOST_TOTALS:] or rows[-1:]}
        is_short = len(rows) <= MOST_ROWS
        rows = [(row, cells if row in whole else cells[-1:]) for row, cells in rows if is_short or row in whole]

    def shown(cell: Element) -> str:
        return " ".join(displayed(book.value(cell), styles.format_of(cell), book.epoch).split())[:LONGEST]

    for row, cells in rows:
        label, parts = "", []
        kept = cells if len(cells) <= MOST_CELLS else [*cells[:2], *cells[-3:]]
        for is_kept, group in groupby(row, key=kept.__contains__):
            run = list(group)
            if is_kept:
                place = ":".join(dict.fromkeys([run[0].get("r"), run[-1].get("r")]))
                parts.append(f"{label} {place} = {' | '.join(shown(cell) or 'blank' for cell in run)}".strip())
                label = ""
            elif texts := [one for one in run if one.find(FORMULA) is None and isinstance(book.value(one), str)]:
                label = shown(texts[-1])
        yield ", ".join(parts)
