import json
from datetime import date, datetime, timedelta

import openpyxl
import pytest
from openpyxl.comments import Comment

from omniio_langgraph.media.reading.cell_formats import shown
from omniio_langgraph.media.tables.numbers import numbers_in
from tests.support.reading import read, texts

CLEAN = "Town,Units,Price\nGenève,12,3.5\nKöln,,4.25\nOslo,7,1200.5\n"
SAVED = {
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace(".", ",").replace("1200", "1.200"),
    "tabs in UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "UTF-16 with no mark": CLEAN.replace("12,", "12.000000,").encode("utf-16-le"),
    "big-endian UTF-16 with no mark": CLEAN.replace("12,", "12.000000,").encode("utf-16-be"),
    "a rule under the header": CLEAN.replace("Price\n", "Price\n----,-----,-----\n").replace(",", "|"),
    "a mark and Windows line ends": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "Excel's hint": "sep=|\n" + CLEAN.replace(",", "|"),
    "a title": "Sales, by town\n\n" + CLEAN,
    "a padded title": "Sales,,\n" + CLEAN,
    "lines about the export": "Account:,1234\nExported:,2024-01-02\n\n" + CLEAN + "\nSource: the tills\n",
    "empty rows": CLEAN.replace("\n", "\n\n") + ",,\n",
    "an empty first column": "".join(f",{line},\n" for line in CLEAN.splitlines()),
    "a repeated header": CLEAN.replace("Oslo", "Town,Units,Price\nOslo"),
    "spaces": CLEAN.replace(",", " , "),
    "a code fence": f"```csv\n{CLEAN}```\n",
    "colour codes and NUL": CLEAN.replace("Oslo", "\x1b[32mOslo\x1b[0m\xa0"),
}


def workbook(path, rows, merges=(), change=lambda sheet: None):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for merge in merges:
        book.active.merge_cells(merge)
    change(book.active)
    book.save(path)
    return read(path)


@pytest.mark.parametrize("way", SAVED)
def test_a_csv_as_people_save_it_gives_the_same_table(tmp_path, way):
    (table,) = read(tmp_path / "sales.csv", SAVED[way]).tables
    assert table.header == ["Town", "Units", "Price"]
    assert [row[0] for row in table.rows] == ["Genève", "Köln", "Oslo"]
    assert numbers_in(table, 1).values == [12, None, 7]
    assert numbers_in(table, 2).values == [3.5, 4.25, 1200.5]


@pytest.mark.parametrize(
    ("text", "header", "first"),
    [
        ("Town,2023,2024\nOslo,1,2\n", ["Town", "2023", "2024"], ["Oslo", "1", "2"]),
        ("Oslo,1,2\nKöln,3,4\n", ["Column 1", "Column 2", "Column 3"], ["Oslo", "1", "2"]),
        (",Units\nOslo,1\nKöln,3\n", ["", "Units"], ["Oslo", "1"]),
        ("Price\n1,5\n2,25\n", ["Price"], ["1,5"]),
        ("Item,Colour\nCup,red\n\nJug,blue\nPot,green\n", ["Item", "Colour"], ["Cup", "red"]),
        (
            "Where,,Sales,\nLand,Town,Plan,Fact\nNO,Oslo,1,2\n",
            ["Where / Land", "Where / Town", "Sales / Plan", "Sales / Fact"],
            ["NO", "Oslo", "1", "2"],
        ),
        ("Account,1234\nTown,Plan,Fact\nOslo,1,2\n", ["Town", "Plan", "Fact"], ["Oslo", "1", "2"]),
        ("Name,Tags\nCup,red,tall\nJug,blue,wide\n", ["Name", "Tags", ""], ["Cup", "red", "tall"]),
        ("Plan,Fact\nn/a,-\n1,2\n", ["Plan", "Fact"], ["n/a", "-"]),
        ("Size,Units\nL,\nM,2\n", ["Size", "Units"], ["L", ""]),
        ("Town,Sales to date\nOslo,45306\n", ["Town", "Sales to date"], ["Oslo", "45306"]),
        ("BMI,Âge\n22,30\n", ["BMI", "Âge"], ["22", "30"]),
        ("Town,Mass,Price\n,kg,EUR\nOslo,1,2\n", ["Town", "Mass (kg)", "Price (EUR)"], ["Oslo", "1", "2"]),
        ("Date,Units\n45306,45306\n45307,2\n", ["Date", "Units"], ["2024-01-15", "45306"]),
        ('Item,Note\nCup,"two\nlines, ""so"""\n', ["Item", "Note"], ["Cup", 'two\nlines, "so"']),
        ("Item,Units,Price\nCup,,\nJug,1,2\n", ["Item", "Units", "Price"], ["Cup", "", ""]),
    ],
)
def test_the_header_is_told_from_the_data(tmp_path, text, header, first):
    (table,) = read(tmp_path / "table.csv", text).tables
    assert (table.header, table.rows[0]) == (header, first)


