"""The size at which a typed line is set, so that no word of it has to be broken."""

import re
import textwrap
from typing import NamedTuple

from markupsafe import Markup, escape

from omniio_langgraph.media.canvas.fonts import drawable, fallback_families, family_for
from omniio_langgraph.media.canvas.layout.engine import Face, widths_of
from omniio_langgraph.media.canvas.layout.runs import UNBROKEN, pieces_in

WHOLE_DOWN_TO = 25  # CSS pixels. An address that needs smaller type than this is broken where its parts meet
UNBROKEN_DOWN_TO = 14  # and past this, anywhere
SPARE = 0.98
_ADDRESS = re.compile(r"((?:https?://)?[\w.+-]*\w[@.]\w[\w-]*[A-Za-z][!-~]*)", re.ASCII)
_UNJOINTED = re.compile(rf"[A-Za-z0-9]{{{UNBROKEN + 1},}}")  # which the canvas breaks wherever it must


class Fitted(NamedTuple):
    html: Markup
    size: float
    broken: str = ""  # a word that was too long for any line


def fitted(words: str, size: float, width: float, family: str) -> Fitted:
    """`size` is the largest that is wanted."""
    parts = _ADDRESS.split(words.strip())
    pieces = [piece for piece in pieces_in(words) if piece.strip()]
    addresses = [word for word in words.split() if word.isascii() and _ADDRESS.search(word)]
    fits = _sizes([*pieces, *addresses], width, [family_for(words, family), *fallback_families(words)])
    kept = [address for address in addresses if fits[address] >= min(size, WHOLE_DOWN_TO)]
    broken = [piece for piece in pieces if fits[piece] < min(size, UNBROKEN_DOWN_TO)]
    size = min([size, *(WHOLE_DOWN_TO if one in broken else fits[one] for one in (*pieces, *kept))])
    html = Markup()
    for number, part in enumerate(parts):
        if number % 2 and any(part in address for address in kept):
            html += Markup('<span style="white-space:nowrap">{}</span>').format(part)
            continue
        for piece in pieces_in(part):
            length = max(1, int(len(piece) * 0.85 * fits[piece] / size)) if piece in broken else len(piece)
            html += Markup("<br>").join(textwrap.wrap(piece, length)) if piece in broken else escape(piece)
    broken += [run for run in _UNJOINTED.findall(words) if not any(run in address for address in kept)]
    return Fitted(html.replace("\n", Markup("<br>")), round(size, 1), next(iter(broken), ""))


def _sizes(words: list[str], width: float, families: list[str]) -> dict[str, float]:
    """At which each fills the width, in bold."""
    words, named = list(dict.fromkeys(words)), ",".join(f"'{family}'" for family in families)
    widths = widths_of([(drawable(word), Face(named, 700, italic=False, spacing=0)) for word in words], families)
    return {word: 100 * SPARE * width / max(wide, 1) for word, wide in zip(words, widths, strict=True)}
