"""The whole of the recipe language: `$name`, `when` and `repeat`."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from omniio_langgraph.planning.ordering import owner
from omniio_langgraph.planning.skills.skill import Skill, Step

_NAME = re.compile(r"\$([a-z_][a-z0-9_]*)")
_SELECTION = re.compile(r"\$(inputs|uploads)(?:\.([a-z0-9]+))?")
_WORD = r"[\w.:-]+"
_TEST = re.compile(
    rf"(?P<negated>not )?(?:(?P<item>{_WORD}) in (?P<list>{_WORD})"
    rf"|(?P<name>{_WORD})(?: (?P<operator>==|!=) (?P<value>{_WORD}))?)"
)


def substitute(template: Any, values: Mapping[str, Any]) -> Any:
    """`$name` alone keeps its value's type. Substitution is one pass, so a user's "$48" or "$style" stays text."""
    if isinstance(template, dict):
        return {key: substitute(value, values) for key, value in template.items()}
    if isinstance(template, list | tuple):
        return [substitute(value, values) for value in template]
    if not isinstance(template, str):
        return template
    if whole := _NAME.fullmatch(template):
        return values.get(whole[1])
    return _NAME.sub(lambda match: _as_text(values.get(match[1])), template).strip()


def holds(condition: str, values: Mapping[str, Any]) -> bool:
    """`and` binds tighter than `or`. An empty condition holds."""
    return not condition.strip() or any(all(_passes(test, values) for test in group) for group in _groups(condition))


def with_content(expert: Skill, steps: Sequence[Step]) -> list[Step]:
    """Its writer is handed the expert's `content`, so the steps that served only that writer are left out."""
    ids, writers = [step.id for step in steps], {step.id for step in expert.writing_steps}
    given = [
        step.model_copy(update={"params": step.params | {"content": "$content"}, "inputs": ()})
        if step.id in writers
        else step
        for step in steps
    ]
    was_used = {owner(name, ids) for step in steps for name in step.inputs}
    is_used = {owner(name, ids) for name in [*expert.deliver, *(name for step in given for name in step.inputs)]}
    return [step for step in given if step.id in is_used or step.id not in was_used]


def selection(text: object) -> tuple[bool, str | None] | None:
    """For `$inputs` or `$uploads`: whether it means uploads only, and the type that it is narrowed to."""
    match = _SELECTION.fullmatch(text) if isinstance(text, str) else None
    return (match[1] == "uploads", match[2]) if match else None


def names_in(step: Step) -> Iterator[str]:
    """Every name that a step reads. Raises ValueError for a `when` that does not parse."""
    for group in _groups(step.when) if step.when.strip() else ():
        yield from (test["list"] or test["name"] for test in group)
    yield from _NAME.findall(repr([step.prompt, step.params, step.inputs, step.take, step.repeat]))


def _groups(condition: str) -> list[list[re.Match[str]]]:
    groups = []
    for alternative in " ".join(condition.replace("$", "").split()).split(" or "):
        tests = [_TEST.fullmatch(test) for test in alternative.split(" and ")]
        if not all(tests):
            raise ValueError(f"`when: {condition}` is not a condition. Write `name`, `not name` or `name == value`.")
        groups.append([test for test in tests if test])
    return groups


def _passes(test: re.Match[str], values: Mapping[str, Any]) -> bool:
    if test["list"]:
        found = values.get(test["list"]) or []
        result = test["item"] in map(_as_text, found if isinstance(found, list) else [found])
    elif test["operator"]:
        result = (_as_text(values.get(test["name"])) == test["value"]) == (test["operator"] == "==")
    else:
        result = bool(values.get(test["name"]))
    return result != bool(test["negated"])


def _as_text(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(_as_text, value))
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)
