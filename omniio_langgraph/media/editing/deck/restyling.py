"""Trading the fonts and colours that were typed into shapes, tables and charts for a theme's."""

import colorsys
from collections import Counter
from collections.abc import Sequence

from omniio_langgraph.media.canvas.colour import contrast
from omniio_langgraph.media.content.base import Table
from omniio_langgraph.media.editing.deck.chart_figures import group_thousands
from omniio_langgraph.media.editing.deck.roles import Shape, box_of
from omniio_langgraph.media.editing.xml import Element, child, every, first, local, new, remove, tag
from omniio_langgraph.media.office.grids import grid_of
from omniio_langgraph.media.office.slides.scheme import Scheme

THEMED_TABLE = "{5C22544A-7EE6-4342-B048-85BDC9FD1C3A}"  # PowerPoint's "Medium Style 2 - Accent 1"
HUES, GREY, PALE = 12, 0.08, 0.8  # how many are told apart, the chroma below which it has none, and a tint's lightness
_FONTS = ".//*[self::a:latin or self::a:ea or self::a:cs][not(starts-with(@typeface, '+') or @charset='2')]"
_DRAWN = ".//a:srgbClr[not(ancestor::*[self::p:txBody or self::a:tbl or self::c:txPr or self::c:rich or self::a:blip])]"
_CELL = {"marL": "127000", "marR": "127000", "marT": "45720", "marB": "45720", "anchor": "ctr"}


class Palette:
    """The old deck's hues become the theme's accents, the commonest first."""

    def __init__(self, shapes: Sequence[Element], charts: Sequence[Element]) -> None:
        hues = Counter(_hue(one)[0] for root in (*shapes, *charts) for one in every(root, _DRAWN))
        ranked = [hue for hue, _ in hues.most_common() if hue is not None]
        self._accents = {hue: f"accent{at % 6 + 1}" for at, hue in enumerate(ranked)}

    def apply(self, root: Element) -> None:
        remove(*every(root, _FONTS))
        for colour in every(root, _DRAWN):
            hue, light = _hue(colour)
            if hue in self._accents:
                colour.tag, colour.attrib["val"] = tag("a:schemeClr"), self._accents[hue]
                if light > PALE:
                    colour[:0] = _tint()


def _tint() -> list[Element]:
    return [new("a:lumMod", {"val": 20_000}), new("a:lumOff", {"val": 80_000})]


def _hue(colour: Element) -> tuple[int | None, float]:
    shares = [channel / 255 for channel in bytes.fromhex(colour.get("val"))]
    hue, light, _ = colorsys.rgb_to_hls(*shares)
    return round(hue * HUES) % HUES if max(shares) - min(shares) > GREY else None, light


def restyle(shapes: Sequence[Shape], palette: Palette, scheme: Scheme) -> None:
    for shape in shapes:
        palette.apply(shape.element)
        for table in every(shape.element, ".//a:tbl"):
            _restyle_table(table)
    _letter([shape.element for shape in shapes], scheme)


def restyle_chart(space: Element, palette: Palette) -> None:
    shades = {one.get("val") for one in every(space, ".//c:ser/c:spPr//a:srgbClr | .//c:dPt/c:spPr//a:srgbClr")}
    hues = [_hue(new("a:srgbClr", {"val": shade}))[0] for shade in shades]
    if len(set(hues)) < len(hues):  # shades of one hue would become one colour, so each takes an accent of its own
        accents: dict[str, int] = {}
        for colour in every(space, ".//c:ser/c:spPr//a:srgbClr | .//c:dPt/c:spPr//a:srgbClr"):
            number = accents.setdefault(colour.get("val"), len(accents))
            colour.tag, colour.attrib["val"] = tag("a:schemeClr"), f"accent{number % 6 + 1}"
    palette.apply(space)
    remove(*every(space, "c:clrMapOvr | .//*[self::a:rPr or self::a:defRPr][not(ancestor::c:dLbls)]/a:solidFill"))
    group_thousands(space)
    for lines in every(space, ".//c:majorGridlines[not(*)]"):
        fill = new("a:solidFill", parent=new("a:ln", parent=new("c:spPr", parent=lines)))
        new("a:alpha", {"val": 15_000}, new("a:schemeClr", {"val": "tx1"}, fill))


