"""Axes that end on round numbers, and numbers written for reading."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from omniio_langgraph.media.content.chart import NumberFormat

UNITS = ((1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "k"))
PLAIN = NumberFormat()
_ABBREVIATE_FROM = 1e5  # so that years and ordinary sums are written out


@dataclass(frozen=True)
class Scale:
    ticks: list[float]
    format: NumberFormat = field(default_factory=NumberFormat)

    def share(self, value: float) -> float:
        return (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])

    def labels(self) -> list[str]:
        ticks = [shown(tick, self.format) for tick in self.ticks]
        largest, step = max(map(abs, ticks)), ticks[1] - ticks[0]
        if not 1e-5 < largest < 1e15:
            return [_dressed(f"{tick:.4g}", self.format) for tick in ticks]
        least = 0 if self.format.style == "compact" else _ABBREVIATE_FROM
        size, unit = next(((n, unit) for n, unit in UNITS if largest >= max(n, least) and step >= n / 10), (1, ""))
        places = max(0, -math.floor(math.log10(step / size) + 1e-6))
        comma = "" if self.format == PLAIN and are_years(ticks) else ","
        return [_dressed(f"{tick / size:{comma}.{places}f}{unit}" if tick else "0", self.format) for tick in ticks]


def nice_scale(values: Sequence[float], count: int, *, from_zero: bool, format: NumberFormat = PLAIN) -> Scale:
    """About `count` steps of 1, 2 or 5 times a power of ten that span the values."""
    low, high = min(values), max(values)
    if from_zero or 0 < low < high * 0.4:
        low, high = min(low, 0), max(high, 0)
    if math.isclose(low, high, rel_tol=1e-12):
        low, high = (low - abs(low) / 10, high + abs(high) / 10) if low else (0, 1)
    rough = (high - low) / max(count, 2)
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough * 0.8)
    if step < 1 and all(float(value).is_integer() for value in values):
        step = 1
    return Scale([n * step for n in range(math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9) + 1)], format)


def matching_scale(values: Sequence[float], other: Scale, format: NumberFormat) -> Scale:
    """A scale with as many steps as another, so that both are read from the same rules."""
    steps = len(other.ticks) - 1
    low, high = min(0, *values), max(0, *values)
    power = 10.0 ** math.floor(math.log10((high - low or 1) / steps))
    sizes = (power * factor for factor in (1, 2, 3, 4, 5, 10, 20, 50))
    step = next((size for size in sizes if (math.floor(low / size) + steps) * size >= high), high - low)
    return Scale([(math.floor(low / step) + n) * step for n in range(steps + 1)], format)


def are_years(values: Sequence[float]) -> bool:
    return all(1500 <= value <= 2200 for value in values)


def shown(value: float, format: NumberFormat) -> float:
    return round(value * 100, 10) if format.style == "percent" else value


def places_for(values: Sequence[float], format: NumberFormat) -> int:
    """The decimals that a set of figures shares, so that 7 beside 6.8 is written 7.0."""
    figures = [shown(value, format) for value in values]
    most = 1 if format.style == "percent" else 2
    return next((places for places in range(most) if all(round(n, places) == round(n, most) for n in figures)), most)


def written(value: float, format: NumberFormat = PLAIN, places: int = 0) -> str:
    """A value as it is printed beside its mark, with at least this many decimals unless it is abbreviated."""
    value = shown(value, format)
    size = abs(value)
    if size >= 1e15 or (0 < size < 1 and round(value, places) != value and format.style != "percent"):
        text = f"{value:.3g}"
    elif size >= (1e3 if format.style == "compact" else 1e7):
        digits = 3 if format.style == "compact" else 4
        value = float(f"{value:.{digits}g}")  # first, so that 999,999 becomes 1M
        text = next(f"{value / unit:g}{name}" for unit, name in UNITS if abs(value) >= unit)
    else:
        text = f"{value:,.{max(places, places_for([value], PLAIN) * (format.style != 'percent'))}f}"
    return _dressed(text, format)


def suffix_of(format: NumberFormat) -> str:
    """With a space before a word, and one sign for a percentage however it was asked for."""
    suffix = format.suffix.rstrip()
    if format.style == "percent":
        return suffix if suffix.lstrip().startswith("%") else f"% {suffix.strip()}".rstrip()
    return f" {suffix}" if len(suffix) > 1 and suffix[0].isalpha() and suffix not in ("bn", "mn", "pp") else suffix


def _dressed(number: str, format: NumberFormat) -> str:
    digits = number.removeprefix("-")
    return f"{'−' * (digits != number)}{format.prefix}{digits.replace('-', '−')}{suffix_of(format)}"


def numbers_in(labels: Sequence[str]) -> list[float] | None:
    """The labels as numbers, if every one is a number."""
    cleaned = [re.sub(r"(?<=\d),(?=\d{3}\b)|[\s$€£¥%]", "", label).replace("−", "-") for label in labels]
    try:
        numbers = [float(label) for label in cleaned]
    except ValueError:
        return None
    return numbers if all(map(math.isfinite, numbers)) else None
