from datetime import datetime

import openpyxl
import pytest
import xlsxwriter

from omniio_langgraph.media.editing.xml import NAMESPACES
from tests.support.editing import applied, changed_parts, edit, edited, found, parts_of, rewritten

pytestmark = pytest.mark.filterwarnings("ignore:.*extension is not supported")  # openpyxl would drop those
SHEET = "xl/worksheets/sheet1.xml"


def column(path, sheet, area, *, results=False):
    return [row[0].value for row in openpyxl.load_workbook(path, data_only=results)[sheet][area]]


def test_a_filled_formula_has_results_and_its_neighbours_look_and_only_its_sheet_changes(omni, workbook):
    heading = {"op": "set", "at": "Sales!D1", "value": "Margin"}
    result = edited(omni, workbook, heading, {"op": "set", "at": "Sales!D2:D5", "formula": "=B2-C2+$B$2*0"})
    assert column(result, "Sales", "D1:D3") == ["Margin", "=B2-C2+$B$2*0", "=B3-C3+$B$2*0"]
    assert column(result, "Sales", "D2:D5", results=True) == [40, 50, 60, 5]
    sheet = openpyxl.load_workbook(result)["Sales"]
    assert (sheet["D1"].font.bold, sheet["D2"].number_format, changed_parts(workbook, result)) == (True, "$0", {SHEET})


@pytest.mark.slow
def test_a_new_value_reaches_dependent_formulas_and_the_chart(omni, workbook):
    result = edited(omni, workbook, {"op": "set", "at": "Sales!B2", "value": 1120})
    assert column(result, "Year summary", "A1:A2", results=True) == [1155, 80]
    assert found(result, "xl/charts/chart1.xml", "//c:val//c:v/text()") == ["1120", "200", "90", "50"]


def test_everything_that_refers_to_a_cell_follows_it(omni, workbook):
    result = edited(omni, workbook, {"op": "insert", "at": "Sales!3:4"}, {"op": "insert", "at": "Sales!B:B"})
    book = openpyxl.load_workbook(result)
    assert (book["Sales"]["C8"].value, book["Sales"]["C6"].comment.text) == ("=SUM(C2:C7)", "Estimated")
    assert column(result, "Year summary", "A1:A2") == ["=Sales!C8-Sales!$D$8", '=SUMIF(Sales!A2:A7,"North",Costs)']
    assert book.defined_names["Costs"].value == "Sales!$D$2:$D$7"
    ranges = found(result, SHEET, "//x:mergeCell/@ref | //@sqref | //xm:*/text()")
    assert sorted(ranges) == ["A10:D10", "A2:A7", "C12", "C2:C7", "C2:C7", "Sales!C2:C7"]
    assert found(result, "xl/charts/chart1.xml", "//c:f/text()") == ["Sales!$A$2:$A$7", "Sales!$C$2:$C$7"]
    assert found(result, "xl/drawings/drawing1.xml", "//xdr:from/xdr:row/text()") == ["31", "13"]
    assert b"<x:Row>5</x:Row>" in parts_of(result)["xl/drawings/vmlDrawing1.vml"]


@pytest.mark.slow
def test_a_total_and_the_chart_take_in_a_row_inserted_just_above_it_and_a_running_total_does_not(omni, workbook):
    row = {"op": "set", "at": "Sales!A6", "rows": [["Isles", 40, 5]]}
    running = {"op": "set", "at": "Sales!D2:D5", "formula": "=SUM($B$2:B2)/SUM(B$2:B$5)"}
    result = edited(omni, workbook, running, {"op": "insert", "at": "Sales!6:6"}, row)
    assert column(result, "Sales", "D5:D5") == ["=SUM($B$2:B5)/SUM(B$2:B$6)"]
    assert found(result, "xl/charts/chart1.xml", "//c:cat//c:v/text()")[-1] == "Isles"
    assert column(result, "Sales", "B6:B7", results=True) == [40, 500]


