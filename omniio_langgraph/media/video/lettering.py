"""Titles, subtitles and diagrams, typeset in the theme and cut into layers that arrive in turn."""

import io
import unicodedata
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from omniio_langgraph.media.canvas.fonts import drawable, fallback_families, family_for
from omniio_langgraph.media.canvas.theme import Theme
from omniio_langgraph.media.canvas.typeset import typeset, typeset_with_facts
from omniio_langgraph.media.content.storyboard import Diagram, Scene
from omniio_langgraph.media.video.camera import Rect
from omniio_langgraph.media.video.layers import Layer, cut_out

TEMPLATES = Path(__file__).with_name("templates")
STAGGER = 0.09  # seconds between one line's arrival and the next's


@dataclass(frozen=True)
class Words:
    """A block of type. Its picture has a clear border of `pad` pixels, into which descenders and accents reach."""

    picture: Image.Image
    pad: int
    smallest: float  # the size of its smallest type, in pixels

    @property
    def height(self) -> int:
        return self.picture.height - 2 * self.pad

    def layers(self, left: float, top: float, enters: float, leaves: float, takes: float) -> list[Layer]:
        inked = np.flatnonzero(np.asarray(self.picture.getchannel("A")).any(axis=1))
        cuts = [0, *inked[1:][np.diff(inked) > 3].tolist(), self.picture.height]
        gap = takes * min(STAGGER / 0.6, 1 / len(cuts))
        return [
            replace(
                cut_out(
                    self.picture.crop((0, upper, self.picture.width, lower)), left - self.pad, top - self.pad + upper
                ),
                enters=enters + gap * number,
                leaves=leaves,
                takes=takes,
                rise=self.pad * 0.55,
            )
            for number, (upper, lower) in enumerate(pairwise(cuts))
        ]


def set_words(
    scene: Scene, theme: Theme, box: Rect, size: float, small: float, corner: float, *, centred: bool
) -> Words:
    """A scene's words, no larger than the box. `size` is the title's largest size and `small` the caption's."""
    texts = {name: drawable(getattr(scene, name)).strip() for name in ("title", "caption", "action")}
    pad = round(size * 0.6)
    data = _common(theme, " ".join(texts.values()), box) | texts
    data |= {"size": size, "small": small, "pad": pad, "centred": centred, "corner": corner}
    data["tall_script"] = any(letter.isalpha() and letter > "\u052f" for letter in texts["title"])
    pages, facts = typeset_with_facts(TEMPLATES / "words.typ", data)
    return Words(_opened(pages[0]), pad, facts[0])


def set_subtitles(texts: Sequence[str], theme: Theme, box: Rect, size: float) -> list[bytes]:
    """Left as PNG until each is needed, so that a long video holds one at a time."""
    cues = [drawable(text) or " " for text in texts]
    return typeset(TEMPLATES / "subtitles.typ", _common(theme, " ".join(cues), box) | {"cues": cues, "size": size})


def subtitle_layer(page: bytes, box: Rect) -> Layer:
    picture = _opened(page)
    return cut_out(picture, box.left, box.bottom - picture.height)


def diagram_layers(
    diagram: Diagram, theme: Theme, box: Rect, size: float, corner: float, start: float, end: float
) -> list[Layer]:
    """The parts of a diagram, arriving one after another between two times."""
    count = len(diagram.labels)
    labels = [drawable(label) for label in diagram.labels]
    values = [*diagram.values, *[max(diagram.values, default=1)] * count][:count]
    # Bars without their numbers would have to invent heights.
    kind = "flow" if diagram.kind == "bars" and len(diagram.values) < count else diagram.kind
    data = _common(theme, " ".join(labels), box) | {"kind": kind, "labels": labels, "values": values, "size": size}
    data["angles"] = [*diagram.angles, *(360 * n / count for n in range(len(diagram.angles), count))]
    data["corner"] = corner
    data["figures"] = [f"{value:,.10g}" for value in values]
    pages, parts = typeset_with_facts(TEMPLATES / "diagram.typ", data)
    step = (end - start) / count
    return [
        replace(
            cut_out(_opened(page), box.left, box.top),
            enters=start + step * max(part["step"], -0.1),
            takes=min(max(step, 0.3), 0.8),
            sweep=part["sweep"],
        )
        for page, part in zip(pages, parts, strict=True)
    ]


def _common(theme: Theme, text: str, box: Rect) -> dict[str, Any]:
    directions = (unicodedata.bidirectional(letter) for letter in text if letter.isalpha())
    return {
        "theme": asdict(theme),
        "heading_font": family_for(text, theme.heading_font),
        "body_font": family_for(text, theme.body_font),
        "fallbacks": fallback_families(text),
        "rtl": next(directions, "L") in ("R", "AL"),
        "width": round(box.width),
        "height": round(box.height),
    }


def _opened(page: bytes) -> Image.Image:
    return Image.open(io.BytesIO(page)).convert("RGBA")
