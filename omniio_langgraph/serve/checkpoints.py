"""The checkpointer that carries a thread from one process to the next."""

import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import aiosqlite
from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver

from omniio_langgraph.errors import ConfigError
from omniio_langgraph.registry.workspace import Workspace

DATABASE = "checkpoints.sqlite"
LOCK_WAIT_SECONDS = 60  # other processes may be writing to the same workspace


@asynccontextmanager
async def open_checkpointer(workspace: Workspace) -> AsyncIterator[BaseCheckpointSaver[Any]]:
    if not workspace.folder:
        raise ConfigError(f"SQLite cannot keep threads in {workspace}. Choose a folder as the workspace.")
    path = workspace.folder / DATABASE
    try:
        workspace.stamp()
        async with aiosqlite.connect(path, timeout=LOCK_WAIT_SECONDS) as connection:
            yield AsyncSqliteSaver(connection)
    except sqlite3.Error as error:
        raise ConfigError(f"{path} cannot be used: {error}. Check the disk, or choose another workspace.") from None
