"""What every format needs to know about a table or a quiz."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from string import ascii_uppercase

from omniio_langgraph.errors import MediaError, suggestion
from omniio_langgraph.media.content.base import Question, Table
from omniio_langgraph.media.content.chart import Chart
from omniio_langgraph.media.content.document import Block

_FIGURE = re.compile(
    r"[\u200e\u200f]?[-+−–±(~≈<>≤≥▲▼↑↓]?\s?(?:[A-Z]{0,2}[$€£¥₹]|[A-Z]{3}\s)?"
    r"\s?[-+−–]?\d[\d,.'’٫٬\s]*"
    r"([%٪‰$€£¥₹¢×]|[kKMB]\s?[$€£]?|°[CF]?|[kMG]Wh?|[KMGT]B|[A-Z]{3}|zł|[a-zµ]{1,6}[²³]?)?"
    r"(\s?/\s?\w{1,6})?\)?\*?"
)
_TOTAL = re.compile(
    r"(?i)(?:grand |sub-?)?(?:totals?|totale|totaal|totalt|gesamt\w*|summe|insgesamt|razem|итого|всего)\b"
    r"|合计|合計|总计|합계"
)
_NO_FIGURE = {"", "-", "–", "—", "n/a", "n.a."}
_REMARK = 12  # letters: a cell such as "flat" or "new", among figures
ROOMY_TABLE = 80  # letters across; a wider one has none to spare
WIDEST_COLUMN = 45  # letters; a longer cell wraps rather than starve the other columns


@dataclass(frozen=True)
class Grid:
    """A table whose rows are all as long as its header. `shares` are the columns' parts of the width."""

    header: list[str]
    rows: list[list[str]]
    numeric: list[bool]
    shares: list[float]
    align: list[str]  # start, left, center or right
    caption: str = ""
    total: bool = False  # whether the last row is one
    highlight: int | None = None  # a row


def grid_of(table: Table) -> Grid:
    count = max(1, len(table.header), *map(len, table.rows))
    header = [*table.header, *[""] * (count - len(table.header))] if any(table.header) else []
    rows = [[*row, *[""] * (count - len(row))] for row in table.rows]
    numeric, wants = [], []
    for index in range(count):
        cells = [row[index].strip() for row in rows if row[index].strip().casefold() not in _NO_FIGURE]
        others = [cell for cell in cells if not _FIGURE.fullmatch(cell)]
        numeric.append(index > 0 and len(others) * 2 < len(cells) and all(len(cell) <= _REMARK for cell in others))
        cells += header[index : index + 1]
        longest_word = max((min(letters_wide(word), 20) for cell in cells for word in cell.split()), default=1)
        longest = min(max(map(letters_wide, cells), default=1), WIDEST_COLUMN)
        wants.append(3 + max(longest_word * 1.2, longest**0.85))
    if len(table.widths) not in (0, count) or len(table.align) > count:
        raise MediaError(f"A table has {count} columns. Give its `widths` and `align` one entry for each, or none.")
    wants = table.widths or _evened(wants, numeric)
    align = [*table.align, *("right" if figures else "start" for figures in numeric[len(table.align) :])]
    total = bool(rows) and (_ends_in_a_total(rows, numeric) if table.total is None else table.total)
    names = [row[0] for row in rows]
    if table.highlight and table.highlight not in names:
        raise MediaError(
            f"No row begins with the `highlight` {table.highlight!r}. {suggestion(table.highlight, names)}"
        )
    marked = names.index(table.highlight) if table.highlight else None
    return Grid(header, rows, numeric, [want / sum(wants) for want in wants], align, table.caption, total, marked)


def _evened(wants: list[float], numeric: list[bool]) -> list[float]:
    """Columns of figures are equally wide, unless that would take much from the others."""
    widest = max((want for want, figures in zip(wants, numeric, strict=True) if figures), default=0)
    even = [widest if figures else want for want, figures in zip(wants, numeric, strict=True)]
    return even if sum(even) <= min(sum(wants) * 1.3, ROOMY_TABLE) else wants


def _ends_in_a_total(rows: list[list[str]], numeric: list[bool]) -> bool:
    """By its name, or because in two columns it is the sum of the rows above."""
    if len(rows) < 3:
        return False
    columns = ([re.sub(r"\D", "", row[at])[:18] for row in rows] for at, figures in enumerate(numeric) if figures)
    sums = sum(all(cells) and 0 < sum(map(int, cells[:-1])) == int(cells[-1]) for cells in columns)
    return bool(_TOTAL.match(rows[-1][0].strip())) or sums > 1


def with_rows(table: Table, start: int, end: int) -> Table:
    """Some of a table's rows, with the total and the highlight only if they are among them."""
    rows = table.rows[start:end]
    highlight = table.highlight if [table.highlight] in (row[:1] for row in rows) else ""
    total = grid_of(table).total and end >= len(table.rows)
    return table.model_copy(update={"rows": rows, "highlight": highlight, "total": total})


def narrowed(table: Table, letters: int) -> list[Table]:
    """A table too wide for its words to stay whole, as several that each repeat its first column."""
    grid = grid_of(table)
    columns = list(zip(*([grid.header] if grid.header else []), *grid.rows, strict=True))
    needs = [3 + max((min(letters_wide(w), 20) for cell in c for w in cell.split()), default=1) for c in columns]
    groups = [[0]]
    for index in range(1, len(columns)):
        if len(groups[-1]) > 1 and sum(needs[at] for at in [*groups[-1], index]) > letters:
            groups.append([0])
        groups[-1].append(index)
    return [
        Table(
            header=[grid.header[at] for at in group if grid.header],
            rows=[[row[at] for at in group] for row in grid.rows],
            caption=table.caption,
            align=[table.align[at] for at in group if at < len(table.align)],
            widths=[table.widths[at] for at in group if table.widths],
            total=grid.total,
            highlight=table.highlight,
        )
        for group in groups
    ]


def letters_wide(text: str) -> int:
    """Its width in Latin letters, of which a CJK one takes two."""
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text)


def table_of(chart: Chart) -> Table:
    """A chart's numbers, for a format or a reader that cannot show the drawing."""

    def cell(values: list[float | None], at: int) -> str:
        return f"{values[at]:.15g}" if at < len(values) and values[at] is not None else ""

    header = [chart.x_label, *(series.name or chart.y_label for series in chart.series)]
    rows = [[label, *(cell(series.values, at) for series in chart.series)] for at, label in enumerate(chart.labels)]
    return Table(header=header, rows=rows, caption=chart.title)


def right_option(question: Question) -> int | None:
    """Which option the answer names: by its words, its letter, or both."""

    def plain(text: str) -> str:
        return text.strip().rstrip(".。").casefold()

    options = [plain(option) for option in question.options]
    if (answer := plain(question.answer)) in options:
        return options.index(answer)
    if found := re.fullmatch(r"\(?([a-z])(?:[.):]\s*.*)?", answer, re.DOTALL):
        index = ord(found[1]) - ord("a")
        return index if index < len(options) else None
    return None


def answer_key(blocks: Iterable[Block]) -> list[tuple[int, str]]:
    """Each answer under its question's number. The numbers run on from one quiz to the next."""
    numbered = enumerate((question for block in blocks for question in block.questions), 1)
    return [(number, _answer_of(question)) for number, question in numbered if question.answer.strip()]


def _answer_of(question: Question) -> str:
    """With its option's letter."""
    index = right_option(question)
    if index is None or index >= len(ascii_uppercase):
        return question.answer
    return f"{ascii_uppercase[index]}. {question.options[index]}"
