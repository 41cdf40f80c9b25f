"""An MCP server for the tests. Run with no argument for stdio, or with a port for HTTP on 127.0.0.1."""

import asyncio
import base64
import os
import sys
from pathlib import Path

from mcp import types
from mcp.server.fastmcp import Audio, Context, FastMCP, Image

from tests.support.services import glb, png, size_of, wav

server = FastMCP("studio", host="127.0.0.1", port=int(sys.argv[1]) if sys.argv[1:] else 0, log_level="CRITICAL")
calls = []
pair = asyncio.Barrier(2)


@server.tool()
def count(prompt: str) -> str:
    calls.append(prompt)
    return f"{os.getpid()} {len(calls)}"


@server.tool()
async def meet(prompt: str) -> str:
    await pair.wait()
    return f"{os.getpid()} {prompt}"


@server.tool()
async def paint(scene: str, aspect_ratio: str, context: Context) -> list:
    await context.report_progress(1, 2, "Mixing the paint")
    return ["Here it is.", Image(data=png(size_of(aspect_ratio, 160)), format="png")]


@server.tool()
def ring(prompt: str) -> Audio:
    return Audio(data=wav(1), format="wav")


@server.tool()
def sculpt(prompt: str) -> types.CallToolResult:
    blob = types.BlobResourceContents(uri="studio://box.glb", blob=base64.b64encode(glb()).decode())
    return types.CallToolResult(content=[types.EmbeddedResource(type="resource", resource=blob)])


@server.resource("studio://bell.wav", mime_type="audio/wav")
def bell() -> bytes:
    return wav(1)


@server.tool()
def link(uri: str) -> types.CallToolResult:
    return types.CallToolResult(content=[types.ResourceLink(type="resource_link", name="bell", uri=uri)])


@server.tool()
def refuse(prompt: str) -> types.CallToolResult:
    reason = types.TextContent(type="text", text=f"Out of paint for {os.environ.get('STUDIO_LOGIN')}")
    return types.CallToolResult(content=[reason], structuredContent={"refill": "ochre"}, isError=True)


@server.tool()
def crash(prompt: str) -> str:
    os._exit(1)


@server.tool()
async def dawdle(mark: str) -> str:
    try:
        await asyncio.Event().wait()
    finally:
        Path(mark).touch()


server.run("streamable-http" if sys.argv[1:] else "stdio")
