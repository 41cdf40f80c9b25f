"""A deck's layouts, and the choice of layout and type sizes that makes a slide fit."""

from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from omniio_langgraph.media.content.deck import Slide
from omniio_langgraph.media.office.grids import Grid, grid_of
from omniio_langgraph.media.office.metrics import SANS, line_count, widest_word
from omniio_langgraph.media.office.wording import lead_and_rest

COLUMNS = ("body", "second", "third", "fourth")
ROLES = ("title", "lead", *COLUMNS, "object", "caption")  # a role's place here is its placeholder's index
CARDS = {2: "Two Points", 3: "Three Points", 4: "Four Points"}
SLIDE_AREA = 960 * 540  # square points, whatever the ratio, so that type sizes mean the same
BODY_SIZES = (24, 22, 20, 18, 16, 14)
TABLE_SIZES = (20, 18, 16, 14, 12, 11)
COMFORTABLE = 18  # a list that would be smaller than this tries two columns
BULLET_INDENT, BULLET_GAP = 24, 0.65  # points; and lines before each bullet
LINE, WIDE_LINE = 1.2, 1.4  # of the type size; CJK fonts are set looser
CELL_SIDES, CELL_ENDS = 12, 0.4  # points; and ems
CARD_LETTERS = range(24, 130)  # fewer would rattle in a card, and more would be a wall of short lines
LONGEST_WORD = 15  # ems; type is not shrunk for anything longer, such as an address
NARROW_TABLE = 3  # columns; bullets stand beside such a table
SPARSE = 260  # letters; a slide with fewer sets its title beside them, so as not to look empty


class Frame(NamedTuple):
    type: str
    left: float
    top: float
    width: float
    height: float


@dataclass(frozen=True)
class Layout:
    name: str
    frames: dict[str, Frame]
    ground: str = ""
    panel: Frame | None = None
    ornament: bool = False
    cards: bool = False
    centred: bool = False

    def sizes(self, role: str) -> tuple[int, ...]:
        """The layout's own size first."""
        if role == "title":
            large = (54, 48, 44, 40, 36) if self.ground == "cover" else (40, 36) if self.ground else ()
            return (*large, 32, 28, 26, 24, 22, 20)
        narrow = role in self.frames and len(self.frames) > 2 and not self.cards
        body = (28, *BODY_SIZES) if self.panel else BODY_SIZES[narrow:]
        return {"lead": BODY_SIZES[1:], "caption": (16, 14, 12, 11)}.get(role, body)


@dataclass
class Plan:
    """A slide's words by role, each with the size at which it fits."""

    layout: Layout
    texts: dict[str, list[str]]
    lead_in: bool = False  # the body starts with the slide's subtitle, which has no bullet
    sizes: dict[str, int] = field(default_factory=dict)
    row_heights: list[float] = field(default_factory=list)
    fits: bool = True
    words_whole: bool = True
    roomy: bool = True  # it would fit in more than the smallest type


def slide_size(ratio: float) -> tuple[int, int]:
    return round((SLIDE_AREA * ratio) ** 0.5), round((SLIDE_AREA / ratio) ** 0.5)


def layouts_for(size: tuple[int, int]) -> dict[str, Layout]:
    def frame(kind: str, *shares: float) -> Frame:
        return Frame(kind, *(share * side for share, side in zip(shares, size * 2, strict=True)))

    layouts = {}
    for name, entry in _definitions().items():
        if size[0] <= size[1] and entry.get("wide"):
            continue
        places = entry | (entry.get("tall", {}) if size[0] <= size[1] else {})
        frames = {role: frame(*places[role]) for role in ROLES if role in places}
        panel = frame("panel", *entry["panel"]) if "panel" in entry else None
        flags = {flag: flag in entry for flag in ("ornament", "cards", "centred")}
        layouts[name] = Layout(name, frames, entry.get("ground", ""), panel, **flags)
    return layouts


def plan_slide(slide: Slide, layouts: dict[str, Layout], title_font: str, number: int = 0) -> Plan:
    """The first layout in which the slide sits comfortably, or else the one with the largest type.

    Cards twice running would look like one slide, so odd slides avoid them. A neighbour has no say, or revising
    one slide would move another.
    """
    plans = [_measured(plan, slide, title_font) for plan in _candidates(slide, layouts)]

    def merit(plan: Plan) -> tuple[bool, bool, int, bool]:
        cramped = plan.layout.panel is not None and min(plan.sizes["title"] - 6, plan.sizes.get("body", 99)) < 22
        size = 0 if cramped else min(plan.sizes.get("body", 0), plan.sizes.get("object", 99) + 2, COMFORTABLE)
        return plan.fits, plan.words_whole, size, not (plan.layout.cards and number % 2)

    return max(plans, key=merit)


