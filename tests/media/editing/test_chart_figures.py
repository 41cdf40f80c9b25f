import pptx
import pytest
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE, XL_LABEL_POSITION
from pptx.util import Pt

from omniio_langgraph.media.content import Chart
from omniio_langgraph.media.editing.deck.restyling import Palette, restyle_chart
from omniio_langgraph.media.editing.xml import every, remove
from omniio_langgraph.media.office.deck_charts import Place, add_chart
from tests.support.editing import applied

BOX, POUNDS = (0, 0, 6_000_000, 4_000_000), "£#,##0"


@pytest.fixture
def slide():
    file = pptx.Presentation()
    return file.slides.add_slide(file.slide_layouts[6])


def native(slide, kind):
    data = CategoryChartData()
    data.categories = ["May", "June"]
    data.add_series("Revenue", [31000, 47000])
    return slide.shapes.add_chart(kind, *BOX, data).chart


def with_a_margin(slide):
    margin = {"name": "Margin", "values": [0.35, 0.4], "kind": "line", "second_axis": True}
    series = [{"name": "Revenue", "values": [31000, 47000]}, margin]
    content = Chart(labels=["May", "June"], series=series, second_format={"style": "percent"})
    add_chart(Place(slide.shapes, BOX), content, "", titled=False)
    return slide.shapes[0].chart


def after(slide, tmp_path, **edit):
    slide.part.package.save(tmp_path / "a.pptx")
    path, _ = applied(tmp_path / "a.pptx", {"op": "chart", "at": "s1", **edit})
    return pptx.Presentation(path).slides[0].shapes[0].chart


def codes(chart, holder):
    return [one.get("formatCode") for one in every(chart.element, f"//c:{holder}/c:numFmt")]


def test_a_number_format_leaves_the_second_axis_and_its_series(slide, tmp_path):
    with_a_margin(slide).plots[1].series[0].data_labels.number_format = "0%"
    chart = after(slide, tmp_path, number_format=POUNDS)
    assert (codes(chart, "valAx"), codes(chart, "dLbls")) == ([POUNDS, "#,##0%"], [POUNDS, "0%"])


@pytest.mark.parametrize(("given", "shown"), [(POUNDS, "0%"), ('0"%"', "0%"), ("0.0%", "0.0%")])
def test_a_pies_percentages_take_only_a_format_for_percentages(slide, tmp_path, given, shown):
    labels = native(slide, XL_CHART_TYPE.PIE).series[0].data_labels
    labels.show_percentage, labels.show_value, labels.number_format = True, False, "0%"
    labels = after(slide, tmp_path, data_labels=True, number_format=given).series[0].data_labels
    assert (labels.number_format, labels.show_percentage, labels.show_value) == (shown, True, False)


def test_a_stack_of_shares_keeps_its_scale_and_the_edit_says_so(omni, slide, tmp_path):
    native(slide, XL_CHART_TYPE.COLUMN_STACKED_100)
    slide.part.package.save(tmp_path / "a.pptx")
    edits = [{"op": "chart", "at": "s1", "data_labels": True, "number_format": POUNDS}]
    turn = omni.task("edit-document", params={"edits": edits}, files=[tmp_path / "a.pptx"])
    chart = pptx.Presentation(turn.files[0]).slides[0].shapes[0].chart
    assert (POUNDS in codes(chart, "valAx"), codes(chart, "dLbls")) == (False, [POUNDS])
    assert "not applied to its percentages" in str(turn.state)


def test_labels_that_are_turned_on_have_the_look_that_their_plot_gave_them(slide, tmp_path):
    plot = native(slide, XL_CHART_TYPE.COLUMN_CLUSTERED).plots[0]
    plot.has_data_labels = True
    labels = plot.data_labels
    labels.number_format, labels.font.size, labels.position = POUNDS, Pt(9), XL_LABEL_POSITION.INSIDE_END
    labels.show_value = False
    labels = after(slide, tmp_path, data_labels=True).series[0].data_labels
    assert (labels.number_format, labels.font.size, labels.position) == (POUNDS, Pt(9), XL_LABEL_POSITION.INSIDE_END)
    assert labels.show_value


def test_rebranding_groups_the_thousands_of_each_scale_by_its_own_series(slide):
    combined, shares = with_a_margin(slide), native(slide, XL_CHART_TYPE.COLUMN_STACKED_100)
    remove(*every(combined.element, "//c:valAx/c:numFmt"))
    for chart in (combined, shares):
        restyle_chart(chart.element, Palette([], []))
    assert [every(axis, "c:numFmt/@formatCode") for axis in every(combined.element, "//c:valAx")] == [["#,##0"], []]
    assert "#,##0" not in codes(shares, "valAx")