def test_a_sections_label_does_not_hide_the_header_above_it(tmp_path):
    (table,) = read(tmp_path / "account.csv", ",Total\nIncome,\nSales,1200\nServices,300\n").tables
    assert (table.header[1], table.rows[:2]) == ("Total", [["Income", ""], ["Sales", "1200"]])


def test_json_with_its_columns_apart_from_its_rows_keeps_their_names(tmp_path):
    (table,) = read(tmp_path / "split.json", '{"columns": ["a", "b"], "data": [[1, 2], [3, 4]]}').tables
    assert (table.header, table.rows) == (["a", "b"], [["1", "2"], ["3", "4"]])


def test_a_broken_row_is_named_and_swallows_no_other(tmp_path):
    assert "rows have more cells than the header" in read(tmp_path / "a.csv", "a,b\nx,1\ny,1,5\nz,2\n").caveats[0]
    notes = read(tmp_path / "b.csv", 'Item,Units\n"Cup,1\nJug,2\nPot,3\n')
    assert [row[1] for row in notes.tables[0].rows] == ["1", "2", "3"]
    assert "never closed" in notes.caveats[0]


def test_a_sheet_with_a_title_merges_and_blanks_keeps_each_value_with_its_labels(tmp_path):
    rows = [["Sales report"], [], ["Region", "Town", 2023, None, 2024], [None, None, "H1", "H2", "H1", "H2"]]
    rows += [["North", "Oslo", 1, 2, 3, None], [None, "Bodø", 5, None, 7, 8], ["South", "Rome", 9, 10, 11, 12]]
    merges = ["A1:F1", "A3:A4", "B3:B4", "C3:D3", "E3:F3", "A5:A6"]
    (table,) = workbook(tmp_path / "sales.xlsx", rows, merges).tables
    assert table.title == "Sales report"
    assert table.header == ["Region", "Town", "2023 / H1", "2023 / H2", "2024 / H1", "2024 / H2"]
    assert table.rows[:2] == [["North", "Oslo", "1", "2", "3", ""], ["North", "Bodø", "5", "", "7", "8"]]
    assert table.row_numbers == [5, 6, 7]


def test_a_row_of_units_and_dates_that_lost_their_format_are_understood(tmp_path):
    notes = workbook(tmp_path / "book.xlsx", [["Order date", "Mass"], ["-", "(kg)"], [45306.5, 45306], [45307, 2]])
    assert notes.tables[0].header == ["Order date", "Mass (kg)"]
    assert notes.tables[0].rows == [["2024-01-15 12:00", "45306"], ["2024-01-16", "2"]]
    assert notes.tables[0].row_numbers == [3, 4]
    assert "Excel's dates" in notes.caveats[0]


def test_a_cover_sheet_is_text_and_a_column_of_figures_is_a_table(tmp_path):
    cover = workbook(tmp_path / "cover.xlsx", [["Sales report"], ["Exported on Monday"]])
    assert (texts(cover), cover.tables) == (["Sales report", "Exported on Monday"], [])
    assert workbook(tmp_path / "list.xlsx", [["Units"], [3]]).tables[0].rows == [["3"]]


