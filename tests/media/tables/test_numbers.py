import random
from datetime import datetime

import pytest

from omniio_langgraph.media.content.notes import FoundTable
from omniio_langgraph.media.tables.numbers import dates_of, numbers_in, numbers_of


@pytest.mark.parametrize(
    ("cells", "values", "unit"),
    [
        (["1.234,56", "1.234", "7"], [1234.56, 1234, 7], ""),
        (["1,234.56", "1,234"], [1234.56, 1234], ""),
        (["1\u202f234,5 €", "−3 €"], [1234.5, -3], "€"),
        (["$1,234", "($12)", "$(3)", "-$5", "$1.2M"], [1234, -12, -3, -5, 1.2e6], "$"),
        (["1,5 Mio. €", "2 Tsd. €"], [1.5e6, 2000], "€"),
        (["5m", "1.5 m"], [5, 1.5], "m"),
        (["12%", "0,5 %", "n/a", ""], [12, 0.5, None, None], "%"),
        (["1'234.50", "12-", "1,23,456", "1.5e3", ".5", "０.125"], [1234.5, -12, 123456, 1500, 0.5, 0.125], ""),
    ],
)
def test_numbers_are_read_as_people_write_them(cells, values, unit):
    found = numbers_of(cells)
    assert (found.values, found.unit, found.message) == (values, unit, "")


@pytest.mark.parametrize("marks", [",.", ".,", " ,", "'."])
def test_any_amount_survives_being_written_in_any_country(marks):
    generator = random.Random(3)
    amounts = [round(generator.uniform(-1, 1) * 10 ** generator.randint(0, 9), 2) for _ in range(200)]
    assert numbers_of([f"{amount:,.2f}".translate(str.maketrans(",.", marks)) for amount in amounts]).values == amounts


def test_an_ambiguous_number_gets_a_message_unless_its_table_settles_it():
    assert "'1.234' was read as 1.234" in numbers_of(["1.234", "12"]).message
    found = numbers_in(FoundTable(header=["Units", "Price"], rows=[["1.234", "9,95"]]), 0)
    assert (found.values, found.message) == ([1234], "")


def test_what_is_left_out_or_mixed_is_said():
    assert "'about 5'" in numbers_of(["1", "2", "about 5"]).message
    assert "mixes units" in numbers_of(["$1", "€2"]).message


@pytest.mark.parametrize("cells", [["red", "green", "3"], ["2024-01-02"], ["01.02.2024"], ["555-0199"], ["A1"], [""]])
def test_words_dates_and_codes_are_not_numbers(cells):
    assert numbers_of(cells) is None


@pytest.mark.parametrize(
    "cell",
    [
        "2024-03-01",
        "01.03.2024",
        "1 March 2024",
        "Mar 1st, 2024",
        "01-Mar-24",
        "Mar-24",
        "1. März 2024",
        "2024年3月1日",
    ],
)
def test_dates_are_read_as_people_write_them(cell):
    found = dates_of([cell])
    assert (found.values, found.message) == ([datetime(2024, 3, 1)], "")


def test_one_date_settles_the_order_of_day_and_month_for_its_column():
    found = dates_of(["03/02/2024 2:30 PM", "28/02/2024"])
    assert (found.values[0], found.message) == (datetime(2024, 2, 3, 14, 30), "")
    assert "could be day/month or month/day" in dates_of(["03/02/2024", "04/05/2024"]).message
