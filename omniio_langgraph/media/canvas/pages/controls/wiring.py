"""Checking a page's controls, and giving it the state in which it opens, so that it reads rightly with no script."""

import json
import re
from datetime import datetime

from lxml.html import HtmlElement

from omniio_langgraph.errors import MediaError, suggestion
from omniio_langgraph.media.canvas.layout.cascade import SELECTOR_ERRORS
from omniio_langgraph.media.canvas.pages.controls.formulas import (
    Tree,
    Value,
    names_in,
    text_of,
    tree_of,
    typed,
    value_of,
)

FORMULAS = ("x-text", "x-show", "x-value", "x-colour", "x-scale")
OTHERS = ("x-click", "x-decimals", "x-filter", "x-sort", "x-countdown", "x-print")
INPUTS = "text search number range checkbox radio email tel url date time month color hidden submit reset".split()  # noqa: SIM905
_ASSIGNMENT = re.compile(r"\s*([^\W\d]\w*)\s*=(?!=)(.*)", re.DOTALL)


def wire(body: HtmlElement) -> bool:
    """Whether the page needs our script. Raises MediaError, with every problem."""
    values, problems = _opening_values(body), list[str]()
    for element in body.xpath("descendant-or-self::*[@x-text or self::output][@name]"):
        values.setdefault(element.get("name"), typed((element.text or "").strip()))
    for element in list(body.iter()):
        try:
            _wire(element, body, values)
        except MediaError as error:
            problems.append(str(error))
    if problems:
        raise MediaError(" ".join(list(dict.fromkeys(problems))[:12]))
    return bool(body.xpath("//*[@*[starts-with(name(), 'data-x-')]] | //button[@name] | //form | //*[@role='tab']"))


def _opening_values(body: HtmlElement) -> dict[str, Value]:
    values: dict[str, Value] = {}
    for control in body.xpath("(//input | //select | //textarea | //button)[@name]"):
        name, kind, value = control.get("name"), control.get("type", "").lower(), control.get("value")
        if control.tag == "button":
            group = body.xpath("//button[@name=$name]", name=name)
            chosen = next((one for one in group if one.get("aria-pressed") == "true"), group[0])
            control.set("aria-pressed", str(control is chosen).lower())
            values[name] = typed(chosen.get("value", ""))
        elif control.tag == "select":
            options = control.xpath(".//option[@selected]") or control.xpath(".//option")
            values[name] = typed(options[0].get("value", options[0].text_content().strip())) if options else ""
        elif kind == "checkbox":
            before, own = values.get(name, 0.0), typed(value or "1") if "checked" in control.attrib else 0.0
            values[name] = before + own if isinstance(before, float) and isinstance(own, float) else before or own
        elif kind == "radio":
            values[name] = typed(value or "on") if "checked" in control.attrib else values.get(name, "")
        else:
            values[name] = typed(value or control.text or "")
    return values


def _wire(element: HtmlElement, body: HtmlElement, values: dict[str, Value]) -> None:
    if element.tag == "input" and element.get("type", "text").lower() not in INPUTS:
        raise MediaError(f'<input type="{element.get("type")[:20]}"> is not allowed. Use one of: {", ".join(INPUTS)}.')
    if "x-color" in element.attrib:
        element.set("x-colour", element.attrib.pop("x-color"))
    given = {name: element.attrib.pop(name) for name in list(element.attrib) if name.startswith("x-")}
    for name, text in given.items():
        if name in FORMULAS:
            text = json.dumps(tree := _checked(text, values), ensure_ascii=False)
            _show(element, name, value_of(tree, values), given, values)
        elif name == "x-click":
            text = json.dumps([_assignment(one, body, values) for one in text.split(";") if one.strip()])
        elif name == "x-filter":
            _check_filter(text, body)
        elif name == "x-countdown":
            text = _moment(text or element.get("datetime", ""))
        elif name == "x-sort" and (element.tag != "table" or element.find(".//th") is None):
            raise MediaError("`x-sort` belongs on a <table> whose first row is of <th>.")
        elif name not in OTHERS:
            raise MediaError(
                f"`{name[:30]}` is not known. A control's `name` holds its value, for: {', '.join(FORMULAS + OTHERS)}."
            )
        element.set(f"data-{name}", text)


def _checked(formula: str, values: dict[str, Value]) -> Tree:
    tree = tree_of(formula)
    if unknown := next((name for name in names_in(tree) if name not in values), None):
        raise MediaError(
            f"`{formula[:80]}` uses {unknown!r}, which is no control's `name`. Put text in single quotes. "
            + suggestion(unknown, list(values))
        )
    return tree


def _show(element: HtmlElement, name: str, value: Value, given: dict[str, str], values: dict[str, Value]) -> None:
    if name == "x-show":
        element.attrib.pop("hidden", None)
        element.attrib.update({} if value else {"hidden": ""})
    elif name == "x-text":
        if not re.fullmatch(r"\d?", decimals := given.get("x-decimals", "")):
            raise MediaError("`x-decimals` is a number from 0 to 9.")
        element[:], element.text = [], text_of(value, int(decimals) if decimals else None)
        values.update({element.get("name"): value} if element.get("name") else {})
    elif name == "x-value" and element.tag in ("progress", "meter"):
        element.set("value", str(value))
    elif name == "x-value":
        element.set("style", f"--value:{value if isinstance(value, float) else 0};{element.get('style', '')}")
    elif element.tag != "model-viewer":
        raise MediaError(f"`{name}` belongs on a <model-viewer>.")
    else:
        element.set(name.removeprefix("x-"), str(value))


def _assignment(text: str, body: HtmlElement, values: dict[str, Value]) -> tuple[str, Tree]:
    found = _ASSIGNMENT.fullmatch(text)
    if not found or not body.xpath("(//input | //select | //textarea | //button)[@name=$name]", name=found[1]):
        raise MediaError(f"`x-click` sets a control by its `name`, as in `count = count + 1`. `{text[:60]}` does not.")
    return found[1], _checked(found[2], values)


def _check_filter(selector: str, body: HtmlElement) -> None:
    from cssselect2 import ElementWrapper

    try:
        if ElementWrapper.from_html_root(body).query(selector) is not None:
            return
    except SELECTOR_ERRORS:
        pass
    raise MediaError(f'`x-filter="{selector[:60]}"` selects nothing. Give a CSS selector for the items to filter.')


def _moment(text: str) -> str:
    try:
        return datetime.fromisoformat(text.strip()).isoformat()
    except ValueError:
        raise MediaError(f"`x-countdown` takes a time such as 2031-05-04T18:00+01:00, not {text[:40]!r}.") from None
