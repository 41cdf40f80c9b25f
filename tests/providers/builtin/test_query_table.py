"""query-table on files as people save them, and within its lock."""

import csv
import datetime
import json
import random
from collections import Counter
from decimal import Decimal

import docx
import duckdb
import openpyxl
import pptx
import pytest
import typst

from tests.support.models import ScriptedModel

pytestmark = pytest.mark.slow

SALES = [["Region", "Units", "Revenue"], ["North", 3, 10.1], ["South", 5, 20.2], ["North", 9, 0.3]]
BY_REGION = 'SELECT "Region", sum("Revenue") AS "Revenue" FROM t1 GROUP BY 1 ORDER BY 1'


def as_csv(rows, delimiter=","):
    return "".join(delimiter.join(map(str, row)) + "\n" for row in rows)


def rows_of(turn):
    assert turn.status == "done", turn.problems
    with turn.files[0].open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file))


@pytest.fixture
def ask(omni, attach):
    return lambda text, sql, **params: omni.task("query-table", "", {"sql": sql, **params}, attach("data.csv", text))


def workbook(path, rows, formats=()):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for letter, pattern in dict(formats).items():
        for cell in book.active[letter]:
            cell.number_format = pattern
    book.save(path)


def word(path, rows):
    document = docx.Document()
    _fill(document.add_table(len(rows), len(rows[0])), rows)
    document.save(path)


def slides(path, rows):
    deck = pptx.Presentation()
    shapes = deck.slides.add_slide(deck.slide_layouts[6]).shapes
    _fill(shapes.add_table(len(rows), len(rows[0]), 0, 0, 5_000_000, 2_000_000).table, rows)
    deck.save(path)


def _fill(table, rows):
    for at, row in enumerate(rows):
        for column, value in enumerate(row):
            table.cell(at, column).text = str(value)


def parquet(path, rows):
    values = ", ".join(map(str, map(tuple, rows[1:])))
    duckdb.sql(f"FROM (VALUES {values}) t({', '.join(rows[0])})").write_parquet(str(path))


def html(path, rows):
    path.write_text(
        f"<table>{''.join('<tr>' + ''.join(f'<td>{c}</td>' for c in row) + '</tr>' for row in rows)}</table>"
    )


def pdf(path, rows):
    cells = ", ".join(f"[{cell}]" for row in rows for cell in row)
    path.write_bytes(typst.compile(f"#table(columns: 3, {cells})".encode(), ignore_system_fonts=True))


WRITERS = {
    "csv": lambda path, rows: path.write_text(as_csv(rows)),
    "json": lambda path, rows: path.write_text(json.dumps([dict(zip(rows[0], r, strict=True)) for r in rows[1:]])),
    "xlsx": workbook,
    "parquet": parquet,
    "docx": word,
    "pptx": slides,
    "html": html,
    "pdf": pdf,
}


@pytest.mark.parametrize("format", WRITERS)
def test_a_table_in_any_format_gives_the_same_exact_sums(omni, tmp_path, format):
    WRITERS[format](path := tmp_path / f"sales.{format}", SALES)
    turn = omni.task("query-table", params={"sql": BY_REGION}, files=[path])
    assert (rows_of(turn), turn.notices) == ([["Region", "Revenue"], ["North", "10.4"], ["South", "20.2"]], [])


def test_parquet_is_read_as_notes_too(omni, tmp_path):
    parquet(path := tmp_path / "sales.parquet", SALES)
    assert omni.task("understand-document", files=[path]).json()["tables"][0]["rows"][1] == ["South", "5", "20.2"]


