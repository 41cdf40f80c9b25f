"""What Word and PDF share: the look of a page, and fitting a text to a number of them."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache

from omniio_langgraph.media.canvas.colour import contrast, mix, readable
from omniio_langgraph.media.canvas.theme import Theme, on_ground
from omniio_langgraph.media.content import Document
from omniio_langgraph.media.content.document import Block
from omniio_langgraph.media.office.conventions import spaced_as_a_letter
from omniio_langgraph.media.office.figures import Figure, arranged

PAPERS = {"a4": (595.3, 841.9), "letter": (612.0, 792.0), "a5": (419.5, 595.3), "legal": (612.0, 1008.0)}  # points
OPENERS = {
    "report": ("rule", "band", "centred"),
    "handout": ("rule", "centred", "band"),
    "letter": ("rule", "centred", "band"),
    "cv": ("rule", "band", "centred"),
}
# At the tightest, natural and loosest setting. Beyond these a page looks crammed or padded.
TYPE_SIZES, LEADINGS, MARGINS, PICTURE_HEIGHTS = (9, 10.5, 13), (1.3, 1.45, 1.6), (42, 66, 82), (0.18, 0.33, 0.48)
SPACING_ALONE = 0.5  # up to this looseness only spacing and pictures give, and type and margins stay
RULED_LINE = 24  # points: room for handwriting
BESIDE_LINES = 0.5  # a picture no wider than this share of the text has its ruled lines beside it
STRAY_PAGE = 0.15  # a last page that is less full is pulled back, if a small squeeze will do it
SHORT_PAGE = 0.65  # a lone page that is less full is spaced a little wider
COVERED_FROM = 6  # pages; a report this long has a cover
LETTER_POINTS = 5.2  # an average letter in a table
SEARCH_STEPS = 6
LOGO_AREA, LOGO_LIMITS, LOGO_GAP = 2000, (150, 36), 18  # points
CRAMPED = -0.8  # a text is set no tighter than this to give its answers their own page


@dataclass(frozen=True)
class Setting:
    """Everything about a page but its words. `looseness` runs from -1 to 1."""

    theme: Theme
    kind: str = "report"
    paper: str = "a4"
    take: int = 1
    looseness: float = 0
    cover: bool = False
    key_apart: bool = False  # a quiz's answers have a page of their own, which no length counts
    logo: Figure | None = field(default=None, compare=False)  # in the header
    given_frame: tuple[float, float] | None = None  # a template's
    landscape: bool = False
    type_size: float | None = None  # the writer's, which holds the margins too
    full_pictures: bool = False  # they and the charts keep their size, however tight the rest is

    @property
    def page(self) -> tuple[float, float]:
        width, height = PAPERS[self.paper]
        return (height, width) if self.landscape else (width, height)

    @property
    def is_light(self) -> bool:
        """A handout is printed many times, so its tables have no band of colour."""
        return self.kind == "handout" and self.opener != "band"

    @property
    def size(self) -> float:
        return round((self.type_size or _between(TYPE_SIZES, self._strain)) * 2) / 2  # Word counts in half points

    @property
    def leading(self) -> float:
        return _between(LEADINGS, self._ease) - (0.06 if self.kind == "cv" else 0)

    @property
    def margin(self) -> float:
        share = {"cv": 0.82, "handout": 0.88}.get(self.kind, 1) * PAPERS[self.paper][0] / 595
        return _between(MARGINS, self._strain) * share

    @property
    def top(self) -> float:
        return max(self.margin, self.header_top + self.logo_size[1] + LOGO_GAP) if self.logo else self.margin

    @property
    def header_top(self) -> float:
        return max(self.margin / 2 - 3, 22)

    @property
    def logo_size(self) -> tuple[float, float]:
        """A square mark is taller than a long name, so that the two weigh the same."""
        ratio = self.logo.ratio if self.logo else 1
        height = min(math.sqrt(LOGO_AREA / ratio), LOGO_LIMITS[1], LOGO_LIMITS[0] / ratio)
        return height * ratio, height

    @property
    def frame(self) -> tuple[float, float]:
        width, height = self.page
        return self.given_frame or (width - 2 * self.margin, height - self.margin - self.top)

    @property
    def trim(self) -> str:
        """The colour of rules and bullets: a brand's second, where it has one that shows."""
        theme = self.theme
        others = (one for one in theme.brand if contrast(one, theme.accent) > 1.5 < contrast(one, theme.background))
        return next(others, theme.accent)

    @property
    def picture_looseness(self) -> float:
        return 0 if self.full_pictures else self.looseness

    @property
    def picture_height(self) -> float:
        return min(_between(PICTURE_HEIGHTS, self.picture_looseness) * max(self.frame), self.frame[1] * 0.7)

    def picture_size(self, figure: Figure, share: float | None) -> tuple[float, float]:
        """As wide as the writer said, or as a drawing states, if the page has room."""
        if not (wanted := share * self.frame[0] if share else figure.points):
            return figure.within(self.frame[0], self.picture_height)
        width = min(wanted, self.frame[0], self.frame[1] * 0.85 * figure.ratio)
        return width, width / figure.ratio

    @property
    def chart_size(self) -> tuple[float, float]:
        return self.frame[0], max(self.picture_height * 0.88, min(self.frame) * 0.36)

    @property
    def opener(self) -> str:
        return "band" if self.cover else OPENERS[self.kind][(self.take - 1) % len(OPENERS[self.kind])]

    def title_size(self, title: str) -> float:
        largest = {"letter": 1.9, "cv": 2.6}.get(self.kind, 2.8) * (0.8 if self.paper == "a5" else 1)
        return round(self.size * min(largest, 2.2 if len(title) > 45 else 9, 1.8 if len(title) > 100 else 9))

    @property
    def _ease(self) -> float:
        return max(-1, min(self.looseness / SPACING_ALONE, 1))

    @property
    def _strain(self) -> float:
        return 0 if self.type_size else (self.looseness - self._ease * SPACING_ALONE) / (1 - SPACING_ALONE)


