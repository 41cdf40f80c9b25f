"""Putting the tools on a transport."""

import os
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from mcp.server.fastmcp import FastMCP

from omniio_langgraph.serve.mcp.making import making_tools
from omniio_langgraph.serve.mcp.plans import plan_tools
from omniio_langgraph.serve.mcp.reading import reading_tools
from omniio_langgraph.serve.mcp.registry import registry_tools
from omniio_langgraph.serve.mcp.session import Session

ENTRY_SKILL = Path(__file__).with_name("omniio") / "SKILL.md"


def serve(session: Session, port: int | None) -> None:
    """Over stdio, or with a port over HTTP on loopback."""
    instructions = ENTRY_SKILL.read_text("utf-8").split("---", 2)[2].strip()
    server = FastMCP("omni-io", instructions, host="127.0.0.1", port=port or 0, log_level="WARNING", lifespan=_quiet)
    for tools in (plan_tools, reading_tools, making_tools, registry_tools):
        for tool in tools(session):
            server.add_tool(tool, description=" ".join(str(tool.__doc__).split()))
    if port is not None:
        server.run("streamable-http")
        return
    # The protocol gets a descriptor of its own, so that what a library prints cannot corrupt it.
    with os.fdopen(os.dup(1), "w") as sys.stdout:
        os.dup2(2, 1)
        server.run("stdio")


@asynccontextmanager
async def _quiet(server: FastMCP[Any]) -> AsyncIterator[None]:
    """By now the transport holds the real standard output."""
    sys.stdout = sys.stderr
    yield
