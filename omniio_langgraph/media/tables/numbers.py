"""A table column's cells as numbers or dates, however people wrote them.

One cell can be ambiguous (1.234, 01/02/2024) where its column is not, so a column is read as a whole.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal, TypeVar

from omniio_langgraph.media.content.notes import FoundTable, Notes

T = TypeVar("T")
Mark = Literal["", ".", ","]
MOST = 0.6  # of a column's filled cells must be readable for it to count as numbers or dates
SAMPLE = 500  # cells of a long column
PLAIN = re.compile(r"-?[0-9]{1,24}(?:\.[0-9]{1,20})?")  # as a program writes a number

_MISSING = {"", "-", "–", "—", "--", "n/a", "na", "#n/a", "nan", "null", "none", "?", "..", "..."}
_CURRENCY = (
    r"(?:[A-Z]{0,2}[$€£¥₹₩₽₺₪฿₫₴₦₱]|USD|EUR|GBP|JPY|CHF|CAD|AUD|CNY|INR|SEK|NOK|DKK|PLN|BRL|MXN|ZAR|NZD|SGD|HKD|CZK|HUF"
    r"|RON|TRY|AED|SAR|ILS|KRW|THB|IDR|MYR|NGN|KES|RUB|UAH|Rs\.?|[Kk]r\.?|zł|Kč|S?Fr\.|Ft|Rp|lei"
    r"|RM?(?= ?\d[\d ,]*[.,]\d\d))"  # R1 and RM12 are more often a round and a room
)
_SCALES = {
    **dict.fromkeys(["k", "K", "thousand", "Tsd.", "Tsd"], 1e3),
    **dict.fromkeys(["M", "MM", "mn", "million", "Million", "Mio.", "Mio"], 1e6),
    **dict.fromkeys(["B", "bn", "Bn", "billion", "Billion", "Mrd.", "Mrd"], 1e9),
}
_MONEY_SCALES = {"m": 1e6, "mm": 1e6, "b": 1e9, "tn": 1e12, "T": 1e12}  # only after a currency: 5m alone is in metres
_NUMBER = re.compile(
    rf"(?P<lead>[-+( ]*(?P<before>{_CURRENCY})?[-+( ]*)"
    r"(?P<digits>\d{1,3}(?:[ '’]\d{3})+(?:[.,]\d+)?|[.,]?\d+(?:[.,]\d+)*)(?P<power>[eE][-+]?\d{1,2})?"
    rf" ?(?P<scale>(?:{'|'.join(map(re.escape, _SCALES))}|(?(before)(?:{'|'.join(_MONEY_SCALES)})|(?!)))(?!\w))?"
    r" ?\)? ?"
    rf"(?P<after>{_CURRENCY}|[%‰円元]|°[CF]?|[kmc]?[gml]|kW?h?|lbs?|oz|mi|ft|min|ms|[hs]|[KMGT]B|pcs)? ?(?P<tail>[-)]?)"
    r"(?P<side>(?<=[\d ])(?i:cr|dr)\.?)?(?: ?(?:\[\w{1,3}]|[*†‡]))*"  # credit or debit, and footnote marks
)
_NO_CENTS = re.compile(r"(?<=\d)[.,]--?(?![\d-])")  # CHF 20.-
_NOTHING = re.compile(rf"(?:{_CURRENCY} *- *|- *{_CURRENCY})")  # zero, in a spreadsheet's accounting format
_AMOUNT = re.compile(r"[$£€](\d[\d.,]*\d)|\b(\d[\d.,]{1,20}\d) ?[%€]")  # unlike the number of a section or a version
_MONTHS = [
    "january janvier januar enero gennaio januari janeiro jänner",
    "february février februar febrero febbraio februari fevereiro",
    "march mars märz mrz marzo maart mrt março",
    "april avril abril aprile",
    "may mai mayo maggio mei maio",
    "june juin juni junio giugno junho",
    "july juillet juli julio luglio julho",
    "august août agosto augustus",
    "september septembre septiembre settembre setembro",
    "october octobre oktober octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december décembre dezember diciembre dicembre dezembro",
]
_ZONE = r"(?:z|utc|[a-z]{2,3}t)? ?(?:[-+]\d\d?(?::?\d\d)?)?"
_TIME = re.compile(rf"(?:(?<=\d)t|[ ,]+)(\d\d?):(\d\d)(?::(\d\d)(?:\.\d+)?)? ?([ap]m)? ?{_ZONE}$")
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? ")


@dataclass(frozen=True)
class Numbers:
    values: list[float | None]  # None for a blank or unreadable cell; "12%" is 12
    unit: str = ""  # "$", "%", "kg"
    message: str = ""  # what was assumed or left out; show it to the user


@dataclass(frozen=True)
class Dates:
    values: list[datetime | None]
    message: str = ""


def numbers_in(table: FoundTable, column: int) -> Numbers | None:
    """A column's numbers. The rest of the table may settle what its own cells leave open."""
    cells = [row[column] if column < len(row) else "" for row in table.rows]
    return numbers_of(cells, mark_of(cells, table)) if may_hold(cells, is_number) else None


