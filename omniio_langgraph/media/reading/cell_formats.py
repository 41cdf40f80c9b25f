"""A spreadsheet's value as its cell shows it."""

import re
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal

_LITERAL = re.compile(r'"([^"]*)"|\\(.)|\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].')
_DIGITS = re.compile(r'(?:"[^"]*"|\\.|\[[^\]]*\]|[_*].)|([#0?][#0?,]*(?:\.[#0?]*,*)?|\.[#0?]+)')
_ROUNDING = Context(prec=400, rounding=ROUND_HALF_UP)  # as Excel rounds, with room for any float


def shown(value: object, pattern: str | None) -> str:
    """Dates in figures come as year-month-day, since their shown order depends on the reader's country."""
    if value is None or isinstance(value, str):
        return value or ""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return _number(value, pattern or "General")
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    if isinstance(value, time):
        return value.isoformat("seconds" if value.second else "minutes")
    return _date(value, _LITERAL.sub("", pattern or "").lower()) if isinstance(value, date) else str(value)


def _date(value: date, pattern: str) -> str:
    text = value.isoformat()[:10]
    if "mmm" in pattern:
        month = value.strftime("%B" if "mmmm" in pattern else "%b")
        text = f"{value.day} {month} {value.year}" if "d" in pattern else f"{month} {value.year}"
    if isinstance(value, datetime) and "h" in pattern and value.time() != time():
        text += f" {shown(value.time(), None)}"
    return text


def _number(value: float, pattern: str) -> str:
    plain = str(value) if isinstance(value, int) else f"{Decimal(f'{value:.15g}'):f}"  # Excel keeps 15 digits
    sections = pattern.split(";")
    section = sections[1] if value < 0 and len(sections) > 1 else sections[0]
    places = [match for match in _DIGITS.finditer(section) if match[1]]
    # Fractions, exponents, conditions and figures in thousands would lose the number, so it is given in full.
    if len(places) != 1 or places[0][1].endswith(",") or re.search(r"\[[<>=]", pattern):
        return plain
    whole, _, fraction = places[0][1].partition(".")
    before, after = section[: places[0].start()], section[places[0].end() :]
    number = abs(Decimal(plain)) * (100 if "%" in _LITERAL.sub("", before + after) else 1)
    rounded = number.quantize(Decimal(10) ** -len(fraction), context=_ROUNDING)
    left, _, right = (f"{rounded:,f}" if "," in whole else f"{rounded:f}").partition(".")
    right = right.rstrip("0").ljust(fraction.count("0"), "0")
    before, after = (
        _LITERAL.sub(lambda match: "".join(filter(None, match.groups())), part) for part in (before, after)
    )
    sign = "-" if value < 0 and rounded and not {"-", "("} & {*before, *after} else ""  # red alone would be lost
    return f"{sign}{before.lstrip()}{left.zfill(whole.count('0'))}{'.' * bool(right)}{right}{after}".strip()
