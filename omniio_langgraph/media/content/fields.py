"""Content as JSON, less the fields that say nothing. It then reads the same when a release adds an optional field."""

import re
from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel


def without_unset(plain: Any, typed: Any, kept: Mapping[str, str]) -> Any:
    """`typed` is what `plain` parses to. `kept` names, for each class, the fields that stay even at their defaults."""
    if isinstance(typed, BaseModel) and isinstance(plain, dict):
        fields, names = type(typed).model_fields, kept.get(type(typed).__name__, "").split()
        return {
            name: without_unset(value, getattr(typed, name), kept)
            for name, value in plain.items()
            if name in names or getattr(typed, name) != fields[name].get_default(call_default_factory=True)
        }
    if isinstance(typed, list) and isinstance(plain, list) and len(typed) == len(plain):
        return [without_unset(*pair, kept) for pair in zip(plain, typed, strict=True)]
    return plain


def has_html(content: str) -> bool:
    """Whether typed content, as JSON, has any `html` filled in."""
    return bool(re.search(r'(?<!\\)"html":\s*"[^"]', content))
