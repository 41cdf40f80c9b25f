"""Reading an answer: words, or calls of tools."""

import json
import re
from collections.abc import Sequence
from typing import Any

_BLOCK = re.compile(r"^===== (@\d+)[ \t]*(?:\n|\Z)", re.MULTILINE)
_FENCED = re.compile(r"\A```(?:json)?\n(.*)\n```\Z", re.DOTALL)


class BadForm(ValueError):
    """The answer was meant as JSON, and cannot be used as that."""


def calls_in(answer: str, tools: Sequence[dict[str, Any]], forced: bool) -> list[dict[str, Any]]:
    """No calls for an answer in words. Their arguments are not checked: a wrong one is the agent's to deal with."""
    head, *rest = _BLOCK.split(answer)
    if not (forced or (tools and '"tool_calls"' in head)):
        return []
    try:
        value = json.loads(_FENCED.sub(r"\1", head.strip()), strict=False)
    except json.JSONDecodeError as error:
        near = error.doc[max(error.pos - 30, 0) : error.pos + 30]
        raise BadForm(f"It must be one JSON object and nothing else: {error.msg}, near {near!r}.") from None
    if not isinstance(value, dict):
        raise BadForm("It must be a JSON object.")
    blocks, used = {mark: text.rstrip("\n") for mark, text in zip(rest[::2], rest[1::2], strict=True)}, set[str]()
    value = _filled(value, blocks, used)
    if odd := sorted(used ^ set(blocks)):
        raise BadForm(f'{odd[0]} needs both a value "{odd[0]}" and a line "===== {odd[0]}".')
    if forced and "tool_calls" in value:
        raise BadForm("It must be the object that the schema describes, and not a call of a tool.")
    calls = [{"name": tools[0]["name"], "args": value}] if forced else value.get("tool_calls")
    names = [tool["name"] for tool in tools]
    if not (isinstance(calls, list) and calls and all(_is_call(call, names) for call in calls)):
        raise BadForm(f'"tool_calls" must list objects with "args" and a "name" of {", ".join(names)}.')
    return calls


def _is_call(call: Any, names: Sequence[str]) -> bool:
    is_whole = isinstance(call, dict) and call.keys() == {"name", "args"}
    return is_whole and call["name"] in names and isinstance(call["args"], dict)


def _filled(value: Any, blocks: dict[str, str], used: set[str]) -> Any:
    """With each "@1" replaced by its block, which spares code and markup the escaping that JSON needs."""
    if isinstance(value, dict):
        return {key: _filled(one, blocks, used) for key, one in value.items()}
    if isinstance(value, list):
        return [_filled(one, blocks, used) for one in value]
    if isinstance(value, str) and re.fullmatch(r"@\d\d?", value):
        used.add(value)
        return blocks.get(value)
    return value
