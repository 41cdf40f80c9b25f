"""The `update_registry` node: the only writer of results into `assets`. It also decides what comes next."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.types import Command

from omniio_langgraph.errors import MediaError
from omniio_langgraph.execution.task_result import TaskResult
from omniio_langgraph.harness.context import Harness
from omniio_langgraph.harness.conversation import delivered_by_agent
from omniio_langgraph.harness.forecast import forecast
from omniio_langgraph.harness.namesakes import distinct_names, with_copies
from omniio_langgraph.harness.spending import past_the_cap, with_model_calls
from omniio_langgraph.harness.state import GraphState, Turn, round_of
from omniio_langgraph.media.content import Review
from omniio_langgraph.media.content.review import LAYOUT, blame_role
from omniio_langgraph.planning.rework import REVIEW, best_changes, next_changes, reworked
from omniio_langgraph.planning.task_graph import TaskGraph
from omniio_langgraph.registry.asset import Asset


def update_registry(harness: Harness, state: GraphState, config: RunnableConfig) -> Command[Any]:
    turn, task_graph, arrivals = state["turn"], state["work"], state["arrivals"]
    assert task_graph
    harness.eager_results.forget((turn["id"], round_of(turn)))
    outcomes = state["outcomes"] | {arrival["outcome"]["report"]["id"]: arrival["outcome"] for arrival in arrivals}
    records = {asset["asset_id"]: asset for arrival in arrivals for asset in arrival["records"]}
    with suppress(MediaError, OSError):  # under one name they are still delivered
        renamed = _told_apart(harness, state, outcomes, records, config)
        outcomes = {name: with_copies(result, renamed) for name, result in outcomes.items()}
        records |= {asset["asset_id"]: asset for asset in renamed.values()}
    update: dict[str, Any] = {"outcomes": outcomes, "arrivals": None}
    if new := {asset_id: asset for asset_id, asset in records.items() if asset_id not in state["assets"]}:
        update["assets"] = new
    if calls := sum(arrival.get("model_calls", "usage" in arrival) for arrival in arrivals):
        update["turn"] = turn = with_model_calls(turn, calls, *(arrival.get("usage") for arrival in arrivals))
    if streamed := "".join(arrival.get("streamed", "") for arrival in arrivals):
        update["turn"] = turn = turn | {"streamed": streamed}
    if len(outcomes) < len(task_graph["tasks"]):
        return Command(goto="dispatch_wave", update=update)
    rounds = [*turn["rounds"], {"changes": turn["changes"], "faults": _faults(harness, turn, task_graph, outcomes)}]
    changes = next_changes(task_graph["tasks"], rounds, harness.catalogue)
    is_capped = harness.settings.max_billable_calls is not None and changes != turn["changes"]
    if is_capped and past_the_cap(harness, turn, _cost(harness, turn, task_graph, outcomes, changes)):
        changes = best_changes(task_graph["tasks"], rounds)
    drafts = {name: result["outputs"] for name, result in outcomes.items()} if changes != turn["changes"] else {}
    update["turn"] = turn | {"rounds": rounds, "changes": changes, "drafts": drafts}
    return Command(goto="expand" if drafts else "select_skills" if task_graph.get("then") else "respond", update=update)


def _told_apart(
    harness: Harness,
    state: GraphState,
    outcomes: Mapping[str, TaskResult],
    records: Mapping[str, Asset],
    config: RunnableConfig,
) -> dict[str, Asset]:
    """Deliverables under names of their own. One that somebody may have seen under its old name is copied."""
    turn, task_graph, assets = state["turn"], state["work"], {**state["assets"], **records}
    assert task_graph
    new = {name for name, asset in records.items() if name not in state["assets"] and asset["turn_id"] == turn["id"]}
    revised = {one for ids in turn["earlier"].get("results", {}).values() for one in ids}
    thread, is_private = harness.thread_of(turn), harness.settings.reuse != "workspace"
    return {
        one: thread.rename(one, name)
        if one in new and is_private
        else thread.copy_as(thread.record(one), name, turn["id"], assets[one]["source_asset_id"])
        for one, name in distinct_names(task_graph, outcomes, assets, new, delivered_by_agent(config), revised).items()
    }


def _faults(harness: Harness, turn: Turn, task_graph: TaskGraph, outcomes: Mapping[str, TaskResult]) -> dict[str, Any]:
    """By review task, and by each task that lays out what a host model wrote. None where that did not run."""
    faults: dict[str, Any] = {task["id"]: None for task in task_graph["tasks"] if task["subtype"] == REVIEW}
    finished = {*turn.get("settled", ()), *turn.get("standing", ())}  # these have had their rounds
    for name in faults:
        for asset_id in outcomes[name]["outputs"]:
            with suppress(MediaError, OSError, ValueError):
                review = Review.model_validate_json(harness.thread_of(turn).read(asset_id))
                spent = {"blame": ""} if name in finished else {}
                faults[name] = [fault.model_dump() | spent for fault in review.faults]
    for task in task_graph["tasks"] if harness.host else ():
        name, result = task["id"], outcomes[task["id"]]
        if harness.catalogue[task["skill"]].assembles and "content" not in task["params"]:
            blame = "" if name in finished else blame_role("words")
            found = [{"message": one, "blame": blame} for one in result["shortfalls"] if one.startswith(LAYOUT)]
            faults[name] = found if result["outputs"] else None
    return faults


def _cost(
    harness: Harness, turn: Turn, task_graph: TaskGraph, outcomes: Mapping[str, TaskResult], changes: dict[str, Any]
) -> int:
    tasks, stale = reworked(task_graph["tasks"], changes)
    kept = {name: result for name, result in outcomes.items() if name not in stale}
    return sum(row["billable"] for row in forecast(harness, turn, task_graph | {"tasks": tasks}, kept))
