"""Whether Excel will load a formula, and the form in which a file stores it."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from openpyxl.formula import Tokenizer
from openpyxl.formula.tokenizer import TokenizerError
from openpyxl.utils import FORMULAE
from xlsxwriter.worksheet import Worksheet

MOST_LETTERS, MOST_TEXT_LETTERS, MOST_DEPTH = 8192, 255, 64  # Excel's limits
_OUTSIDE = re.compile(
    r"[|\\]|\[[^\]]*\][^!\s(),+*/&=<>-]*!|'[^'!]*\[[^']*'!|://"
    r"|\b(WEBSERVICE|HYPERLINK|IMAGE|IMPORT\w+|DDE|RTD|CALL|EXEC|REGISTER(\.ID)?|PY)\s*\(",
    re.IGNORECASE,
)
_CELL = r"\$?[A-Za-z]{1,3}\$?[1-9]\d*"
_AREA = re.compile(rf"{_CELL}(?::{_CELL})?|\$?[A-Za-z]{{1,3}}:\$?[A-Za-z]{{1,3}}|\$?\d+:\$?\d+|#REF!")
_SHEET = re.compile(r"(?:'((?:[^']|'')+)'|([^\W\d][\w.]*(?::[\w.]+)?))!")
_NAME = re.compile(r"([^\W\d][\w.]*)(\[.*\])?")
_PREFIXES = re.compile(r"_xl(?:fn|ws|pm)\.", re.IGNORECASE)
_PLAIN = {*FORMULAE, "DBCS"}  # the functions that are stored with no prefix
_INCOMPLETE = "it is not a complete formula"
SPILLS = re.compile(r"(?:_xl\w+\.)+(FILTER|SORT|SORTBY|UNIQUE|SEQUENCE|[HV]STACK|TEXTSPLIT|TOCOL|TOROW|RANDARRAY)\(")
_ON_ARRAYS = re.compile(
    rf"{SPILLS.pattern}|:\$?[A-Za-z]*\$?\d*\)?[-+*/^&=<>](?<!\)[-+*/^&=<>])|[-+*/^&=<>]\$?[A-Za-z]+\$?\d*:"
)


@dataclass
class _Call:
    name: str
    arguments: int = 0
    variables: set[str] = field(default_factory=set)


def objection_to(formula: str, sheets: Collection[str] | None = None, names: Collection[str] = ()) -> str:
    """Why this cannot be stored as a formula, if it cannot. `names` are the workbook's defined names and tables."""
    try:
        as_stored(formula, sheets, names)
    except ValueError as error:
        return str(error)
    return ""


def as_stored(formula: str, sheets: Collection[str] | None = None, names: Collection[str] = ()) -> str:
    """With no `=`, and with the prefixes that newer functions and LET's names have in a file. Raises ValueError."""
    tokens, calls, parts, wants_value = _tokens(formula), list[_Call](), list[str](), True
    known = {name.casefold() for name in names}
    for token, following in zip(tokens, [*tokens[1:], None], strict=True):
        text, opens = token.value, token.subtype == "OPEN"
        if token.type == "OPERAND" or opens:
            if not wants_value and not (text == "(" and parts[-1] == ")"):  # a LAMBDA may be called at once
                raise ValueError(f"an operator is missing before {text}. A sheet's name with spaces needs 'quotes'")
            if opens:
                text = _function(text, calls, sheets, known) if token.type == "FUNC" else text
                calls.append(_Call(_PREFIXES.sub("", text).upper()))
            elif token.subtype == "RANGE":
                text = _operand(text, calls, following is not None and following.type == "SEP", sheets, known)
            elif token.subtype == "TEXT" and len(text) > MOST_TEXT_LETTERS + 2:
                raise ValueError(f"a text in it is longer than Excel's limit of {MOST_TEXT_LETTERS} characters")
            wants_value = opens
        elif token.type == "SEP" or token.subtype == "CLOSE":
            if text == ";" and not (calls and calls[-1].name == "{"):
                raise ValueError("its arguments are separated by a semicolon, and a file takes only commas")
            may_be_empty = calls and calls[-1].name not in ("(", "{") and parts[-1][-1] in "(,"
            if not calls or (wants_value and not may_be_empty):
                raise ValueError(_INCOMPLETE)
            calls[-1].arguments += 1
            if not (wants_value := token.type == "SEP"):
                calls.pop()
        elif token.type != "OPERATOR-PREFIX":
            if wants_value or (text == "," and not calls):
                raise ValueError(_INCOMPLETE)
            wants_value = token.type == "OPERATOR-INFIX"
        parts.append(text)
        if len(calls) > MOST_DEPTH:
            raise ValueError(f"it nests deeper than Excel's limit of {MOST_DEPTH}")
    if calls or wants_value:
        raise ValueError(_INCOMPLETE)
    return "".join(parts)


