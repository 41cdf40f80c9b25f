"""Whether a figure is one that the writer was given, in another spelling, rounded, or by plain arithmetic."""

import ast
import operator
import re
from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import cached_property

from omniio_langgraph.providers.model.amounts import (
    PRICE,
    SCALED,
    SCALES,
    SHARE,
    currencies_in,
    negatives_in,
    readings,
    units_in,
    values_in,
    with_plain_figures,
)
from omniio_langgraph.providers.model.derived import derived
from omniio_langgraph.text.masking import PATTERNS
from omniio_langgraph.text.numbers import spelt_numbers
from omniio_langgraph.text.spellings import spells

_EVERYDAY = {*range(13), 24, 30, 52, 60, 100, 365, 1000, 1e6}  # what a working may use unasked
_OPERATORS: dict[type, Callable[[float, float], float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}
_NO_AMOUNTS = [
    *(PATTERNS[kind] for kind in ("email", "link", "date", "time")),
    re.compile(r"(?:\+|\(|\b0)\d[\d ()-]{6,}\d|\b(?:\d{3}[ -])?\d{3}[ -]\d{4}\b"),  # a phone, and no row of figures
    re.compile(r"\b\d\d?(?:[:.]\d\d)? ?uhr\b|\b\d\d?\. ?(?:jan|feb|mär|apr|mai|ju[nl]|aug|sep|okt|nov|dez)"),
]
_DECLINE = re.compile(r"\b(?:los[st]|f[ae]ll|drop|down|declin|decreas|deficit|below|less|negativ|cost|spen[dt])|\(\d")


class KnownFigures:
    """The figures of a text in lower case."""

    def __init__(self, text: str) -> None:
        self._text = text = with_plain_figures(text)
        self._prices, self._shares = PRICE.findall(text), SHARE.findall(text)
        self._rest = SHARE.sub(" ; ", PRICE.sub(" ; ", text))
        for pattern in _NO_AMOUNTS:
            self._rest = pattern.sub(" ; ", self._rest)
        self._units, self._currencies = units_in(text), currencies_in(text)
        self._plain = values_in([self._rest]) | set(spelt_numbers(text))
        self.stated = values_in([text]) | {float(part) for part in re.findall(r"\d{1,15}", text)} | self._plain
        self.stated |= {value for digits, _ in set(SCALED.findall(text)) for value, _ in readings(digits)}
        self._pools: dict[tuple[str, str], list[float]] = {}

    def holds(self, span: str, kind: str, *, exactly: bool = False, basis: str = "", in_units: bool = False) -> bool:
        """Every figure in the span. `kind` is price, share or figure; an offer's price must be held `exactly`.

        `basis` is a quotation that may spell it. With `in_units`, the draft gives a scale apart from its figures.
        """
        pairs = SCALED.findall(span := span.casefold())
        if not self.has_currency(span):
            return False
        pool = self._pool(kind, min(currencies_in(span), default=""))
        for digits, scale in pairs:
            found = [(value, 0.005 if exactly else slack) for value, slack in readings(digits, scale)]
            units = self._units_for(kind, scale, in_units or len(pairs) > 1) if not exactly else [1]
            if not any(
                any(_near(pool, value * unit, slack * unit) for unit in units if unit == 1 or value > 1)
                or _near(self._derived[kind], value, slack)
                or self.spells(value, basis)
                for value, slack in found
            ):
                return False
        return True

    def spells(self, value: float, basis: str = "") -> bool:
        """Whether the text has it in another language's words, or the quotation does, perhaps as whole and cents."""
        if spells(self._text, value):
            return True
        parts = {int(value), round(value % 1 * 100)} - {0}
        return bool(basis and parts) and all(
            spells(basis, one, is_quoted=True) or one in spelt_numbers(basis) for one in parts
        )

    def has_currency(self, span: str) -> bool:
        """Where no currency is given, the writer may choose."""
        return not self._currencies or currencies_in(span.casefold()) <= self._currencies

    def has_sign(self, value: float) -> bool:
        """False for a figure that is given only with the other sign. Words may make one negative, as "a loss of"."""
        negative, positive = self._signed
        if value > 0:
            return value in positive or value not in negative
        return -value in negative or -value not in positive or bool(_DECLINE.search(self._text))

    def follows(self, figure: str, sum_: str) -> bool:
        """Whether this arithmetic starts from known figures, and gives that one. If so, it is known from now on."""
        text = re.sub(r"[$£€¥,]", "", sum_[:2000]).translate(str.maketrans("×÷−", "*/-")).strip()
        try:
            expression = ast.parse(text, mode="eval").body
            result = abs(self._value(expression))
        except (SyntaxError, ValueError, ArithmeticError, RecursionError, MemoryError):
            return False
        used = {node.value for node in ast.walk(expression) if isinstance(node, ast.Constant)} - {0, 1}
        if isinstance(expression, ast.Constant) or not any(self.holds(str(one), "figure") for one in used):
            return False
        scales = self._units | {SCALES[scale] for _, scale in SCALED.findall(self._text) if scale}
        for digits, scale in SCALED.findall(figure.casefold())[:1]:
            unit = SCALES.get(scale, 1)
            results = sorted([result, result * 100, *([result * unit] if unit in scales or scale == "m" else [])])
            if any(_near(results, *one) for one in readings(digits, scale)):
                self.stated |= {result, *(value for value, _ in readings(digits, scale))}
                self._pools.pop(("figure", ""), None)
                return True
        return False

    def _pool(self, kind: str, currency: str) -> list[float]:
        """A price rests on a price or a plain number, and a share likewise: never on a date, a time or a phone."""
        if (kind, currency) not in self._pools:
            prices = [one for one in self._prices if not currency or currencies_in(one) <= {currency}]
            spans = self._shares if kind == "share" else prices
            self._pools[kind, currency] = sorted(self.stated if kind == "figure" else self._plain | values_in(spans))
        return self._pools[kind, currency]

    def _units_for(self, kind: str, scale: str, in_units: bool) -> list[float]:
        """What a figure may be multiplied by to meet its source."""
        if scale:
            is_metres = scale == "m" and kind == "figure"
            return [1, *(1 / unit for unit in self._units), *([1e-6, 1e-9] if is_metres else [])]
        if kind == "share":
            return [1, 0.01]
        scaled = [1e3, 1e6, 1e9] if in_units or kind == "figure" else []
        return [1, *scaled, *(1 / unit for unit in self._units), *([0.01] if kind == "figure" else [])]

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
    def _signed(self) -> tuple[set[float], set[float]]:
        negative, rest = negatives_in(self._text)
        return negative, values_in([rest])

    @cached_property
    def _derived(self) -> dict[str, list[float]]:
        return derived(self._prices, self._shares, self._rest)


def _near(ordered: Sequence[float], value: float, slack: float) -> bool:
    at = bisect_left(ordered, value - slack * 1.000001)
    return at < len(ordered) and ordered[at] <= value + slack * 1.000001
