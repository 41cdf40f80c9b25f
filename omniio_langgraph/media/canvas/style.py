"""Reading a user's free words about the look: "dark", "navy and gold", "for children"."""

import re
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import yaml
from PIL import ImageColor

from omniio_langgraph.media.canvas.colour import hex_of, oklch_of, tone

_NEGATIONS = {"not", "no", "less", "without", "never"}
_DEEP, _PALE = 0.38, 0.9  # a colour beyond these lightnesses makes a better ground than an accent
_SHADED = re.compile(r"\b(dark|deep|light|pale)[ -]([a-z]+)\b(?! (?:theme|mode))")


@dataclass
class Style:
    mood: str | None = None
    dark: bool | None = None
    ground: str | None = None
    colours: list[str] = field(default_factory=list)
    strength: float = 1.0
    hue: float | None = None
    unknown: list[str] = field(default_factory=list)


@cache
def vocabulary() -> dict[str, Any]:
    return dict(yaml.safe_load(Path(__file__).with_name("styles.yaml").read_text("utf-8")))


def read_style(text: str) -> Style:
    """Where two words disagree the later wins, so that a revision can simply add its own."""
    known, style = vocabulary(), Style()
    moods = {word: name for name, mood in known["moods"].items() for word in mood["words"]}
    words = re.findall(r"#[0-9a-f]{6}\b|#[0-9a-f]{3}\b|[^\W_]+", _SHADED.sub(_shaded, text.lower()))
    for index, word in enumerate(words):
        before, after = words[max(0, index - 2) : index], words[index + 1 : index + 2]
        shade = True if word in known["dark"] else False if word in known["light"] else None
        if word in _NEGATIONS or word in known["filler"] or word in ("too", "so"):
            continue
        if _NEGATIONS & set(before[-1:] if before[-1:] not in (["too"], ["so"]) else before):
            style.dark = style.dark if shade is None else not shade
            continue
        if colour := _colour(word):
            if after == ["background"] or (before[-1:] == ["on"] and style.colours):
                style.ground = colour
            else:
                style.colours.append(colour)
        elif shade is None and not any(word in table for table in (moods, known["strength"], known["temperature"])):
            style.unknown += [word] * (not "".join(after).startswith("#"))  # which it is only the name of
        if shade is not None:
            style.dark = shade
        style.mood = moods.get(word, style.mood)
        style.strength = known["strength"].get(word, style.strength)
        style.hue = known["temperature"].get(word, style.hue)
    _choose_ground(style)
    return style


def joined_styles(earlier: str, later: str) -> str:
    """Two wishes as one style. A "dark" that ends the first must not shade a colour that starts the second."""
    would_shade = _SHADED.match(" ".join([*earlier.lower().split()[-1:], later.lower()])) and _colour(later.split()[0])
    return f"{earlier}{',' if earlier and would_shade else ''} {later}".strip()


def _shaded(found: re.Match[str]) -> str:
    """In "dark green" it is the green that is dark. In "dark navy", which is so already, it is the page."""
    if not (colour := _colour(found[2])) or not _DEEP < oklch_of(colour).lightness < _PALE:
        return found[0]
    _, chroma, hue = oklch_of(colour)
    return tone(0.34, chroma * 0.7, hue) if found[1] in ("dark", "deep") else tone(0.92, min(chroma, 0.045), hue)


def _colour(word: str) -> str | None:
    if word in vocabulary()["colours"]:
        return str(vocabulary()["colours"][word])
    return hex_of(ImageColor.getrgb(word)) if word.startswith("#") or word in ImageColor.colormap else None


def _choose_ground(style: Style) -> None:
    """In "navy and gold" the navy is the paper. Alone it is the accent, unless it is as plain as black or cream."""
    for colour in sorted(style.colours, key=lambda colour: -oklch_of(colour).lightness):
        lightness, chroma, _ = oklch_of(colour)
        pale, deep = lightness > _PALE and chroma < 0.06, lightness < _DEEP
        suits = (pale and not style.dark) or (deep and style.dark is not False)
        if not style.ground and suits and (len(style.colours) > 1 or pale or chroma < 0.02 or style.dark):
            style.ground = colour
            style.colours.remove(colour)