def test_tables_are_numbered_by_input_and_then_by_reading_and_join(omni, attach):
    two = attach("two.csv", as_csv(SALES) + "\n\n\nRegion,Target\nNorth,8\nSouth,4\n")
    files = two + attach("leads.json", '[{"region": "North", "lead": "Ada"}, {"region": "South", "lead": "Bo"}]')
    sql = "SELECT lead, sum(Units) - max(Target) FROM t1 JOIN t2 USING (Region) JOIN t3 USING (region) GROUP BY 1"
    assert sorted(rows_of(omni.task("query-table", params={"sql": sql}, files=files))[1:]) == [
        ["Ada", "4"],
        ["Bo", "1"],
    ]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1.234,50 €", "(2,25 €)", "n/a"], ["1234.50", "-2.25", ""]),
        (["$1,200", "$35.5", "$2k"], ["1200.0", "35.5", "2000.0"]),
        (["12%", "7.5 %", "100%"], ["0.120", "0.075", "1.000"]),
        (["31.01.2024", "1.2.2024", "3 March 2024"], ["2024-01-31", "2024-02-01", "2024-03-03"]),
        (["1/31/2024 2:05 pm", "2/1/2024 9:00 am"], ["2024-01-31 14:05:00", "2024-02-01 09:00:00"]),
        (["00123", "10001"], ["00123", "10001"]),
        (["4111111111111111", "4111111111111112"], ["4111111111111111", "4111111111111112"]),
        (["Jan 2024", "Feb 2024"], ["Jan 2024", "Feb 2024"]),
        (["$1,200.00", "$ -", "$(3.00)"], ["1200.00", "0.00", "-3.00"]),
        (["CHF 1'200.50", "CHF 20.–", "15.-"], ["1200.50", "20.00", "15.00"]),
        (["R 1 200.50", "R20.00"], ["1200.50", "20.00"]),
        (["€1.5m", "€850k", "€2bn"], ["1500000", "850000", "2000000000"]),
        (["R1", "R2"], ["R1", "R2"]),
        (["1,234,567 [a]", "30,000*"], ["1234567", "30000"]),
        (["1er mars 2024", "5 Mrz 2024", "13/3/2024 0:00 PST"], ["2024-03-01", "2024-03-05", "2024-03-13"]),
        (["TRUE", "false"], ["true", "false"]),
    ],
)
def test_a_column_is_typed_from_all_its_cells(ask, cells, expected):
    turn = ask(as_csv([["Name", "Value"], *zip("abc", cells, strict=False)], ";"), "SELECT Name, Value FROM t1")
    assert ([row[1] for row in rows_of(turn)[1:]], turn.notices) == (expected, [])


def test_an_ambiguous_column_is_named_if_it_is_used_and_a_parameter_settles_it(ask):
    text = "Item;Day;Mass\na;01/02/2024;1.234\nb;03/04/2024;2.500\n"
    assert ask(text, "SELECT count(*) FROM t1").notices == []
    day, mass = ask(text, "SELECT min(Day), sum(Mass) FROM t1").notices
    assert ["'Day'" in day, "`date_order`" in day, "'Mass'" in mass, "`decimal_mark`" in mass] == [True] * 4
    turn = ask(text, "SELECT min(Day), sum(Mass) FROM t1", date_order="dmy", decimal_mark="comma")
    assert (rows_of(turn)[1], turn.notices) == (["2024-02-01", "3734"], [])


def test_a_statement_s_debits_are_negative_and_its_run_together_dates_are_dates(ask):
    turn = ask('Date,Amount\n20240131,"1,000.00 Cr"\n20240201,250.00DR\n', "SELECT max(Date), sum(Amount) FROM t1")
    assert (rows_of(turn)[1], "Debits (Dr)" in turn.notices[0]) == (["2024-02-01", "750.00"], True)


def test_a_label_that_is_written_once_covers_the_rows_down_to_its_subtotal(ask):
    text = "Region,Rep,Revenue\nNorth,a,10\n,b,20\nNorth Total,,30\nSouth,c,5\n,d,6\n"
    assert rows_of(ask(text, BY_REGION))[1:] == [["North", "30"], ["South", "5"], ["", "6"]]
    assert "may stand for the label above" in ask(text.replace("North Total,,30\n", ""), BY_REGION).notices[0]


def test_records_within_json_records_are_a_table_that_takes_no_number(omni, attach):
    items = [{"sku": "a", "qty": 2, "taxes": [{"rate": 0.125}]}, {"sku": "b", "qty": 1, "taxes": []}]
    orders = [{"who": {"name": "Ada"}, "Its lines": items}, {"who": {"name": "Bo"}, "Its lines": items[:1]}]
    files = attach("orders.json", json.dumps({"data": {"orders": orders}}))
    files += attach("costs.csv", "sku,cost\na,3\nb,5\n")
    sql = """SELECT "who.name", sum("Its lines.qty" * cost),
        (SELECT sum("Its lines.taxes.rate") FROM t1_its_lines_taxes)
        FROM t1_its_lines JOIN t2 ON sku = "Its lines.sku" GROUP BY 1 ORDER BY 1"""
    found = rows_of(omni.task("query-table", params={"sql": sql}, files=files))
    assert found[1:] == [["Ada", "11", "0.250"], ["Bo", "6", "0.250"]]