def _letter(shapes: Sequence[Element], scheme: Scheme) -> None:
    """Words take whichever of the theme's text colours shows on what is now under them. On a picture they stay."""
    for at, shape in enumerate(shapes):
        if local(shape) == "grpSp":
            _letter(list(shape), scheme)
        if not (runs := every(shape, "p:txBody//a:r")):
            continue
        box = box_of(shape)
        middle = box._replace(x=box.x + box.width / 2, y=box.y + box.height / 2, width=0, height=0)
        under = [one for one in shapes[: at + 1] if box_of(one).holds(middle, 0) and _ground(one, scheme)]
        if (ground := _ground(under[-1], scheme) if under else scheme.slots["bg1"]) == "picture":
            continue
        ink = max(("tx1", "bg1"), key=lambda slot: contrast(scheme.slots[slot], ground))
        for letters in (child(run, "a:rPr") for run in runs):
            remove(*every(letters, "a:solidFill | a:gradFill | a:noFill"))
            new("a:schemeClr", {"val": ink}, child(letters, "a:solidFill", after="ln"))


def _ground(shape: Element, scheme: Scheme) -> str:
    if local(shape) == "pic" or every(shape, "p:spPr/a:blipFill"):
        return "picture"
    path = "p:spPr/a:solidFill | p:spPr/a:gradFill//a:gs | self::p:sp[not(p:spPr/a:noFill)]/p:style/a:fillRef[@idx > 0]"
    return "" if (fill := first(shape, path)) is None else scheme.colour(fill)[:7]


def _restyle_table(table: Element) -> None:
    """A colour that only some of a row's cells have says something, such as a status, so it stays."""
    rows = [every(row, "a:tc") for row in every(table, "a:tr")]
    texts = [["".join(every(cell, ".//a:t/text()")) for cell in row] for row in rows]
    grid, properties = grid_of(Table(rows=texts[1:] or texts)), child(table, "a:tblPr")
    properties[:] = []
    new("a:tableStyleId", parent=properties).text = THEMED_TABLE
    properties.attrib.update({"firstRow": str(int(len(rows) > 1)), "bandRow": "1", "lastRow": str(int(grid.total))})
    grounds = [{frozenset(every(cell, "a:tcPr/a:solidFill/*/@val")) for cell in row} for row in rows]
    for at, row in enumerate(rows):
        alike = [grounds[other] for other in (at - 2, at + 2) if 0 < other < len(rows)]  # if the rows are only banded
        is_total = grid.total and at == len(rows) - 1
        is_marked = at > 0 and not is_total and bool(alike) and grounds.count(grounds[at]) == 1
        is_marked &= len(grounds[at]) == 1 and all(grounds[at])
        for path in ("a:tcPr/a:solidFill", ".//a:rPr/a:solidFill"):
            looks = {frozenset(every(cell, f"{path}/*/@val")) for cell in row if every(cell, ".//a:t")}
            remove(*(fill for cell in row for fill in every(cell, path) if len(looks) == 1))
        for cell, is_figure in zip(row, grid.numeric, strict=False):
            remove(*every(cell, "a:tcPr/*[starts-with(local-name(), 'ln') or self::a:noFill]"))
            child(cell, "a:tcPr", after="txBody").attrib.update(_CELL)
            if is_marked:
                fill = child(first(cell, "a:tcPr"), "a:solidFill")
                new("a:schemeClr", {"val": "accent2"}, fill).extend(_tint())
            elif at and not is_total and not every(cell, "a:tcPr/a:solidFill"):  # the style's own bands are heavy
                band = new("a:schemeClr", {"val": "bg1"}, child(first(cell, "a:tcPr"), "a:solidFill"))
                band.extend([] if at % 2 else [new("a:lumMod", {"val": 95_000})])
            for run in () if at or not rows[1:] else every(cell, ".//a:r"):
                child(run, "a:rPr").set("b", "1")
            for paragraph in every(cell, ".//a:p[not(a:pPr/@algn)]") if is_figure else ():
                child(paragraph, "a:pPr").set("algn", "r")
