"""Workbooks and CSV files. A table is lines of cells between bars, or a description of many seeded rows."""

import csv
import re
from datetime import date, timedelta
from pathlib import Path
from random import Random
from typing import Any

import openpyxl
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

_UNTIDY_SHARE = 0.06


def workbook(recipe: dict[str, Any], path: Path, chance: Random) -> None:
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, content in recipe["workbook"].items():
        sheet = book.create_sheet(name)
        for row in (rows := _rows(content, chance)):
            sheet.append(row)
        for cell in sheet[1]:
            cell.font = Font(bold=True)
        for column in range(max(map(len, rows))):
            longest = max(len(str(row[column] or "")) for row in rows[:50] if len(row) > column)
            sheet.column_dimensions[get_column_letter(column + 1)].width = min(max(longest + 3, 12), 60)
    book.save(path)


def table(recipe: dict[str, Any], path: Path, chance: Random) -> None:
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows(_rows(recipe["table"], chance))


def _rows(content: str | dict[str, Any], chance: Random) -> list[list[Any]]:
    if isinstance(content, str):
        return [[_typed(cell.strip()) for cell in line.split("|")] for line in content.splitlines()]
    columns, count = content["columns"], content["rows"]
    rows = [[_cell(column, number, count, chance) for column in columns.values()] for number in range(count)]
    for _ in range(content.get("repeats", 0)):
        place = chance.randrange(len(rows))
        rows.insert(place + chance.randint(1, 30), rows[place])
    return [*([line] for line in content.get("above", ())), list(columns), *rows]


def _typed(cell: str) -> Any:
    if re.fullmatch(r"-?(0|[1-9]\d*)(\.\d+)?", cell):
        return float(cell) if "." in cell else int(cell)
    return date.fromisoformat(cell) if re.fullmatch(r"\d{4}-\d\d-\d\d", cell) else cell or None


def _cell(column: dict[str, Any], number: int, count: int, chance: Random) -> Any:
    is_untidy = column.get("untidy") and chance.random() < _UNTIDY_SHARE
    if "serial" in column:
        return f"{column['serial']}{10_001 + number}"
    if "days" in column:  # busier as time goes on
        first, last = column["days"]
        return first + timedelta(int(((last - first).days + 1) * (number / count) ** 0.85))
    if "pick" in column:
        value = chance.choices(list(column["pick"]), list(column["pick"].values()))[0]
        return chance.choice([value.upper(), value.lower(), f"{value} "]) if is_untidy else value
    least, most = column["between"]
    value = round(least + (most - least) * chance.random() ** 2, column.get("decimals"))
    return f"{value:,}" if is_untidy else value
