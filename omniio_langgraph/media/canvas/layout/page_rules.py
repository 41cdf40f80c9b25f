"""The rules that speak of the page itself: `@page` and `@media`."""

import operator
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

import tinycss2

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.canvas.layout.engine import Size
from omniio_langgraph.media.canvas.layout.sanitise import declarations_in
from omniio_langgraph.media.canvas.layout.values import length_of
from omniio_langgraph.media.content.page_sizes import PageSize, read_size

_FEATURE = re.compile(r"\( ?(min-|max-)?(width|height|aspect-ratio|orientation) ?(:|[<>]=?) ?([^()]+?) ?\)")
_TESTS = {"min-": operator.ge, "max-": operator.le, ">": operator.gt, ">=": operator.ge}
_TESTS |= {"<": operator.lt, "<=": operator.le, ":": operator.eq}


def rules_for(rules: Iterable[Any], page: Size) -> Iterator[Any]:
    """With each `@media` opened, if it holds. A page counts as printed."""
    for rule in rules:
        if rule.type != "at-rule" or rule.lower_at_keyword != "media":
            yield rule
        elif any(_holds(query, page) for query in " ".join(tinycss2.serialize(rule.prelude).split()).split(",")):
            yield from rules_for(tinycss2.parse_rule_list(rule.content, True, True), page)


def page_rule(rules: Iterable[Any]) -> dict[str, str]:
    found = (rule for rule in rules if rule.type == "at-rule" and rule.lower_at_keyword == "page")
    return {name: value for rule in found for name, value, _ in declarations_in(rule.content or [])}


def stated_size(rules: Iterable[Any]) -> PageSize | None:
    size = page_rule(rules).get("size", "auto")
    return None if size in ("auto", "landscape", "portrait") else read_size(size)


def _holds(query: str, page: Size) -> bool:
    return all(_passes(test, page) for test in query.lower().strip().removeprefix("only ").split(" and "))


def _passes(test: str, page: Size) -> bool:
    if test in ("print", "all", "screen") or test.startswith("(prefers-"):
        return test in ("print", "all")
    if found := _FEATURE.fullmatch(test):
        compare = _TESTS[found[1] or found[3]]
        if found[2] == "orientation":
            return (found[4] == "landscape") == (page[0] > page[1])
        if found[2] != "aspect-ratio":
            return bool(compare(page[found[2] == "height"], length_of(found[4], 16, 0, page) or 0))
        with suppress(ValueError):
            across, down, *_ = *map(float, found[4].split("/")), 1
            return bool(compare(page[0] * down, page[1] * across))
    raise MediaError(
        f"CSS `@media {test[:40]}` cannot be judged. Ask for the width, height, aspect-ratio or orientation."
    )
