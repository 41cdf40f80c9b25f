"""The `run_task` node: one atomic task. Whatever happens, it returns a result."""

import asyncio
import time
from typing import Any, TypedDict

from langchain_core.runnables import RunnableConfig

from omniio_langgraph.execution.chain import run_chain
from omniio_langgraph.execution.secrecy import explain
from omniio_langgraph.execution.task_result import TaskResult
from omniio_langgraph.harness.context import Harness
from omniio_langgraph.harness.events import announce, progress_of
from omniio_langgraph.harness.job_specs import spec_for
from omniio_langgraph.harness.task_results import result_of, skipped_for
from omniio_langgraph.planning.task_graph import AtomicTask, needs_of
from omniio_langgraph.planning.waves import SUCCEEDED
from omniio_langgraph.registry.thread import Thread


class RunTaskState(TypedDict):
    """The payload of a `Send` to `run_task`."""

    task: AtomicTask
    turn_id: str
    thread: str
    round: int
    inputs: dict[str, TaskResult]
    replaces: list[str]
    revision: bool


async def run_task(harness: Harness, state: RunTaskState, config: RunnableConfig) -> dict[str, Any]:
    thread = Thread(harness.workspace, state["thread"])
    if harness.settings.schedule == "eager":
        entry = await _run_when_ready(harness, state, thread)
    else:
        entry = await _run(harness, state, thread, state["inputs"])
    announce("task", **entry["outcome"]["report"])
    return {"arrivals": [entry]}


async def _run_when_ready(harness: Harness, state: RunTaskState, thread: Thread) -> dict[str, Any]:
    finished, task, inputs = harness.eager_results, state["task"], dict(state["inputs"])
    round_ = state["turn_id"], state["round"]
    try:
        if not (entry := await finished.find(thread, round_, task["id"])):
            for name in [name for name in needs_of(task) if name not in inputs]:
                inputs[name] = (await finished.wait_for(thread, round_, name))["outcome"]
            if lost := [name for name in needs_of(task) if inputs[name]["report"]["status"] not in SUCCEEDED]:
                entry = {"outcome": skipped_for(task, lost[0]), "records": []}
            else:
                entry = await _run(harness, state, thread, inputs)
        await finished.publish(thread, round_, task["id"], entry)
    except asyncio.CancelledError:
        finished.forget(round_)
        raise
    return entry


async def _run(harness: Harness, state: RunTaskState, thread: Thread, inputs: dict[str, TaskResult]) -> dict[str, Any]:
    """The task's entry in `arrivals`."""
    task, turn_id, shared = state["task"], state["turn_id"], harness.settings.reuse == "workspace"
    try:
        spec = await asyncio.to_thread(
            spec_for, harness, task, inputs, thread, turn_id, state["replaces"], state["revision"]
        )
        result, records = await run_chain(
            spec, harness.chains[task["skill"]], thread, shared, harness.workers, progress_of(task["id"])
        )
    except Exception as error:  # raised, it would abort the run and lose the results of this task's siblings
        result, records = result_of(task, "failed", error=explain(error)), []
        result["report"]["started"] = result["report"]["finished"] = time.time()
    if state["round"] and records and records[0]["turn_id"] == turn_id:
        result["report"]["status"] = "done"  # an earlier round of this turn made it, so the caller has not seen it
    return {"outcome": result, "records": records}
