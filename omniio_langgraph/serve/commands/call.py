"""`omniio call`: one skill, as a plan of one task."""

import json
import os
from argparse import Namespace
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from omniio_langgraph.errors import OmniError
from omniio_langgraph.planning.skills.params import Param
from omniio_langgraph.serve.options import harness_from
from omniio_langgraph.serve.turn import encodable, run_turn, turn_input


def main(arguments: Namespace) -> int:
    """An unknown skill, parameter or input is left to the plan's validation, which reports them all at once."""
    if Path(arguments.prompt).suffix and os.path.lexists(arguments.prompt):  # as `-f *.wav` would leave the second
        raise OmniError(f"{arguments.prompt} is a file, and was given as the prompt. Put -f before each file.")
    harness = harness_from(arguments)
    skill = harness.catalogue.get(arguments.skill)
    task = {
        "id": encodable(arguments.skill),
        "skill": encodable(arguments.skill),
        "prompt": encodable(arguments.prompt),
        "params": _params(arguments.param, skill.parameters if skill else {}),
        "inputs": _input_names(arguments.file),
    }
    files = [path for path in arguments.file if not (arguments.thread and _is_only_a_name(path))]
    return run_turn(harness, turn_input(arguments.prompt, files, {"tasks": [task]}), arguments)


def _is_only_a_name(path: Path) -> bool:
    """With no folder and no such file, it can only mean something that the thread already has."""
    return len(path.parts) == 1 and not os.path.lexists(path)


def _input_names(files: Sequence[Path]) -> list[str]:
    named: dict[str, Path] = {}
    for path in files:
        if path.name in named:
            raise OmniError(
                f"-f {named[path.name]} and -f {path} have the same name, and a task knows its inputs by name. "
                "Rename or copy one of them."
            )
        named[path.name] = path
    return list(named)


def _params(pairs: Sequence[str], known: Mapping[str, Param]) -> dict[str, Any]:
    params: dict[str, Any] = {}
    for pair in pairs:
        key, equals, text = encodable(pair).partition("=")
        if not (key and equals):
            raise OmniError(f"-p {pair!r} is not KEY=VALUE. Write it as in: -p aspect_ratio=4:5")
        if key in params:
            raise OmniError(f"""-p {key} is given twice. Give it once, and a list as JSON: -p '{key}=["a", "b"]'""")
        params[key] = _value(key, text, known[key].type if key in known else "string")
    return params


def _value(key: str, text: str, kind: str) -> Any:
    """JSON, or else text. Where text is wanted, 1.50 and true stay as they were typed."""
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        return text
    if (kind == "string" and not isinstance(value, str)) or (kind == "list" and isinstance(value, int | float)):
        return text
    try:
        json.dumps(value, allow_nan=False)
    except ValueError:
        raise OmniError(f"-p {key} holds NaN or infinity, which JSON does not allow. Give a finite number.") from None
    return value
