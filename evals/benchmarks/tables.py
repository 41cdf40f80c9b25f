"""query-table through the graph, beside bare DuckDB on the same CSV and openpyxl on the same workbook."""

import csv
import datetime
import random
import statistics
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import duckdb
import openpyxl
import xlsxwriter

from evals.benchmarks.measuring import Figure, timed
from omniio_langgraph import create_omni_graph

ROWS = 200_000
REPEATS = 3
ALLOWANCE = 0.5  # seconds, for the graph
SQL = "SELECT Region, strftime(Date, '%Y-%m') AS Month, sum(Revenue) AS Revenue FROM t1 GROUP BY ALL ORDER BY ALL"


def run() -> list[Figure]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        graph = create_omni_graph(workspace=folder / "workspace")
        usual, long = (write_sales(folder / f"sales-{rows}.csv", rows) for rows in (ROWS, 10 * ROWS))
        book, european = _workbook(folder / "sales.xlsx"), folder / "european.csv"
        european.write_text(_as_european(usual.read_text()), encoding="utf-8")
        _query(graph, usual)
        ours, worded, untidy, bare, tenfold = _medians(
            lambda: _query(graph, usual),
            lambda: _ask(graph, usual),
            lambda: _query(graph, european),
            lambda: _bare(usual),
            lambda: _query(graph, long),
        )
        sheet, theirs = _medians(lambda: _query(graph, book), lambda: _openpyxl(book))
    against = "less half a second, against DuckDB"
    return [
        Figure("query-table, a CSV of 200,000 rows", ours, "s"),
        Figure("Bare DuckDB, the same file", bare, "s"),
        Figure(f"query-table {against}", (ours - ALLOWANCE) / bare, "times as long", at_most=3),
        Figure("“What is the total revenue?” with no model", worded, "s"),
        Figure(f"That question {against}", (worded - ALLOWANCE) / bare, "times as long", at_most=3),
        Figure("2,000,000 rows against 200,000", tenfold / ours, "times as long", at_most=10),
        Figure("query-table, the 200,000 rows as XLSX", sheet, "s"),
        Figure("query-table against openpyxl reading that", theirs / sheet, "times faster", at_least=3),
        Figure("query-table, the CSV with decimal commas, euro signs and a total", untidy, "s"),
    ]


def sales(count: int) -> Iterator[list[Any]]:
    """A header, and then the same orders on every run."""
    dice, first = random.Random(1), datetime.date(2025, 1, 1)
    yield ["Order", "Date", "Region", "Product", "Units", "Revenue"]
    for number in range(1, count + 1):
        day = first + datetime.timedelta(int(dice.triangular(0, 365, 330) if number % 3 == 0 else dice.random() * 365))
        (region,) = dice.choices(["North", "South", "East", "West"], [4, 3, 2, 1 + day.month / 6])
        yield [number, day, region, f"P{dice.randrange(50)}", dice.randrange(1, 20), dice.randrange(100, 99_999) / 100]


def write_sales(path: Path, count: int) -> Path:
    with path.open("w", newline="") as file:
        csv.writer(file).writerows(sales(count))
    return path


def _as_european(text: str) -> str:
    header, *lines = text.replace(",", ";").replace(".", ",").splitlines()
    return "\n".join([header, *(f"{line} €" for line in lines), "Total;;;;;1 €"])


def _workbook(path: Path) -> Path:
    with xlsxwriter.Workbook(path, {"default_date_format": "yyyy-mm-dd"}) as book:
        sheet = book.add_worksheet()
        for at, row in enumerate(sales(ROWS)):
            sheet.write_row(at, 0, row)
    return path


def _medians(*works: Callable[[], object]) -> list[float]:
    """They take turns, so that all meet the same noise."""
    rounds = [[timed(work) for work in works] for _ in range(REPEATS)]
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


def _query(graph: Any, path: Path) -> None:
    """Each call is a new thread, so no earlier result is reused."""
    task = {"id": "sums", "skill": "query-table", "inputs": [path.name], "params": {"sql": SQL}}
    out = graph.invoke({"messages": ["Revenue by region and month"], "attachments": [path], "plan": {"tasks": [task]}})
    if [task["status"] for task in out["tasks"]] != ["done"]:
        raise RuntimeError(f"{path.name} was not queried afresh: {out['problems']}")


def _ask(graph: Any, path: Path) -> None:
    out = graph.invoke({"messages": ["What is the total revenue?"], "attachments": [path]})
    if f"from {ROWS:,} rows" not in out["messages"][-1].text:
        raise RuntimeError(f"The question was not answered: {out['messages'][-1].text}")


def _bare(path: Path) -> None:
    with duckdb.connect() as connection:
        connection.execute(SQL.replace("t1", "read_csv($file)"), {"file": str(path)}).fetchall()


def _openpyxl(path: Path) -> None:
    """Its quickest way, keeping no row."""
    book = openpyxl.load_workbook(path, read_only=True, data_only=True)
    for _ in book.active.values:
        pass
    book.close()
