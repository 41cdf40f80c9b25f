import io

import openpyxl
import pptx
import pytest

from omniio_langgraph.media.editing.xml import NAMESPACES
from tests.support.editing import changed_parts, edit, edited, found, parts_of, rewritten


def titles(path):
    return [slide.shapes.title.text for slide in pptx.Presentation(path).slides]


def test_each_stretch_of_a_paragraph_keeps_its_look_and_other_slides_their_bytes(omni, deck):
    result = edited(omni, deck, {"op": "set", "at": "s2.shape2.p1", "value": ["", "Zwei Läden", " sind neu"]})
    runs = pptx.Presentation(result).slides[1].placeholders[1].text_frame.paragraphs[0].runs
    assert [(run.text, run.font.bold) for run in runs] == [("Zwei Läden", True), (" sind neu", None)]
    assert changed_parts(deck, result) == {"ppt/slides/slide2.xml"}


def test_cells_rows_notes_and_pictures_are_edited(omni, deck, logo):
    result = edited(
        omni,
        deck,
        {"op": "set", "at": "s4.shape2.r2.c2", "value": "£14"},
        {"op": "insert", "at": "s4.shape2.r3", "value": ["Chain", "£30"]},
        {"op": "replace", "find": "the team", "with": "everyone"},
        {"op": "set", "at": "s1.notes", "value": "Welcome.\nSit down."},
        {"op": "picture", "at": "s1.shape3", "file": "logo.png"},
        {"op": "picture", "at": "s4", "file": "logo.png", "box": [0.8, 0.8, 1, 1]},
        others=[logo],
    )
    cover, points, _, prices = pptx.Presentation(result).slides
    assert [cell.text for cell in prices.shapes[1].table.iter_cells()][3:] == ["£14", "Brakes", "£25", "Chain", "£30"]
    assert [one.notes_slide.notes_text_frame.text for one in (cover, points)] == [
        "Welcome.\nSit down.",
        "Thank everyone.",
    ]
    assert [(one.shapes[2].image.size, one.shapes[2].width == one.shapes[2].height) for one in (cover, prices)] == [
        ((90, 90), True)
    ] * 2


def test_a_copied_chart_gets_its_own_data_and_a_label_changes_in_the_workbook_too(omni, deck):
    data = {"labels": ["Q1", "Q2", "Q3"], "series": [{"name": "Hire", "values": [1, 2, 3]}] * 2}
    result = edited(
        omni,
        deck,
        {"op": "copy_slide", "at": "s3"},
        {"op": "chart", "at": "s5.shape2", **data},
        {"op": "replace", "find": "North", "with": "Nord"},
    )
    charts = [pptx.Presentation(result).slides[at].shapes[1].chart for at in (2, 4)]
    assert [(list(one.plots[0].categories), [series.values for series in one.series]) for one in charts] == [
        (["Nord", "South"], [(120, 200)]),
        (["Q1", "Q2", "Q3"], [(1, 2, 3)] * 2),
    ]
    books = [openpyxl.load_workbook(io.BytesIO(one.part.chart_workbook.xlsx_part.blob)) for one in charts]
    assert [book.active["A2"].value for book in books] == ["Nord", "Q1"]


def test_slides_are_added_moved_and_deleted_and_what_was_deleted_leaves_the_file(omni, deck):
    result = edited(
        omni,
        deck,
        {"op": "add_slide", "title": "Risks", "body": ["Rent", "Rain"], "to": 2},
        {"op": "move_slide", "at": "s4", "to": 1},
        {"op": "delete", "at": "s3"},
    )
    assert titles(result) == ["Prices", "Harbour Bikes", "Risks", "Highlights"]
    assert pptx.Presentation(result).slides[2].placeholders[1].text == "Rent\nRain"
    assert [name for name in parts_of(result) if "chart" in name or "embeddings" in name] == []


def test_sections_go_on_holding_every_slide_in_order(omni, deck, tmp_path):
    section = '<section name="S"><sldIdLst><sldId id="{}"/><sldId id="{}"/></sldIdLst></section>'
    sections = (
        f'<sectionLst xmlns="{NAMESPACES["p14"]}">{section.format(256, 257)}{section.format(258, 259)}</sectionLst>'
    )
    ending = f'<p:extLst><p:ext uri="sections">{sections}</p:ext></p:extLst></p:presentation>'
    divided = rewritten(deck, tmp_path / "a.pptx", [("ppt/presentation.xml", "</p:presentation>", ending)])
    result = edited(omni, divided, {"op": "move_slide", "at": "s4", "to": 1}, {"op": "copy_slide", "at": "s1"})
    held = [found(result, "ppt/presentation.xml", f"//p14:section[{at}]//@id") for at in (1, 2)]
    assert held == [["259", "256", "257"], ["258", "260"]]


def test_pages_keeps_slides_in_the_order_given(omni, deck):
    assert titles(edited(omni, deck, {"op": "pages", "keep": "4,1-2,1"})) == [
        "Prices",
        "Harbour Bikes",
        "Highlights",
        "Harbour Bikes",
    ]


@pytest.mark.parametrize(
    ("edits", "said"),
    [
        ([{"op": "pages", "keep": "2-9"}], "no slide 9"),
        ([{"op": "delete", "at": "s1"}, {"op": "set", "at": "s1.shape1", "value": "x"}], "removed by an earlier edit"),
        ([{"op": "chart", "at": "s3", "labels": ["a"], "series": [{"values": [1, 2]}]}], "needs 1 values"),
        ([{"op": "add_slide", "layout": "Blanc"}], "Did you mean 'Blank'?"),
        ([{"op": "merge"}], "PPTX files take no 'merge'"),
    ],
)
def test_an_edit_that_cannot_be_made_says_why(omni, deck, edits, said):
    assert said in edit(omni, deck, *edits).problems[0]