@pytest.mark.slow
def test_a_shared_formula_survives_the_loss_of_its_first_cell(omni, workbook, tmp_path):
    first = (SHEET, "<f>SUM(B2:B5)</f>", '<f t="shared" ref="B6:C6" si="0">SUM(B2:B5)</f>')
    shared = rewritten(workbook, tmp_path / "a.xlsx", [first, (SHEET, "<f>SUM(C2:C5)</f>", '<f t="shared" si="0"/>')])
    assert column(edited(omni, shared, {"op": "set", "at": "Sales!B6", "value": 1}), "Sales", "C6:C6") == [
        "=SUM(C2:C5)"
    ]


@pytest.mark.slow
def test_a_pivot_table_moves_with_its_cells_and_is_not_cut_through(omni, workbook, tmp_path):
    table, cache = "xl/pivotTables/pivotTable1.xml", "xl/pivotCache/pivotCacheDefinition1.xml"
    link = f'<Relationship Id="rId99" Type="{NAMESPACES["r"]}/pivotTable" Target="/{table}"/></Relationships>'
    source = '<cacheSource><worksheetSource ref="A1:C5" sheet="Sales"/></cacheSource>'
    parts = [
        (
            table,
            "",
            f'<pivotTableDefinition xmlns="{NAMESPACES["x"]}"><location ref="K20:L24"/></pivotTableDefinition>',
        ),
        (cache, "", f'<pivotCacheDefinition xmlns="{NAMESPACES["x"]}">{source}</pivotCacheDefinition>'),
        ("xl/worksheets/_rels/sheet1.xml.rels", "</Relationships>", link),
    ]
    pivoted = rewritten(workbook, tmp_path / "a.xlsx", parts)
    result = edited(omni, pivoted, {"op": "insert", "at": "Sales!3:3"})
    assert [found(result, part, "//@ref") for part in (table, cache)] == [["K21:L25"], ["A1:C6"]]
    assert "cut through a pivot table" in edit(omni, pivoted, {"op": "delete", "at": "Sales!22:22"}).problems[0]


@pytest.mark.slow
def test_deleted_text_leaves_the_file_and_a_broken_reference_is_reported(omni, workbook):
    turn = edit(omni, workbook, {"op": "delete", "at": "Sales!6:8"}, {"op": "delete", "at": "Notes"})
    assert "now give an error: 'Year summary'!A1 (#REF!)" in turn.reply
    assert not any(b"thousands" in data or b"in March" in data for data in parts_of(turn.files[0]).values())


@pytest.mark.slow
def test_a_tables_columns_follow_its_headings(omni, workbook):
    result = edited(
        omni,
        workbook,
        {"op": "set", "at": "Stock!B1", "value": "Units"},
        {"op": "insert", "at": "Stock!B:B"},
        {"op": "set", "at": "Stock!D1", "value": "Shelf"},
        {"op": "set", "at": "Stock!A4", "rows": [["Pumps", None, 7]]},
    )
    table = openpyxl.load_workbook(result)["Stock"].tables["Parts"]
    assert (table.ref, table.column_names) == ("A1:D4", ["Item", "Column1", "Units", "Shelf"])
    assert [column(result, "Stock", "G1:G1", results=one) for one in (False, True)] == [["=SUM(Parts[Units])"], [20]]


@pytest.mark.slow
def test_sheets_formats_charts_dates_and_text_that_looks_like_a_formula(omni, workbook):
    result = edited(
        omni,
        workbook,
        {"op": "rename_sheet", "at": "Sales", "name": "Ann's sales"},
        {"op": "add_sheet", "name": "Charts"},
        {"op": "set", "at": "Charts!A1", "value": "=1+1"},
        {"op": "format", "at": "Charts!A1", "bold": True, "fill": "#ffcc00", "number_format": "0.0%", "width": 30},
        {"op": "add_chart", "at": "Charts!A3", "labels": "Stock!A2:A3", "values": ["Stock!B2:B3"], "title": "Q1!A1"},
        {"op": "set", "at": "Notes!B1", "value": "2025-06-30"},
    )
    book = openpyxl.load_workbook(result)
    cell = book["Charts"]["A1"]
    assert (cell.data_type, cell.font.bold, cell.fill.fgColor.rgb, cell.number_format) == (
        "s",
        True,
        "FFFFCC00",
        "0.0%",
    )
    assert book["Year summary"]["A1"].value == "='Ann''s sales'!B6-'Ann''s sales'!$C$6"
    assert book["Notes"]["B1"].value == datetime(2025, 6, 30)
    assert found(result, "xl/charts/chart2.xml", "//a:t/text() | //c:v/text()") == [
        "Q1!A1",
        "Count",
        "Tyres",
        "Bells",
        "4",
        "9",
    ]


