"""The data of a native chart on a slide: what it shows, and the workbook behind it."""

import json
from contextlib import suppress
from itertools import zip_longest
from typing import Any

from pptx.chart import data, xmlwriter
from pptx.chart.chart import Chart
from pptx.oxml import parse_xml

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.editing.editor import Options
from omniio_langgraph.media.editing.matching import occurrences, replaced
from omniio_langgraph.media.editing.operations import ChartData, Replace
from omniio_langgraph.media.editing.package import Package
from omniio_langgraph.media.editing.sheets.workbook import WorkbookEditor
from omniio_langgraph.media.editing.xml import Element, child, every, first, new, parse, remove, serialised, tag

SHOWN_POINTS = 200
ACCENTS = 6  # the colours that a theme has for series
_WORKBOOK = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_BEFORE_DATA = "date1904 lang roundedCorners AlternateContent style clrMapOvr pivotSource protection chart spPr txPr"
_pptx_data: Any = data  # these two modules have no types
_pptx_writer: Any = xmlwriter


def described(chart: Element) -> str:
    series = every(chart, "//c:ser")
    labels = _points(series[0], "c:cat | c:xVal") if series else []
    found = [
        {"name": "".join(every(one, "c:tx//c:v/text()")), "values": list(map(_number, _points(one, "c:val | c:yVal")))}
        for one in series
    ]
    return json.dumps({"labels": labels, "series": found}, ensure_ascii=False)


def set_data(package: Package, part: str, edit: ChartData) -> None:
    """The embedded workbook is replaced by one that holds just this data."""
    if uneven := [one.name for one in edit.series if len(one.values) != len(edit.labels)]:
        raise MediaError(f"The series {uneven[0]!r} needs {len(edit.labels)} values, one for each label.")
    root: Any = parse_xml(serialised(package.xml(part)))
    try:
        if every(package.xml(part), "//c:bubbleChart | //c:multiLvlStrRef") or not every(package.xml(part), "//c:ser"):
            raise NotImplementedError
        table = _table(package.xml(part), edit)
        kind = Chart(root, None).chart_type  # type: ignore[no-untyped-call]
        _pptx_writer.SeriesXmlRewriterFactory(kind, table).replace_series_data(root)
    except (NotImplementedError, KeyError, ValueError):
        raise MediaError(
            "That chart's data cannot be set from these labels and series. Bar, line, area, pie and radar charts with "
            "one level of labels can, and scatter charts whose labels are numbers."
        ) from None
    chart, rewritten = package.xml(part), parse(serialised(root))
    had = len(every(chart, "//c:ser"))
    for number, series in list(enumerate(every(rewritten, "//c:ser")))[had:]:  # copies of the last, in its colour
        for fill in every(series, "(c:spPr | c:marker/c:spPr)//a:solidFill"):
            fill[:] = [new("a:schemeClr", {"val": f"accent{number % ACCENTS + 1}"})]
    plots = "//c:plotArea/*[c:ser]"  # the rest stays the same elements, so that its titles keep their addresses
    for old_plot, plot in zip_longest(every(chart, plots), every(rewritten, plots)):
        if plot is not None:
            old_plot.addnext(plot)
        remove(old_plot)
    source = child(chart, "c:externalData", after=_BEFORE_DATA)
    old, workbook = source.get(tag("r:id")), package.add("ppt/embeddings/Sheet{}.xlsx", table.xlsx_blob, _WORKBOOK)
    source.set(tag("r:id"), package.link(part, workbook, "package"))
    package.unlink(part, old)


def replace_labels(package: Package, part: str, edit: Replace) -> int:
    """In category and series names, and in their workbook, so that opening that does not undo it."""
    count = 0
    for label in every(
        package.xml(part), "//c:strCache//c:v | //c:multiLvlStrCache//c:v | //c:strLit//c:v | //c:tx/c:v"
    ):
        if found := occurrences(edit.find, label.text or ""):
            count, label.text = count + len(found), replaced(label.text, edit.find, edit.replacement)
    for name in (name for name in package.related(part, "package") if count and name.endswith(".xlsx")):
        with suppress(MediaError):  # the labels were typed into the chart
            workbook = WorkbookEditor(package.parts[name], Options())
            workbook.apply(edit.model_copy(update={"at": ""}))
            package.parts[name] = workbook.saved()[0]
    return count


def _table(chart: Element, edit: ChartData) -> Any:
    format = first(chart, "//c:ser/*[self::c:val or self::c:yVal]//c:formatCode/text()") or "General"
    if every(chart, "//c:scatterChart"):
        table = _pptx_data.XyChartData(format)
        for one in edit.series:
            series = table.add_series(one.name)
            for label, value in zip(edit.labels, one.values, strict=True):
                series.add_data_point(float(label), value)
        return table
    table = _pptx_data.CategoryChartData(format)
    table.categories = edit.labels
    dates = first(chart, "//c:ser/c:cat/c:numRef//c:formatCode/text()")
    if dates and None not in (numbers := list(map(_number, edit.labels))):
        table.categories = numbers
        table.categories.number_format = dates
    for one in edit.series:
        table.add_series(one.name, one.values)
    return table


def _points(series: Element, path: str) -> list[Any]:
    found = {int(one.get("idx")): one.findtext(tag("c:v")) for one in every(series, f"({path})//c:pt")}
    size = int(first(series, f"({path})//c:ptCount/@val") or len(found))
    return [found.get(at) for at in range(min(size, SHOWN_POINTS))]


def _number(text: str | None) -> float | None:
    try:
        return int(number) if (number := float(text or "")).is_integer() else number
    except ValueError:
        return None