def mark_of(cells: Sequence[str], table: FoundTable, given: Mark = "") -> Mark:
    """The decimal mark of one of the table's columns, if anything settles it."""
    mark = decimal_mark(sample_of(cells)) or given or table.decimal_mark or decimal_mark(dict.fromkeys(cells))
    return mark or decimal_mark(cell for row in sample_of(table.rows) for cell in row)


def sample_of(items: Sequence[T]) -> Sequence[T]:
    """Spread evenly, and all of a short column."""
    return items[:: len(items) // SAMPLE + 1]


def may_hold(cells: Sequence[str], fits: Callable[[str], bool]) -> bool:
    """False if a sample shows that too few cells fit, which spares reading a long column of words."""
    filled = [cell for cell in sample_of(cells) if not is_missing(cell)]
    return len(filled) < SAMPLE / 10 or sum(map(fits, filled)) >= len(filled) * MOST / 2


def numbers_of(cells: Sequence[str], decimal: Mark = "") -> Numbers | None:
    """None if the cells are not mostly numbers."""
    distinct = dict.fromkeys(cells)
    mark = decimal or decimal_mark(distinct)
    read: dict[str, float | None] = {cell: float(cell) for cell in filter(PLAIN.fullmatch, distinct) if mark == "."}
    matches = {cell: match for cell in distinct if cell not in read and (match := _match(cell))}
    read |= {cell: _value(match, mark or ".") for cell, match in matches.items()}
    values = list(map(read.get, cells))
    if (messages := _left_out(cells, values, "a number")) is None:
        return None
    units = Counter(unit for match in matches.values() if (unit := match["before"] or match["after"]))
    if len(units) > 1:
        messages.append(f"The column mixes units ({', '.join(units)}), which were not converted.")
    if any(match["side"] for match in matches.values()):
        messages.append("Debits (Dr) were taken as negative, and credits (Cr) as positive.")
    doubtful = (cell for cell, match in matches.items() if _is_ambiguous(match["digits"]))
    if not mark and not units.keys() & {"$", "£", "¥"} and (text := next(doubtful, "")):
        messages.append(
            f"{matches[text].string!r} was read as {read[text]:g}, though its mark could be a decimal mark or a "
            "thousands separator. If that is wrong, write the numbers without thousands separators and with a decimal "
            "point."
        )
    return Numbers(values, next(iter(units)) if len(units) == 1 else "", " ".join(messages))


def is_number(cell: str) -> bool:
    return bool(PLAIN.fullmatch(cell) or _match(cell))


def is_date(cell: str) -> bool:
    return bool(_date(cell, True) or _date(cell, False))


def decimal_mark(cells: Iterable[str]) -> Mark:
    """The decimal mark that most of these cells prove, if any does."""
    votes = Counter[Mark]()
    for cell in cells:
        if ("." in cell or "," in cell) and (match := _match(cell)):
            fits = [mark for mark in _MARKS if _value(match, mark) is not None]
            votes.update(fits if len(fits) == 1 else ())
    return votes.most_common(1)[0][0] if votes else ""


def settle_decimal_marks(notes: Notes) -> None:
    """A table's 48,000 is no puzzle in a document whose text says $1.25."""
    if unsettled := [table for table in notes.tables if not table.decimal_mark]:
        text = " ".join(passage.text for passage in notes.passages)
        mark = decimal_mark(match[1] or match[2] for match in _AMOUNT.finditer(text))
        for table in unsettled:
            table.decimal_mark = mark


def dates_of(cells: Sequence[str], day_first: bool | None = None) -> Dates | None:
    """None if the cells are not mostly dates. A month or a quarter gives its first day."""
    if not may_hold(cells, is_date):
        return None
    readings = ({cell: _date(cell, order) for cell in set(cells)} for order in (True, False))
    by_day, by_month = ([read[cell] for cell in cells] for read in readings)
    doubt = ""
    if day_first is None:
        day_first = by_day.count(None) < by_month.count(None)
        if by_day != by_month and by_day.count(None) == by_month.count(None):
            at = next(at for at, day in enumerate(by_day) if day != by_month[at])
            # Dots are always day first. Otherwise a series of firsts of the month beats one of January days.
            day_first = "." in cells[at][:3] or all(day.day == 1 for day in by_day if day)
            if "." not in cells[at][:3]:
                order = "day/month" if day_first else "month/day"
                doubt = f"{cells[at]!r} could be day/month or month/day, and was read as {order}. "
                doubt += "If that is wrong, write the dates as year-month-day."
    values = by_day if day_first else by_month
    messages = _left_out(cells, values, "a date")
    return None if messages is None else Dates(values, " ".join([*messages, doubt]).strip())


_MARKS: tuple[Mark, Mark] = (".", ",")


def _plain(cell: str) -> str:
    return unicodedata.normalize("NFKC", cell).replace("−", "-").replace("–", "-").strip().lstrip("'")


def _match(cell: str) -> re.Match[str] | None:
    if len(cell) >= 48:
        return None
    if "-" in (text := _plain(cell)):
        text = text.replace("-", "0").replace(" ", "") if _NOTHING.fullmatch(text) else _NO_CENTS.sub("", text)
    match = _NUMBER.fullmatch(text)
    return match if match and any(_value(match, mark) is not None for mark in _MARKS) else None


def _is_ambiguous(digits: str) -> bool:
    return re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", digits) is not None


def _value(match: re.Match[str], decimal: str) -> float | None:
    group = "," if decimal == "." else "."
    whole, _, fraction = re.sub("[ '’]", "", match["digits"]).partition(decimal)
    if group in whole and not re.fullmatch(r"[1-9]\d{0,2}(?:(?:,\d\d)*,\d{3}|(?:[.,]\d{3})+)", whole):
        return None  # groups are of three digits, or in India of two and then three
    if fraction and not fraction.isdigit():
        return None
    value = float(f"{whole.replace(group, '') or 0}.{fraction or 0}{match['power'] or ''}")
    negative = "-" in match["lead"] or "(" in match["lead"] or match["tail"] == "-"
    negative |= (match["side"] or "").lower().startswith("dr")
    return (-value if negative else value) * (_SCALES.get(match["scale"]) or _MONEY_SCALES.get(match["scale"], 1))


def _left_out(cells: Sequence[str], values: Sequence[object], what: str) -> list[str] | None:
    unread = [cell for cell, value in zip(cells, values, strict=True) if value is None and not is_missing(cell)]
    read = sum(value is not None for value in values)
    if not read or read < MOST * (read + len(unread)):
        return None
    others = f", as were {len(unread) - 1} more cells" if len(unread) > 1 else ""
    return [f"{unread[0]!r} is not {what} like the rest of its column, and was left out{others}."] if unread else []


def is_missing(cell: str) -> bool:
    return cell.strip().casefold() in _MISSING


def _date(cell: str, day_first: bool) -> datetime | None:
    if not 5 < len(cell) < 48:
        return None
    text, clock = _WEEKDAY.sub("", _plain(cell).casefold()), timedelta()
    if time := _TIME.search(text):
        hours = int(time[1]) % 12 + 12 * (time[4] == "pm") if time[4] else int(time[1])
        text, clock = text[: time.start()], timedelta(hours=hours, minutes=int(time[2]), seconds=int(time[3] or 0))
    try:
        year, month, day = _parts(re.sub(r"(?<=\d)(?:st|nd|rd|th|er)\b|\b(?:of|de) ", "", text), day_first)
        return datetime(year if year > 99 else year + (2000 if year < 69 else 1900), month, day) + clock
    except ValueError:
        return None


def _parts(text: str, day_first: bool) -> tuple[int, int, int]:
    if match := re.fullmatch(r"(\d{4})(?:[-/]|\.(?=\d+\.)|年)(\d\d?)(?:[-/.月](?:(\d\d?)日?)?)?", text):
        return int(match[1]), int(match[2]), int(match[3] or 1)
    if match := re.fullmatch(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)", text):
        return int(match[4]), int(match[3 if day_first else 1]), int(match[1 if day_first else 3])
    if match := re.fullmatch(r"(\d\d?)/(\d{4})", text):
        return int(match[2]), int(match[1]), 1
    if re.fullmatch(r"q[1-4][- ]\d{4}|\d{4}[- ]?q[1-4]", text):
        return int(re.findall(r"\d{4}", text)[0]), 3 * int(text[text.index("q") + 1]) - 2, 1
    match = re.fullmatch(r"(?:(\d+)[-./ ]*)?([^\W\d_]{3,})[-./, ]*(?:(\d\d?)[-/, ]+)?(\d{4}|\d\d)", text)
    months = [at for at, names in enumerate(_MONTHS, 1) if match and f" {match[2]}" in f" {names}"]
    if not match or not months:
        raise ValueError(text)
    if match[1] and len(match[1]) == 4:
        return int(match[1]), months[0], int(match[4])
    return int(match[4]), months[0], int(match[1] or match[3] or 1)
