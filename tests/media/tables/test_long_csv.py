import csv
import datetime
import random

import pytest

from omniio_langgraph.media.formats.sniff import identify
from omniio_langgraph.media.reading.reading import Reading
from omniio_langgraph.media.reading.tables import read_tables
from omniio_langgraph.media.tables.columns import Conventions
from omniio_langgraph.media.tables.database import connect
from omniio_langgraph.media.tables.loading import load_table
from omniio_langgraph.media.tables.long_csv import load_long_csv

HEADER = ["Day", "Payee", "Amount", "Share", "Cheque"]
SWAPPED = str.maketrans(",.", ".,")


def american(day, amount):
    return [f"{day:%m/%d/%Y}", f"(${-amount:,.2f})" if amount < 0 else f"${amount:,.2f}", f"{day.day / 2}%"]


def german(day, amount):
    return [f"{day:%d.%m.%y}", f"{amount:,.2f} €".translate(SWAPPED), f"{day.day / 2} %".translate(SWAPPED)]


def plain(day, amount):
    return [f"{day:%Y%m%d}", f"{abs(amount):.2f}{'-' * (amount < 0)}", "n/a" if day.day == 3 else day.day]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("style", "delimiter", "encoding", "above", "below"),
    [
        (american, ",", "utf-8-sig", [["Statement"], []], [["Total", "", "$1.00", "", ""], [], ["Source: the bank"]]),
        (german, ";", "cp1252", [["Konto:", "123"], []], [["Summe", "", "1,00 €", "", ""]]),
        (plain, "\t", "utf-16", [], []),
    ],
)
def test_duckdb_loads_a_long_export_as_the_usual_reader_does(tmp_path, style, delimiter, encoding, above, below):
    dice, rows = random.Random(1), []
    for number in range(3000):
        day = datetime.date(2024, 1, 1) + datetime.timedelta(number // 5)
        written, amount, share = style(day, dice.randrange(-(10**6), 10**6) / 100)
        payee = dice.choice(["Müller und Söhne, Bäckerei für Brötchen", 'The "Long" Road Haulage Company, Limited'])
        rows.append([written, payee, amount, share, number if number == 1500 else "", *[""] * (style is german)])
    with (path := tmp_path / "export.csv").open("w", encoding=encoding, newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows([*above, HEADER + [""] * (style is german), *rows, *below])

    read_tables(path, path.name, identify(path, path.name), reading := Reading())
    with connect() as connection:
        usual = load_table(connection, "usual", reading.notes.tables[0], Conventions())
        long = load_long_csv(connection, "long", path, Conventions()).table
        assert (long.columns, long.rows, long.doubts[-1:]) == (usual.columns, 3000, usual.doubts)
        assert [one.type for one in long.columns[:3]] == ["DATE", "VARCHAR", "DECIMAL(38,2)"]
        assert connection.execute("FROM long").fetchall() == connection.execute("FROM usual").fetchall()
