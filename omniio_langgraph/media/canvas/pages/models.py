"""A 3D model as a <model-viewer> element: a still, which our script replaces by a view that can be turned."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Any

from markupsafe import Markup

from omniio_langgraph.media.canvas.pages.tags import tag_of

_TEMPLATES = Path(__file__).parent / "templates"
MODEL_STYLES = [_TEMPLATES / "models.css"]
MODEL_SCRIPTS = [_TEMPLATES / "drawing.js", _TEMPLATES / "models.js"]
MOST_MODELS = 12  # a browser gives a page about 16 canvases


@dataclass(frozen=True)
class Exhibit:
    scene: Mapping[str, Any]  # for drawing.js
    still: str  # with a clear ground
    name: str
    labels: Sequence[tuple[str, str]]  # each hotspot's words and note


def model_markup(exhibit: Exhibit, attributes: Mapping[str, str] | None = None, inner: str = "") -> Markup:
    """`inner` is markup to lay over the model. Unless it holds the hotspots, they are numbered pins."""
    given = dict(attributes or {})
    name = given.pop("alt", "") or exhibit.name
    given.pop("src", None)
    pins = [] if 'slot="hotspot' in inner else exhibit.labels
    canvas = {"tabindex": "0", "role": "img", "aria-label": name, "hidden": ""}
    scene = json.dumps(exhibit.scene).replace("<", "\\u003c")
    parts = [
        tag_of("img", {"data-x-still": "", "src": exhibit.still, "alt": name}),
        tag_of("canvas", canvas),
        *(_pin(number, *label) for number, label in enumerate(pins, 1)),
        inner,
        f'<script type="application/json">{scene}</script>',
    ]
    return Markup(tag_of("model-viewer", given, "".join(parts)))


def _pin(number: int, words: str, note: str) -> str:
    attributes = {"class": "hotspot", "slot": f"hotspot-{number}", "type": "button", "data-x-pin": "", "hidden": ""}
    attributes |= {"aria-label": words} | ({"title": note} if note else {})
    return tag_of("button", attributes, f"{number}<span>{escape(words)}</span>")
