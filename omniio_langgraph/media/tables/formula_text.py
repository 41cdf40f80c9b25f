"""Text in a CSV file that a spreadsheet would run as a formula, and the apostrophe that keeps it text."""

import re

_RUNS = re.compile(r"\s*(?:=.|[-+@].*[(|!])", re.DOTALL)
_PHONE = re.compile(r"[-+\d ()]+")


def guarded(text: str) -> str:
    return f"'{text}" if _RUNS.match(text) and not _PHONE.fullmatch(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text[:1] == "'" and _RUNS.match(text, 1) else text
