"""The `expand` node: from a plan to the graph of atomic tasks, and from one round of rework to the next."""

from typing import Any

from langchain_core.runnables import RunnableConfig

from omniio_langgraph.errors import MediaError, PlanError
from omniio_langgraph.execution.secrecy import explain
from omniio_langgraph.harness.context import DRY_RUN, Harness
from omniio_langgraph.harness.events import announce
from omniio_langgraph.harness.state import GraphState, Turn
from omniio_langgraph.planning import expansion
from omniio_langgraph.planning.rework import reworked
from omniio_langgraph.planning.situation import Situation
from omniio_langgraph.planning.task_graph import TaskGraph, needs_of
from omniio_langgraph.registry.turns import write_turn_file


def expand(harness: Harness, state: GraphState, config: RunnableConfig) -> dict[str, Any]:
    turn = state["turn"]
    if task_graph := state["work"]:
        tasks, stale = reworked(task_graph["tasks"], turn["changes"])
        announce("rework", round=len(turn["rounds"]), tasks=[task["id"] for task in tasks if task["id"] in stale])
        outcomes = {name: result for name, result in state["outcomes"].items() if name not in stale}
        return {"work": task_graph | {"tasks": tasks}, "outcomes": outcomes}
    try:
        situation = harness.situation(turn, state["assets"])
        task_graph = expansion.expand(turn["plan"], situation)
        uses = _assets_used(harness, turn, task_graph)
        earlier = _earlier(task_graph, situation)
        for task in (
            task_graph["tasks"] if not task_graph["revises"] else ()
        ):  # a revision may still reuse such a task's result
            task["blocked"] = task["blocked"] or situation.unavailable.get(task["skill"], "")
        if not config["configurable"].get(DRY_RUN):
            about = {"turn_id": turn["id"], "message_id": turn["message_id"], "request": turn["request"]}
            record = {**about, **task_graph, "uses": uses, "inherited": earlier.get("made", {})}
            write_turn_file(harness.thread_of(turn), turn["id"], "plan", record)
    except PlanError as error:
        return {"turn": turn | {"problems": [*turn["problems"], *error.problems], "invalid": turn["from_caller"]}}
    except OSError as error:
        return {"turn": turn | {"problems": [*turn["problems"], f"The workspace cannot be used: {explain(error)}"]}}
    graph = [
        {key: task[key] for key in ("id", "skill", "wave")} | {"needs": needs_of(task)} for task in task_graph["tasks"]
    ]
    announce("plan", turn_id=turn["id"], tasks=graph)
    return {
        "work": task_graph,
        "turn": turn | {"plan": None, "earlier": earlier, "rounds": [], "changes": {}, "billed": 0},
    }


def _assets_used(harness: Harness, turn: Turn, task_graph: TaskGraph) -> list[str]:
    """Each is checked against the workspace, since the caller may have forged its record."""
    edges = [
        edge
        for group in (*(task["inputs"] for task in task_graph["tasks"]), *task_graph["deliver"].values())
        for edge in group
    ]
    ids = [edge["source"] for edge in edges if not edge["is_task"] and edge["source"] not in turn["refused"]]
    problems = []
    for asset_id in dict.fromkeys(ids):
        try:
            harness.thread_of(turn).record(asset_id)
        except MediaError as error:
            problems.append(str(error))
    if problems:
        raise PlanError(problems)
    return list(dict.fromkeys(ids))


def _earlier(task_graph: TaskGraph, situation: Situation) -> dict[str, Any]:
    if not task_graph["revises"]:
        return {}
    amended = next(turn for turn in situation.history if turn.turn_id == task_graph["revises"])
    return {"made": amended.made, "results": amended.results}