def test_a_cell_that_is_no_number_is_named(ask):
    turn = ask("Item,Cost\na,4\nb,5\nc,ask Tom\nd,7\n", "SELECT sum(Cost) FROM t1")
    assert (rows_of(turn)[1], "column 'Cost': 'ask Tom'" in turn.notices[0]) == (["16"], True)


@pytest.mark.parametrize(
    ("rows", "total"),
    [
        ("a,x,10\nb,y,25\nTotal,,35", 35),
        ("Total,,35\na,x,10\nb,y,25", 35),
        ("a,x,10\nb,y,25\n,,35", 35),
        ("a,x,10\nb,y,25\nGesamt,,35\nAverage,,17.5", 35),
        ("N,x,10\nN,y,25\nN Total,,35\nS,x,7\nS Total,,7\nGrand Total,,42", 42),
        ("N,x,10\nN,y,25\nN,Total,35\nS,x,7\nS,y,1\nS,Total,8", 43),
        ("2024-01-01,x,10\n2024-01-02,y,25\nTotal,,35", 35),
        ("a,,10\nb,,25\nAll shops,,35", 35),
        ("a,,10\nb,,25\nAll Saints,,7", 42),
        ("Shell,oil,10\nTotal,oil,25\nBP,oil,7", 42),
        ("Aldi,food,10\nLidl,food,3\nTotal Wine,drink,25", 38),
        ("a,Good,10\nb,Average,10\nc,Average,10", 30),
    ],
)
def test_rows_of_totals_are_not_counted_twice_and_namesakes_are_counted(ask, rows, total):
    assert Decimal(rows_of(ask(f"Name,Kind,Amount\n{rows}\n", "SELECT sum(Amount) FROM t1"))[1][0]) == total


def test_rows_of_totals_are_named_and_can_still_be_read(ask):
    turn = ask(
        "Day,Amount\n2024-01-01,10\n2024-01-02,25\nTotal,35\n", "SELECT *, (SELECT max(Day) + 1 FROM t1) FROM t1_totals"
    )
    assert rows_of(turn)[1] == ["Total", "35", "2024-01-03"]
    assert "row 4" in ask("Day,Amount\na,10\nb,25\nTotal,35\n", "FROM t1").notices[0]


def test_a_workbook_gives_its_stored_values_and_not_the_rounded_ones_that_it_shows(omni, tmp_path):
    rows = [["Day", "Cost", "Share"], *([datetime.date(2024, 1, day), 0.444, 0.1234] for day in (2, 3))]
    workbook(path := tmp_path / "costs.xlsx", rows, {"A": "mmm yyyy", "B": '"$"0.00', "C": "0%"})
    turn = omni.task("query-table", params={"sql": "SELECT max(Day), sum(Cost), sum(Share) FROM t1"}, files=[path])
    assert rows_of(turn)[1] == ["2024-01-03", "0.888", "0.2468"]


def long_rows(count=9000):
    dice = random.Random(1)
    return [
        [n, datetime.date(2025, 1 + n % 12, 5), dice.choice(["North", "South"]), Decimal(dice.randrange(10**5)) / 100]
        for n in range(count)
    ]


LONG_CHANGES = {
    "clean": lambda lines: lines,
    "title": lambda lines: ["Sales export", "", *lines],
    "total": lambda lines: [*lines, "Total,,,1"],
    "note": lambda lines: [*lines, "Source: the ledger"],
    "gap": lambda lines: [*lines[:5000], "", *lines[5000:]],
    "header again": lambda lines: [*lines[:5000], lines[0], *lines[5000:]],
    "crlf": lambda lines: [f"{line}\r" for line in lines],
    "late currency": lambda lines: [*lines[:-1], ",$".join(lines[-1].rsplit(",", 1))],
    "late padding": lambda lines: [*lines[:-1], lines[-1].replace(",", " , ")],
    "decimal commas": lambda lines: [line.replace(",", ";").replace(".", ",") for line in lines],
}