def test_several_tables_on_a_sheet_are_kept_apart(tmp_path):
    rows = [["Item", "Units", None, "Town", "Staff"], ["Cup", 1, None, "Oslo", 4], ["Jug", 2, None, "Rome", 5]]
    rows += [[], ["Costs"], ["Kind", "Amount"], ["Rent", 900]]
    tables = workbook(tmp_path / "book.xlsx", rows).tables
    assert [(table.title, table.header, table.first_column, len(table.rows)) for table in tables] == [
        ("", ["Item", "Units"], 1, 2),
        ("Costs", ["Kind", "Amount"], 1, 1),
        ("", ["Town", "Staff"], 4, 2),
    ]


def test_formulas_without_results_hidden_rows_and_comments_are_said(tmp_path):
    def change(sheet):
        sheet["B2"].comment = Comment("An estimate", "Accounts")
        sheet.row_dimensions[3].hidden = True

    rows = [["Item", "Units"], ["Cup", 1], ["Jug", 2], ["Total", "=SUM(B2:B3)"]]
    notes = workbook(tmp_path / "book.xlsx", rows, change=change)
    assert notes.tables[0].rows[2] == ["Total", "=SUM(B2:B3)"]
    assert "no saved result" in notes.caveats[0]
    assert "hidden" in notes.caveats[1]
    assert (notes.passages[0].text, notes.passages[0].place) == ("An estimate", "sheet Sheet, cell B2")


@pytest.mark.parametrize(
    ("value", "pattern", "text"),
    [
        (0.1 + 0.2, "General", "0.3"),
        (0.125, "0.0%", "12.5%"),
        (2.675, "0.00", "2.68"),
        (-1234.5, '"$"#,##0.00_);[Red]\\("$"#,##0.00\\)', "($1,234.50)"),
        (-3, "0;[Red]0", "-3"),
        (1234.5, "#,##0.00\\ [$€-407]", "1,234.50 €"),
        (1234, '_("$"* #,##0_);_("$"* \\(#,##0\\);_("$"* "-"_);_(@_)', "$1,234"),
        (501, "00000", "00501"),
        (1234567, '0.0,,"M"', "1234567"),
        (datetime(2024, 3, 1), "mm-dd-yy", "2024-03-01"),
        (date(2024, 3, 1), "mmm-yy", "Mar 2024"),
        (datetime(2024, 3, 1, 9, 30), "d mmmm yyyy h:mm", "1 March 2024 09:30"),
        (timedelta(hours=26), "[h]:mm:ss", "26:00:00"),
    ],
)
def test_a_value_is_given_as_its_cell_shows_it(value, pattern, text):
    assert shown(value, pattern) == text


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.json", '[{"id": 1, "at": {"town": "Oslo"}}, {"at": {"town": null}, "id": 2.50}]'),
        ("a.json", '```json\n{"data": [{"id": 1, "at": {"town": "Oslo"}}, // later\n {"id": 2.50},]}\n```'),
        ("a.json", '{"id": [1, 2.50], "at.town": ["Oslo", null]}'),
        ("a.jsonl", '{"id": 1, "at": {"town": "Oslo"}}\n\n{"id": 2.50}\n'),
    ],
)
def test_json_records_become_a_table(tmp_path, name, text):
    (table,) = read(tmp_path / name, text).tables
    assert (table.header, table.rows) == (["id", "at.town"], [["1", "Oslo"], ["2.50", ""]])


def test_other_json_values_stand_under_their_paths_and_broken_json_is_read_as_text(tmp_path):
    settings = json.dumps({"server": {"port": 80, "tags": ["a", "b"]}})
    assert texts(read(tmp_path / "a.json", settings)) == ["server.port: 80", "server.tags: a, b"]
    broken = read(tmp_path / "a.json", settings[:-4])
    assert "not valid JSON at line 1" in broken.caveats[0]
    assert texts(broken) == [settings[:-4]]
