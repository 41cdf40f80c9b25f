"""Whether a figure is one that the writer was given, in another spelling, rounded, or by plain arithmetic."""

import ast
import operator
import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate, combinations, pairwise, permutations

from omniio_langgraph.text.masking import PATTERNS
from omniio_langgraph.text.numbers import SCALES, spelt_numbers

DIGITS = re.compile(r"\d+(?:[.,]\d+)*")
SHARE = re.compile(rf"{DIGITS.pattern} ?(?:%|percent\b|per cent\b)")
_SCALES = SCALES | {"k": 1e3, "m": 1e6, "mn": 1e6, "mio": 1e6, "b": 1e9, "bn": 1e9, "mrd": 1e9, "万": 1e4, "亿": 1e8}
_SCALED = re.compile(rf"({DIGITS.pattern})(?: ?({'|'.join(sorted(_SCALES, key=len, reverse=True))})(?![a-z]))?")
# Among more figures than these, some sum or ratio would match almost any invention, so the working must be shown.
MOST_COMBINED, MOST_IN_ORDER = 8, 40
_EVERYDAY = {*range(13), 24, 30, 52, 60, 100, 365, 1000, 1e6}  # what a working may use unasked
_OPERATORS: dict[type, Callable[[float, float], float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}


class KnownFigures:
    """The figures of a text in lower case."""

    def __init__(self, text: str) -> None:
        self._text = text
        self.stated = {value for pair in set(_SCALED.findall(text)) for value, _ in _readings(*pair)}
        self.stated |= {float(part) for part in re.findall(r"\d{1,15}", text)} | set(spelt_numbers(text))
        self._sorted = sorted(self.stated)

    def holds(self, span: str, kind: str, *, exactly: bool = False) -> bool:
        """Every figure in the span. `kind` is price, share or figure; an offer's price must be held `exactly`."""
        for digits, scale in _SCALED.findall(span.casefold()):
            readings = [(value, 0.005 if exactly else slack) for value, slack in _readings(digits, scale)]
            units = (1,) if exactly or scale else (1, 0.01) if kind == "share" else (1, 0.01, 1e3, 1e6, 1e9)
            if not any(
                any(_near(self._sorted, value * unit, slack * unit) for unit in units if unit == 1 or value > 1)
                or _near(self._derived[kind], value, slack)
                for value, slack in readings
            ):
                return False
        return True

    def follows(self, figure: str, sum_: str) -> bool:
        """Whether this arithmetic uses only known figures, and gives that one. If so, it is known from now on."""
        try:
            expression = ast.parse(re.sub(r"[$£€¥,]", "", sum_[:2000]).replace("×", "*").strip(), mode="eval").body
            result = abs(self._value(expression))
        except (SyntaxError, ValueError, ArithmeticError, RecursionError, MemoryError):
            return False
        results = sorted([result, result * 100])
        claimed = [one for pair in _SCALED.findall(figure.casefold())[:1] for one in _readings(*pair)]
        if isinstance(expression, ast.Constant) or not any(_near(results, *one) for one in claimed):
            return False
        self.stated |= {result, *(value for value, _ in claimed)}
        self._sorted = sorted(self.stated)
        return True

    def _value(self, node: ast.expr) -> float:
        match node:
            case ast.Constant(value=int() | float() as value) if value in _EVERYDAY or self.holds(str(value), "figure"):
                return value
            case ast.UnaryOp(op=ast.USub(), operand=operand):
                return -self._value(operand)
            case ast.BinOp(left=left, op=op, right=right) if type(op) in _OPERATORS:
                return _OPERATORS[type(op)](self._value(left), self._value(right))
        raise ValueError

    @cached_property
    def _derived(self) -> dict[str, list[float]]:
        """What a reader would work out at a glance, by kind."""
        prices, shares = (_values(pattern.findall(self._text)) for pattern in (PATTERNS["price"], SHARE))
        rest = self._text
        for pattern in (*(PATTERNS[kind] for kind in ("link", "price", "date", "time", "phone")), SHARE):
            rest = pattern.sub(" ", rest)
        counts = _values([re.sub(r"\b(?:page|slide|line|row) \d+|\b(?:19|20)\d\d\b", "", rest)])
        counts += filter(None, spelt_numbers(rest))
        money = [*_totals(prices), *(abs(a - b) for a, b in _pairs(prices))]
        if len(prices) <= MOST_COMBINED and len({*counts, *shares}) <= MOST_COMBINED:
            factors = [
                *counts,
                *(1 / n for n in counts),
                *(f for s in shares for f in (s / 100, 1 - s / 100, 1 + s / 100)),
            ]
            money += [price * factor for price in [*prices, sum(prices)] for factor in factors]
        ratios = [
            ratio * 100
            for values in (prices, counts)
            for a, b in [*_pairs(values), *((one, sum(values)) for one in values[:MOST_COMBINED])]
            for ratio in (a / b, abs(a - b) / b)
        ]
        plain = [*_totals(counts), *(result for a, b in _pairs(counts) for result in (abs(a - b), a * b))]
        return {
            "price": sorted(money),
            "share": sorted([*ratios, *_totals(shares), *(100 - share for share in shares[:MOST_COMBINED])]),
            "figure": sorted([*plain, *money]),
        }


def _values(spans: Sequence[str]) -> list[float]:
    found = (_readings(*pair)[0][0] for span in spans for pair in _SCALED.findall(span))
    return [value for value in found if value]


def _pairs(values: Sequence[float]) -> list[tuple[float, float]]:
    if len(values) <= MOST_COMBINED:
        return list(permutations(values, 2))
    return [(b, a) for a, b in pairwise(values)] if len(values) <= MOST_IN_ORDER else []


def _totals(values: Sequence[float]) -> Iterator[float]:
    if len(values) <= MOST_COMBINED:
        yield from (sum(some) for count in range(2, len(values) + 1) for some in combinations(values, count))
    elif len(values) <= MOST_IN_ORDER:
        yield from (total for start in range(len(values)) for total in accumulate(values[start:]))


def _near(ordered: Sequence[float], value: float, slack: float) -> bool:
    at = bisect_left(ordered, value - slack * 1.000001)
    return at < len(ordered) and ordered[at] <= value + slack * 1.000001


def _readings(digits: str, scale: str = "") -> list[tuple[float, float]]:
    """Each value that it may stand for, and how far off that may be by rounding. 1,250 and 1.250 may be one number."""
    found = []
    for group, mark in (",.", ".,"):
        if re.fullmatch(rf"(?:\d+|\d{{1,3}}(?:[{group}]\d{{2,3}})*[{group}]\d{{3}})(?:[{mark}]\d+)?", digits[:40]):
            whole, _, decimals = digits[:40].replace(group, "").partition(mark)
            zeros = min(len(whole) - len(whole.rstrip("0")), max(len(whole) - 2, 0))  # 4,200 may be 4,187 rounded
            found.append((float(f"{whole}.{decimals or 0}"), 0.5 * 10.0 ** (-len(decimals) or zeros)))
    found = found or [(float(part[:40]), 0) for part in re.split("[.,]", digits)]
    return [*((value * _SCALES[scale], slack * _SCALES[scale]) for value, slack in found if scale), *found]
