"""How large a poster's words can be in a given space.

The heights here are estimates by which layouts are compared. poster.typ measures the real thing, and shrinks it if
an estimate was hopeful.
"""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from omniio_langgraph.media.canvas.wrapping import Face, pieces_of
from omniio_langgraph.media.content import Copy
from omniio_langgraph.media.content.copy import Detail

# Type sizes and gaps at scale 1, which poster.typ is given.
SIZES = {"eyebrow": 2.2, "subhead": 3.2, "point": 2.7, "label": 1.8, "value": 3.2, "price": 7, "action": 2.4, "gap": 4}
BESIDE_PRICE = 44  # the least width left for other details by a price at their side
_SCALES = (1.4, 1.18, 1.0, 0.9, 0.8, 0.7, 0.55)
_LARGEST = 14  # OCR, by which screen readers and search read a picture, takes larger letters for shapes
_MOST_LINES = 9
_MOST_PIECES = 70  # past this, balancing is slow and makes no visible difference
_AMOUNT = re.compile(r"[A-Z]{0,3} ?[$£€¥₹₩] ?[\d.,]{1,9}|[\d.,]{1,9} ?(?:[$£€¥₹₩元円]|[A-Z]{3})")


@dataclass(frozen=True)
class Setting:
    lines: list[str]
    size: float
    scale: float  # of everything but the headline
    head: float  # the height of eyebrow, headline and subhead
    foot: float  # the height of points, details and action
    merit: float


@dataclass(frozen=True)
class Wording:
    copy: Copy
    heading: Face
    body: Face
    emphasis: float  # how much larger than usual the headline would like to be

    @cached_property
    def price(self) -> Detail | None:
        """A lone sum of money is set large. Of several, none is favoured."""
        amounts = [detail for detail in self.copy.details if _AMOUNT.fullmatch(detail.value)]
        return amounts[0] if len(amounts) == 1 and amounts[0].label.casefold() in ("", "price") else None

    @cached_property
    def details(self) -> list[Detail]:
        return [detail for detail in self.copy.details if detail is not self.price]

    @property
    def shown(self) -> dict[str, Any]:
        """The copy as poster.typ takes it."""
        details = [detail.model_dump() for detail in self.details]
        return {**self.copy.model_dump(), "details": details, "price": self.price.value if self.price else ""}

    @cached_property
    def pitch(self) -> float:
        """From line to line of the headline. Ideographs and stacked accents need more than plain Latin."""
        return 1.04 if all(ord(c) < 0x180 or not c.isalpha() for c in self.copy.headline) else 1.2

    @cached_property
    def ideal(self) -> float:
        company = len(self.copy.points) + len(self.copy.details) + bool(self.copy.subhead) + bool(self.copy.eyebrow)
        alone = min(17, 29 / max(self.heading.width(self.copy.headline), 1) ** 0.44)
        return min(_LARGEST, self.emphasis * alone * max(0.78, 1 - 0.035 * company))

    @cached_property
    def breakings(self) -> list[tuple[list[str], float]]:
        """Ways to break the headline, each with its width. The writer's own line breaks are always kept."""
        parts = [part for part in self.copy.headline.splitlines() if part.strip()]
        total = max(sum(map(self.heading.width, parts)), 1)
        ways = []
        for count in range(1, _MOST_LINES + 1):
            if len(pieces_of(self.copy.headline)) > _MOST_PIECES:
                lines = [line for part in parts for line in self.heading.wrap(part, total / count / 2.5)]
            else:
                shares = [max(1, round(count * self.heading.width(part) / total)) for part in parts]
                lines = [line for part, n in zip(parts, shares, strict=True) for line in self.heading.balance(part, n)]
            ways.append((lines, max([0.5, *map(self.heading.width, lines)])))
        return ways

    def fit(self, width: float, height: float) -> Setting:
        return max((self._at(width, height, scale) for scale in _SCALES), key=lambda setting: setting.merit)

    def _at(self, width: float, height: float, scale: float) -> Setting:
        around, foot = self._around(width / scale) * scale, self._foot(width / scale) * scale
        room = height - around - foot - SIZES["gap"] * scale * bool(foot)
        options = []
        for lines, ems in self.breakings:
            tall = max(len(lines), 1) * self.pitch - 0.1
            size = max(min(self.ideal * 1.12, width / ems, room / tall), 1.5)
            # A line of one ideograph or one short word is worse than slightly smaller type.
            stub = len(lines) > 1 and min(map(self.heading.width, lines)) < max(1.2, ems * 0.25)
            options.append((size * 0.95 ** len(lines) * (0.8 if stub else 1), size, tall, lines))
        _, size, tall, lines = max(options)
        crowding = max(0, 1.7 - size / (SIZES["subhead"] * scale)) + max(0, 1.5 * tall - room) / 10
        crowding += 2.5 * max(0, 0.8 - scale)  # small print is worse than a smaller picture
        merit = 0.9 * math.log(min(size / self.ideal, 1.02)) + min(scale, 0.84 + scale * 0.16) * 1.2 - crowding
        return Setting(lines, size, scale, around + size * tall, foot, merit)

    def _around(self, width: float) -> float:
        eyebrow, subhead = (
            self._rows(self.copy.eyebrow, "eyebrow", width),
            self._rows(self.copy.subhead, "subhead", width),
        )
        return (eyebrow + 2.4) * bool(eyebrow) + (subhead + 2.2) * bool(subhead)

    def _foot(self, width: float) -> float:
        """Under a rule. The price stands beside the rest where there is room, as in poster.typ."""
        price = self.heading.width(self.price.value) * SIZES["price"] + 4 if self.price else 0
        if price and width - price >= BESIDE_PRICE:
            return max(self._particulars(width - price), SIZES["price"] * 0.75) + 3
        rest = self._particulars(width)
        return rest + (SIZES["price"] * 0.75 + 3.4 * bool(rest)) * bool(price) + 3 * bool(rest or price)

    def _particulars(self, width: float) -> float:
        copy = self.copy
        points = [self._length(point, "point") + 2.2 for point in copy.points]
        if sum(points) + 3 * (len(points) - 1) <= width:
            listed = 3.0 * bool(points)
        elif len(points) > 3 and max(points) < width / 2 - 2:
            listed = 3.9 * math.ceil(len(points) / 2)
        else:
            listed = sum(self._rows(point, "point", width - 2.2) + 0.6 for point in copy.points)
        facts = [
            max(self._length(d.label, "label") * 1.35, self._length(d.value, "value") * 1.08) for d in self.details
        ]
        calls = [self._length(copy.action, "action") * 1.08 + 6] * bool(copy.action)
        calls += [self._length(copy.link, "action") * 1.08] * bool(copy.link)
        rows = _flowed([*facts, *calls], width, 5)
        return listed + (rows * 8.2 - 2.2 + 3.4 * bool(listed) if rows else 0)

    def _length(self, text: str, role: str) -> float:
        return self.body.width(text) * SIZES[role]

    def _rows(self, text: str, role: str, width: float) -> float:
        return math.ceil(self._length(text, role) / (width * 0.92)) * SIZES[role] * 1.32


def _flowed(lengths: Iterable[float], width: float, gap: float) -> float:
    rows, used = 0.0, math.inf
    for length in lengths:
        if used + length > width:
            rows, used = rows + 1 + 0.5 * (length // width), 0
        used += length + gap
    return rows
