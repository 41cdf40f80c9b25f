"""Axes that end on round numbers, and numbers written for reading."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

_UNITS = ((1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "k"))
_ABBREVIATE_FROM = 1e5  # so that years and ordinary sums are written out


@dataclass(frozen=True)
class Scale:
    ticks: list[float]

    def share(self, value: float) -> float:
        return (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])

    def labels(self) -> list[str]:
        largest, step = max(map(abs, self.ticks)), self.ticks[1] - self.ticks[0]
        if not 1e-5 < largest < 1e15:
            return [f"{tick:.4g}".replace("-", "−") for tick in self.ticks]
        size, unit = next(
            ((size, unit) for size, unit in _UNITS if largest >= max(size, _ABBREVIATE_FROM) and step >= size / 10),
            (1, ""),
        )
        places = max(0, -math.floor(math.log10(step / size) + 1e-6))
        comma = "," if largest >= 3000 else ""
        return [f"{tick / size:{comma}.{places}f}{unit}".replace("-", "−") if tick else "0" for tick in self.ticks]


def nice_scale(values: Sequence[float], count: int, *, from_zero: bool) -> Scale:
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
    return Scale([n * step for n in range(math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9) + 1)])


def written(value: float) -> str:
    """A value as it is printed beside its mark."""
    size = abs(value)
    if size >= 1e15 or 0 < size < 1:
        text = f"{value:.3g}"
    elif size >= 1e7:
        text = next(f"{value / unit:.4g}{name}" for unit, name in _UNITS if size >= unit)
    else:
        text = f"{value:,.2f}".rstrip("0").rstrip(".")
    return text.replace("-", "−")


def numbers_in(labels: Sequence[str]) -> list[float] | None:
    """The labels as numbers, if every one is a number."""
    cleaned = [re.sub(r"(?<=\d),(?=\d{3}\b)|[\s$€£¥%]", "", label).replace("−", "-") for label in labels]
    try:
        numbers = [float(label) for label in cleaned]
    except ValueError:
        return None
    return numbers if all(map(math.isfinite, numbers)) else None
