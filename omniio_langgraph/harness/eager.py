"""How tasks that were all sent at once learn that their inputs are ready."""

import asyncio
from contextlib import suppress
from typing import Any

from omniio_langgraph.registry.results import signature_of
from omniio_langgraph.registry.thread import Thread
from omniio_langgraph.registry.turns import read_turn_file, write_turn_file


class EagerResults:
    """Each finished task's entry in `arrivals`, kept in memory and in the workspace.

    A resumed run does not repeat the tasks that had finished, so a waiter that looked only in memory would hang.
    """

    def __init__(self) -> None:
        self._rounds: dict[tuple[str, int], dict[str, asyncio.Future[dict[str, Any]]]] = {}

    async def find(self, thread: Thread, round_: tuple[str, int], task_id: str) -> dict[str, Any] | None:
        with suppress(OSError):
            found: dict[str, Any] | None = await asyncio.to_thread(read_turn_file, thread, *_file(round_, task_id))
            return found
        return None

    async def wait_for(self, thread: Thread, round_: tuple[str, int], task_id: str) -> dict[str, Any]:
        future = self._future(round_, task_id)
        stored = None if future.done() else await self.find(thread, round_, task_id)
        return stored or await asyncio.shield(future)

    async def publish(self, thread: Thread, round_: tuple[str, int], task_id: str, entry: dict[str, Any]) -> None:
        with suppress(OSError):  # with a full disk the dependants must still hear of it
            await asyncio.to_thread(write_turn_file, thread, *_file(round_, task_id), entry)
        if not (future := self._future(round_, task_id)).done():
            future.set_result(entry)

    def forget(self, round_: tuple[str, int]) -> None:
        self._rounds.pop(round_, None)

    def _future(self, round_: tuple[str, int], task_id: str) -> asyncio.Future[dict[str, Any]]:
        return self._rounds.setdefault(round_, {}).setdefault(task_id, asyncio.get_running_loop().create_future())


def _file(round_: tuple[str, int], task_id: str) -> tuple[str, str]:
    return round_[0], f"arrivals/{signature_of(round_[1], task_id)}"
