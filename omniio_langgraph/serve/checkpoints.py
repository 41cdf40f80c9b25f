"""The checkpointer that carries a thread from one process to the next."""

import asyncio
import os
import sqlite3
from collections.abc import AsyncIterator, Coroutine
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import Any, TypeVar

import aiosqlite
from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver

from omniio_langgraph.errors import ConfigError, install_hint
from omniio_langgraph.execution.secrecy import scrub
from omniio_langgraph.registry.workspace import Workspace

DATABASE = "checkpoints.sqlite"
VARIABLE = "OMNIIO_CHECKPOINTS"
LOCK_WAIT_SECONDS = 60  # other processes may be writing to the same workspace
Saver = BaseCheckpointSaver[Any]
T = TypeVar("T")


def run_with_checkpoints(work: Coroutine[Any, Any, T]) -> T:
    """`asyncio.run`, on a loop that psycopg can use. It refuses the one that is the default on Windows."""
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        return runner.run(work)


def open_checkpointer(workspace: Workspace, url: str | None) -> AbstractAsyncContextManager[Saver]:
    """Postgres at the URL, or at the one in the environment; otherwise SQLite in the workspace."""
    url = url or os.environ.get(VARIABLE)
    return _postgres(url) if url else _sqlite(workspace)


@asynccontextmanager
async def _sqlite(workspace: Workspace) -> AsyncIterator[Saver]:
    if not workspace.folder:
        raise ConfigError(f"SQLite cannot keep threads in {workspace}. Name a Postgres database with --checkpoints.")
    path = workspace.folder / DATABASE
    try:
        workspace.stamp()
        async with aiosqlite.connect(path, timeout=LOCK_WAIT_SECONDS) as connection:
            saver = AsyncSqliteSaver(connection)
            await saver.setup()
            yield saver
    except sqlite3.Error as error:
        raise ConfigError(f"{path} cannot be used: {error}. Check the disk, or choose another workspace.") from None


@asynccontextmanager
async def _postgres(url: str) -> AsyncIterator[Saver]:
    try:
        import psycopg
        from langgraph.checkpoint.postgres.aio import AsyncPostgresSaver
    except ImportError:
        raise ConfigError(f"--checkpoints needs the `postgres` extra: {install_hint('postgres')}") from None
    try:
        password = str(psycopg.conninfo.conninfo_to_dict(url).get("password") or "")
    except psycopg.Error:  # its message would quote the address, password and all
        raise ConfigError("--checkpoints is no Postgres address. Write it as postgresql://user@host/name.") from None
    try:
        async with AsyncPostgresSaver.from_conn_string(url) as saver:
            await saver.setup()
            yield saver
    except psycopg.Error as error:
        cause = scrub(" ".join(str(error).split()))
        cause = cause.replace(password, "<password>") if password else cause
        raise ConfigError(f"Postgres cannot be used: {cause} Check --checkpoints or {VARIABLE}.") from None
