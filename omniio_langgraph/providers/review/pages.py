"""Faults of a web page, read from its markup. Nothing in it is run or fetched."""

import re
from collections.abc import Iterator

from lxml import html

from omniio_langgraph.execution.job import Input
from omniio_langgraph.media.content.markup import parse_page
from omniio_langgraph.media.content.review import Fault
from omniio_langgraph.providers.review.blame import maker_of
from omniio_langgraph.registry.asset import name_of
from omniio_langgraph.text.decoding import read_text

_LOADED = "//@src | //video/@poster | //object/@data | //link[@rel='stylesheet']/@href"
_IN_STYLES = re.compile(r"""(?:url\(\s*["']?|@import\s+["'])(?!["']?(?:data:|#))([^"')]{1,80})""")


def page_faults(result: Input) -> Iterator[Fault]:
    page, name, maker = _parsed(result), name_of(result.asset), maker_of(result)
    outside = [str(address) for address in page.xpath(_LOADED) if not address.startswith(("data:", "#"))]
    outside += [address for style in page.xpath("//style/text()") for address in _IN_STYLES.findall(style)]
    if outside:
        yield Fault(message=f"{name} needs {outside[0][:80]}, which is not inside it.", blame=maker)
    if page.xpath("//img[not(@alt)]"):
        yield Fault(message=f"A picture in {name} has no alternative text.", blame=maker)
    if not page.xpath("//meta[@name='viewport']"):
        yield Fault(message=f"{name} will not fit a phone: it sets no viewport.", blame=maker)


def page_text(result: Input) -> str:
    return " ".join(_parsed(result).xpath("//body//text()[not(ancestor::script or ancestor::style)]"))


def _parsed(result: Input) -> html.HtmlElement:
    return parse_page(read_text(result.path, "utf-8")[0])