def _between(values: tuple[float, float, float], looseness: float) -> float:
    return values[1] + abs(looseness) * (values[2 if looseness > 0 else 0] - values[1])


def has_lines_beside(block: Block, following: Block | None, width: float, setting: Setting) -> bool:
    """Whether this is a picture of that width, with no caption, that shares its row with the ruled lines after it."""
    is_bare = block.picture is not None and not (block.text or block.html)
    return is_bare and bool(following and following.lines) and width <= BESIDE_LINES * setting.frame[0]


def on_white(theme: Theme) -> Theme:
    """The theme as it prints: on plain paper."""
    theme = on_ground(theme, "#ffffff") if theme.brand else theme
    accent = readable(theme.accent, "#f2f2f2")
    ink, muted = ("#1c1e21", "#585d63") if theme.dark else (theme.ink, theme.muted)
    series = (accent, *(readable(colour, "#ffffff", ratio=3) for colour in theme.series[1:]))
    series = theme.series if theme.brand else series
    paper = replace(theme, background="#ffffff", surface=mix("#ffffff", accent, 0.07), dark=False, series=series)
    return replace(paper, ink=ink, muted=muted, accent=accent, on_accent="#ffffff")


def laid_out(document: Document, figures: Sequence[Figure], setting: Setting) -> tuple[list[Block], int | None]:
    """The blocks, and which picture goes beside the title: a CV's portrait or a letter's logo."""
    blocks = arranged(document, len(figures), letters=round(setting.frame[0] / LETTER_POINTS))
    blocks = spaced_as_a_letter(blocks) if setting.kind == "letter" and not setting.given_frame else blocks
    named = {block.picture for block in document.blocks}
    spare = next((index for index in range(len(figures)) if index not in named), None)
    if spare is None or setting.kind not in {"cv", "letter"}:
        return blocks, None
    return [block for block in blocks if block.picture != spare], spare


def fitted_with_key(
    setting: Setting, length: Callable[[Setting], float], pages: int | None, has_key: bool, doubt: float = 0
) -> Setting:
    """Answers go overleaf, out of the sight of whoever is answering, unless `pages` leaves no page for them."""
    if has_key and pages != 1:
        apart = fitted(replace(setting, key_apart=True), length, pages and pages - 1, doubt)
        if pages is None or (length(apart) <= pages - 1 and apart.looseness >= CRAMPED):
            return _unshrunk(apart, length, doubt)
    return _unshrunk(fitted(setting, length, pages, doubt), length, doubt)


def _unshrunk(setting: Setting, length: Callable[[Setting], float], doubt: float) -> Setting:
    """With its pictures and charts at their usual size, if shrinking them saves no page."""
    if setting.looseness >= 0:
        return setting
    full, shrunk = replace(setting, full_pictures=True), length(setting)
    return full if length(full) <= max(math.ceil(shrunk) - doubt, shrunk) else setting


def fitted(setting: Setting, length: Callable[[Setting], float], pages: int | None, doubt: float = 0) -> Setting:
    """The setting that comes nearest to `pages`.

    `length` counts them, the last by how full it is, give or take `doubt`.
    """
    length = cache(length)
    natural = length(setting)
    if setting.kind == "report" and not setting.cover and min(natural, pages or natural) >= COVERED_FROM:
        return fitted(replace(setting, cover=True), length, pages, doubt)
    eased = replace(setting, looseness=0.3)
    if pages in {None, 1} and natural < SHORT_PAGE and length(eased) <= 1 - max(doubt, 0.05):
        return eased
    if pages is None:
        squeezed = replace(setting, looseness=-0.4)
        stray = natural > 1 - doubt and (natural + doubt) % 1 < STRAY_PAGE + doubt
        return squeezed if stray and length(squeezed) <= math.floor(natural + doubt) - doubt else setting
    if (pages == 1 or natural >= pages - 0.75) and natural <= pages - doubt:
        return setting
    best = _nearest(setting, length, pages, doubt)
    if length(best) <= pages - 1 + STRAY_PAGE + doubt and setting.kind == "report" and pages > 2:
        return _nearest(replace(setting, cover=True), length, pages, doubt)
    return best


def _nearest(setting: Setting, length: Callable[[Setting], float], pages: int, doubt: float) -> Setting:
    too_long = length(setting) > pages - doubt
    aim = pages - (doubt if too_long else 0.4)
    spaced = replace(setting, looseness=-SPACING_ALONE if too_long else SPACING_ALONE)
    is_enough = pages - 0.85 <= length(spaced) <= pages - doubt
    reach = SPACING_ALONE if is_enough else 1.0
    low, high = (-reach, 0.0) if length(setting) > aim else (0.0, reach)
    tried = [setting, extreme := replace(setting, looseness=low + high)]
    if (length(extreme) > aim) != (length(setting) > aim):
        for _ in range(SEARCH_STEPS):
            tried.append(middle := replace(setting, looseness=(low + high) / 2))
            low, high = (low, middle.looseness) if length(middle) > aim else (middle.looseness, high)

    def fault(one: Setting) -> tuple[float, ...]:
        missed = abs(math.ceil(length(one)) - pages)
        # Where the count is missed anyway, an ordinary page is better than a strained one.
        return (missed, abs(one.looseness)) if missed else (0, length(one) > pages - doubt, abs(length(one) - aim))

    return min(tried, key=fault)
