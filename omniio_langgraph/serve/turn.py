"""One turn of a thread in a terminal, as `omniio run` and `omniio call` both carry it out and print it."""

import asyncio
import json
import secrets
from argparse import Namespace
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command

from omniio_langgraph.errors import OmniError
from omniio_langgraph.harness.context import DRY_RUN, Harness
from omniio_langgraph.harness.graph import compile_graph
from omniio_langgraph.harness.reply.links import relink
from omniio_langgraph.harness.reply.notes import configuration_advice
from omniio_langgraph.harness.typed_graph import OmniGraph
from omniio_langgraph.media.scratch import scratch_folder
from omniio_langgraph.registry.asset import Asset
from omniio_langgraph.registry.thread import Thread
from omniio_langgraph.serve.checkpoints import open_checkpointer, run_with_checkpoints
from omniio_langgraph.serve.copying import copy_out
from omniio_langgraph.serve.locking import alone_on
from omniio_langgraph.serve.terminal import (
    ask_approval,
    graph_text,
    printable,
    say,
    show_event,
    stdout_reserved,
    usage_text,
)

EXIT_STATUS = {"done": 0, "partial": 1, "invalid": 2}
_REPORTED = ("status", "problems", "deliverables", "assets", "tasks", "usage")


def turn_input(request: str, files: list[Path], plan: Any) -> dict[str, Any]:
    return {"messages": [{"role": "user", "content": encodable(request)}], "attachments": files, "plan": plan}


def encodable(argument: str) -> str:
    """Bytes that were not valid in the terminal's encoding could not be stored."""
    return argument.encode(errors="replace").decode()


def run_turn(harness: Harness, given: dict[str, Any] | None, arguments: Namespace) -> int:
    """The exit status. With nothing `given`, the thread's stopped run is resumed."""
    harness = replace(harness, public_url=None)  # a terminal is shown paths
    thread_id = arguments.thread or secrets.token_hex(4)
    if arguments.out and not arguments.dry_run:
        arguments.out.mkdir(parents=True, exist_ok=True)  # first, so that a bad folder costs no work
    with stdout_reserved():
        state, graph = run_with_checkpoints(_turn(harness, given, thread_id, arguments))
    assets: dict[str, Asset] = state["assets"]
    places = {asset_id: harness.workspace.address(asset["path"]) for asset_id, asset in assets.items()}
    if arguments.out:
        places |= copy_out([assets[asset_id] for asset_id in state["deliverables"]], harness.workspace, arguments.out)
    reply = "\n\n".join(filter(None, [graph, relink(state["messages"][-1].text, lambda _, id_: places.get(id_))]))
    if arguments.json:
        print(json.dumps({"reply": reply} | {key: state[key] for key in _REPORTED}, indent=1))
        for problem in state["problems"]:
            say(f"omniio: {problem}")
    else:
        print(printable(reply), flush=True)
    notices = [notice for task in state["tasks"] for notice in task["notices"]]
    for advice in dict.fromkeys(map(configuration_advice, [*notices, *([] if arguments.json else state["problems"])])):
        if advice not in reply:
            say(f"omniio: {advice}")
    if any(state["usage"].values()):
        say(f"Used: {usage_text(state['usage'])}")
    if not arguments.thread and not arguments.dry_run and assets:
        say(f"\nTo continue, add: --thread {thread_id}")
    return EXIT_STATUS[state["status"]]


async def _turn(
    harness: Harness, given: dict[str, Any] | None, thread_id: str, arguments: Namespace
) -> tuple[dict[str, Any], str]:
    dry = arguments.dry_run
    config: RunnableConfig = {"configurable": {"thread_id": thread_id, DRY_RUN: dry}}
    thread = Thread.named(harness.workspace, thread_id)
    async with (
        open_checkpointer(harness.workspace, arguments.checkpoints) as checkpointer,
        alone_on(thread_id, thread, checkpointer) if arguments.thread and not dry else nullcontext(),
    ):
        graph = compile_graph(harness, checkpointer)
        if given is None and not (await graph.aget_state(config)).next:
            raise OmniError(f"The thread {thread_id} has no stopped run to resume. Say what you want.")
        if given and dry:  # on a copy of the thread, which is then thrown away
            earlier = (await graph.aget_state(config)).values
            given |= {
                "messages": [*earlier.get("messages", ()), *given["messages"]],
                "assets": earlier.get("assets", {}),
            }
            graph = compile_graph(harness, InMemorySaver())
        return await _drive(graph, given, config)


async def _drive(graph: OmniGraph, given: Any, config: RunnableConfig) -> tuple[dict[str, Any], str]:
    """The final state, and a dry run's graph."""
    picture = ""
    with scratch_folder() as folder:
        while True:
            async for event in graph.astream(given, config, stream_mode="custom"):
                if event["type"] == "omniio.forecast":
                    picture = graph_text(event["tasks"])
                show_event(event)
            state = await graph.aget_state(config)
            if not state.interrupts:
                return state.values, picture
            answer = await asyncio.to_thread(ask_approval, state.interrupts[0].value, folder / "plan.json")
            given = Command(resume=answer)
