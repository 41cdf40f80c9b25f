"""Held MCP connections. They live on the background loop, so they outlast any one run's event loop."""

import asyncio
import atexit
import logging
import os
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, TypeVar

import anyio
from langchain_mcp_adapters.sessions import create_session
from mcp import ClientSession, McpError, types

from omniio_langgraph.config import McpServer
from omniio_langgraph.execution.loop import run_sync
from omniio_langgraph.execution.secrecy import without
from omniio_langgraph.providers.tools.mcp_variables import VARIABLE, variables_of

T = TypeVar("T")
START_SECONDS = 120  # npx or uvx may first install the server
HEARTBEAT_SECONDS = 2  # an HTTP server that dies in mid-call is otherwise never missed
CLOSE_SECONDS = 8  # the SDK waits 2 s for a process to leave, and 2 s more before it kills it
_GONE = (types.CONNECTION_CLOSED, 32600)  # the SDK's codes for a closed pipe, and for a session that the server forgot


class ConnectionLost(Exception):
    """The server could not be reached, or went away."""


class Session:
    """One connection. A task of its own enters and leaves it, as anyio's cancel scopes require."""

    def __init__(self, server: McpServer) -> None:
        self.tools: dict[str, types.Tool] = {}
        self._client: asyncio.Future[ClientSession] = asyncio.get_running_loop().create_future()
        self._closing = asyncio.Event()
        self._cause = "the connection closed"
        self._holder = asyncio.create_task(self._hold(server))

    async def ask(self, request: Callable[[ClientSession], Awaitable[T]], *, heartbeat: bool = False) -> T:
        """The answer to a request, unless the connection ends first."""

        async def send() -> T:
            return await request(await asyncio.shield(self._client))

        answer = asyncio.create_task(send())
        watchers = [asyncio.create_task(self._beat())] if heartbeat else []
        try:
            await asyncio.wait([answer, self._holder, *watchers], return_when=asyncio.FIRST_COMPLETED)
            if not answer.done():
                raise ConnectionLost(self._cause)
            return answer.result()
        except (anyio.ClosedResourceError, anyio.BrokenResourceError):
            raise ConnectionLost(self._cause) from None
        except McpError as error:
            if error.error.code in _GONE:
                raise ConnectionLost(self._cause) from None
            raise
        finally:
            for task in (answer, *watchers):
                task.cancel()

    async def ping(self) -> None:
        with suppress(McpError):  # a server that does not know `ping` has still answered
            await self.ask(lambda client: client.send_ping())

    async def close(self) -> None:
        self._closing.set()
        if not self._client.done():
            self._holder.cancel()
        await asyncio.wait([self._holder], timeout=CLOSE_SECONDS)

    async def _beat(self) -> None:
        with suppress(ConnectionLost):
            while True:
                await asyncio.sleep(HEARTBEAT_SECONDS)
                await self.ping()

    async def _hold(self, server: McpServer) -> None:
        try:
            async with create_session(_connection(server)) as client:
                with anyio.fail_after(START_SECONDS):
                    await client.initialize()
                    self.tools = await _tools(client)
                self._client.set_result(client)
                await self._closing.wait()
        except Exception as error:
            cause: BaseException = error
            while isinstance(cause, BaseExceptionGroup):
                cause = cause.exceptions[0]
            self._cause = str(cause).partition("\n")[0] or type(cause).__name__


_held: dict[tuple[Any, ...], Session] = {}  # touched only on the background loop


async def session_with(server: McpServer) -> Session:
    """A live session. It is pinged first, so that a dead server is replaced before a call and never after one."""
    key = (os.getpid(), server.model_dump_json(), *secrets_of(server))
    if session := _held.get(key):
        with suppress(ConnectionLost):
            await session.ping()
            return session
        if _held.get(key) is session:
            del _held[key]
            await session.close()
    if key not in _held:
        _held[key] = Session(server)
    session = _held[key]
    await session.ping()
    return session


def secrets_of(server: McpServer) -> list[str]:
    return [os.environ.get(variable, "") for variable in variables_of(server)]


@atexit.register
def close_sessions() -> None:
    """End every session and the processes behind them. A later call opens a new one."""

    async def close_all() -> None:
        mine = [_held.pop(key) for key in list(_held) if key[0] == os.getpid()]
        await asyncio.gather(*(session.close() for session in mine))

    if _held:
        run_sync(close_all())


async def _tools(client: ClientSession) -> dict[str, types.Tool]:
    page = await client.list_tools()
    tools = list(page.tools)
    while page.nextCursor:
        page = await client.list_tools(params=types.PaginatedRequestParams(cursor=page.nextCursor))
        tools += page.tools
    return {tool.name: tool for tool in tools}


def _connection(server: McpServer) -> Any:
    def expanded(text: str) -> str:
        return VARIABLE.sub(lambda found: os.environ.get(found[1], ""), text)

    if server.command:
        return {
            "transport": "stdio",
            "command": expanded(server.command),
            "args": [expanded(argument) for argument in server.args],
            "env": {name: expanded(value) for name, value in server.env.items()},
            "cwd": server.cwd,
        }
    url = expanded(server.url or "")
    if url != server.url:
        _hide_from_logs(secrets_of(server))
    return {
        "transport": "sse" if url.partition("?")[0].rstrip("/").endswith("/sse") else "streamable_http",
        "url": url,
        "headers": {name: expanded(value) for name, value in server.headers.items()},
        "sse_read_timeout": 24 * 3600,  # the task's own time limit is the one that counts
    }


def _hide_from_logs(secrets: list[str]) -> None:
    """Some servers take their key in the address, which these libraries log."""

    def hide(record: logging.LogRecord) -> bool:
        record.msg, record.args = without(secrets, record.getMessage()), None
        return True

    for name in ("httpx", "mcp.client.streamable_http", "mcp.client.sse"):
        logging.getLogger(name).addFilter(hide)
