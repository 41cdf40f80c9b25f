"""Columns and merged cells, alike in Word and on slides."""

import docx
import pptx
import pytest

from omniio_langgraph.errors import MediaError
from tests.support.editing import applied, found, word_view
from tests.support.reading import read

GRID = [["Item", "Count", "Fee"], ["Hall", "1", "40"], ["", "2", "25"], ["All", "", "65"]]


def made(path):
    if path.suffix == ".docx":
        table = (file := docx.Document()).add_table(4, 3)
    else:
        file = pptx.Presentation()
        table = file.slides.add_slide(file.slide_layouts[6]).shapes.add_table(4, 3, 0, 0, 6_000_000, 900_000).table
    table.cell(1, 0).merge(table.cell(2, 0))
    table.cell(3, 0).merge(table.cell(3, 1))
    for down, row in enumerate(GRID):
        for across, text in enumerate(row):
            if text:
                table.cell(down, across).text = text
    file.save(path)
    return path


@pytest.fixture(scope="module", params=[("a.docx", "t1"), ("a.pptx", "s1.shape1")], ids=["word", "slide"])
def table(request, tmp_path_factory):
    return made(tmp_path_factory.mktemp("table") / request.param[0]), request.param[1]


def grid_of(path):
    """A merged cell is given in each place that it covers."""
    if path.suffix == ".docx":
        table = docx.Document(path).tables[0]
        rows = [[cell.text for cell in row.cells] for row in table.rows]
    else:
        table = pptx.Presentation(path).slides[0].shapes[0].table
        found = read(path).tables[0]
        rows = [found.header, *found.rows]
    return "; ".join(map(" ".join, rows)), sum(column.width for column in table.columns)


@pytest.mark.parametrize(
    ("edits", "right"),
    [
        (
            [("c3", ["Tax", "8", "5", "13"]), ("c3", ["Due", "a", "b", "c"])],
            "Item Count Fee Tax Due; Hall 1 40 8 a; Hall 2 25 5 b; All All 65 13 c",
        ),
        ([("c1", ["Code", "a", "b"])], "Item Code Count Fee; Hall a 1 40; Hall b 2 25; All All All 65"),
        ([("c2", None)], "Item Fee; Hall 40; Hall 25; All 65"),
        ([("c1", None)], "Count Fee; 1 40; 2 25; All 65"),
        ([("r2", ["", "3", "9"])], "Item Count Fee; Hall 1 40; Hall 3 9; Hall 2 25; All All 65"),
        ([("r2", None)], "Item Count Fee; Hall 2 25; All All 65"),
    ],
)
def test_rows_and_columns_come_and_go_through_merged_cells_and_the_width_stays(table, edits, right):
    path, name = table
    edits = [{"at": f"{name}.{at}"} | ({"op": "insert", "value": v} if v else {"op": "delete"}) for at, v in edits]
    text, width = grid_of(applied(path, *edits)[0])
    assert (text, width) == (right, pytest.approx(grid_of(path)[1], rel=0.001))


@pytest.mark.parametrize(("at", "cells"), [("c1", ["a", "b", "c", "d"]), ("r2", ["a", "b", "c"])])
def test_text_that_a_merged_cell_would_cover_is_refused(table, at, cells):
    with pytest.raises(MediaError, match="A merged cell covers"):
        applied(table[0], {"op": "insert", "at": f"{table[1]}.{at}", "value": cells})


def test_a_tracked_column_can_be_rejected(tmp_path):
    edits = {"op": "insert", "at": "t1.c3", "value": ["Tax"]}, {"op": "delete", "at": "t1.c3"}
    result, _ = applied(source := made(tmp_path / "a.docx"), *edits, track_changes=True)
    assert [len(found(result, "word/document.xml", f"//w:{mark}")) for mark in ("cellIns", "cellDel")] == [4, 4]
    assert (word_view(result)[:3], word_view(result, accepted=False)) == (["Item", "Count", "Tax"], word_view(source))
