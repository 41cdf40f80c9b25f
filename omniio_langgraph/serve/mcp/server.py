"""Putting the tools on a transport."""

import os
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from mcp.server.fastmcp import FastMCP
from mcp.types import ToolAnnotations

from omniio_langgraph.serve.mcp.making import making_tools
from omniio_langgraph.serve.mcp.plans import plan_tools
from omniio_langgraph.serve.mcp.reading import reading_tools
from omniio_langgraph.serve.mcp.registry import registry_tools
from omniio_langgraph.serve.mcp.session import Session

ENTRY_SKILL = Path(__file__).with_name("omniio") / "SKILL.md"
_LOOK_UP = ("read_skill", "check_config", "get_asset", "preview_asset", "list_assets")
_READ = ("validate_plan", "understand_", "search", "browse")  # they may fetch, and keep only their notes


def serve(session: Session, port: int | None) -> None:
    """Over stdio, or with a port over HTTP on loopback."""
    instructions = ENTRY_SKILL.read_text("utf-8").split("---", 2)[2].strip()
    server = FastMCP("omni-io", instructions, host="127.0.0.1", port=port or 0, log_level="WARNING", lifespan=_quiet)
    for tools in (plan_tools, reading_tools, making_tools, registry_tools):
        for tool in tools(session):
            description = " ".join(str(tool.__doc__).split())
            server.add_tool(tool, description=description, annotations=_annotations(tool.__name__))
    if port is not None:
        server.run("streamable-http")
        return
    # The protocol gets a descriptor of its own, so that what a library prints cannot corrupt it.
    with os.fdopen(os.dup(1), "w") as sys.stdout:
        os.dup2(2, 1)
        server.run("stdio")


def _annotations(name: str) -> ToolAnnotations:
    """A host asks before any tool that it is not told is read-only. No tool changes or deletes an asset."""
    is_read_only = name in _LOOK_UP or name.startswith(_READ)
    is_closed = name in (*_LOOK_UP, "set_turn")
    return ToolAnnotations(readOnlyHint=is_read_only, destructiveHint=False, openWorldHint=not is_closed)


@asynccontextmanager
async def _quiet(server: FastMCP[Any]) -> AsyncIterator[None]:
    """By now the transport holds the real standard output."""
    sys.stdout = sys.stderr
    yield
