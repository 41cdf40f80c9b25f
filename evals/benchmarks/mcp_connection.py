"""A turn that calls an MCP tool on a held connection, beside one that has to start the server."""

import statistics
import sys
import tempfile
from functools import partial
from pathlib import Path

from evals.benchmarks.measuring import Figure, timed
from omniio_langgraph import create_omni_graph

STARTS, CALLS = 3, 20
# The least that a Python server can be, so that its start is not inflated. Its argument makes each one a new server.
SERVER = """
from mcp.server.fastmcp import FastMCP

server = FastMCP("echo", log_level="ERROR")

@server.tool()
def echo(prompt: str) -> str:
    return prompt

server.run()
"""


def run() -> list[Figure]:
    with tempfile.TemporaryDirectory() as workspace:
        _start_and_calls(Path(workspace), "warm-up")  # pays for this process's own imports
        rounds = [_start_and_calls(Path(workspace), str(number)) for number in range(STARTS)]
    starting = statistics.median(start for start, _ in rounds)
    held = statistics.median(seconds for _, calls in rounds for seconds in calls)
    return [
        Figure("A turn whose MCP call starts the server", 1000 * starting, "ms"),
        Figure("A turn whose MCP call is on a held connection", 1000 * held, "ms"),
        Figure("Held against starting", held / starting, "x", at_most=1 / 20),
    ]


def _start_and_calls(workspace: Path, name: str) -> tuple[float, list[float]]:
    config = {
        "mcp": {"echo": {"command": sys.executable, "args": ["-c", SERVER, name]}},
        "providers": {"generate-markdown": {"service": "echo", "tool": "echo"}},
        "embedded_fallback": False,
    }
    graph = create_omni_graph(workspace=workspace, config=config)

    def turn(number: int) -> None:
        plan = {"tasks": [{"id": "call", "skill": "generate-markdown", "prompt": f"Call {number}"}]}
        state = graph.invoke({"messages": [], "plan": plan})
        if state["tasks"][0]["status"] != "done":
            raise RuntimeError(state["problems"])

    first, *rest = (timed(partial(turn, number)) for number in range(1 + CALLS))
    return first, rest
