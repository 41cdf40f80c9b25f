"""A tool of an MCP server that `omniio.toml` names, as a provider."""

import os
from collections.abc import Iterable
from functools import partial
from importlib.util import find_spec

from omniio_langgraph.config import Link, McpServer
from omniio_langgraph.errors import install_hint
from omniio_langgraph.execution.job import Job, Result
from omniio_langgraph.execution.provider import Provider
from omniio_langgraph.providers.tools.mcp_variables import variables_of


def server_provider(link: Link, server: McpServer, version: str) -> Provider:
    billable = server.billable if link.billable is None else link.billable
    return Provider(
        partial(_call, link.model_copy(update={"billable": billable}), server),
        name=link.service,
        version=version,
        billable=billable,
        missing=partial(_missing, link.service, server),
        timeout_seconds=server.timeout_seconds,
        concurrency=server.concurrency,
    )


def server_problem(name: str, server: McpServer, tools: Iterable[str]) -> str | None:
    """Connect and list the server's tools, without calling any."""
    if lacks := _missing(name, server):
        return lacks
    from omniio_langgraph.providers.tools.mcp_call import check_server

    return check_server(name, server, tools)


def _missing(name: str, server: McpServer) -> str | None:
    if not find_spec("langchain_mcp_adapters"):
        return f"The MCP server {name} needs the mcp extra: {install_hint('mcp')}."
    if unset := [variable for variable in variables_of(server) if variable not in os.environ]:
        return f"The MCP server {name} needs {', '.join(unset)}. Set it in the environment."
    return None


def _call(link: Link, server: McpServer, job: Job) -> Result:
    from omniio_langgraph.providers.tools.mcp_call import call_tool

    return call_tool(link, server, job)
