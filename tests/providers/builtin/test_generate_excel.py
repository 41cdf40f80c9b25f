from datetime import datetime

import openpyxl
import pytest

from tests.support.documents import MARKUP, pdf_pages, through_libreoffice

BUDGET = {
    "name": "Budget",
    "columns": [{"name": "Item"}, {"name": "Count"}, {"name": "Price"}, {"name": "Cost", "symbol": "$"}],
    "rows": [
        ["Seeds", 4, 2.5, {"formula": "=B2*C2"}],
        ["Compost", 100, 12.25, {"formula": "=B3*C3"}],
        ["Total", None, None, {"formula": "=SUM(D2:D3)"}],
    ],
    "chart": {"title": "Where it went", "labels": "Item", "values": ["Cost"]},
}


def excel(omni, *sheets):
    return omni.task("generate-excel", params={"content": {"sheets": list(sheets)}})


def column_of(cells, **column):
    return {"columns": [{"name": "Value", **column}], "rows": [[cell] for cell in cells]}


def test_only_a_declared_formula_is_one(omni):
    texts = ["=SUM(A1:A9)", "+1+1", "-A1", "@A1", "{=A1}", MARKUP, "<r><t>x</t></r>", "https://example.com", "#N/A"]
    sheet = openpyxl.load_workbook(excel(omni, column_of([*texts, {"formula": "=1+1"}], name="=A2")).files[0]).active
    stored = [(cell.value, cell.data_type) for cell in sheet["A"]]
    assert stored == [*((text, "s") for text in ["=A2", *texts]), ("=1+1", "f")]


def test_cells_take_their_type_and_format_and_codes_keep_their_digits(omni):
    cases = [
        (column_of(["1,200.50", "(300)"]), [1200.5, -300], "#,##0.00"),
        (column_of(["1.200,50 €", "3,00 €"]), [1200.5, 3], '"€"#,##0.00'),
        (column_of(["12%", "7.5%"]), [0.12, 0.075], "0.0%"),
        (column_of(["2025-03-14", None]), [datetime(2025, 3, 14), None], "yyyy-mm-dd"),
        (column_of([1999, 2024]), [1999, 2024], "0"),
        (column_of(["00123", "45"]), ["00123", "45"], "@"),
        (column_of([12345678901234567890, "x"]), ["12345678901234567890", "x"], "@"),
        (column_of([7, 8], kind="text"), ["7", "8"], "@"),
    ]
    book = openpyxl.load_workbook(excel(omni, *(sheet for sheet, _, _ in cases)).files[0])
    found = [([sheet["A2"].value, sheet["A3"].value], sheet["A2"].number_format) for sheet in book]
    assert found == [(values, format) for _, values, format in cases]


def test_a_total_has_its_result_stored_and_stays_out_of_the_filter_and_chart(omni):
    sheet = openpyxl.load_workbook(excel(omni, BUDGET).files[0], data_only=True).active
    assert [cell.value for cell in sheet["D"]] == ["Cost", 10, 1225, 1235]
    assert (sheet["A1"].font.bold, sheet["D4"].font.bold, sheet["D3"].font.bold) == (True, True, False)
    assert (sheet.freeze_panes, sheet.auto_filter.ref) == ("A2", "A1:D3")
    assert sheet._charts[0].series[0].val.numRef.f == "Budget!$D$2:$D$3"


def test_a_formula_that_is_broken_or_leaves_the_workbook_is_kept_as_text_and_said(omni):
    formulas = ['=WEBSERVICE("https://example.com")', "=[other.xlsx]Sheet1!A1", "=SUM(A1"]
    turn = excel(omni, column_of([{"formula": formula} for formula in formulas]))
    cells = openpyxl.load_workbook(turn.files[0]).active["A"][1:]
    assert [(cell.value, cell.data_type) for cell in cells] == [(formula, "s") for formula in formulas]
    assert len(turn.notices) == 3


def test_sheet_names_are_made_legal_and_distinct(omni):
    turn = excel(omni, *({**column_of([1]), "name": name} for name in ["Q1/Q2: plan", "q1 q2 plan", "", "x" * 40]))
    assert openpyxl.load_workbook(turn.files[0]).sheetnames == ["Q1 Q2 plan", "q1 q2 plan 2", "Sheet3", "x" * 31]


def test_a_chart_of_an_unknown_column_names_the_nearest(omni):
    turn = excel(omni, {**BUDGET, "chart": {"labels": "Item", "values": ["Costs"]}})
    assert turn.status == "partial"
    assert "'Costs'" in turn.problems[0] and "Cost" in turn.problems[0].split("'Costs'")[1]


@pytest.mark.slow
def test_libreoffice_shows_every_value_whole_and_calculates_the_rest(omni, tmp_path):
    wide = column_of([123456789012.5, {"formula": '=IF(Budget!D4>1000,"Over","Under")'}])
    (rendered,) = through_libreoffice(excel(omni, BUDGET, wide).files, tmp_path)
    text = " ".join(pdf_pages(rendered))
    assert all(words in text for words in ("$1,235", "Where it went", "123,456,789,012.5", "Over"))
    assert "###" not in text
