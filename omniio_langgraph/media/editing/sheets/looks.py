"""A workbook's own colours, and the named styles that are made from them."""

from dataclasses import dataclass
from typing import Any

from omniio_langgraph.media.canvas.colour import is_dark, mix, readable
from omniio_langgraph.media.editing.sheets.book import Book
from omniio_langgraph.media.editing.xml import Element, every, new

WHITE, HAIRLINE, MUTED = "#ffffff", "#dde1e5", "#56616c"
ROW_POINTS = {"title": 30, "header": 24, "section": 21, "total": 21, "body": 20}
_STOCK_ACCENTS = ("#4f81bd", "#4472c4", "#5b9bd5", "#156082")  # Office's, which nobody chose
_PLAIN_SERIES = ("#1f4e79", "#e08a1e", "#3a9188", "#a5484d", "#7a68a6", "#7f8c8d")


@dataclass(frozen=True)
class Palette:
    heading: str  # the ground of a row of headings
    series: tuple[str, ...]

    def look(self, style: str) -> dict[str, Any]:
        tint = mix(WHITE, self.heading, 0.1) if is_dark(self.heading) else self.heading
        ink = readable(self.heading if is_dark(self.heading) else self.series[0], tint)
        on_heading = WHITE if is_dark(self.heading) else ink
        looks: dict[str, dict[str, Any]] = {
            "title": {"bold": True, "size": 16, "colour": ink},
            "note": {"size": 10, "colour": MUTED},
            "header": {"bold": True, "fill": self.heading, "colour": on_heading, "wrap": True},
            "section": {"bold": True, "fill": tint, "colour": ink},
            "total": {"bold": True, "top": ink, "bottom": HAIRLINE},
            "input": {"fill": "#fff8dc", "colour": "#0000ff", "locked": False},
            "body": {"bottom": HAIRLINE},
        }
        return {"vertical": "center", **looks[style]} if style else {}


def palette_of(book: Book) -> Palette:
    """Its theme's accents, led by the colour of its headings where the theme is one of Office's."""
    accents = [f"#{value.lower()}" for one in _accents(book) for value in every(one, "a:srgbClr/@val")]
    fills = (one for styles in book.parts("styles") for one in every(styles, "x:fills/*/*/x:fgColor/@rgb"))
    heading = next((colour for fill in fills if len(fill) >= 6 and is_dark(colour := f"#{fill[-6:].lower()}")), "")
    if not accents or accents[0] in _STOCK_ACCENTS:
        accents = [heading or _PLAIN_SERIES[0], *_PLAIN_SERIES[1:]]
    return Palette(heading or accents[0], tuple(accents))


def set_accents(book: Book, colours: tuple[str, ...]) -> None:
    """So that a chart which is added later, here or in Excel, matches."""
    for accent, colour in zip(_accents(book), colours, strict=False):
        accent[:] = [new("a:srgbClr", {"val": colour[1:].upper()})]


def _accents(book: Book) -> list[Element]:
    path = "a:themeElements/a:clrScheme/*[starts-with(local-name(), 'accent')]"
    return [one for theme in book.parts("theme")[:1] for one in every(theme, path)]
