"""One call to an MCP tool. It uses the raw session, since the adapters' own tools refuse audio results."""

import asyncio
import json
import queue
from collections.abc import Coroutine, Iterable
from contextlib import suppress
from typing import Any, TypeVar

from mcp import ClientSession, McpError, types

from omniio_langgraph.config import Link, McpServer
from omniio_langgraph.errors import ProviderError, suggestion
from omniio_langgraph.execution.job import Job, Result
from omniio_langgraph.execution.loop import background_loop, run_sync
from omniio_langgraph.execution.secrecy import without
from omniio_langgraph.providers.tools.answer import Answer, result_of
from omniio_langgraph.providers.tools.call import arguments_for
from omniio_langgraph.providers.tools.mcp_session import ConnectionLost, Session, secrets_of, session_with

T = TypeVar("T")
Reports = queue.SimpleQueue[tuple[str, float | None] | None]  # the server's progress, then None
CHECK_SECONDS = 0.25  # how soon a cancelled run is noticed


def call_tool(link: Link, server: McpServer, job: Job) -> Result:
    try:
        return _call_tool(link, server, job)
    except ProviderError as error:
        raise ProviderError(without(secrets_of(server), str(error)), maybe_billed=error.maybe_billed) from None


def check_server(name: str, server: McpServer, tools: Iterable[str]) -> str | None:
    """What would stop a call to these tools."""
    try:
        run_sync(_offering(tools, name, server))
    except ProviderError as error:
        return without(secrets_of(server), str(error))
    return None


async def _offering(tools: Iterable[str], name: str, server: McpServer) -> Session:
    try:
        session = await session_with(server)
    except ConnectionLost as error:
        raise ProviderError(f"The MCP server {name} did not answer ({error}). Check [mcp.{name}].") from None
    for tool in tools:
        if tool not in session.tools:
            raise ProviderError(f"The MCP server {name} has no tool {tool!r}. {suggestion(tool, session.tools)}")
    return session


def _call_tool(link: Link, server: McpServer, job: Job) -> Result:
    name, tool, reports = link.service, link.tool or "", Reports()
    session = _wait(job, _offering([tool], name, server), f"Connecting to {name}", reports)
    arguments = arguments_for(job, tool, session.tools[tool].inputSchema, link.arguments)
    try:
        work = session.ask(lambda client: _request(client, tool, arguments, reports), heartbeat=True)
        outcome = _wait(job, work, f"Calling {tool}", reports)
        blocks = _wait(job, _blocks(session, outcome), f"Calling {tool}", reports)
    except ConnectionLost:
        billed = ", and it may have been billed" if link.billable else ""
        message = f"The MCP server {name} went away during {tool}{billed}. The next call will connect again."
        raise ProviderError(message, maybe_billed=bool(link.billable)) from None
    except McpError as error:
        raise ProviderError(f"{tool} on {name} failed: {error}{_details(error.error.data, str(error))}") from None
    answer = Answer(tool, blocks, outcome.structuredContent, local=bool(server.command))
    if outcome.isError:
        raise ProviderError(f"{tool} on {name} failed: {answer.text}{_details(answer.structured, answer.text)}")
    return result_of(job, answer, link.result)


def _details(data: Any, said: str) -> str:
    details = json.dumps(data, ensure_ascii=False)
    return f" {details}" if data and details != said else ""


async def _request(
    client: ClientSession, tool: str, arguments: dict[str, Any], reports: Reports
) -> types.CallToolResult:
    async def report(progress: float, total: float | None, message: str | None) -> None:
        reports.put((message or f"Calling {tool}", progress / total if total else None))

    request_id = client._request_id  # the id that the call is about to take; the SDK neither shows it nor cancels
    try:
        return await client.call_tool(tool, arguments, progress_callback=report)
    except asyncio.CancelledError:
        cancelled = types.CancelledNotification(params=types.CancelledNotificationParams(requestId=request_id))
        with suppress(Exception):  # the server may be gone
            await client.send_notification(types.ClientNotification(cancelled))
        raise


async def _blocks(session: Session, outcome: types.CallToolResult) -> list[dict[str, Any]]:
    """The content, with each link that only the server can open replaced by what it holds."""
    blocks = []
    for block in outcome.content:
        parts: list[Any] = [block]
        if isinstance(block, types.ResourceLink) and block.uri.scheme not in ("http", "https"):
            with suppress(McpError):  # a local server's file:// link need not be one of its resources
                read = await session.ask(lambda client, uri=block.uri: client.read_resource(uri))  # type: ignore[misc]
                parts = [types.EmbeddedResource(type="resource", resource=part) for part in read.contents]
        blocks += [part.model_dump(mode="json", exclude_none=True) for part in parts]
    return blocks


def _wait(job: Job, work: Coroutine[Any, Any, T], message: str, reports: Reports) -> T:
    """Run work on the background loop, and cancel it there if the job is stopped."""

    task = asyncio.run_coroutine_threadsafe(work, background_loop())
    task.add_done_callback(lambda _: reports.put(None))
    latest: tuple[str, float | None] | None = (message, None)
    try:
        while latest:
            job.progress(*latest)
            with suppress(queue.Empty):
                latest = reports.get(timeout=CHECK_SECONDS)
    except BaseException:
        task.cancel()
        raise
    return task.result()
