"""One palette and type pair for every deliverable of a request."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from omniio_langgraph.media.canvas.colour import Oklch, contrast, hue_gap, is_dark, mix, oklch_of, readable, tone
from omniio_langgraph.media.canvas.style import Style, read_style, vocabulary

__all__ = ["ROUNDNESS", "SERIES", "Theme", "contrast", "make_theme", "on_ground", "reversed_theme"]

SERIES = 8  # more colours than this cannot be told apart in a chart
ROUNDNESS = {"playful": 3.0, "modern": 1.6, "calm": 1.6, "technical": 0.8, "professional": 0.8}  # corners, by mood
_GREY = 0.03  # below this chroma a colour has no hue worth following
_DEEP = 0.45  # a brand colour darker than this makes a ground for white words
_BRAND_MARK = 1.8  # a brand colour stays exact in a chart so long as it can be seen at all
_LIVELY, _BROWN = 1.2, (10, 118)  # a strength of colour, and the hues that cannot have it at the lightness of text
_INK, _MUTED, _MARK = 12, 5.5, 3  # contrast of main text, of quiet text, and of a chart's marks
# Hues that stay clean at middle lightness: blue, amber, teal, red, violet, green, pink, sky.
_SPARE_HUES = (255, 65, 190, 25, 300, 145, 350, 225)


@dataclass(frozen=True)
class Theme:
    """`ink`, `muted` and `accent` are readable as text on `background` and `surface`, and `on_accent` on `accent`."""

    background: str
    surface: str
    ink: str
    muted: str
    accent: str
    on_accent: str
    series: tuple[str, ...]
    dark: bool
    heading_font: str
    body_font: str
    mood: str
    brand: tuple[str, ...] = ()  # the user's own colours, exactly, for shapes and grounds


def make_theme(style: str | None = "", palette: Sequence[str] = ()) -> Theme:
    """From the user's words, and a picture's colours in order of importance. The words win."""
    wish = read_style(style or "")
    found = _accents_in(palette)
    name = wish.mood or _mood_of(found, bool(palette))
    mood = vocabulary()["moods"][name]
    strength = wish.strength * (mood["chroma"] if wish.mood else 1)
    if strength >= _LIVELY and not wish.dark:  # an orange or a yellow that is dark enough to read is brown
        found = [colour for colour in found if not _BROWN[0] < colour.hue < _BROWN[1] or _is_red(colour)]
    accent = wish.colours[0] if wish.colours else _accent(wish, found, mood["accent"], strength)
    _, chroma, hue = oklch_of(accent)
    if wish.ground:
        background = wish.ground
    elif wish.dark:
        background = tone(0.2, min(0.018, chroma / 4), wish.hue or hue)
    else:
        # Reds and yellows sit best on cream; a paper of their own hue looks pink or sickly.
        paper_hue = 80 if hue_gap(wish.hue or hue, 55) < 75 else wish.hue or hue
        tint = min((0.009 if paper_hue == 80 else 0.005) * mood["paper"], chroma / 3) * (1.7 if wish.hue else 1)
        background = tone(0.985 - tint * 1.1, tint, paper_hue)
    others = [*wish.colours[1:], *(tone(0.62, min(max(c.chroma, 0.09), 0.15), c.hue) for c in found[1:])]
    blank = Theme("", "", "", "", accent, "", tuple(others), False, mood["heading"], mood["body"], name)
    return on_ground(blank, background, exact=bool(wish.colours))


def reversed_theme(theme: Theme) -> Theme:
    """The same theme on a deep ground of its accent's hue, for a panel or the shade over a photograph."""
    if theme.dark:
        return theme
    if deep := next((colour for colour in theme.brand if oklch_of(colour).lightness < _DEEP), None):
        return on_ground(theme, deep)
    _, chroma, hue = oklch_of(theme.accent)
    muddy = 55 < hue < 125  # a deep yellow is khaki, so it is taken nearly to black
    ground = tone(0.22 if muddy else 0.27, min(chroma * 0.5, 0.018 if muddy else 0.06), hue)
    return on_ground(replace(theme, series=theme.series[1:]), ground, exact=False)


