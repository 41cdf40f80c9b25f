import io
import random

import openpyxl
import pptx
import pypdfium2
import pytest
from pptx.enum.chart import XL_CHART_TYPE

from tests.support.decks import TYPED, chart_on, deck, notes_of, runs_on, words_on
from tests.support.documents import CHART, MARKUP, TABLE, every_slide, photo, prose, through_libreoffice


def random_slides(seed, count):
    chance, slides = random.Random(seed), []
    for number in range(count):
        length = chance.choice([2, 7, 14, 40])
        bullets = [f"{prose(length, chance.random())} {number}.{n}" for n in range(chance.randint(1, 9))]
        rows = [[prose(chance.randint(1, 5), n) for n in range(4)] for _ in range(chance.randint(1, 14))]
        extra = chance.choice([{}, {}, {"chart": CHART}, {"table": {"header": list("ABCD"), "rows": rows}}])
        slides.append({"title": prose(chance.randint(1, 16), number), "bullets": bullets, **extra})
    return slides


@pytest.mark.slow
def test_typed_slides_fill_their_layouts_placeholders(omni):
    turn, slides = deck(omni, every_slide())
    assert turn.status == "done"
    assert [slide.slide_layout.name for slide in slides] == [
        "Title Slide", "Section Header", "Title beside Content", "Title and Content", "Title Only", "Title Only",
    ]  # fmt: skip
    assert [slide.shapes.title.text for slide in slides] == [slide["title"] for slide in every_slide()["slides"]]
    assert all(shape.is_placeholder and shape.text_frame.text for slide in slides[:4] for shape in slide.shapes)
    assert not any(slide.shapes.title.element.xpath(".//a:xfrm|.//a:rPr/@sz|.//a:latin") for slide in slides)
    assert notes_of(slides[2]) == "Pause here."
    assert [list(series.values) for series in chart_on(slides[5]).series] == [s["values"] for s in CHART["series"]]


def test_markup_stays_text_on_slides_in_notes_and_in_a_charts_data(omni):
    chart = {"labels": [MARKUP], "series": [{"name": "=B1", "values": [1]}]}
    given = [
        {"title": MARKUP, "bullets": [MARKUP, "Pasted\x00 text\x1b"], "notes": MARKUP},
        {"title": "Table", "table": {"header": [MARKUP], "rows": [[MARKUP]]}},
        {"title": "Chart", "chart": chart},
    ]
    _, (first, second, third) = deck(omni, given)
    assert [words_on(first).count(MARKUP), notes_of(first), words_on(second).count(MARKUP)] == [2, MARKUP, 2]
    assert "Pasted text" in words_on(first)
    sheet = openpyxl.load_workbook(io.BytesIO(chart_on(third).part.chart_workbook.xlsx_part.blob)).active
    assert [(sheet[at].value, sheet[at].data_type) for at in ("A2", "B1")] == [(MARKUP, "s"), ("=B1", "s")]


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "asked"), [(1, None), (2, 5), (3, 6), (4, 9), (5, 12)])
def test_a_deck_has_the_slides_asked_for_and_loses_no_point(omni, seed, asked):
    given = random_slides(seed, 6)
    turn, slides = deck(omni, given, slides=asked)
    assert (turn.status, len(slides)) == ("done", asked or len(slides))
    shown, noted = "\n".join(map(words_on, slides)), "\n".join(map(notes_of, slides))
    assert all(bullet in shown + noted for slide in given for bullet in slide["bullets"])
    assert bool(noted.strip()) == any("speaker notes" in notice for notice in turn.notices)


@pytest.mark.slow
def test_too_little_for_the_slides_asked_for_is_said_and_not_padded(omni):
    turn, slides = deck(omni, [{"title": "One thing", "bullets": ["Just this"]}], slides=8)
    assert (turn.status, len(slides)) == ("partial", 2)
    assert "2 slides, not 8" in turn.problems[0]


@pytest.mark.slow
def test_figures_are_set_large_a_source_small_and_changes_to_the_right(omni):
    _, (figures, table) = deck(omni, [TYPED[3], TYPED[5]])
    sizes = {run.text: run.font.size.pt for run in runs_on(figures) if run.font.size}
    assert min(sizes[text] for text in ("$6.8M", "66%", "1,240")) > 3 * sizes["growth on the year"]
    assert sizes["Source: management accounts"] == min(sizes.values()) < 12
    cells = next(shape.table for shape in table.shapes if getattr(shape, "has_table", False)).rows[3].cells
    assert [cell.text_frame.paragraphs[0].alignment.name for cell in cells] == ["LEFT", "RIGHT", "RIGHT"]


@pytest.mark.slow
def test_a_slides_layout_does_not_depend_on_its_neighbours(omni):
    _, slides = deck(omni, [TYPED[10], TYPED[10]])
    assert [(one.name, one.left, one.top) for one in slides[0].shapes] == [
        (one.name, one.left, one.top) for one in slides[1].shapes
    ]