@pytest.mark.parametrize("change", [*LONG_CHANGES, "xlsx"])
def test_a_long_table_gives_the_same_sums_however_it_was_saved(omni, tmp_path, change):
    header, rows, sums = ["Order", "Day", "Region", "Revenue"], long_rows(), Counter()
    for _, day, region, revenue in rows:
        sums[region, str(day.month)] += revenue
    if change == "xlsx":
        workbook(path := tmp_path / "long.xlsx", [header, *rows])
    else:
        lines = LONG_CHANGES[change](as_csv([header, *rows]).splitlines())
        (path := tmp_path / "long.csv").write_bytes("\n".join([*lines, ""]).encode())
    sql = "SELECT Region, month(Day), sum(Revenue) FROM t1 GROUP BY ALL"
    found = rows_of(omni.task("query-table", params={"sql": sql}, files=[path]))
    assert {(region, month): Decimal(total) for region, month, total in found[1:]} == sums


def test_with_no_model_a_long_csv_is_summed_with_no_notes_taken_and_read_for_any_other_question(omni, attach):
    rows = long_rows()
    files = attach("long.csv", as_csv([["Order", "Day", "Region", "Revenue"], *rows]))
    north = f"{float(sum(row[3] for row in rows if row[2] == 'North')):,}"
    for question, answer in {
        "What is the total revenue?": f"{float(sum(row[3] for row in rows)):,}, from 9,000 rows",
        "What is the total revenue by region?": f"North – Total Revenue: {north}",
        "What is the total revenue in the North?": f"where Region is North: {north}",
    }.items():
        turn = omni.run(question, files)
        assert (turn.statuses, answer in turn.reply) == ({"answer": "done"}, True)


def test_labels_and_cells_stay_text(ask):
    text = '"a""; DROP TABLE t1; --",x,X,\n"=1+1",\'); DROP,-,"@SUM(A1)"\n"b",c,d,e\n'
    assert rows_of(ask(text, "FROM t1")) == [
        ['a"; DROP TABLE t1; --', "x", "X_2", "Column 4"],
        ["'=1+1", "'); DROP", "-", "'@SUM(A1)"],
        ["b", "c", "d", "e"],
    ]


def test_a_pivot_finds_its_own_columns_and_a_division_by_zero_is_blank(ask):
    assert rows_of(ask(as_csv(SALES), "PIVOT (SELECT Region, Units FROM t1) ON Region USING sum(Units)")) == [
        ["North", "South"],
        ["12", "5"],
    ]
    turn = ask(as_csv(SALES), "SELECT 1 / 0, 0.1::DOUBLE + 0.2, lpad('7', 2, '0')")
    assert (rows_of(turn)[1], "division by zero" in turn.notices[0]) == (["", "0.3", "07"], True)


@pytest.mark.parametrize(
    "sql",
    [
        "FROM read_text('{folder}/secret.csv')",
        "FROM '{folder}/secret.csv'",
        "FROM glob('{folder}/*')",
        "COPY t1 TO '{folder}/copy.csv'",
        "ATTACH '{folder}/copy.db'",
        "SET enable_external_access = true",
        "SELECT 1; DROP TABLE t1",
        "CREATE TABLE t2 AS PIVOT t1 ON Region",
        "FROM duckdb_settings()",
        "SELECT repeat(Region, 5000) FROM t1",
        "FROM query('SELECT 1')",
    ],
)
def test_a_query_reads_its_tables_and_nothing_else(ask, attach, tmp_path, sql):
    attach("secret.csv", "word\nswordfish\n")
    turn = ask(as_csv(SALES), sql.format(folder=tmp_path))
    assert (turn.statuses["task"], "swordfish" in turn.reply, list(tmp_path.glob("copy.*"))) == ("failed", False, [])


@pytest.mark.parametrize(
    ("limit", "sql"),
    [
        ({"query_seconds": 0.3}, "SELECT sum(hash(range)) FROM range(1000000000000)"),
        ({"query_megabytes": 60}, "SELECT list(range) FROM range(50000000)"),
        ({"text_megabytes": 0.1}, "FROM range(1000000000000)"),
    ],
)
def test_a_query_is_stopped_at_its_limits(make_omni, attach, limit, sql):
    turn = make_omni(config={"limits": limit}).task("query-table", "", {"sql": sql}, attach("a.csv", as_csv(SALES)))
    assert (turn.statuses["task"], f"limits.{min(limit)}" in turn.problems[0]) == ("failed", True)


