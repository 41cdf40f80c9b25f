"""Templates that map a job onto someone else's argument names: those of a tool, or of a service's request."""

import re
from collections.abc import Callable, Mapping
from typing import Any

_NAME = r"[A-Za-z_]\w*(?:\.\w+)?"
_WHOLE = re.compile(rf"\$({_NAME})")
_SPLICED = re.compile(rf"\$\{{({_NAME})\}}")


def filled(template: Any, value_of: Callable[[str], Any]) -> Any:
    """ "$name" becomes that value, and "${name}" its text inside a string. A field with no value is left out."""
    if isinstance(template, Mapping):
        fields = {key: filled(value, value_of) for key, value in template.items()}
        return {key: value for key, value in fields.items() if value is not None}
    if isinstance(template, list | tuple):
        return [item for item in (filled(item, value_of) for item in template) if item is not None]
    if not isinstance(template, str):
        return template
    if whole := _WHOLE.fullmatch(template):
        return value_of(whole[1])
    values = {name: value_of(name) for name in _SPLICED.findall(template)}
    if values and all(value is None for value in values.values()):
        return None
    return _SPLICED.sub(lambda found: _text(values[found[1]]), template)


def merged(*tables: Mapping[str, Any]) -> dict[str, Any]:
    """Later tables win, key by key at any depth."""
    result: dict[str, Any] = {}
    for table in tables:
        for key, value in table.items():
            both = isinstance(value, Mapping) and isinstance(result.get(key), Mapping)
            result[key] = merged(result[key], value) if both else value
    return result


def part_of(answer: Any, path: str) -> Any:
    """The part at "images.0.url", or None."""
    for step in path.split("."):
        if isinstance(answer, list) and step.isdigit() and int(step) < len(answer):
            answer = answer[int(step)]
        else:
            answer = answer.get(step) if isinstance(answer, Mapping) else None
    return answer


def _text(value: Any) -> str:
    return "" if value is None else f"{value:g}" if isinstance(value, float) else str(value)
