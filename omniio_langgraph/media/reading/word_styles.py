"""What a Word paragraph's style makes of it: a heading, a caption or a numbered item."""

import re
from collections.abc import Iterator
from typing import Any

from omniio_langgraph.media.reading.marks import Mark
from omniio_langgraph.media.reading.office import attribute, tag_of

_ROMAN = ((100, "c"), (90, "xc"), (50, "l"), (40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i"))
_BODY_LEVEL = "9"  # the outline level of text that is not a heading
_USUAL_SIZE = 22  # half points
_OMITTING: dict[Mark, tuple[str, ...]] = {"hidden": ("vanish",), "struck": ("strike", "dstrike")}
DEEPEST_STYLE = 10  # styles can be based on each other in a ring


class Styles:
    """Also counts list items, so `marker` is called once for each paragraph, in order."""

    def __init__(self, styles: Any, numbering: Any) -> None:
        self.styles = _by(styles, "style", "styleId")
        abstract = _by(numbering, "abstractNum", "abstractNumId")
        self.lists: dict[str, tuple[str, dict[str, Any]]] = {}  # those of one definition count on from each other
        self.restarts: dict[tuple[str, str], str] = {}  # by list and level, until its first item
        for name, item in _by(numbering, "num", "numId").items():
            levels = _by(abstract.get(definition := _value(item, "abstractNumId")), "lvl", "ilvl")
            for level, override in _by(item, "lvlOverride", "ilvl").items():
                levels |= _by(override, "lvl", "ilvl")
                self.restarts[name, level] = _value(override, "startOverride")
            self.lists[name] = definition, levels
        self.counts: dict[str, dict[int, int]] = {}

    def role(self, paragraph: Any) -> str:
        """Built-in styles keep their English names in the file, whatever the language of Word."""
        for item in self._inherited(paragraph):
            name = _value(item, "name").lower()
            if name in ("title", "caption", "subtitle"):
                return name
            if level := _value(item, "pPr/outlineLvl"):
                return "" if level == _BODY_LEVEL else "heading"
            if name.startswith("heading "):
                return "heading"
        return ""

    def marker(self, paragraph: Any) -> str:
        """The bullet or number, such as "4.2", by which people cite a clause."""
        name, level = (
            next(filter(None, (_value(item, f"pPr/numPr/{key}") for item in self._inherited(paragraph))), "0")
            for key in ("numId", "ilvl")
        )
        definition, levels = self.lists.get(name, ("", {}))
        if level not in levels:
            return ""
        if _value(levels[level], "numFmt") == "bullet":
            return "•"
        counts = {at: n for at, n in self.counts.get(definition, {}).items() if at <= int(level)}
        following = counts[int(level)] + 1 if int(level) in counts else _value(levels[level], "start") or 1
        counts[int(level)] = int(self.restarts.pop((name, level), "") or following)
        self.counts[definition] = counts

        def counted(match: re.Match[str]) -> str:
            rule = levels.get(str(at := int(match[1]) - 1))
            return numeral(counts.get(at, int(_value(rule, "start") or 1)), _value(rule, "numFmt"))

        return re.sub(r"%(\d)", counted, _value(levels[level], "lvlText"))

    def mark(self, run: Any, around: Mark) -> Mark:
        """How a run is set, by itself or by its style. `around` is what its paragraph's style says."""
        if run.find("{*}rPr") is None:
            return around
        lineage = list(self._inherited(run, "rPr/rStyle"))
        if omission := _omission(lineage, around):
            return omission
        place, rise, size = (
            next(filter(None, (_value(item, f"rPr/{key}") for item in lineage)), "")
            for key in ("vertAlign", "position", "sz")
        )
        if place in ("superscript", "subscript"):
            return "raised" if place == "superscript" else "lowered"
        if not re.fullmatch(r"-?\d+", rise) or abs(int(rise)) * 5 < int(size if size.isdecimal() else _USUAL_SIZE):
            return ""  # a converter from PDF nudges whole lines
        return "raised" if int(rise) > 0 else "lowered"

    def omission(self, paragraph: Any) -> Mark:
        return _omission(list(self._inherited(paragraph)), "")

    def _inherited(self, element: Any, named_by: str = "pPr/pStyle") -> Iterator[Any]:
        yield element
        style = self.styles.get(_value(element, named_by))
        for _ in range(DEEPEST_STYLE):
            if style is None:
                return
            yield style
            style = self.styles.get(_value(style, "basedOn"))


def _omission(lineage: list[Any], around: Mark) -> Mark:
    for mark, tags in _OMITTING.items():
        stated = ([one for one in item.iterfind("{*}rPr/*") if tag_of(one) in tags] for item in lineage)
        own = next(filter(None, stated), None)
        if any(attribute(one, "val") not in ("0", "false", "off") for one in own) if own else mark == around:
            return mark
    return ""


def _by(root: Any, tag: str, key: str) -> dict[str, Any]:
    return {} if root is None else {attribute(item, key): item for item in root.iterfind(f"{{*}}{tag}")}


def _value(element: Any, path: str) -> str:
    return "" if element is None else attribute(element.find("{*}" + path.replace("/", "/{*}")), "val")


def numeral(number: int, format: str) -> str:
    text = str(number)
    if format.endswith("Letter"):
        text = chr(ord("a") + (number - 1) % 26) * (1 + (number - 1) // 26)
    elif format.endswith("Roman"):
        text = ""
        for value, letters in _ROMAN:
            times, number = divmod(number, value)
            text += letters * times
    return text.upper() if format.startswith("upper") else text