def test_an_error_lists_the_tables_and_a_file_with_none_is_named(ask, omni, attach):
    assert 't1 (data.csv): "Region" VARCHAR, "Units" BIGINT' in ask(as_csv(SALES), "SELECT Cost FROM t1").problems[0]
    assert "There is no query" in ask(as_csv(SALES), None).problems[0]
    turn = omni.task("query-table", "", {"sql": "FROM t1"}, attach("memo.txt", "Dear all. We are shut on Monday."))
    assert "No table was found in memo.txt" in turn.problems[0]


def test_the_model_sees_columns_and_a_few_rows_is_sent_its_errors_and_its_sql_is_kept(make_omni, attach):
    wrong = ["SELECT sum(Sales) FROM t1", "SELECT sum(Revenue) FROM t1 WHERE Region = 'north'"]
    model, rows = ScriptedModel(replies=[{"sql": wrong[0]}, {"sql": BY_REGION}]), long_rows()
    files = attach("long.csv", as_csv([["Order", "Day", "Region", "Revenue"], *rows]))
    turn = make_omni(model=model).task("query-table", "Revenue by region", files=files)
    assert rows_of(turn)[1] == ["North", str(sum(row[3] for row in rows if row[2] == "North"))]
    assert turn.deliverables[0]["params"]["sql"] == BY_REGION
    assert ['"Day" DATE' in model.prompts[0], '["North", "South"]' in model.prompts[0]] == [True, True]
    assert (len(model.prompts[0]) < 2500, '"Sales" not found' in model.prompts[1]) == (True, True)

    model = ScriptedModel(replies=[{"sql": wrong[1]}, {"sql": "", "lacks": "There is no such region."}])
    turn = make_omni(model=model).task("query-table", "Revenue in the north", files=files)
    assert ("finds nothing" in model.prompts[1], "There is no such region." in turn.reply) == (True, True)


def test_names_that_look_the_same_are_one_group_and_other_spellings_are_named(omni, attach):
    rows = [{"Shop": shop, "Sold": 1} for shop in ("Café A", "Cafe\u0301 A", " Café\xa0A ", "North", "NORTH")]
    sql = "SELECT Shop, sum(Sold) FROM t1 GROUP BY 1 ORDER BY 1"
    turn = omni.task("query-table", "", {"sql": sql}, attach("shops.json", json.dumps(rows)))
    assert rows_of(turn)[1:] == [["Café A", "3"], ["NORTH", "1"], ["North", "1"]]
    assert "'NORTH' and 'North' are different values" in turn.notices[0]


@pytest.mark.parametrize("rows", ["a;987\nb;1.204", "31.01.2024;1.000\n01.02.2024;1.191", "0,5;1.000\n2;1.191"])
def test_the_rest_of_a_file_with_semicolons_shows_that_a_point_parts_thousands(ask, rows):
    assert rows_of(ask(f"Key;Visits\n{rows}\n", "SELECT sum(Visits) FROM t1"))[1] == ["2191"]


def test_the_model_that_writes_the_query_can_set_the_decimal_mark(make_omni, attach):
    model = ScriptedModel(replies=[{"sql": "SELECT sum(Visits) FROM t1", "decimal_mark": "comma"}])
    turn = make_omni(model=model).task("query-table", "Visits", files=attach("a.csv", "Key;Visits\na;1.204\nb;2.000\n"))
    assert (rows_of(turn)[1], turn.notices) == (["3204"], [])


def test_named_queries_give_a_file_each_and_every_failure_is_named(omni, attach):
    files = attach("a.csv", as_csv(SALES))
    turn = omni.task("query-table", "", {"queries": {"regions": BY_REGION, "n": "SELECT count(*) n FROM t1"}}, files)
    assert {file.name: file.read_text().split()[-1] for file in turn.files} == {
        "regions.csv": "South,20.2",
        "n.csv": "3",
    }
    turn = omni.task("query-table", "", {"queries": {"one": "SELECT x FROM t1", "two": "FROM t9"}}, files)
    assert "one: The query fails" in turn.problems[0] and "two: The query fails" in turn.problems[0]
