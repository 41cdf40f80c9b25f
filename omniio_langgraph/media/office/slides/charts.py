"""A chart part as a native chart on a slide, and a native chart as chart content again."""

from typing import Any

from lxml import etree
from pptx.oxml.ns import qn

from omniio_langgraph.media.canvas.charts.drawing import checked
from omniio_langgraph.media.content import Chart
from omniio_langgraph.media.office.deck_charts import Place, add_chart
from omniio_langgraph.media.office.slides.scheme import all_found, found, tag_of

# What the chart was made from is kept beside it, since its options cannot all be read back.
_EXTENSION, _NAMESPACE = "{6F1D3C5B-52A7-4E0B-9C47-0A8B6E2D9F31}", "urn:omniio:chart"
MOST_POINTS = 5000
_KINDS = ("bar", "line", "area", "pie", "doughnut")


def add_native_chart(slide: Any, chart: Chart, box: tuple[int, ...], ink: Any) -> Any:
    """`ink` is the colour element for its words."""
    add_chart(Place(slide.shapes, box), chart, "", titled=True)
    frame = slide.shapes[-1]
    for colour in all_found(frame.chart.element, ".//a:schemeClr[@val='tx1']"):
        colour.tag, colour.attrib["val"] = ink.tag, ink.get("val")
    for colour in all_found(frame.chart.element, ".//c:majorGridlines//a:schemeClr"):
        colour.tag, colour.attrib["val"] = ink.tag, ink.get("val")
        etree.SubElement(colour, qn("a:alpha"), val="14000")
    extension = etree.SubElement(etree.SubElement(found(frame.element, "*/p:nvPr"), qn("p:extLst")), qn("p:ext"))
    extension.set("uri", _EXTENSION)
    etree.SubElement(extension, f"{{{_NAMESPACE}}}content").text = chart.model_dump_json(exclude_defaults=True)
    return frame.element


def chart_in(drawn: Any, frame: Any) -> tuple[Chart, bool]:
    """With whether it is still as we made it. Raises ValueError or MediaError for a kind that we cannot draw."""
    kept = found(frame, f"*/p:nvPr/p:extLst/p:ext[@uri='{_EXTENSION}']/*/text()")
    made = Chart.model_validate_json(kept) if kept else None
    if found(drawn.element, f".//c:ptCount[@val > {MOST_POINTS}]") is not None:
        raise ValueError("too many points")
    plots = [(tag_of(plot._element).removesuffix("Chart"), plot) for plot in drawn.plots]
    series = [{"name": one.name, "values": one.values, "kind": kind} for kind, plot in plots for one in plot.series]
    numbers = {value for one in series for value in one["values"]} - {None}
    if made and numbers == {value for one in checked(made).series for value in one.values} - {None}:
        return made, True
    if not plots or any(kind not in _KINDS for kind, _ in plots):
        raise ValueError("a chart of another kind")
    kind, first = plots[0]
    read: dict[str, Any] = {"kind": kind, "labels": list(map(str, first.categories))}
    read["series"] = [one | {"kind": one["kind"] if len(plots) > 1 else None} for one in series]
    read["stacked"] = "tacked" in (found(first._element, "c:grouping/@val") or "")
    read["horizontal"] = found(first._element, "c:barDir/@val") == "bar"
    return checked(Chart.model_validate(read)), False
