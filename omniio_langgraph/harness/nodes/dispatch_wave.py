"""The `dispatch_wave` node: send every task whose inputs are ready, and skip those that never will be."""

from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.types import Command, Send

from omniio_langgraph.execution.task_result import TaskResult
from omniio_langgraph.harness.approval import check_approval
from omniio_langgraph.harness.context import Harness
from omniio_langgraph.harness.events import announce
from omniio_langgraph.harness.nodes.run_task import RunTaskState
from omniio_langgraph.harness.reply.markdown import is_only_a_place
from omniio_langgraph.harness.state import GraphState, Turn, round_of
from omniio_langgraph.harness.task_results import result_of, skipped_for
from omniio_langgraph.planning.task_graph import AtomicTask, TaskGraph, needs_of
from omniio_langgraph.planning.waves import next_wave


def dispatch_wave(harness: Harness, state: GraphState, config: RunnableConfig) -> Command[Any]:
    task_graph, turn, update = state["work"], state["turn"], {}
    assert task_graph
    if not turn.get("cleared"):
        if isinstance(approved := check_approval(harness, state, task_graph, config), Command):
            return approved
        update["turn"] = turn = approved
    tasks = {task["id"]: task for task in task_graph["tasks"]}
    settled = {
        name: result_of(task, "failed", error=task["blocked"]) for name, task in tasks.items() if task["blocked"]
    }
    settled = {name: result for name, result in settled.items() if name not in state["outcomes"]}
    statuses = {name: result["report"]["status"] for name, result in (state["outcomes"] | settled).items()}
    ready, skipped = next_wave(task_graph["tasks"], statuses)
    settled |= {name: skipped_for(tasks[name], lost) for name, lost in skipped.items()}
    for result in settled.values():
        announce("task", **result["report"])
    outcomes = state["outcomes"] | settled
    if harness.settings.schedule == "eager":
        # All at once, each after its inputs: a waiting task holds one of LangGraph's places, so another order can hang.
        ready = [task for name, task in tasks.items() if name not in outcomes]
    elif ready:
        announce("wave", wave=min(task["wave"] for task in ready), tasks=[task["id"] for task in ready])
    sends = [Send("run_task", _state_for(task, turn, outcomes, task_graph)) for task in ready]
    return Command(goto=sends or "update_registry", update={**update, **({"outcomes": outcomes} if settled else {})})


def _state_for(task: AtomicTask, turn: Turn, outcomes: dict[str, TaskResult], task_graph: TaskGraph) -> RunTaskState:
    versions = turn.get("earlier", {}).get("made") or turn.get("drafts", {})
    return RunTaskState(
        task=task,
        turn_id=turn["id"],
        thread=turn["thread"],
        round=round_of(turn),
        budget=turn.get("budget"),
        inputs={name: outcomes[name] for name in needs_of(task) if name in outcomes},
        replaces=next((versions[name] for name in [task["id"], *task["aliases"]] if versions.get(name)), []),
        revision=bool(task_graph["revises"]),
        last_take=turn.get("drafts", {}).get(task["id"], []),
        is_the_reply=task["subtype"] == "answer" and _is_the_reply(task, turn, task_graph),
    )


def _is_the_reply(task: AtomicTask, turn: Turn, task_graph: TaskGraph) -> bool:
    delivered = [edge["source"] for edges in task_graph["deliver"].values() for edge in edges]
    is_final = task is task_graph["tasks"][-1] and not task_graph.get("then")  # nothing reviews it or builds on it
    return is_final and delivered == [task["id"]] and is_only_a_place(turn.get("reply", ""))
