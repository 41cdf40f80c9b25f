"""The `run_task` node: one atomic task. Whatever happens, it returns a result."""

import asyncio
import time
from typing import Any, NotRequired, TypedDict

from langchain_core.runnables import RunnableConfig

from omniio_langgraph.execution.chain import run_chain
from omniio_langgraph.execution.secrecy import explain
from omniio_langgraph.execution.task_result import TaskResult
from omniio_langgraph.harness.context import Harness
from omniio_langgraph.harness.events import TaskEvents, announce
from omniio_langgraph.harness.job_specs import spec_for
from omniio_langgraph.harness.one_at_a_time import joined, one_for_each
from omniio_langgraph.harness.reply.notes import without_call_for_a_model
from omniio_langgraph.harness.spending import budget_of
from omniio_langgraph.harness.task_results import result_of, skipped_for
from omniio_langgraph.planning.task_graph import AtomicTask, needs_of
from omniio_langgraph.planning.waves import SUCCEEDED, fatal_loss
from omniio_langgraph.providers.model.usage import counting_usage, total_usage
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
    budget: NotRequired[list[str] | None]
    last_take: NotRequired[list[str]]  # its outputs in the round before
    is_the_reply: NotRequired[bool]  # its text is all that the user will read, so it may be streamed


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
            failed = [name for name in needs_of(task) if inputs[name]["report"]["status"] not in SUCCEEDED]
            if lost := fatal_loss(task, failed):
                entry = {"outcome": skipped_for(task, lost), "records": []}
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
    events = TaskEvents(task["id"], turn_id, is_the_reply=state.get("is_the_reply", False))
    with counting_usage() as calls:
        try:
            about = turn_id, state["replaces"], state["revision"], state.get("last_take", ())
            budget = budget_of(harness, thread, turn_id, state.get("budget"))
            spec = await asyncio.to_thread(spec_for, harness, task, inputs, thread, *about, budget)
            chain = harness.chain_for(task)
            if spec.brief.draft or spec.brief.change:  # any other provider would start again from nothing
                chain = [provider for provider in chain if provider.takes_brief] or chain
            runs = [
                await run_chain(one, chain, thread, shared, harness.workers, events.listeners)
                for one in one_for_each(spec, harness.catalogue[task["skill"]].each)
            ]
            result, records = joined([one for one, _ in runs]), [asset for _, assets in runs for asset in assets]
        except Exception as error:  # raised, it would abort the run and lose the results of this task's siblings
            result, records = result_of(task, "failed", error=explain(error)), []
            result["report"]["started"] = result["report"]["finished"] = time.time()
    if harness.host and (cause := result["report"]["error"]):
        result["report"]["error"] = without_call_for_a_model(cause)
    if state["round"] and records and records[0]["turn_id"] == turn_id:
        result["report"]["status"] = "done"  # an earlier round of this turn made it, so the caller has not seen it
    more = {"model_calls": len(calls), "usage": total_usage(*calls), "streamed": events.streamed}
    return {"outcome": result, "records": records} | {key: value for key, value in more.items() if value}