@pytest.mark.slow
def test_a_replaced_label_still_matches_the_formulas_that_name_it(omni, workbook):
    result = edited(omni, workbook, {"op": "replace", "find": "North", "with": "Nord"})
    assert (column(result, "Sales", "A2:A2"), column(result, "Year summary", "A2:A2", results=True)) == (["Nord"], [80])


@pytest.mark.slow
def test_a_formula_that_cannot_be_computed_here_is_said_to_be(omni, workbook):
    turn = edit(omni, workbook, {"op": "set", "at": "Notes!C1", "formula": '=CUBEVALUE("a")'})
    assert "could not be computed here" in turn.reply
    assert found(turn.files[0], "xl/workbook.xml", "x:calcPr/@fullCalcOnLoad") == ["1"]


@pytest.mark.parametrize(
    ("formula", "stored", "result"),
    [
        ("=LET(net, B2-C2, net*2)", "=_xlfn.LET(_xlpm.net,B2-C2,_xlpm.net*2)", 80),
        ('=xlookup("East",A2:A5,B2:B5)&" SORT("', '=_xlfn.XLOOKUP("East",A2:A5,B2:B5)&" SORT("', "90 SORT("),
        ("=IF(B2>1,,-1%)+SUM({1,2;3,4})+'Year summary'!A1", None, 165),
        ("=SUM(B2:B5)/SUM(Costs)*0+SUM(Parts[Count])", None, 13),
    ],
)
@pytest.mark.slow
def test_a_formula_is_stored_as_excel_stores_it(omni, workbook, formula, stored, result):
    file = edited(omni, workbook, {"op": "set", "at": "Sales!E2", "formula": formula})
    assert [column(file, "Sales", "E2:E2", results=one) for one in (False, True)] == [[stored or formula], [result]]


BROKEN = [
    "SUM(B2;B3)",
    "B2+",
    "My Sheet!B2",
    "IF(B2>1,'a','b')",
    "SUMME(B2)",
    "(B2",
    "B2,B3",
    "Gone!A1",
    "[a.xlsx]S!A1",
]


@pytest.mark.parametrize("formula", BROKEN)
def test_a_formula_that_excel_would_not_load_is_refused(omni, workbook, formula):
    assert "cannot be written" in edit(omni, workbook, {"op": "set", "at": "Sales!E2", "formula": formula}).problems[0]


@pytest.mark.slow
def test_a_new_workbook_keeps_such_formulas_as_text_and_has_results_for_the_rest(omni):
    rows = [[{"formula": one}] for one in [*BROKEN, 'LET(x,2,x*3)&"!"']]
    turn = omni.task(
        "generate-excel", params={"content": {"sheets": [{"name": "S", "columns": [{"name": "A"}], "rows": rows}]}}
    )
    assert column(turn.files[0], "S", "A2:A11", results=True) == [*BROKEN, "6!"]


@pytest.mark.parametrize(
    ("wrong", "said"),
    [
        ({"op": "set", "at": "Sale!A1", "value": 1}, "Did you mean 'Sales'?"),
        ({"op": "set", "at": "A1", "value": 1}, "which sheet"),
        ({"op": "set", "at": "Sales!A1"}, "Give one of"),
        ({"op": "set", "at": "Sales!D:D", "value": 1}, "too many cells"),
        ({"op": "set", "at": "Sales!B8", "value": 1}, "is merged"),
        ({"op": "set", "at": "Sales!B2", "formula": "=B6"}, "its own result"),
        ({"op": "set", "at": "Stock!B1", "value": "Item"}, "must be plain text, and differ"),
        ({"op": "delete", "at": "Stock!1:1"}, "no headings"),
        ({"op": "insert", "at": "Sales!B2"}, "whole rows or columns"),
        ({"op": "add_sheet", "name": "a/b"}, "cannot name a sheet"),
        ({"op": "replace", "find": "Nort h", "with": ""}, "“North”, at Sales!A2"),
    ],
)
def test_an_edit_that_cannot_be_made_says_why(omni, workbook, wrong, said):
    assert said in edit(omni, workbook, wrong).problems[0]