@pytest.mark.slow
@pytest.mark.parametrize("layout", ["figures", "timeline", "process", "comparison", "agenda"])
def test_more_items_than_a_slide_holds_continue_on_the_next(omni, layout):
    items = [{"label": f"{n}0%", "text": prose(14, n)} for n in range(1, 15)]
    turn, slides = deck(omni, [{"layout": layout, "title": "Many", "items": items}])
    assert (turn.status, len(slides) > 1) == ("done", True)
    assert all(item["text"] in "\n".join(map(words_on, slides)) for item in items)


@pytest.mark.slow
def test_each_kind_of_chart_is_native(omni):
    scatter = {"kind": "scatter", "labels": ["1", "2.5"], "series": [{"values": [3, None]}]}
    charts = [CHART, {**CHART, "kind": "line"}, {**CHART, "kind": "pie", "series": CHART["series"][:1]}, scatter]
    _, slides = deck(omni, [{"title": "Numbers", "chart": chart} for chart in charts])
    kinds = [XL_CHART_TYPE[name] for name in ("COLUMN_CLUSTERED", "LINE_MARKERS", "PIE", "XY_SCATTER")]
    assert [chart_on(slide).chart_type for slide in slides] == kinds


@pytest.mark.slow
def test_a_pie_of_several_series_says_that_it_shows_one(omni):
    turn, _ = deck(omni, [{"title": "Shares", "chart": {**CHART, "kind": "pie"}}])
    assert "only the first" in turn.notices[0]


@pytest.mark.slow
def test_every_picture_is_placed_with_a_description_and_undistorted(omni, tmp_path):
    files = [photo(tmp_path / f"{n}.png", size) for n, size in enumerate([(900, 600), (300, 700), (640, 200)])]
    _, slides = deck(omni, every_slide()["slides"][:3], files)
    pictures = [shape for slide in slides for shape in slide.shapes if hasattr(shape, "image")]
    assert len(pictures) == 3
    for picture in pictures:
        across = picture.image.size[0] * (1 - picture.crop_left - picture.crop_right)
        down = picture.image.size[1] * (1 - picture.crop_top - picture.crop_bottom)
        assert picture.width / picture.height == pytest.approx(across / down, rel=0.02)
        assert picture.element.nvPicPr.cNvPr.get("descr")


@pytest.mark.slow
def test_in_libreoffice_every_letter_lies_inside_a_shape(omni, tmp_path):
    files = []
    for seed, params in enumerate([{}, {"slides": 7, "style": "elegant"}, {"aspect_ratio": "9:16"}]):
        given = [{"layout": "title", "title": prose(22), "subtitle": prose(25)}, *random_slides(seed, 7)]
        given.append({"title": "Crops", "table": TABLE, "bullets": [prose(9)]})
        turn, _ = deck(omni, given, **params)
        files.append(tmp_path / f"{seed}.pptx")
        files[-1].write_bytes(turn.files[0].read_bytes())
    for file, rendered in zip(files, through_libreoffice(files, tmp_path), strict=True):
        for slide, page in zip(pptx.Presentation(file).slides, pypdfium2.PdfDocument(rendered), strict=True):
            frames = [(s.left.pt, s.top.pt, s.width.pt, s.height.pt) for s in slide.shapes]
            text = page.get_textpage()
            letters = [text.get_charbox(at) for at, letter in enumerate(text.get_text_range()) if letter.strip()]
            assert letters
            for left, bottom, right, top in letters:
                x, y = (left + right) / 2, page.get_height() - (top + bottom) / 2
                assert any(0 <= x - f[0] <= f[2] and 0 <= y - f[1] <= f[3] for f in frames), slide.shapes.title.text


@pytest.mark.slow
def test_a_long_paragraph_continues_and_a_row_taller_than_a_slide_goes_to_the_notes(omni):
    sentences, cell = [prose(20, n) for n in range(16)], prose(1400)
    turn, slides = deck(omni, [{"title": "Story", "bullets": [" ".join(sentences)]}, {"table": {"rows": [[cell]]}}])
    assert all(sentence in "\n".join(map(words_on, slides)) for sentence in sentences)
    assert notes_of(slides[-1]) == cell
    assert f"slide {len(slides)} is in the speaker notes" in turn.notices[0]


@pytest.mark.slow
def test_a_wide_table_is_divided_by_columns_and_an_address_shrinks_nothing(omni):
    table = {"header": [f"Month {n}" for n in range(18)], "rows": [[f"{row}"] * 18 for row in range(3)]}
    link = {"title": "Read on", "bullets": ["https://example.com/" + "a" * 90, "Or ask"]}
    _, slides = deck(omni, [{"title": "Wide", "table": table}, link])
    tables = [shape.table for slide in slides for shape in slide.shapes if getattr(shape, "has_table", False)]
    assert {(len(one.rows), one.cell(0, 0).text) for one in tables} == {(4, "Month 0")}
    assert len(slides) - 1 == len(tables) > 1
