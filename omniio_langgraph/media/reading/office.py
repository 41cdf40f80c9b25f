"""What Word, PowerPoint and Excel files share."""

from typing import Any

from lxml import etree

from omniio_langgraph.media.content.notes import FoundTable


def xml_of(data: bytes) -> Any:
    return etree.fromstring(data, etree.XMLParser(resolve_entities=False))


def tag_of(element: Any) -> str:
    """The tag without its namespace, of which Office has a strict and a transitional one."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def attribute(element: Any, name: str) -> str:
    """An attribute in any namespace, of an element that may be None."""
    attributes = {} if element is None else element.attrib
    return next((str(value) for key, value in attributes.items() if key.rpartition("}")[2] == name), "")


def drawn_text(element: Any) -> str:
    """The paragraphs in a drawing: a diagram, a chart's title or a comment."""
    paragraphs = ("".join(run.text or "" for run in paragraph.iter("{*}t")) for paragraph in element.iter("{*}p"))
    return "\n".join(filter(None, paragraphs))


def chart_table(data: bytes, place: str) -> FoundTable | None:
    """The numbers that a chart keeps beside its drawing: one column for each series."""
    chart = xml_of(data)
    header, rows = ["Category"], dict[tuple[int, str], dict[int, str]]()
    for column, series in enumerate(chart.iter("{*}ser"), 1):
        header.append(series.findtext("{*}tx//{*}v") or f"Series {column}")
        labels = _points(series, "cat") or _points(series, "xVal")
        values = _points(series, "val") or _points(series, "yVal")
        for index in labels | values:
            rows.setdefault((index, labels.get(index, str(index + 1))), {})[column] = values.get(index, "")
    title = chart.find("{*}chart/{*}title")
    cells = [[label, *(row.get(at, "") for at in range(1, len(header)))] for (_, label), row in sorted(rows.items())]
    name = "" if title is None else drawn_text(title)
    return FoundTable(header=header, rows=cells, title=name, place=place, decimal_mark=".") if cells else None


def _points(series: Any, axis: str) -> dict[int, str]:
    from openpyxl.styles.numbers import is_date_format
    from openpyxl.utils.datetime import from_excel

    from omniio_langgraph.media.reading.cell_formats import shown

    pattern = series.findtext(f"{{*}}{axis}//{{*}}formatCode")
    points: dict[int, str] = {}
    for point in series.iterfind(f"{{*}}{axis}//{{*}}pt"):
        text = point.findtext("{*}v") or ""
        if pattern and text.lstrip("-")[:1].isdigit():
            text = shown(from_excel(float(text)) if is_date_format(pattern) else float(text), pattern)
        points.setdefault(int(point.get("idx")), text)
    return points
