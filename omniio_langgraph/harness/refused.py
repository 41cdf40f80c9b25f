"""A plan that was refused is kept, so that its caller can send only the corrections."""

import re
from contextlib import suppress
from typing import Any

from omniio_langgraph.errors import PlanError
from omniio_langgraph.planning.patching import applied
from omniio_langgraph.planning.plan import read_plan
from omniio_langgraph.registry.thread import Thread


def keep_refused(given: Any, thread: Thread, turn_id: str) -> None:
    if _is_outlined(given):
        with suppress(OSError, TypeError, ValueError, RecursionError):
            thread.workspace.write_json(_key(thread, turn_id), given)


def can_be_corrected(thread: Thread, turn_id: str) -> bool:
    return thread.workspace.exists(_key(thread, turn_id))


def corrected(given: Any, thread: Thread, max_tasks: int) -> Any:
    """If it `revises` a refused plan, that plan with its changes. A null removes a key or a parameter."""
    name = given.get("revises") if isinstance(given, dict) else None
    is_id = isinstance(name, str) and re.fullmatch(r"\w{1,64}", name, re.ASCII)
    if not (is_id and (plan := thread.workspace.read_json(_key(thread, str(name))))):
        return given
    changes, problems = read_plan(given, max_tasks)
    if not _is_outlined({"tasks": [], **given}):
        raise PlanError(problems or ["Give each task as an object with an `id`."])
    tasks = {task["id"]: task for task in plan["tasks"]}
    for change in given.get("tasks", ()):
        try:
            tasks[change["id"]] = _overlaid(tasks[change["id"]], change) if change["id"] in tasks else change
        except ValueError as error:
            raise PlanError([f"Task {change['id']!r}: {error}"]) from None
    dropped = [name for name in changes.drop if name in tasks and tasks[name].get("skill")]
    plan |= {key: value for key, value in given.items() if key not in ("revises", "drop")}
    plan["tasks"] = [task for name, task in tasks.items() if name not in dropped]
    if isinstance(plan.get("deliver"), list):
        plan["deliver"] = [name for name in plan["deliver"] if name not in dropped]
    drop = [name for name in changes.drop if name not in dropped]
    return _without_nulls(plan | ({"drop": drop} if drop else {}))


def _overlaid(task: dict[str, Any], change: dict[str, Any]) -> dict[str, Any]:
    params, change = task["params"] if isinstance(task.get("params"), dict) else {}, dict(change)
    if (
        task.get("skill")
        and isinstance(patch := change.get("patch"), list)
        and all(isinstance(op, dict) for op in patch)
    ):
        content, prompt, params = applied(change.pop("patch"), params.get("content"), task.get("prompt") or "", params)
        task, params = task | {"prompt": prompt}, params | ({} if content is None else {"content": content})
    if isinstance(more := change.get("params") or {}, dict) and (params or more):
        # In a revision a null also unsets what the earlier plan had, so only one that cancels a value goes.
        merged = {
            name: value for name, value in (params | more).items() if value is not None or params.get(name) is None
        }
        change["params"] = merged
    return _without_nulls(task | change)


def _without_nulls(entry: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in entry.items() if value is not None}


def _is_outlined(plan: Any) -> bool:
    """Whether its tasks can be told apart by id."""
    if not (isinstance(plan, dict) and isinstance(tasks := plan.get("tasks"), list)):
        return False
    ids = [task.get("id") if isinstance(task, dict) else None for task in tasks]
    return all(isinstance(one, str) for one in ids) and len(set(ids)) == len(ids)


def _key(thread: Thread, turn_id: str) -> str:
    return f"{thread.prefix}/refused/{turn_id}.json"
