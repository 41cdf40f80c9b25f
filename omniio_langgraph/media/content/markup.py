"""The words of an HTML fragment, as a reader would meet them."""

import re
from collections.abc import Callable
from contextlib import suppress
from html import escape

from lxml import etree, html

from omniio_langgraph.media.content.chart import Chart

INLINE = frozenset("a abbr b br cite code del em i ins kbd mark q s small span strong sub sup time u".split())  # noqa: SIM905
# Control characters and references to them, which lxml parses and then refuses to hold.
_CONTROL = re.compile(
    r"(?i)&#(?:0*(?:[1-8]|1[124-9]|2\d|3[01]|6553[45])(?!\d)|x0*(?:[1-8bcef]|1[\da-f]|fff[ef])(?![\da-f]));?"
    r"|[\x01-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]"
)
_UNREAD = ("script", "style", "svg", "x-icon", "x-math")


def without_controls(text: str) -> str:
    return _CONTROL.sub("\ufffd", _CONTROL.sub(lambda found: " " * found[0].isspace(), text))  # one can hide another


def parse_fragment(markup: str) -> html.HtmlElement:
    """As the children of a `body`. A whole document is taken for its body and its styles."""
    parser = html.HTMLParser(remove_comments=True, remove_pis=True, no_network=True, encoding="utf-8")
    markup = without_controls(markup)
    is_whole = "<body" in markup[:20_000].lower()
    try:
        page = html.document_fromstring(
            (markup if is_whole else f"<body>{markup}</body>").encode(errors="replace"), parser
        )
    except etree.ParserError:  # it holds only a comment, or a tag that is cut off
        page = html.Element("html")
    body = page.find("body") if page.find("body") is not None else etree.SubElement(page, "body")
    body.extend(page.findall("head/style"))
    return body


def parse_page(page: str) -> html.HtmlElement:
    """A whole file, however large."""
    # An embedded video is one attribute of many megabytes, which the parser's usual limits would drop.
    parser = html.HTMLParser(huge_tree=True, remove_comments=True, remove_pis=True, no_network=True, encoding="utf-8")
    try:
        return html.document_fromstring(page.encode(errors="replace"), parser)
    except etree.ParserError:
        return html.document_fromstring("<body></body>")


def visible_text(markup: str) -> str:
    """A line for each block. A chart's own words and numbers are left to `charts_in`."""
    body = parse_fragment(markup)
    etree.strip_elements(body, *_UNREAD, "x-chart", with_tail=False)
    for element in body.iter():
        if element.tag not in INLINE or element.tag == "br":
            element.text, element.tail = f"\n{element.text or ''}", f"\n{element.tail or ''}"
    return "\n".join(filter(None, (" ".join(line.split()) for line in "".join(body.itertext()).split("\n"))))


def with_charts(markup: str, change: Callable[[Chart], Chart]) -> str:
    """The fragment, with each of its charts replaced."""
    body = parse_fragment(markup)
    for element in body.iter("x-chart"):
        with suppress(ValueError):
            element.text = change(Chart.model_validate_json(element.text_content())).model_dump_json()
    inner = "".join(html.tostring(child, encoding="unicode") for child in body)
    return str(html.tostring(body, encoding="unicode")) if body.attrib else escape(body.text or "") + inner


def charts_in(markup: str) -> list[Chart]:
    charts = []
    for element in parse_fragment(markup).iter("x-chart") if "x-chart" in markup else ():
        with suppress(ValueError):  # the canvas says what is wrong with it
            charts.append(Chart.model_validate_json(element.text_content()))
    return charts
