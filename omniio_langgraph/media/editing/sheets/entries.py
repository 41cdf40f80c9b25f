"""Text that is plainly a date, a time, a percentage or a sum of money, as Excel takes it when it is typed."""

import re
from contextlib import suppress
from datetime import datetime, time
from decimal import Decimal
from functools import lru_cache

from openpyxl.styles.numbers import is_date_format
from openpyxl.utils.datetime import WINDOWS_EPOCH, from_excel, to_excel

from omniio_langgraph.media.editing.operations import Value
from omniio_langgraph.media.reading.cell_formats import shown

GENERAL = ("", "General")
DATE = "yyyy-mm-dd"
_DAY = re.compile(r"(?:19|2\d)\d\d-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d)?)?")
_CLOCK = re.compile(r"\d\d:\d\d(?::\d\d)?")
_PERCENT = re.compile(r"(-?\d{1,6}(?:\.(\d{1,6}))?)%")
_MONEY = re.compile(r"(-?)([A-Z]{0,2}\$|[€£¥₹]) ?((?:[1-9]\d{0,2}(?:,\d{3}){1,3}|\d{1,12})(\.\d\d?)?)")


def entered(text: str, epoch: datetime = WINDOWS_EPOCH) -> tuple[float, str] | None:
    """Its number, and a format that shows it as it was written."""
    with suppress(ValueError):
        if _DAY.fullmatch(text):
            return float(to_excel(datetime.fromisoformat(text), epoch)), DATE + " hh:mm" * (":" in text)
        if _CLOCK.fullmatch(text):
            return float(to_excel(time.fromisoformat(text))), "hh:mm" + ":ss" * (text.count(":") > 1)
    if found := _PERCENT.fullmatch(text):
        return float(Decimal(found[1]) / 100), f"{0:.{len(found[2] or '')}f}%"
    if found := _MONEY.fullmatch(text):
        return float(found[1] + found[3].replace(",", "")), f'"{found[2]}"#,##0{".00" * bool(found[4])}'
    return None


@lru_cache(maxsize=256)
def kind_of_format(code: str) -> str:
    """One of date, time, percent, money, number and text, or nothing for General."""
    bare = re.sub(r'"[^"]*"|\[[^]]*\]|\\.', "", code)
    if code in (*GENERAL, "@"):
        return "text" if code == "@" else ""
    if is_date_format(code):
        return "date" if re.search("(?i)[dy]|mmm", bare) else "time"
    return "percent" if "%" in bare else "money" if re.search(r'[€£¥₹]|\$(?!-)|"[A-Z]{3} ?"', code) else "number"


def displayed(value: Value, code: str, epoch: datetime) -> str:
    if type(value) in (int, float) and kind_of_format(code) in ("date", "time"):
        with suppress(ValueError, OverflowError):
            return shown(from_excel(value, epoch), code)
    return shown(float(f"{value:.10g}") if isinstance(value, float) and code in GENERAL else value, code)
