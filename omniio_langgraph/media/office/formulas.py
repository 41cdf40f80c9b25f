"""The results of a new workbook's everyday formulas, by which its columns are sized.

A spreadsheet program recalculates on opening, but previews and Protected View show only the stored results.
"""

import ast
import math
import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from statistics import fmean, median
from typing import Any

from openpyxl.formula import Tokenizer
from openpyxl.formula.tokenizer import TokenizerError
from openpyxl.utils import range_boundaries

from omniio_langgraph.media.content.workbook import Formula

Cells = Mapping[str, Sequence[Sequence[Any]]]  # by sheet name, with the header as the first row

_OPERATORS: dict[type, Callable[..., float]] = {
    ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv,
    ast.USub: operator.neg, ast.UAdd: operator.pos,
}  # fmt: skip
_FUNCTIONS: dict[str, Callable[[list[float]], float]] = {
    "SUM": math.fsum, "AVERAGE": fmean, "MEDIAN": median, "MIN": min, "MAX": max, "COUNT": len, "PRODUCT": math.prod,
    "ABS": lambda values: abs(values[0]),
    "ROUND": lambda values: round(values[0] * (1 + 1e-14), int(values[1])),  # halves go away from zero
}  # fmt: skip


class Results:
    """Arithmetic and the common summaries. Anything else gives None."""

    def __init__(self, cells: Cells) -> None:
        self._cells = cells
        self._known: dict[tuple[str, str], float | None] = {}

    def of(self, sheet: str, formula: str) -> float | None:
        if (sheet, formula) not in self._known:
            self._known[sheet, formula] = None  # which a circular reference then finds
            try:
                result = self._value(ast.parse(_as_python(formula), mode="eval").body, sheet)
                self._known[sheet, formula] = result if math.isfinite(result) else None
            except (ArithmeticError, LookupError, RecursionError, SyntaxError, TokenizerError, TypeError, ValueError):
                pass
        return self._known[sheet, formula]

    def _value(self, node: ast.expr, sheet: str) -> float:
        match node:
            case ast.Constant(value=str(reference)):
                (cell,) = list(self._range(reference, sheet)) or [None]
                return 0.0 if cell is None else float(operator.pos(cell))
            case ast.Constant(value=int(number) | float(number)):
                return float(number)
            case ast.BinOp(left, sign, right):
                return _OPERATORS[type(sign)](self._value(left, sheet), self._value(right, sheet))
            case ast.UnaryOp(sign, operand):
                return _OPERATORS[type(sign)](self._value(operand, sheet))
            case ast.Call(ast.Name(name), arguments):
                return _FUNCTIONS[name.upper()]([value for one in arguments for value in self._numbers(one, sheet)])
        raise ValueError(node)

    def _numbers(self, node: ast.expr, sheet: str) -> list[float]:
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            cells = self._range(node.value, sheet)
            return [float(cell) for cell in cells if cell is not None and not isinstance(cell, str | bool)]
        return [self._value(node, sheet)]

    def _range(self, reference: str, sheet: str) -> Iterator[Any]:
        name, _, area = reference.rpartition("!")
        sheet = name.strip("'").replace("''", "'") or sheet
        left, top, right, bottom = range_boundaries(area)
        for row in self._cells[sheet][(top or 1) - 1 : bottom]:
            for cell in row[(left or 1) - 1 : right]:
                if isinstance(cell, Formula) and (cell := self.of(sheet, cell.formula)) is None:
                    raise ValueError(reference)
                yield cell


def _as_python(formula: str) -> str:
    """For parsing only, with each reference as a string. It is never executed."""
    tokens = Tokenizer("=" + formula.strip().removeprefix("=")).items
    if any(token.subtype == "TEXT" or token.value == "%" for token in tokens):
        raise ValueError(formula)
    return "".join(repr(token.value) if token.subtype == "RANGE" else token.value for token in tokens)
