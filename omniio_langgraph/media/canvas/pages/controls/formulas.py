"""A page's formulas, read into trees. They only compute: there is no loop, and nothing to reach but named values.

templates/controls.js works out the same trees in the browser. `value_of` gives the page as it is before that runs.
"""

import math
import operator
import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from omniio_langgraph.errors import MediaError

LONGEST = 600  # characters, of a formula and of any text that it makes
Value = float | str
Tree = list[Any]  # ["is", value], ["name", name], or an operation and its trees

_TOKEN = re.compile(r"""\d+\.?\d*|\.\d+|'[^']*'|"[^"]*"|(?:Math\.)?[^\W\d]\w*|[=!]==?|[<>]=|&&|\|\||\*\*|\S""")
_BINDING = {"||": 2, "&&": 3, "==": 4, "!=": 4, "<": 5, "<=": 5, ">": 5, ">=": 5, "+": 6, "-": 6}
_BINDING |= {"*": 7, "/": 7, "%": 7, "**": 9, "?": 1}
_PREFIX = 8
_CONSTANTS = {"true": 1.0, "false": 0.0, "PI": math.pi}
_FUNCTIONS: dict[str, tuple[Callable[..., float], int, int]] = {  # with the fewest and the most arguments
    "min": (min, 2, 20),
    "max": (max, 2, 20),
    "round": (lambda value, places=0: math.floor(value * 10**places + 0.5) / 10**places, 1, 2),
    "floor": (math.floor, 1, 1),
    "ceil": (math.ceil, 1, 1),
    "abs": (abs, 1, 1),
    "sqrt": (math.sqrt, 1, 1),
    "pow": (math.pow, 2, 2),
    "exp": (math.exp, 1, 1),
    "log": (math.log, 1, 1),
    "sin": (math.sin, 1, 1),
    "cos": (math.cos, 1, 1),
}
_ARITHMETIC: dict[str, Callable[..., Any]] = {
    **{name: function for name, (function, *_) in _FUNCTIONS.items()},
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "%": math.fmod,
    "**": math.pow,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def tree_of(formula: str) -> Tree:
    """Raises MediaError."""
    tokens = [{"===": "==", "!==": "!="}.get(one, one) for one in _TOKEN.findall(formula[: LONGEST + 1])][::-1]
    try:
        tree = _expression(tokens, 0)
        if not tokens and len(formula) <= LONGEST:
            return tree
    except (IndexError, ValueError, RecursionError):
        pass
    raise MediaError(
        f"`{formula[:80]}` is not a formula. In up to {LONGEST} characters use controls' names, numbers, 'text', "
        f"+ - * / % **, comparisons, && || !, a ? b : c, and {', '.join(_FUNCTIONS)}."
    )


def names_in(tree: Tree) -> Iterator[str]:
    if tree[0] == "name":
        yield tree[1]
    elif tree[0] != "is":
        for branch in tree[1:]:
            yield from names_in(branch)


def value_of(tree: Tree, values: Mapping[str, Value]) -> Value:
    kind, *rest = tree
    if kind in ("is", "name"):
        return values.get(rest[0], 0.0) if kind == "name" else rest[0]
    first, *others = given = [value_of(branch, values) for branch in rest]
    match kind:
        case "?":
            return others[0] if first else others[1]
        case "&&" | "||":
            return others[0] if bool(first) == (kind == "&&") else first
        case "!":
            return float(not first)
        case "==" | "!=":
            return float((typed(first) == typed(others[0])) == (kind == "=="))
        case "+" if any(isinstance(one, str) and one for one in given):
            return "".join(map(text_of, given))[:LONGEST]
    try:
        return float(_ARITHMETIC[kind](*(float(one or 0) for one in given)))
    except (ArithmeticError, ValueError):
        return math.nan


def typed(value: Value) -> Value:
    """A number, if that is what it spells."""
    return float(value) if isinstance(value, str) and re.fullmatch(r"-?(\d+\.?\d*|\.\d+)", value) else value


def text_of(value: Value, decimals: int | None = None) -> str:
    if isinstance(value, str):
        return value
    if not math.isfinite(value):
        return "–"
    return f"{value:,.2f}".rstrip("0").rstrip(".") if decimals is None else f"{value:,.{decimals}f}"


def _expression(tokens: list[str], least: int) -> Tree:
    tree = _operand(tokens)
    while tokens and _BINDING.get(tokens[-1], 0) > least:
        sign = tokens.pop()
        if sign == "?":
            chosen = _expression(tokens, 0)
            _take(tokens, ":")
            tree = [sign, tree, chosen, _expression(tokens, 0)]
        else:
            tree = [sign, tree, _expression(tokens, _BINDING[sign] - 2 * (sign == "**"))]
    return tree


def _operand(tokens: list[str]) -> Tree:
    token = tokens.pop().removeprefix("Math.")
    if token == "(":
        tree = _expression(tokens, 0)
        _take(tokens, ")")
        return tree
    if token in ("-", "+", "!"):
        inner = _expression(tokens, _PREFIX)
        return ["!", inner] if token == "!" else [token, ["is", 0.0], inner]
    if token[0] in "'\"" and len(token) > 1:
        return ["is", token[1:-1]]
    if token in _FUNCTIONS and tokens[-1:] == ["("]:
        arguments: list[Tree] = []
        while not arguments or tokens[-1] == ",":
            tokens.pop()
            arguments.append(_expression(tokens, 0))
        _take(tokens, ")")
        if not _FUNCTIONS[token][1] <= len(arguments) <= _FUNCTIONS[token][2]:
            raise ValueError(token)
        return [token, *arguments]
    if token.isidentifier():
        return ["is", _CONSTANTS[token]] if token in _CONSTANTS else ["name", token]
    return ["is", float(token)]


def _take(tokens: list[str], expected: str) -> None:
    if tokens.pop() != expected:
        raise ValueError(expected)
