"""How a native chart shows its figures: the labels on its marks, and their number format and its scales'."""

import re
from copy import deepcopy

from omniio_langgraph.media.editing.xml import Element, child, every, first, remove

GROUPED_FROM = 10_000
_BEFORE_LABELS = "idx order tx spPr invertIfNegative pictureOptions marker explosion dPt"
_BEFORE_FORMAT = "dLbl idx layout tx axId scaling delete axPos majorGridlines minorGridlines title"
_SHOWN = ("showLegendKey", "showVal", "showCatName", "showSerName", "showPercent", "showBubbleSize")
_PLOTS = "//c:plotArea/*[c:ser]"
_ROUND = "ancestor::c:pieChart or ancestor::c:pie3DChart or ancestor::c:ofPieChart or ancestor::c:doughnutChart"
_SHARES = f"c:showPercent[not(@val='0' or @val='false')][{_ROUND}]"  # other plots ignore it
_LITERAL = re.compile(r'"[^"]*"|\\.')


def show_labels(chart: Element, *, shown: bool) -> None:
    """A series with no labels of its own takes the look of its plot's. Percentages stay percentages."""
    if not shown:
        remove(*every(chart, "//c:dLbls"))
        return
    for series in every(chart, f"{_PLOTS}/c:ser"):
        remove(*every(series, "c:dLbls[c:delete]"))
        is_new = not every(series, "c:dLbls")
        labels = child(series, "c:dLbls", after=_BEFORE_LABELS)
        if is_new:
            labels.extend(map(deepcopy, every(series, "../c:dLbls/*[not(self::c:delete or self::c:dLbl)]")))
        if every(labels, _SHARES):
            continue
        for at, name in enumerate(_SHOWN):
            flag = child(labels, f"c:{name}", after=" ".join(["dLbl numFmt spPr txPr dLblPos", *_SHOWN[:at]]))
            flag.set("val", "1" if name == "showVal" else flag.get("val", "0"))


def format_figures(chart: Element, code: str) -> str:
    """Of the first scale and the labels of its series. Says what was left as it was, if anything."""
    (scale, plots), *others = _scales(chart) or [(None, every(chart, _PLOTS))]
    labels = [one for plot in plots for one in every(plot, "(.//c:dLbls | .//c:dLbl)[not(c:delete)]")]
    holders = [*labels, *([] if scale is None else [scale])]
    shares = [one for one in holders if every(one, _SHARES) or (one is scale and _is_in_shares(plots))]
    kept = [] if "%" in _LITERAL.sub("", code) else shares
    for holder in (one for one in holders if one not in kept):
        _set_format(holder, code)
    if not holders:
        return "it has no figures to format until `data_labels` is true"
    left = ["its second axis"] * bool(others) + ["its percentages"] * bool(kept)
    return f"the number format was not applied to {' or '.join(left)}" if left else ""


def group_thousands(chart: Element) -> None:
    """On each scale of large whole numbers that has no format."""
    for scale, plots in _scales(chart):
        values = [one for plot in plots for one in every(plot, "c:ser/c:val")]
        is_large = any(every(one, ".//c:v[. >= $least]", least=GROUPED_FROM) for one in values)
        is_plain = not any(every(one, ".//c:v[. != round(.)] | .//c:formatCode[. != 'General']") for one in values)
        if is_large and is_plain and not _is_in_shares(plots) and not every(scale, "c:numFmt[@formatCode!='General']"):
            _set_format(scale, "#,##0")


def _scales(chart: Element) -> list[tuple[Element, list[Element]]]:
    """Each axis that measures values, the primary first, with its plots. A plot names it after its other axis."""
    scales = (
        (axis, every(chart, f"{_PLOTS}[c:axId[2]/@val = $id]", id=first(axis, "c:axId/@val") or ""))
        for axis in every(chart, "//c:valAx")
    )
    return [(axis, plots) for axis, plots in scales if plots]


def _is_in_shares(plots: list[Element]) -> bool:
    return any(every(plot, "c:grouping[@val='percentStacked']") for plot in plots)


def _set_format(holder: Element, code: str) -> None:
    child(holder, "c:numFmt", after=_BEFORE_FORMAT).attrib.update({"formatCode": code, "sourceLinked": "0"})
