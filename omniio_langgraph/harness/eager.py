"""How tasks that were all sent at once learn that their inputs are ready."""

import asyncio
from contextlib import suppress

from omniio_langgraph.harness.state import Arrival
from omniio_langgraph.registry.results import signature_of
from omniio_langgraph.registry.thread import Thread
from omniio_langgraph.registry.turns import read_turn_file, write_turn_file


class Noticeboard:
    """Each arrival is posted in memory and in the workspace.

    A resumed run does not repeat the tasks that had finished, so a waiter that looked only in memory would hang.
    """

    def __init__(self) -> None:
        self._rounds: dict[tuple[str, int], dict[str, asyncio.Future[Arrival]]] = {}

    async def find(self, thread: Thread, round_: tuple[str, int], task_id: str) -> Arrival | None:
        with suppress(OSError):
            found: Arrival | None = await asyncio.to_thread(read_turn_file, thread, *_file(round_, task_id))
            return found
        return None

    async def wait_for(self, thread: Thread, round_: tuple[str, int], task_id: str) -> Arrival:
        posted = self._place(round_, task_id)
        stored = None if posted.done() else await self.find(thread, round_, task_id)
        return stored or await asyncio.shield(posted)

    async def post(self, thread: Thread, round_: tuple[str, int], task_id: str, arrival: Arrival) -> None:
        with suppress(OSError):  # with a full disk the dependants must still hear of it
            await asyncio.to_thread(write_turn_file, thread, *_file(round_, task_id), arrival)
        if not (posted := self._place(round_, task_id)).done():
            posted.set_result(arrival)

    def clear(self, round_: tuple[str, int]) -> None:
        self._rounds.pop(round_, None)

    def _place(self, round_: tuple[str, int], task_id: str) -> asyncio.Future[Arrival]:
        return self._rounds.setdefault(round_, {}).setdefault(task_id, asyncio.get_running_loop().create_future())


def _file(round_: tuple[str, int], task_id: str) -> tuple[str, str]:
    return round_[0], f"arrivals/{signature_of(round_[1], task_id)}"
