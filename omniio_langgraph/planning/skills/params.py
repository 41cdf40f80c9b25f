"""A skill's typed parameters, and reading a value as one."""

import json
import math
import re
from typing import Any, Literal, Self

from pydantic import model_validator

from omniio_langgraph.config import Section
from omniio_langgraph.errors import suggestion
from omniio_langgraph.planning.roles import read_brand

WIDEST_RATIO = 10
_RATIO = re.compile(r"\s*(\d{1,5}(?:\.\d{1,4})?)\s*[:x×/]\s*(\d{1,5}(?:\.\d{1,4})?)\s*", re.IGNORECASE)
_TRUTH = {"true": True, "yes": True, "false": False, "no": False}
_NAME_FIELDS = ("{n}", "{input}")
_SPELLINGS = {"jpeg": "jpg", "tif": "tiff"}


class Param(Section):
    type: Literal["string", "integer", "number", "boolean", "ratio", "list", "object", "brand"]
    description: str = ""
    example: str = ""  # for the planner's list of skills, where the name alone would leave it guessing
    hint: bool = False  # a change to it alone does not make the result again
    phrases: bool = False  # of a list: one text is one entry, commas and all
    implies: str = ""  # a boolean parameter that a task turns on by stating this one
    default: Any = None
    choices: tuple[str | int, ...] = ()
    min: float | None = None
    max: float | None = None  # for a list, of its length

    @model_validator(mode="after")
    def _default_is_valid(self) -> Self:
        if self.default is not None:
            self.read(self.default)
        return self

    def read(self, value: Any) -> Any:
        """The value in its one canonical form, or ValueError. Models and command lines give numbers as text."""
        match self.type:
            case "string":
                if not isinstance(value, str | int | float) or isinstance(value, bool):
                    raise ValueError("must be text.")
                return self._chosen(str(value))
            case "integer" | "number":
                return self._chosen(self._number(value))
            case "boolean":
                if (truth := _TRUTH.get(str(value).strip().lower())) is None:
                    raise ValueError(f"must be true or false, not {_shown(value)}.")
                return truth
            case "ratio":
                return self._chosen(read_ratio(value))
            case "list":
                if isinstance(value, str):
                    is_json = value.lstrip().startswith("[")
                    items = [value] if self.phrases else value.split(",")
                    value = _parsed(value) if is_json else [item.strip() for item in items if item.strip()]
                entries = value if isinstance(value, list | tuple) else [value]
                if self.max is not None and len(entries) > self.max:
                    raise ValueError(f"may have at most {self.max:g} entries, not {len(entries):,}.")
                return list(map(self._chosen, entries))
            case "object":
                if not isinstance(value := _parsed(value) if isinstance(value, str) else value, dict):
                    raise ValueError("must be a JSON object.")
                return value
            case "brand":
                return read_brand(Param(type="object").read(value))

    def _number(self, value: Any) -> int | float:
        try:
            number = math.nan if isinstance(value, bool) else float(value)
        except (TypeError, ValueError, OverflowError):
            number = math.nan
        if not math.isfinite(number) or (self.type == "integer" and not number.is_integer()):
            raise ValueError(f"must be a {'whole ' if self.type == 'integer' else ''}number, not {_shown(value)}.")
        if self.min is not None and number < self.min:
            raise ValueError(f"must be at least {self.min:g}, not {number:g}.")
        if self.max is not None and number > self.max:
            raise ValueError(f"must be at most {self.max:g}, not {number:g}.")
        return int(number) if number.is_integer() else number

    def _chosen(self, value: Any) -> Any:
        if not self.choices:
            return value
        by_spelling = {str(choice).lower(): choice for choice in self.choices}
        spelling = str(value).strip().lstrip(".").lower()
        for candidate in (spelling, _SPELLINGS.get(spelling)):
            if candidate in by_spelling:
                return by_spelling[candidate]
        raise ValueError(f"cannot be {_shown(value)}. {suggestion('', map(str, self.choices))}")


def read_names(value: Any) -> str | list[str]:
    """What a task's files are to be called: one name or pattern, or a list."""
    if isinstance(value, str) and re.match(r'\s*\[\s*"', value):
        value = _parsed(value)
    names = [Param(type="string").read(one).strip() for one in (value if isinstance(value, list) else [value])]
    if not names or not all(name.strip(". /\\") for name in names):
        raise ValueError("must be a file's name, or a list of them.")
    if unknown := [field for name in names for field in re.findall(r"\{.*?\}", name) if field not in _NAME_FIELDS]:
        raise ValueError(f"cannot fill in {unknown[0]}. Use {' or '.join(_NAME_FIELDS)}, or give a list of names.")
    return names if len(names) > 1 else names[0]


def read_ratio(value: Any) -> str:
    """ "1080x1350" and "4/5" both give "4:5"."""
    match = _RATIO.fullmatch(str(value))
    across, down = map(float, match.groups()) if match else (0, 0)
    if not across or not down:
        raise ValueError(f'must be a ratio such as "4:5", not {_shown(value)}.')
    if max(across / down, down / across) > WIDEST_RATIO:
        raise ValueError(f"must lie between 1:{WIDEST_RATIO} and {WIDEST_RATIO}:1.")
    reducible = across % 1 == down % 1 == 0 and max(across, down) > 32  # 21:9 is known by that name
    factor = math.gcd(int(across), int(down)) if reducible else 1
    return f"{across / factor:g}:{down / factor:g}"


def _parsed(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"is not valid JSON: {error}.") from None


def _shown(value: Any) -> str:
    return repr(value)[:60]
