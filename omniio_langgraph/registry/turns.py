"""Each turn's plan and outcome, as immutable files found by turn id."""

from collections.abc import Iterator
from typing import Any

from omniio_langgraph.registry.thread import Thread
from omniio_langgraph.registry.workspace import sortable_id


def new_turn_id() -> str:
    return f"turn_{sortable_id()}"


def time_of_turn(turn_id: str) -> float:
    """When it began, in Unix seconds."""
    return int(turn_id.removeprefix("turn_")[:14], 16) / 1e6


def write_turn_file(thread: Thread, turn_id: str, name: str, value: Any) -> None:
    """A node that runs again after a crash leaves the first copy as it is."""
    key = f"{thread.prefix}/turns/{turn_id}/{name}.json"
    if thread.workspace.read_json(key) is None:
        thread.workspace.write_json(key, value)


def read_turn_file(thread: Thread, turn_id: str, name: str) -> Any:
    return thread.workspace.read_json(f"{thread.prefix}/turns/{turn_id}/{name}.json")


def stored_turns(thread: Thread) -> Iterator[tuple[dict[str, Any], dict[str, Any] | None]]:
    """Each turn's `plan` and `outcome` files, newest first. A turn that was cut short has no outcome."""
    for turn_id in reversed(thread.workspace.names(f"{thread.prefix}/turns")):
        if plan := _last_plan(thread, turn_id):
            yield plan, _if_whole(read_turn_file(thread, turn_id, "outcome"), "made")


def plan_file(stage: int) -> str:
    """Each stage's file holds the whole plan so far."""
    return "plan" if stage == 1 else f"plan.{stage}"


def _last_plan(thread: Thread, turn_id: str) -> dict[str, Any] | None:
    found, stage = None, 1
    while plan := _if_whole(read_turn_file(thread, turn_id, plan_file(stage)), "plan"):
        found, stage = plan, stage + 1
        if not plan.get("then"):
            break
    return found


def _if_whole(stored: Any, key: str) -> dict[str, Any] | None:
    return stored if isinstance(stored, dict) and key in stored else None
