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
        if plan := _if_whole(read_turn_file(thread, turn_id, "plan"), "plan"):
            yield plan, _if_whole(read_turn_file(thread, turn_id, "outcome"), "made")


def _if_whole(stored: Any, key: str) -> dict[str, Any] | None:
    return stored if isinstance(stored, dict) and key in stored else None
