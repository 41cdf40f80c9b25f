"""A page's finished size, as people state it: pixels, the name of a paper, or lengths."""

import re
from dataclasses import dataclass

from omniio_langgraph.errors import MediaError

POINTS = {"px": 0.75, "pt": 1, "mm": 72 / 25.4, "cm": 72 / 2.54, "in": 72}  # to each unit
SIDES = (16, 10_000)  # CSS pixels: from 4 mm to 2.6 m
MOST_AREA = 40e6  # CSS pixels
MOST_BLEED = 25  # millimetres
_A = (1189, 841, 594, 420, 297, 210, 148, 105, 74, 52)
_PAPERS = {f"A{number}": (_A[number + 1], _A[number], "mm") for number in range(9)}
_PAPERS |= {"B4": (250, 353, "mm"), "B5": (176, 250, "mm"), "DL": (99, 210, "mm"), "SRA3": (320, 450, "mm")}
_INCHES = {"Letter": (8.5, 11, "in"), "Legal": (8.5, 14, "in"), "Tabloid": (11, 17, "in")}
_NUMBER, _UNIT = r"(\d{1,6}(?:\.\d{1,4})?|\.\d{1,4})", r'(px|pt|mm|cm|in(?:ch(?:es)?)?|")?'
_LENGTHS = re.compile(rf"{_NUMBER} ?{_UNIT}(?: ?[x×*] ?| ){_NUMBER} ?{_UNIT}")
_TURNS = re.compile(r"[ ,-]*\b(landscape|portrait)\b[ ,-]*")


@dataclass(frozen=True)
class PageSize:
    width: float
    height: float
    unit: str = "px"

    def __str__(self) -> str:
        """Such as "1200x628 px" or "297x210 mm (A4 landscape)"."""
        return f"{self.width:g}x{self.height:g} {self.unit}" + (f" ({self.paper})" if self.paper else "")

    @property
    def paper(self) -> str:
        upright = (*sorted((self.width, self.height)), self.unit)
        name = next((name for name, sides in (_PAPERS | _INCHES).items() if sides == upright), "")
        return name + " landscape" * (bool(name) and self.width > self.height)

    @property
    def is_printed(self) -> bool:
        return self.unit != "px"

    @property
    def ratio(self) -> float:
        return self.width / self.height

    @property
    def points(self) -> tuple[float, float]:
        return self.width * POINTS[self.unit], self.height * POINTS[self.unit]

    @property
    def css_pixels(self) -> tuple[float, float]:
        across, down = self.points
        return round(across / POINTS["px"], 3), round(down / POINTS["px"], 3)

    @property
    def turned(self) -> "PageSize":
        return PageSize(self.height, self.width, self.unit)


def read_size(text: str) -> PageSize:
    """Numbers with no unit are pixels, unless they are a paper's millimetres or inches. Raises MediaError."""
    words = " ".join(text.lower().split())
    turn, words = _TURNS.search(words), _TURNS.sub("", words).removeprefix("us ").removeprefix("din ")
    named = {name.lower(): sides for name, sides in (_PAPERS | _INCHES).items()}
    if words in named:
        size = PageSize(*named[words])
    elif found := _LENGTHS.fullmatch(words):
        width, height = float(found[1]), float(found[3])
        first, second = (unit and unit[:2].replace('"', "in") for unit in (found[2], found[4]))
        papers = (unit for unit in ("mm", "in") if PageSize(width, height, unit).paper)
        unit = second or first or next(papers, "px")
        size = PageSize(round(width * POINTS[first or unit] / POINTS[unit], 4), height, unit)
    else:
        raise MediaError(
            f"{text[:40]!r} is no size. Give pixels (1200x628), lengths (210x297mm, 3.5x2in) or a paper "
            f"(A0 to A8, {', '.join([*_PAPERS, *_INCHES][9:])}), which may be followed by landscape."
        )
    across, down = size.css_pixels
    if min(across, down) < SIDES[0] or max(across, down) > SIDES[1] or across * down > MOST_AREA:
        raise MediaError(
            f"A page cannot be {size}. Check its unit, and keep each side from {SIDES[0]} to {SIDES[1]:,} px "
            f"(5 mm to 2.6 m) and the whole within {MOST_AREA / 1e6:g} megapixels (2.8 square metres)."
        )
    if not size.is_printed and (across % 1 or down % 1):
        raise MediaError(f"{size} is no whole number of pixels. Add its unit: mm, cm, in or pt.")
    return size.turned if turn and (turn[1] == "landscape") != (size.ratio > 1) else size


def read_bleed(text: str) -> float:
    """In points. A bare number is millimetres."""
    found = re.fullmatch(rf"{_NUMBER} ?{_UNIT}", text.strip().lower())
    points = float(found[1]) * POINTS[(found[2] or "mm")[:2].replace('"', "in")] if found else -1
    if not 0 <= points <= MOST_BLEED * POINTS["mm"]:
        raise MediaError(f"{text[:40]!r} is no bleed. Give a length of up to {MOST_BLEED} mm, such as 3mm or 0.125in.")
    return points


def paper_shaped(ratio: float) -> PageSize | None:
    """A4 or Letter, either way up, if it has this shape."""
    papers = (one for name in ("A4", "Letter") for one in (read_size(name), read_size(name).turned))
    return next((one for one in papers if abs(one.ratio / ratio - 1) < 0.004), None)


def size_in_ratio(text: str) -> PageSize | None:
    """The size that was meant, where one stands in place of a ratio: "A4" or "85x55mm". Bare numbers are a ratio."""
    if re.fullmatch(r"[\d\s.xX×]*", text):
        return None
    try:
        return read_size(text)
    except MediaError:
        return None
