"""What each way in adds to a direct call, for a turn that makes one small Markdown file in a new thread."""

import asyncio
import os
import socket
import statistics
import subprocess
import sys
import tempfile
import time
import uuid
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import httpx
from langchain.agents import create_agent
from langchain_mcp_adapters.client import MultiServerMCPClient
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, StateGraph
from langgraph_sdk import get_sync_client

from evals.benchmarks.measuring import Figure, timed
from evals.benchmarks.stand_ins import SKILL, SimulatedModel
from omniio_langgraph import OmniMiddleware, OmniState, create_omni_graph

TURNS, START_SECONDS = 25, 120
ROOT, BIN = Path(__file__).parents[2], Path(sys.executable).parent


def run() -> list[Figure]:
    def answer(messages: list[Any], tools: list[str]) -> Any:
        return [("run_plan", _plan())] if messages[-1].type == "human" else "Here it is."

    with tempfile.TemporaryDirectory() as folder:
        model, node = SimulatedModel(answer=answer), create_omni_graph(workspace=folder)
        direct = _in_process(create_omni_graph(workspace=folder, checkpointer=InMemorySaver()))
        nested = _in_process(StateGraph(OmniState).add_node(node).add_edge(START, "omni").compile(InMemorySaver()))
        agent = create_agent(model, middleware=[OmniMiddleware(workspace=folder)], checkpointer=InMemorySaver())
        return [
            Figure("A direct call", direct, "ms"),
            Figure("The subgraph adds", nested - direct, "ms", at_most=50),
            Figure("The middleware adds, with its agent's loop", _in_process(agent) - direct, "ms", at_most=50),
            Figure("The MCP server adds, over stdio", asyncio.run(_over_mcp(folder)) - direct, "ms"),
            Figure("`langgraph dev` adds, with its queue's wait", _over_http(folder) - direct, "ms"),
            Figure("The middleware's prompt and tools", model.input_tokens[0], "tokens"),
        ]


def _plan() -> dict[str, Any]:
    content = {"title": uuid.uuid4().hex, "blocks": [{"kind": "paragraph", "text": "A line."}]}
    return {"tasks": [{"id": "note", "skill": SKILL, "params": {"content": content}}]}


def _median(call: Callable[[dict[str, Any]], Any]) -> float:
    def turn() -> None:
        if not (state := call({"messages": [{"role": "user", "content": "Go on."}], "plan": _plan()}))["deliverables"]:
            raise RuntimeError(state)

    return 1000 * statistics.median(timed(turn) for _ in range(TURNS))


def _in_process(graph: Any) -> float:
    return _median(lambda given: graph.invoke(given, {"configurable": {"thread_id": uuid.uuid4().hex}}))


async def _over_mcp(folder: str) -> float:
    server: Any = {"transport": "stdio", "command": str(BIN / "omniio"), "args": ["mcp", "--workspace", folder]}
    seconds = []
    async with MultiServerMCPClient({"omniio": server}).session("omniio") as session:
        for _ in range(TURNS):
            started = time.perf_counter()
            if (result := await session.call_tool("run_plan", {"plan": _plan()})).isError:
                raise RuntimeError(result.content)
            seconds.append(time.perf_counter() - started)
    return 1000 * statistics.median(seconds)


def _over_http(folder: str) -> float:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    Path(folder, "langgraph.json").write_bytes((ROOT / "langgraph.json").read_bytes())
    command = [str(BIN / "langgraph"), "dev", "--no-browser", "--no-reload", "--port", str(port)]
    quiet = os.environ | {"LANGGRAPH_CLI_NO_ANALYTICS": "1", "LANGGRAPH_NO_VERSION_CHECK": "true"}
    server = subprocess.Popen(command, cwd=folder, env=quiet, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    try:
        client = get_sync_client(url=f"http://127.0.0.1:{port}")
        for _ in range(START_SECONDS):
            with suppress(httpx.TransportError):
                client.assistants.search()
                break
            time.sleep(1)
        return _median(lambda given: client.runs.wait(None, "omni", input=given))
    finally:
        server.terminate()
        server.wait()