def works_on_arrays(stored: str) -> bool:
    """Stored plainly, such a formula would take only the cell in its own row from each range."""
    return bool(_ON_ARRAYS.search(stored))


def _tokens(formula: str) -> list[Any]:
    bare = re.sub(r'"[^"]*"', "0", formula)
    if len(formula) > MOST_LETTERS:
        raise ValueError(f"it is longer than Excel's limit of {MOST_LETTERS:,} characters")
    if _OUTSIDE.search(bare):
        raise ValueError("it reaches outside the workbook")
    try:
        tokens = Tokenizer("=" + formula.strip().removeprefix("=")).items
    except (TokenizerError, IndexError, AssertionError):
        raise ValueError(_INCOMPLETE) from None
    return [token for token in tokens if token.type != "WHITE-SPACE"]


def _function(text: str, calls: list[_Call], sheets: Collection[str] | None, known: set[str]) -> str:
    start, colon, name = _PREFIXES.sub("", text[:-1]).rpartition(":")  # as in A1:INDEX(
    start = start and _operand(start, calls, False, sheets, known)
    if any(name.casefold() in call.variables for call in calls):
        return f"{start}{colon}_xlpm.{name}("
    if not (stored := _stored_name(name.upper())) and name.casefold() not in known:
        raise ValueError(f"Excel has no function {name}. Use its English name")
    return f"{start}{colon}{stored or name}("


@cache
def _stored_name(name: str) -> str:
    """XlsxWriter keeps the list of the functions that need a prefix."""
    stored = str(Worksheet()._prepare_formula(f"{name}(", True)).removesuffix("(")
    return stored if name in _PLAIN or (stored != name and _PREFIXES.sub("", stored) == name) else ""


def _operand(text: str, calls: list[_Call], is_followed: bool, sheets: Collection[str] | None, known: set[str]) -> str:
    """A reference or a name."""
    rest = _PREFIXES.sub("", text)
    for found in _SHEET.finditer(rest):
        for sheet in (found[1].replace("''", "'") if found[1] else found[2]).split(":"):
            if sheets is not None and sheet.casefold() not in map(str.casefold, sheets):
                raise ValueError(f"there is no sheet {sheet!r}. A name with spaces needs 'quotes'")
    if (rest := _SHEET.sub("", rest)).startswith("'"):
        raise ValueError("text in a formula goes in double quotes")
    if _AREA.fullmatch(rest.removeprefix(":")) or rest.upper() in ("TRUE", "FALSE"):
        return text
    if not (name := _NAME.fullmatch(rest)) or "[@" in rest:
        raise ValueError(f"{text} is no reference that a file can store")
    if (
        calls
        and is_followed
        and (calls[-1].name == "LAMBDA(" or (calls[-1].name == "LET(" and calls[-1].arguments % 2 == 0))
    ):
        calls[-1].variables.add(rest.casefold())
    if any(rest.casefold() in call.variables for call in calls):
        return f"_xlpm.{rest}"
    if name[1].casefold() not in known:
        raise ValueError(
            f"{name[1]} is no cell or defined name. Text needs \"quotes\", and a sheet's name with spaces 'quotes'"
        )
    return text