def test_replacing_reaches_whole_numbers_and_printed_headers_and_a_number_stays_one(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet("S")
        sheet.write_column(0, 0, [2024, 12024, 7, "7"])
        sheet.set_header("&L&12R&&D 2024&R&P")
    edits = {"op": "replace", "find": "2024", "with": "2025"}, {"op": "set", "at": "A3:A4", "value": "8"}
    result, _ = applied(tmp_path / "a.xlsx", *edits, {"op": "replace", "find": "R&D", "with": "Q&A"})
    assert column(result, "S", "A1:A4") == [2025, 12024, 8, "8"]
    assert found(result, SHEET, "//x:oddHeader/text()") == ["&L&12Q&&A 2025&R&P"]


@pytest.mark.slow
def test_a_tables_new_records_are_calculated_and_its_formulas_are_written_as_excel_shows_them(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        columns = [{"header": "Unit cost"}, {"header": "Twice", "formula": "=Parts[[#This Row],[Unit cost]]*2"}]
        book.add_worksheet("S").add_table("A1:B3", {"name": "Parts", "columns": columns, "data": [[1], [2]]})
    result, remarks = applied(
        tmp_path / "a.xlsx",
        {"op": "insert", "at": "3:3"},
        {"op": "set", "at": "A3", "value": 5},
        {"op": "set", "at": "A5", "value": 7},
        {"op": "set", "at": "C1", "value": "Both"},
        {"op": "set", "at": "C2:C5", "formula": "=[@[Unit cost]]+Parts[@Twice]"},
    )
    assert [column(result, "S", area, results=True) for area in ("B2:B5", "C2:C5")] == [[2, 10, 4, 14], [3, 15, 6, 21]]
    assert remarks == ["Results on S: B2:C2 = 2 | 3; B3:C3 = 10 | 15; B4:C4 = 4 | 6; B5:C5 = 14 | 21."]


def test_a_chart_takes_rows_and_ranges_on_its_own_sheet(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        book.add_worksheet("Other")
        book.add_worksheet("S").write_row(1, 0, ["Fees", 4, 9])
    result, _ = applied(tmp_path / "a.xlsx", {"op": "add_chart", "at": "S!E1", "labels": "B1:C1", "values": ["B2:C2"]})
    assert found(result, "xl/charts/chart1.xml", "//c:v/text()") == ["Fees", "4", "9"]


def test_a_border_and_a_fill_can_be_cleared(workbook):
    marked = {"op": "format", "at": "Sales!B2:B3", "border": "all", "fill": "#ffcc00"}
    result, _ = applied(workbook, marked, {"op": "format", "at": "Sales!B3", "border": "none", "fill": "none"})
    cells = [row[0] for row in openpyxl.load_workbook(result)["Sales"]["B2:B3"]]
    assert [(cell.border.left.style, cell.fill.patternType) for cell in cells] == [("thin", "solid"), (None, None)]


@pytest.mark.parametrize("padding", [[], [None]])
def test_nulls_that_stand_for_the_cells_filled_across_do_not_widen_a_table(workbook, padding):
    rows = [["Item", "Jan", "Feb", "Year"], ["Rent", {"value": 5, "across": 2}, *padding, 10]]
    result, _ = applied(workbook, {"op": "add_sheet", "name": "Plan"}, {"op": "table", "at": "Plan!A1", "rows": rows})
    assert list(openpyxl.load_workbook(result)["Plan"].values)[1] == ("Rent", 5, 5, 10)
