"""Dates that lost their format in a spreadsheet, and show as a count of days."""

import re
from datetime import datetime, timedelta

from omniio_langgraph.media.content.notes import FoundTable
from omniio_langgraph.media.reading.cell_formats import shown
from omniio_langgraph.media.reading.reading import Reading

DAY_ZERO = datetime(1899, 12, 30)  # Excel's
_SERIAL = re.compile(r"[2-5]\d{4}(?:\.\d+)?")  # from 1954 to 2064
_DATE_LABEL = re.compile(r"(?i)(?:^|(?<!to)[ _])(?:date|datum|fecha|日付|日期)$|^date[ _]")


def mend_serial_dates(table: FoundTable, reading: Reading) -> None:
    """Only under a label that says "date", since 45306 is as likely an amount."""
    for at, label in enumerate(table.header):
        cells = {row[at] for row in table.rows} if _DATE_LABEL.search(label) else ()
        if not (counts := set(filter(_SERIAL.fullmatch, cells))):
            continue
        serials = [row for row in table.rows if row[at] in counts]
        first = serials[0][at]
        for row in serials:
            row[at] = shown(DAY_ZERO + timedelta(seconds=round(float(row[at]) * 86400)), "yyyy-mm-dd h:mm")
        reading.doubt(f"Numbers under {label!r} were read as Excel's dates: {first} is {serials[0][at]}.")
