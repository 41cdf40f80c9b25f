"""The `dispatch_wave` node: send every task whose inputs are ready, and skip those that never will be."""

from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.types import Command, Send

from omniio_langgraph.harness.approval import clear
from omniio_langgraph.harness.context import Harness
from omniio_langgraph.harness.events import announce
from omniio_langgraph.harness.nodes.run_task import Assignment, skipped_for
from omniio_langgraph.harness.orders import outcome_of
from omniio_langgraph.harness.state import GraphState, Outcome, Turn
from omniio_langgraph.planning.waves import next_wave
from omniio_langgraph.planning.work import Atom, needs_of


def dispatch_wave(harness: Harness, state: GraphState, config: RunnableConfig) -> Command[Any]:
    work, turn, update = state["work"], state["turn"], {}
    assert work
    if not turn.get("cleared"):
        if isinstance(cleared := clear(harness, state, work, config), Command):
            return cleared
        update["turn"] = turn = cleared
    tasks = {task["id"]: task for task in work["tasks"]}
    settled = {
        name: outcome_of(task, "failed", error=task["blocked"]) for name, task in tasks.items() if task["blocked"]
    }
    settled = {name: outcome for name, outcome in settled.items() if name not in state["outcomes"]}
    statuses = {name: outcome["report"]["status"] for name, outcome in (state["outcomes"] | settled).items()}
    ready, skipped = next_wave(work["tasks"], statuses)
    settled |= {name: skipped_for(tasks[name], lost) for name, lost in skipped.items()}
    for outcome in settled.values():
        announce("task", **outcome["report"])
    outcomes = state["outcomes"] | settled
    if harness.settings.schedule == "eager":
        # All at once, each after its inputs: a waiting task holds one of LangGraph's places, so another order can hang.
        ready = [task for name, task in tasks.items() if name not in outcomes]
    elif ready:
        announce("wave", wave=min(task["wave"] for task in ready), tasks=[task["id"] for task in ready])
    sends = [Send("run_task", _assignment(task, turn, outcomes, bool(work["revises"]))) for task in ready]
    return Command(goto=sends or "update_registry", update={**update, **({"outcomes": outcomes} if settled else {})})


def _assignment(task: Atom, turn: Turn, outcomes: dict[str, Outcome], revision: bool) -> Assignment:
    versions = turn.get("earlier", {}).get("made") or turn.get("drafts", {})
    return Assignment(
        task=task,
        turn_id=turn["id"],
        thread=turn["thread"],
        round=len(turn["rounds"]),
        inputs={name: outcomes[name] for name in needs_of(task) if name in outcomes},
        replaces=next((versions[name] for name in [task["id"], *task["aliases"]] if versions.get(name)), []),
        revision=revision,
    )
