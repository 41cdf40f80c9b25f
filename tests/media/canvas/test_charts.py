"""Drawn charts, and PowerPoint's own."""

import io
import random
from types import SimpleNamespace

import pypdfium2
import pytest
from PIL import Image
from pptx import Presentation

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.canvas.charts.drawing import chart_faults, draw_chart, draw_clear_chart, remarks_on
from omniio_langgraph.media.canvas.charts.layers import layers_of
from omniio_langgraph.media.canvas.charts.scales import written
from omniio_langgraph.media.canvas.colour import rgb_of
from omniio_langgraph.media.canvas.theme import make_theme
from omniio_langgraph.media.content.chart import Chart, NumberFormat
from omniio_langgraph.media.office.deck_charts import add_chart

THEME = make_theme("professional")
SALES, COSTS = {"name": "Sales", "values": [1.2e6, 2.4e6]}, {"name": "Costs", "values": [9e5, 1.1e6]}
MARGIN = {"name": "Margin", "values": [0.25, 0.54], "second_axis": True}
DOLLARS = {"prefix": "$", "style": "compact"}


def chart(*series, **fields):
    return Chart.model_validate({"labels": ["North", "South"], "series": series, **fields})


def stores(count):
    return chart({"values": list(range(1, count + 1))}, labels=[f"Store {n}x" for n in range(count)])


def words(pdf):
    return pypdfium2.PdfDocument(pdf)[0].get_textpage().get_text_range()


def pixels(chart):
    return Image.open(io.BytesIO(draw_clear_chart(chart, THEME, (640, 360), "png", 1))).convert("RGBA")


def native(chart):
    deck = Presentation()
    shapes = deck.slides.add_slide(deck.slide_layouts[6]).shapes
    holder = SimpleNamespace(insert_chart=lambda kind, data: shapes.add_chart(kind, 0, 0, 9_000_000, 5_000_000, data))
    add_chart(holder, chart, "Title", titled=False)
    return shapes[0].chart


@pytest.mark.parametrize(
    ("value", "format", "text"),
    [
        (-1234567, DOLLARS, "−$1.23M"),
        (999_999, DOLLARS, "$1M"),
        (0.25, {"style": "percent", "suffix": "%"}, "25%"),
        (25, {"suffix": "%"}, "25%"),
        (1200.5, {"suffix": "kg"}, "1,200.5 kg"),
        (0.00123, {}, "0.00123"),
    ],
)
def test_a_figure_is_written_in_its_format(value, format, text):
    assert written(value, NumberFormat(**format)) == text


def test_gains_stack_upwards_and_losses_downwards():
    layers = layers_of(chart({"values": [3, 3]}, {"values": [2, -2]}, {"values": [1, -1]}, stacked=True))
    assert layers[2].spans() == [(0, 5, 6), (1, -2, -3)]


@pytest.mark.slow
def test_stacks_show_their_totals_and_a_second_axis_its_own_format():
    assert "$3.5M" in words(
        draw_chart(chart(SALES, COSTS, stacked=True, number_format=DOLLARS), THEME, (900, 500), "pdf")
    )
    assert "60%" in words(
        draw_chart(chart(SALES, MARGIN, second_format={"style": "percent"}), THEME, (900, 500), "pdf")
    )


@pytest.mark.slow
def test_fifty_categories_are_all_labelled():
    text = words(draw_chart(stores(50), THEME, (1920, 1080), "pdf"))
    assert all(label in text for label in stores(50).labels)
    assert chart_faults(stores(50), THEME, (1100, 480)) == []


def test_names_that_are_left_out_are_reported_but_dates_are_not():
    assert "of its 200 categories" in chart_faults(stores(200), THEME, (640, 360))[0]
    years = stores(200).model_copy(update={"labels": [str(1800 + n) for n in range(200)]})
    assert chart_faults(years, THEME, (640, 360)) == []


def test_a_pie_is_solid_and_a_doughnut_has_a_hole():
    pie, doughnut = (pixels(chart(SALES, kind=kind)).getpixel((120, 195))[3] for kind in ("pie", "doughnut"))
    assert (pie, doughnut) == (255, 0)


def test_only_the_highlighted_bar_keeps_the_accent():
    drawn = pixels(chart(SALES, highlight="South"))
    north, south = (drawn.getpixel((x, 300))[:3] for x in (200, 490))
    assert south == rgb_of(THEME.series[0]) and max(north) - min(north) < 12
    assert "nothing is highlighted" in remarks_on(chart(SALES, highlight="West"))[0]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_any_mixture_of_options_is_drawn_or_refused_in_words(seed):
    chance = random.Random(seed)
    pick = chance.choice
    for _ in range(30):
        count, size = pick([1, 2, 5, 30]), pick([(30, 20), (300, 200), (300, 700), (1100, 480)])
        labels = [pick(["", "A long name for a category", str(n), f"Q{n}"]) for n in range(count)]
        series = [
            {
                "name": f"S{n}",
                "values": [pick([None, 0, -3, 0.004, 7, 2e9]) for _ in range(count - pick([0, 0, 1]))],
                "kind": pick([None, None, "bar", "line", "area"]),
                "second_axis": chance.random() < 0.25,
            }
            for n in range(pick([1, 2, 5]))
        ]
        options = {
            "stacked": pick([True, False]),
            "horizontal": pick([True, False]),
            "highlight": pick(["S0", *labels]),
        }
        options["number_format"] = pick([None, DOLLARS, {"style": "percent"}])
        made = chart(*series, labels=labels, kind=pick(["bar", "bar", "line", "area", "pie", "doughnut"]), **options)
        try:
            assert Image.open(io.BytesIO(draw_clear_chart(made, THEME, size, "png", 1))).size == size
        except MediaError as error:
            assert "no numbers" in str(error) or "positive numbers" in str(error)
        else:
            assert native(made).plots


@pytest.mark.parametrize(
    ("fields", "kind"),
    [
        ({"stacked": True}, "COLUMN_STACKED"),
        ({"horizontal": True}, "BAR_CLUSTERED"),
        ({"kind": "area", "stacked": True}, "AREA_STACKED"),
        ({"kind": "doughnut"}, "DOUGHNUT"),
    ],
)
def test_each_kind_is_native_in_powerpoint(fields, kind):
    assert native(chart(SALES, COSTS, **fields)).chart_type.name == kind


def test_a_native_combined_chart_has_a_line_on_an_axis_of_its_own():
    drawn = native(chart(SALES, MARGIN, second_format={"style": "percent"}))
    bars, line = drawn.plots
    assert [list(plot.series[0].values) for plot in (bars, line)] == [SALES["values"], MARGIN["values"]]
    assert drawn.element.xpath(".//c:valAx/c:numFmt/@formatCode") == ["#,##0", "#,##0%"]
    assert drawn.element.xpath(".//c:valAx[2]/c:axId/@val")[0] in drawn.element.xpath(".//c:lineChart/c:axId/@val")


def test_a_native_chart_skips_no_name():
    assert native(stores(50)).element.xpath(".//c:catAx/c:tickLblSkip/@val") == ["1"]
