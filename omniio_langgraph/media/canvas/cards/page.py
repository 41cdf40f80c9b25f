"""The page that posters and cards share. Lengths are in units of a hundredth of its mean side, whatever its ratio."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, NamedTuple

from omniio_langgraph.media.canvas.colour import hue_gap, mix, oklch_of, tone
from omniio_langgraph.media.canvas.fonts import drawable, fallback_families, family_for
from omniio_langgraph.media.canvas.theme import Theme
from omniio_langgraph.media.canvas.typeset import Files, Format, typeset_with_facts
from omniio_langgraph.media.image.finishing import LayoutFacts
from omniio_langgraph.text.language import guess_language, is_right_to_left

TEMPLATES = Path(__file__).with_name("templates")
LEGIBLE = 1.25  # the smallest type that can still be read: about 20 pixels
_PPI = 144
ROUNDNESS = {"playful": 3.0, "modern": 1.6, "calm": 1.6, "technical": 0.8, "professional": 0.8}


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def ratio(self) -> float:
        return self.width / self.height

    def inset(self, left: float, top: float, right: float, bottom: float) -> "Rect":
        width, height = max(self.width - left - right, 1), max(self.height - top - bottom, 1)
        return Rect(self.x + left, self.y + top, width, height)

    def centred(self, width: float, height: float) -> "Rect":
        return Rect(self.x + (self.width - width) / 2, self.y + (self.height - height) / 2, width, height)


@dataclass(frozen=True)
class Page:
    pixels: tuple[int, int]

    @property
    def unit(self) -> float:
        """In pixels."""
        return math.sqrt(self.pixels[0] * self.pixels[1]) / 100

    @property
    def rect(self) -> Rect:
        return Rect(0, 0, self.pixels[0] / self.unit, self.pixels[1] / self.unit)

    @property
    def margin(self) -> float:
        return min(6.5, 0.11 * min(self.rect.width, self.rect.height))


@dataclass(frozen=True)
class Rendered:
    files: list[bytes]  # a PNG for each page, or one PDF
    facts: list[LayoutFacts]  # one for each page


def strings_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, Mapping | list):
        for part in value.values() if isinstance(value, Mapping) else value:
            yield from strings_in(part)


def without_boxes(value: Any) -> Any:
    """Dumped content, less the characters that no font can draw."""
    if isinstance(value, dict):
        return {key: without_boxes(part) for key, part in value.items()}
    if isinstance(value, list):
        return [without_boxes(part) for part in value]
    return drawable(value).strip() if isinstance(value, str) else value


def render(
    template: str, page: Page, theme: Theme, words: str, data: Mapping[str, Any], files: Files, format: Format
) -> tuple[list[bytes], list[Any]]:
    """Adds what base.typ reads to a template's own data."""
    language = guess_language(words)
    look = {
        "colours": {**{k: v for k, v in asdict(theme).items() if str(v).startswith("#")}, **_motif_colours(theme)},
        "heading": [family_for(words, theme.heading_font), *fallback_families(words)],
        "body": [family_for(words, theme.body_font), *fallback_families(words)],
        "roundness": ROUNDNESS.get(theme.mood, 0.0),
        "language": language,
        "rtl": is_right_to_left(language),
    }
    sheet = {"size": page.rect[2:], "unit": page.unit * 72 / _PPI, "margin": page.margin}
    return typeset_with_facts(TEMPLATES / template, {**sheet, **look, **data}, files=files, format=format, ppi=_PPI)


def _motif_colours(theme: Theme) -> dict[str, str]:
    """Tones of the accent and one companion, for shapes. No words are set on them."""
    _, chroma, hue = oklch_of(theme.accent)
    golden, warm = hue_gap(hue, 85) < 30, hue_gap(hue, 45) < 70
    deep = tone(0.38, chroma * 0.8, hue)
    if golden:  # a deep yellow is mud, so the depth comes from the ground or the ink
        ground = oklch_of(theme.background)
        deep = tone(ground.lightness + 0.1, ground.chroma * 1.2, ground.hue) if theme.dark else theme.ink
    elif theme.mood == "playful":
        deep = tone(0.5, 0.11, (hue + 175) % 360)
    return {
        "deep": deep,
        "strong": tone(0.68 if golden or theme.mood == "playful" else 0.58, chroma * 1.15, hue - 8 * golden),
        "pale": tone(0.92, min(chroma * 0.35, 0.04), 75 if warm else hue),
        "companion": tone(0.82, min(chroma * 1.3, 0.13), 85),
        "rule": mix(theme.background, theme.ink, 0.18),
    }