def on_ground(theme: Theme, background: str, *, exact: bool = True) -> Theme:
    """The theme on another background. Unless `exact`, an accent on a dark one is lifted further than it must be."""
    dark, paper = is_dark(background), oklch_of(background)
    if own := [colour for colour in theme.brand if colour != background]:
        # The first that can be read as it is, or else the one that needs least change.
        best = max(own, key=lambda colour: min(contrast(colour, background), 3.5) + (oklch_of(colour).chroma > _GREY))
        theme, exact = replace(theme, accent=best), True
    _, chroma, hue = oklch_of(theme.accent)
    surface = tone(paper.lightness + (0.055 if dark else -0.035), paper.chroma * (1.1 if dark else 1.4), paper.hue)
    if contrast(surface, "#ffffff" if dark else "#000000") < _MUTED:  # a middling ground has no contrast to spare
        surface = mix(background, "#000000" if dark else "#ffffff", 0.15)
    tint = min(chroma / 5, 0.02)
    ink = readable(tone(0.96, tint / 2, hue) if dark else tone(0.23, tint, hue), background, surface, ratio=_INK)
    muted = readable(tone(0.78 if dark else 0.48, tint, hue), background, surface, ratio=_MUTED)
    accent = tone(0.76, chroma * 1.1, hue) if dark and not exact else theme.accent
    accent = readable(accent, background, surface)
    on_accent = readable(background if dark else "#ffffff", accent)
    series = _series(accent, theme.series, background)
    if seen := [colour for colour in theme.brand if contrast(colour, background) > _BRAND_MARK]:
        series = (*seen, *(one for one in series if all(_differ(one, colour) for colour in seen)), *series)[:SERIES]
    colours = {"background": background, "surface": surface, "ink": ink, "muted": muted, "on_accent": on_accent}
    return Theme(**{**vars(theme), **colours, "accent": accent, "series": series, "dark": dark})


def _is_red(colour: Oklch) -> bool:
    return colour.hue < 36 and colour.chroma > 0.13


def _differ(first: str, second: str) -> bool:
    return hue_gap(oklch_of(first).hue, oklch_of(second).hue) > 25


def _accents_in(palette: Sequence[str]) -> list[Oklch]:
    """The picture's real colours, best first: an early and strong one beats a late or dull one."""
    ranked = [(colour.chroma / (1 + 0.45 * rank), colour) for rank, colour in enumerate(map(oklch_of, palette))]
    return [colour for _, colour in sorted(ranked, reverse=True) if colour.chroma > _GREY]


def _mood_of(found: list[Oklch], pictured: bool) -> str:
    if not found:
        return "minimal" if pictured else "modern"
    if found[0].chroma < 0.09 and hue_gap(found[0].hue, 40) < 80:
        return "elegant"
    return "editorial" if 32 < found[0].hue < 165 else "modern"


def _accent(wish: Style, found: list[Oklch], fallback: str, strength: float) -> str:
    if wish.ground and oklch_of(wish.ground).chroma > _GREY and not found:
        found = [oklch_of(wish.ground)]
    if wish.hue is not None:
        found = [colour for colour in found if hue_gap(colour.hue, wish.hue) < 50] or [Oklch(0.55, 0.12, wish.hue - 10)]
    if not found:
        lightness, chroma, hue = oklch_of(fallback)
        return tone(lightness, chroma * wish.strength, hue)
    _, chroma, hue = found[0]
    hue = 88 if 88 < hue < 112 else hue  # brass and straw read as gold, not as olive
    return tone(0.52, min(max(chroma * 1.15, 0.095), 0.17) * strength, hue)


def _series(accent: str, preferred: Sequence[str], background: str) -> tuple[str, ...]:
    _, chroma, hue = oklch_of(accent)
    chroma, lift = min(max(chroma, 0.115), 0.15), 0.1 if is_dark(background) else 0
    spares = sorted(_SPARE_HUES, key=lambda spare: hue_gap(spare, hue) < 70)
    offered = [*preferred, *(tone((0.64, 0.5)[n % 2] + lift, chroma, spare) for n, spare in enumerate(spares))]
    series = [accent]
    for gap in (50, 25, -1):
        for colour in (readable(colour, background, ratio=_MARK) for colour in offered):
            if colour not in series and all(hue_gap(oklch_of(colour).hue, oklch_of(c).hue) > gap for c in series):
                series.append(colour)
            if len(series) == SERIES:
                return tuple(series)
    return tuple(series)
