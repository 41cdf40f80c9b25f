"""One command at a time on a thread. Two would write one history, and each read the other's result as its own."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from omniio_langgraph.registry.thread import Thread
from omniio_langgraph.serve.checkpoints import Saver
from omniio_langgraph.serve.terminal import say

POLL_SECONDS = 0.1


@asynccontextmanager
async def alone_on(thread_id: str, thread: Thread, checkpointer: Saver) -> AsyncIterator[None]:
    """The lock lies where the checkpoints do. It ends with its process, however that ends."""
    database: Any = getattr(checkpointer, "conn", None)
    if type(database).__module__.startswith("psycopg"):

        async def lock_in_postgres() -> bool:  # until the connection closes
            query = "SELECT pg_try_advisory_lock(hashtextextended(%s, 0)) AS taken"
            return bool((await (await database.execute(query, [f"omniio {thread.key}"])).fetchone())["taken"])

        await _wait_for(lock_in_postgres, thread_id)
        yield
        return
    lock = FileLock(Path(str(thread.workspace), "locks", thread.key), blocking=False)

    async def lock_file() -> bool:
        with suppress(Timeout):
            lock.acquire()
        return lock.is_locked

    await _wait_for(lock_file, thread_id)
    try:
        yield
    finally:
        lock.release()


async def _wait_for(take: Callable[[], Awaitable[bool]], thread_id: str) -> None:
    if not await take():
        say(f"omniio: Another command is running on the thread {thread_id}. Waiting for it; Ctrl-C gives up.")
        while not await take():
            await asyncio.sleep(POLL_SECONDS)