def _candidates(slide: Slide, layouts: dict[str, Layout]) -> list[Plan]:
    title = {"title": [slide.title]}
    if slide.layout in {"title", "section"}:
        name = "Title with Picture" if slide.picture is not None else "Title Slide"
        lead = {"lead": slide.subtitle.splitlines()}
        return [Plan(layouts["Section Header" if slide.layout == "section" else name], title | lead)]
    caption = slide.table.caption if slide.table else slide.chart.title if slide.chart and not slide.bullets else ""
    lead_in = " · ".join(part for part in (caption, slide.subtitle) if part not in {"", slide.title})
    body = [lead_in, *slide.bullets] if lead_in else slide.bullets
    if slide.layout != "bullets":
        name = slide.layout.title()
        plans = [] if slide.bullets else [Plan(layouts[name], title | {"caption": body})]
        if plans and len(lead_in) < SPARSE / 2:
            return plans
        narrow = slide.table and len(grid_of(slide.table).shares) <= NARROW_TABLE
        names = [*["Table beside Content"] * bool(narrow), f"{name} and Content"]
        return [Plan(layouts[one], title | {"body": body}, bool(lead_in)) for one in names if one in layouts]
    plans = [Plan(layouts["Title and Content"], title | {"body": body}, bool(lead_in))]
    if "Two Content" in layouts:
        if slide.title and sum(map(len, body)) < SPARSE:
            plans.insert(0, Plan(layouts["Title beside Content"], title | {"body": body}, bool(lead_in)))
        if slide.title and not lead_in and len(body) in CARDS and all(len(text) in CARD_LETTERS for text in body):
            cards = {role: [_on_two_lines(text)] for role, text in zip(COLUMNS, body, strict=False)}
            plans.insert(0, Plan(layouts[CARDS[len(body)]], title | cards))
        if (middle := (len(body) + 1) // 2) > 2:
            columns = {"body": body[:middle], "second": body[middle:]}
            plans.append(Plan(layouts["Two Content"], title | columns, bool(lead_in)))
    return plans


def _measured(plan: Plan, slide: Slide, title_font: str) -> Plan:
    for role, texts in plan.texts.items():
        frame, sizes = plan.layout.frames[role], plan.layout.sizes(role)
        font = title_font if role == "title" else SANS
        width = frame.width * 0.98 - BULLET_INDENT * (role in COLUMNS and not plan.layout.cards)
        fitting = [size for size in sizes if _text_height(texts, role, width, size, font) <= frame.height]
        widest = max((widest_word(text, role == "title" or _headed(text), font) for text in texts), default=0)
        whole = [size for size in fitting if widest * size <= width or widest > LONGEST_WORD]
        plan.words_whole &= bool(whole)
        plan.sizes[role] = whole[0] if whole else sizes[-1]
        plan.fits &= bool(fitting)
        plan.roomy &= len(fitting) > (role in COLUMNS)
    if columns := [role for role in COLUMNS if role in plan.sizes]:
        plan.sizes |= dict.fromkeys(columns, min(plan.sizes[role] for role in columns))
    if slide.table:
        grid, frame = grid_of(slide.table), plan.layout.frames["object"]
        for size in TABLE_SIZES:
            plan.sizes["object"], plan.row_heights = size, _row_heights(grid, frame.width, size)
            if sum(plan.row_heights) <= frame.height and _words_whole(grid, frame.width, size):
                break
        plan.fits &= sum(plan.row_heights) <= frame.height
        plan.roomy &= plan.fits and sum(_row_heights(grid, frame.width, TABLE_SIZES[-2])) <= frame.height
    return plan


def _on_two_lines(text: str) -> str:
    lead, rest = lead_and_rest(text)
    return f"{text.removesuffix(rest).rstrip()}\n{rest}" if rest else lead


def _headed(text: str) -> bool:
    return bool(lead_and_rest(text)[1])


def _line(text: str) -> float:
    return WIDE_LINE if max(text, default=" ") > "\u2e80" else LINE


def _text_height(texts: list[str], role: str, width: float, size: float, font: str) -> float:
    bold = role == "title" and font == SANS
    lines = sum(line_count(text, width, size, bold or _headed(text), font) * _line(text) for text in texts)
    return (lines + (len(texts) - 1) * LINE * (BULLET_GAP if role in COLUMNS else 0.2)) * size


def _row_heights(grid: Grid, width: float, size: int) -> list[float]:
    heights = []
    for at, row in enumerate([grid.header, *grid.rows] if grid.header else grid.rows):
        cells = zip(row, grid.shares, strict=True)
        lines = max(line_count(cell, share * width - 2 * CELL_SIDES, size, not at) for cell, share in cells)
        heights.append((lines * _line("".join(row)) + 2 * CELL_ENDS) * size)
    return heights


def _words_whole(grid: Grid, width: float, size: int) -> bool:
    cells = (pair for row in [grid.header, *grid.rows] for pair in zip(row, grid.shares, strict=False))
    widths = ((widest_word(cell, True), share * width - 2 * CELL_SIDES) for cell, share in cells)
    return all(widest > LONGEST_WORD or widest * size <= room for widest, room in widths)


@cache
def _definitions() -> dict[str, Any]:
    return dict(yaml.safe_load((Path(__file__).parent / "templates" / "deck_layouts.yaml").read_text("utf-8")))
