"""Workbooks that are built with edits, and those edits on a user's file."""

import json
import re
from datetime import datetime, time
from pathlib import Path

import openpyxl
import pytest
import xlsxwriter

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.editing.editors import outline_of
from tests.support.editing import applied, found, picture

SKILL = Path(__file__).parents[3] / "skills/generate-excel/SKILL.md"
CHART = "xl/charts/chart1.xml"


@pytest.fixture
def ledger(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet, money = book.add_worksheet("S"), {"num_format": "$0.00"}
        sheet.write_row(0, 0, ["Item", "Cost"], book.add_format({"bg_color": "#7a1f3d"}))
        for row in range(1, 6):
            band = {"bg_color": "#eeeeee"} if row % 2 else {}
            sheet.write(row, 0, f"Item {row}", book.add_format(band))
            sheet.write(row, 1, row, book.add_format(band | money))
        sheet.write_blank("D2", None, book.add_format({"num_format": "dd/mm/yyyy"}))
    return tmp_path / "a.xlsx"


@pytest.mark.slow
def test_the_skills_own_example_is_computed_formatted_charted_and_reported(omni):
    edits = json.loads(re.search(r"```json(.*?)```", SKILL.read_text(), re.DOTALL)[1])
    content = {"sheets": [{"name": "Summary", "title": "Plan"}, {"name": "Plan"}]}
    turn = omni.task("generate-excel", params={"content": content, "edits": edits})
    plan = openpyxl.load_workbook(turn.files[0], data_only=True)["Plan"]
    profit = 0.4 * sum(9000 * 1.025**month for month in range(12))
    assert (plan["M4"].value, plan["N7"].value) == (datetime(2027, 12, 1), pytest.approx(profit))
    assert (plan["N7"].number_format, plan["N7"].font.bold) == ('"$"#,##0', True)
    assert f"${profit:,.0f}." in turn.reply
    assert found(turn.files[0], CHART, "//c:numFmt/@formatCode") == ["mmm yy", '"$"#,##0']


@pytest.mark.slow
def test_a_sheet_from_a_named_query_gains_formula_columns_and_a_total(omni, attach):
    queries = {"all": "FROM t1", "large": "FROM t1 WHERE Units > 1"}
    value = {"name": "Value", "formula": "=[@Units]*[@Price]", "total": True}
    params = {
        "content": {"sheets": [{"name": "S", "title": "Large", "source": "q#large", "columns": [value]}]},
        "edits": [{"op": "table", "at": "S!G4", "source": "q#all"}],
    }
    tasks = [
        {"id": "q", "skill": "query-table", "inputs": ["a.csv"], "params": {"queries": queries}},
        {"id": "book", "skill": "generate-excel", "inputs": ["q"], "params": params},
    ]
    turn = omni.run(files=attach("a.csv", "Item,Units,Price\na,1,2.5\nb,2,3\nc,4,5\n"), plan={"tasks": tasks})
    sheet = openpyxl.load_workbook(turn.files[0], data_only=True).active
    assert [cell.value for cell in sheet["D"][3:]] == ["Value", 6, 20, 26]
    assert ([cell.value for cell in sheet["G"][3:]], sheet.auto_filter.ref) == (["Item", "a", "b", "c"], "A4:D6")


def test_dates_times_shares_and_sums_are_typed_unless_the_cell_is_for_text(ledger):
    row = ["2026-11-09", "09:30", "4.5%", "£1,200", {"value": "5%", "number_format": "@"}, "=1+1"]
    result, remarks = applied(ledger, {"op": "set", "at": "A9", "rows": [row]})
    assert [(cell.value, cell.number_format) for cell in openpyxl.load_workbook(result).active[9]][:5] == [
        (datetime(2026, 11, 9), "dd/mm/yyyy"),
        (time(9, 30), "hh:mm"),
        (0.045, "0.0%"),
        (1200, '"£"#,##0'),
        ("5%", "@"),
    ]
    assert "F9 starts with = and was stored as text" in remarks[0]


def test_addresses_list_number_formats_of_empty_cells_too(ledger):
    assert "$0.00 in B2:B6 | dd/mm/yyyy in D2" in dict(outline_of(ledger, "xlsx"))["S"]


@pytest.mark.parametrize(("op", "at", "rows"), [("insert", "3:3", 6), ("insert", "7:8", 7), ("delete", "3:3", 4)])
def test_rows_stay_shaded_in_turn(ledger, op, at, rows):
    sheet = openpyxl.load_workbook(applied(ledger, {"op": op, "at": at})[0]).active
    assert [cell.fill.patternType == "solid" for cell in sheet["B"][1:]] == [at % 2 == 0 for at in range(rows)]


def test_a_chart_drops_a_heading_takes_the_workbooks_colour_and_replaces_one_in_its_place(ledger):
    chart = {"op": "add_chart", "at": "F2", "labels": "A2:A6", "values": ["B1:B6"]}
    result, _ = applied(ledger, chart)
    assert found(result, CHART, "//c:ser//c:f/text()") == ["S!$B$1", "S!$A$2:$A$6", "S!$B$2:$B$6"]
    assert found(result, CHART, "//c:ser//a:srgbClr/@val | //c:valAx/c:numFmt/@formatCode") == ["7A1F3D", "$0.00"]
    assert len(openpyxl.load_workbook(applied(result, chart)[0]).active._charts) == 1


def test_rules_names_and_layout_are_stored(ledger):
    result, _ = applied(
        ledger,
        {"op": "format", "at": "B2:B3,B5", "when": "=B2>2", "fill": "#ffeeee"},
        {"op": "validate", "at": "A2:A6", "choices": ["Yes", "No"]},
        {"op": "validate", "at": "D2", "min": "2026-01-01"},
        {"op": "name", "at": "B2:B6", "name": "Costs"},
        {"op": "layout", "at": "S", "freeze": "B2", "fit": "page", "repeat": "1:1"},
        {"op": "add_sheet", "name": "Front"},
        {"op": "layout", "at": "Front", "to": 1},
    )
    sheet = (book := openpyxl.load_workbook(result))["S"]
    assert (book.sheetnames, book.defined_names["Costs"].value) == (["Front", "S"], "S!$B$2:$B$6")
    assert (sheet.freeze_panes, sheet.print_title_rows, sheet.page_setup.fitToHeight) == ("B2", "$1:$1", 1)
    assert [(str(one.sqref), one.rules[0].formula) for one in sheet.conditional_formatting] == [("B2:B3 B5", ["B2>2"])]
    rules = [(one.type, one.formula1) for one in sheet.data_validations.dataValidation]
    assert rules == [("list", '"Yes,No"'), ("date", "46023")]


def test_a_long_note_on_a_new_sheet_wraps_and_a_tables_columns_fit(ledger):
    table = {"op": "table", "at": "N!A3", "rows": [["Item", "Sum"], ["A label of some thirty letters", "$123,456,789"]]}
    note = {"op": "set", "at": "N!A1", "value": "word " * 40, "style": "note"}
    sheet = openpyxl.load_workbook(applied(ledger, {"op": "add_sheet", "name": "N"}, note, table)[0])["N"]
    assert (sheet.column_dimensions["A"].width > 30, sheet.column_dimensions["B"].width > 12) == (True, True)
    assert (str(sheet.merged_cells), sheet["A1"].alignment.wrap_text) == ("A1:C1", True)
    assert sheet["B3"].alignment.horizontal == "right"


@pytest.mark.parametrize(
    ("wrong", "said"),
    [
        ({"op": "add_chart", "at": "F2", "labels": "A2:A6", "values": ["B2:B4"]}, "3 values for 5 labels"),
        ({"op": "name", "at": "B2", "name": "Q1"}, "cannot name cells"),
        ({"op": "format", "at": "A1:B1", "merge": True}, "would hide"),
        ({"op": "format", "at": "B2", "when": "=B2>1", "width": 9}, "cannot switch width"),
        ({"op": "validate", "at": "A2", "choices": ["a,b"]}, "Put them in cells"),
        ({"op": "table", "at": "F2", "rows": [[{"value": 1, "down": 9_999_999}]]}, "too many cells"),
    ],
)
def test_an_edit_that_would_mislead_is_refused(ledger, wrong, said):
    with pytest.raises(MediaError, match=said):
        applied(ledger, wrong)


@pytest.mark.slow
def test_a_users_sheet_is_filled_from_another_input(omni, attach, ledger):
    edits = [{"op": "set", "at": "S!A7", "source": "more.csv"}]
    files = [ledger, *attach("more.csv", "Item,Cost\n007,6.5\n008,7\n")]
    turn = omni.task("edit-document", params={"edits": edits}, files=files)
    row = openpyxl.load_workbook(turn.files[0]).active[7]
    assert (turn.status, row[0].value, row[1].value, row[1].number_format) == ("done", "007", 6.5, "$0.00")


@pytest.mark.slow
def test_sorted_records_keep_their_formulas_and_their_bands(ledger):
    doubled, _ = applied(
        ledger, {"op": "set", "at": "C2:C6", "formula": "=B2*2"}, {"op": "set", "at": "B3", "value": 9}
    )
    result, _ = applied(doubled, {"op": "sort", "at": "A2:C6", "by": ["-C"]})
    sheet = openpyxl.load_workbook(result, data_only=True).active
    assert [(a.value[-1], c.value) for a, _, c in sheet["A2:C6"]] == [
        ("2", 18),
        ("5", 10),
        ("4", 8),
        ("3", 6),
        ("1", 2),
    ]
    assert [cell.fill.patternType == "solid" for cell in sheet["A"][1:]] == [True, False, True, False, True]


def test_a_copied_sheet_has_its_own_chart_notes_and_picture(ledger, tmp_path):
    (logo := tmp_path / "logo.png").write_bytes(picture("crimson", (90, 90)).read())
    result, _ = applied(
        ledger,
        {"op": "add_chart", "at": "F2", "labels": "A2:A6", "values": ["B2:B6"]},
        {"op": "comment", "at": "B2", "value": "Check <this>"},
        {"op": "picture", "at": "D8:E12", "file": "logo"},
        {"op": "copy_sheet", "at": "S", "name": "T"},
        {"op": "comment", "at": "T!B2", "value": "Done"},
        pictures={"logo": logo},
    )
    book = openpyxl.load_workbook(result)
    assert [(one["B2"].comment.text, one._charts[0].series[0].val.numRef.f, len(one._images)) for one in book] == [
        ("Check <this>", "S!$B$2:$B$6", 1),
        ("Check <this>\nDone", "T!$B$2:$B$6", 1),
    ]


def test_a_row_inserted_under_a_sections_heading_looks_like_its_records(ledger):
    table = {"op": "table", "at": "A9", "rows": [["Item", "Sum"], ["Costs"], ["Rent", "$5"]]}
    sheet = openpyxl.load_workbook(applied(ledger, table, {"op": "insert", "at": "11:11"})[0]).active
    assert (sheet["A10"].font.bold, sheet["A11"].font.bold, sheet["B11"].number_format) == (True, False, '"$"#,##0')


def test_a_workbook_with_nothing_in_it_is_refused(omni):
    assert "would be empty" in omni.task("generate-excel", params={"content": {"sheets": [{"name": "S"}]}}).problems[0]
