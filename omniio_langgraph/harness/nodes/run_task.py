"""The `run_task` node: one atomic task. Whatever happens, it returns an outcome."""

import asyncio
import time
from typing import Any, TypedDict

from langchain_core.runnables import RunnableConfig

from omniio_langgraph.execution.chain import Run, run_chain
from omniio_langgraph.execution.provider import EMBEDDED
from omniio_langgraph.execution.secrecy import explain
from omniio_langgraph.harness.context import Harness
from omniio_langgraph.harness.events import announce, progress_of
from omniio_langgraph.harness.orders import order_for, outcome_of
from omniio_langgraph.harness.state import Arrival, Outcome
from omniio_langgraph.planning.waves import SUCCEEDED
from omniio_langgraph.planning.work import Atom, needs_of
from omniio_langgraph.registry.thread import Thread


class Assignment(TypedDict):
    task: Atom
    turn_id: str
    thread: str
    round: int
    inputs: dict[str, Outcome]
    replaces: list[str]
    revision: bool


async def run_task(harness: Harness, assignment: Assignment, config: RunnableConfig) -> dict[str, Any]:
    thread = Thread(harness.workspace, assignment["thread"])
    if harness.settings.schedule == "eager":
        arrival = await _run_when_ready(harness, assignment, thread)
    else:
        arrival = await _run(harness, assignment, thread, assignment["inputs"])
    announce("task", **arrival["outcome"]["report"])
    return {"arrivals": [arrival]}


def skipped_for(task: Atom, lost: str) -> Outcome:
    return outcome_of(task, "skipped", error=f"It needs {lost}, which gave no result.")


async def _run_when_ready(harness: Harness, assignment: Assignment, thread: Thread) -> Arrival:
    board, task, inputs = harness.noticeboard, assignment["task"], dict(assignment["inputs"])
    round_ = assignment["turn_id"], assignment["round"]
    try:
        if not (arrival := await board.find(thread, round_, task["id"])):
            for name in [name for name in needs_of(task) if name not in inputs]:
                inputs[name] = (await board.wait_for(thread, round_, name))["outcome"]
            if lost := [name for name in needs_of(task) if inputs[name]["report"]["status"] not in SUCCEEDED]:
                arrival = Arrival(outcome=skipped_for(task, lost[0]), records=[])
            else:
                arrival = await _run(harness, assignment, thread, inputs)
        await board.post(thread, round_, task["id"], arrival)
    except asyncio.CancelledError:
        board.clear(round_)
        raise
    return arrival


async def _run(harness: Harness, assignment: Assignment, thread: Thread, inputs: dict[str, Outcome]) -> Arrival:
    task, turn_id = assignment["task"], assignment["turn_id"]
    try:
        order = await asyncio.to_thread(
            order_for, harness, task, inputs, thread, turn_id, assignment["replaces"], assignment["revision"]
        )
        shared = harness.settings.reuse == "workspace"
        run = await run_chain(
            order, harness.chains[task["skill"]], thread, shared, harness.workers, progress_of(task["id"])
        )
    except Exception as error:  # raised, it would abort the run and lose the results of this task's siblings
        run = Run(started=time.time(), reasons=[explain(error)])
    made_earlier_in_this_turn = run.stored and assignment["round"] and run.stored.outputs[0]["turn_id"] == turn_id
    status = "done" if made_earlier_in_this_turn else run.status
    outcome = outcome_of(task, status, run.stored, None if run.stored else " ".join(run.reasons))
    report = outcome["report"]
    report["provider"], report["started"], report["finished"] = run.provider, run.started, time.time()
    if run.stored and run.reasons:
        fallback = "the embedded provider" if run.provider == EMBEDDED else run.provider
        report["notices"].insert(0, f"{task['skill']} fell back to {fallback}. {' '.join(run.reasons)}")
    return Arrival(outcome=outcome, records=run.stored.outputs + run.stored.extras if run.stored else [])
