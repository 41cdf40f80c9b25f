"""Calls that go on after their task has ended. A thread cannot be killed, so their number is capped instead."""

import asyncio
import time
from concurrent.futures import Future
from typing import Any, TypeAlias

from omniio_langgraph.errors import ProviderError

Who: TypeAlias = tuple[str, str]  # a skill, and the name of one of its providers
GRACE_SECONDS = 2  # for a call that has just been stopped to notice
POLL_SECONDS = 0.05


class Abandoned:
    """Counted for each provider, so that one which hangs does not shut out the others."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._calls: dict[Future[Any], tuple[Who, float]] = {}

    def add(self, who: Who, call: Future[Any]) -> None:
        self._calls[call] = who, time.monotonic()
        call.add_done_callback(self._calls.pop)

    async def make_room(self, who: Who) -> None:
        """Raises ProviderError if the provider is not to be called."""
        while len(times := [since for whose, since in self._calls.copy().values() if whose == who]) >= self._most:
            if time.monotonic() - max(times) > GRACE_SECONDS:
                raise ProviderError(
                    f"it was not called, because it is still busy with calls that were stopped ({len(times)}). "
                    "Wait for those to end, or restart the program."
                )
            await asyncio.sleep(POLL_SECONDS)
