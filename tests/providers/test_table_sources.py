"""Charts, tables and sheets that take their numbers from an input, by `source`."""

import openpyxl
import pptx
import pytest

from tests.support.models import ScriptedModel

pytestmark = pytest.mark.slow
SALES = "Region;Units;Revenue\nNorth;3;1.000,10\nSouth;5;20,20\nNorth;9;0,30\nTotal;17;1.020,60\n"
LONG = "Order,Customer,Unit price,Amount\n" + "".join(f"{1000 + n},Name{n},2.5,{n * 7 % 90}.25\n" for n in range(3000))


def query(name, column):
    sql = f"SELECT Region, sum({column}) AS {column} FROM t1 GROUP BY 1 ORDER BY 1"
    return {"id": name, "skill": "query-table", "inputs": ["sales.csv"], "params": {"sql": sql}}


def charts_in(path):
    plots = [s.chart.plots[0] for slide in pptx.Presentation(path).slides for s in slide.shapes if s.has_chart]
    return [(list(plot.categories), {one.name: list(one.values) for one in plot.series}) for plot in plots]


def test_a_deck_takes_each_chart_and_table_from_the_task_that_it_names_and_follows_a_revised_query(omni, attach):
    slides = [{"chart": {"source": "money"}}, {"chart": {"source": "units"}}, {"table": {"source": "money"}}]
    deck = {"id": "deck", "skill": "generate-ppt", "inputs": ["units", "money"]}
    deck["params"] = {"content": {"title": "Sales", "slides": slides}}
    turn = omni.run(
        files=attach("sales.csv", SALES), plan={"tasks": [query("units", "Units"), query("money", "Revenue"), deck]}
    )
    regions = ["North", "South"]
    assert charts_in(turn.files[0]) == [(regions, {"Revenue": [1000.4, 20.2]}), (regions, {"Units": [12, 5]})]
    (table,) = (shape.table for shape in pptx.Presentation(turn.files[0]).slides[2].shapes if shape.has_table)
    assert [cell.text for cell in table.rows[1].cells] == ["North", "1000.40"]

    revised = {"id": "units", "params": {"sql": "SELECT Region, max(Units) AS Most FROM t1 GROUP BY 1 ORDER BY 1"}}
    turn = omni.run(plan={"revises": turn.deliverables[0]["asset_id"], "tasks": [revised]})
    assert charts_in(turn.files[0])[1] == (regions, {"Most": [9, 5]})


@pytest.mark.parametrize(
    ("skill", "content"),
    [
        ("draw-chart", {"source": "sales.csv"}),
        ("compose-card", {"cards": [{"kind": "chart", "title": "Sales", "chart": {"source": "sales.csv"}}]}),
        ("generate-word", {"blocks": [{"kind": "chart", "chart": {"source": "sales.csv"}}]}),
    ],
)
def test_an_attached_file_is_a_source_too(omni, attach, skill, content):
    assert omni.task(skill, params={"content": content}, files=attach("sales.csv", SALES)).status == "done"


def test_a_source_that_is_no_input_or_has_no_numbers_is_named(omni, attach):
    files = attach("names.csv", "Name,Town\nAda,Leeds\nBo,York\n")
    assert (
        "'name.csv' is not among" in omni.task("draw-chart", "", {"content": {"source": "name.csv"}}, files).problems[0]
    )
    assert "no numbers to chart" in omni.task("draw-chart", "", {"content": {"source": "names.csv"}}, files).problems[0]


def test_a_writer_names_one_of_two_results_and_a_wrong_name_goes_back(make_omni, attach):
    drafts = [{"slides": [{"title": "North leads", "chart": {"source": name}}]} for name in ("money", "table.csv (2)")]
    model = ScriptedModel(replies=drafts)
    deck = {"id": "deck", "skill": "generate-ppt", "prompt": "A slide on revenue", "inputs": ["units", "money"]}
    plan = {"tasks": [query("units", "Units"), query("money", "Revenue"), deck]}
    turn = make_omni(model=model).run(files=attach("sales.csv", SALES), plan=plan)
    assert charts_in(turn.files[0]) == [(["North", "South"], {"Revenue": [1000.4, 20.2]})]
    assert "is: table.csv (2)" in model.prompts[0]
    assert "'money' is no file's table" in model.prompts[1]


def test_a_long_table_reaches_a_workbook_whole_though_its_writer_sees_a_few_rows(make_omni, attach):
    sheet = {"source": "orders.csv", "columns": [{"name": "Customer"}, {"name": "Amount"}]}
    sheet["rows"] = [["Total", {"formula": "=SUM(B2:B3001)"}]]
    model = ScriptedModel(replies=[{"sheets": [sheet]}], profile={"max_input_tokens": 1_000_000})
    files = attach("orders.csv", LONG.replace("Name5,", "=1+1,"))
    turn = make_omni(model=model).task("generate-excel", "These orders as a workbook", files=files)
    cells = openpyxl.load_workbook(turn.files[0]).active
    assert [cell.value for cell in (*cells[3001], cells["B3002"])] == ["Name2999", 23.25, "=SUM(B2:B3001)"]
    assert (cells["A7"].value, cells["A7"].data_type) == ("=1+1", "s")
    assert (len(model.prompts), len(model.prompts[0]) < 13_000) == (1, True)


def test_an_answer_is_shown_the_rows_that_it_names_and_only_sums_that_mean_something(make_omni, attach):
    model = ScriptedModel(replies=["Name1234 placed it."])
    make_omni(model=model).task("write", "Who placed order 2234?", files=attach("orders.csv", LONG))
    wanted = ["| Name1234 |", "Amount: sum", "Unit price: mean", "Name1500", "Order: "]
    assert [text in model.prompts[0] for text in wanted] == [True, True, True, False, False]


def test_a_source_reaches_the_skill_that_sets_what_a_separate_writer_wrote(make_omni, attach):
    write = {"id": "words", "skill": "write", "prompt": "Units", "inputs": ["units"], "params": {"form": "deck"}}
    plan = {"tasks": [query("units", "Units"), write, {"id": "deck", "skill": "generate-ppt", "inputs": ["words"]}]}
    model = ScriptedModel(replies=[{"slides": [{"title": "North leads", "chart": {"source": "table.csv"}}]}])
    turn = make_omni(model=model).run(files=attach("sales.csv", SALES), plan=plan)
    assert charts_in(turn.files[0]) == [(["North", "South"], {"Units": [12, 5]})]


@pytest.mark.slow
def test_a_table_shows_a_quotient_rounded_and_every_other_figure_whole(omni, attach):
    sql = "SELECT 1000 / 3, 1 / 300, 51.507351, 123456789012.25"
    tasks = [
        {"id": "sums", "skill": "query-table", "inputs": ["sales.csv"], "params": {"sql": sql}},
        {"id": "deck", "skill": "generate-ppt", "inputs": ["sums"]},
    ]
    tasks[1]["params"] = {"content": {"slides": [{"table": {"source": "sums"}}]}}
    slide = pptx.Presentation(omni.run(files=attach("sales.csv", SALES), plan={"tasks": tasks}).files[0]).slides[0]
    (table,) = (shape.table for shape in slide.shapes if shape.has_table)
    assert [cell.text for cell in table.rows[1].cells] == ["333.33", "0.003333", "51.507351", "123456789012.25"]
