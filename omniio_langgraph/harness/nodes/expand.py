"""The `expand` node: from a plan to the graph of atomic tasks, and from one round of rework to the next."""

from typing import Any

from langchain_core.runnables import RunnableConfig

from omniio_langgraph.errors import MediaError, PlanError
from omniio_langgraph.execution.secrecy import explain
from omniio_langgraph.harness.briefs import Past, with_briefs
from omniio_langgraph.harness.context import DRY_RUN, Harness
from omniio_langgraph.harness.conversation import heard_by_agent, messages_for
from omniio_langgraph.harness.events import announce
from omniio_langgraph.harness.history import notes_of
from omniio_langgraph.harness.refused import corrected, keep_refused
from omniio_langgraph.harness.reply.outcome import made_by
from omniio_langgraph.harness.state import GraphState, Turn
from omniio_langgraph.planning import expansion
from omniio_langgraph.planning.plan import Plan, read_plan
from omniio_langgraph.planning.revision import unchanged
from omniio_langgraph.planning.rework import Changes, as_left, reworked
from omniio_langgraph.planning.situation import EarlierTurn
from omniio_langgraph.planning.task_graph import TaskGraph, needs_of
from omniio_langgraph.planning.templates import unused_templates
from omniio_langgraph.registry.asset import Asset, companion_ids
from omniio_langgraph.registry.turns import plan_file, write_turn_file


def expand(harness: Harness, state: GraphState, config: RunnableConfig) -> dict[str, Any]:
    turn = state["turn"]
    if (task_graph := state["work"]) and turn["plan"] is None:
        tasks, stale = reworked(task_graph["tasks"], turn["changes"])
        announce("rework", round=len(turn["rounds"]), tasks=[task["id"] for task in tasks if task["id"] in stale])
        outcomes = {name: result for name, result in state["outcomes"].items() if name not in stale}
        return {"work": task_graph | {"tasks": tasks}, "outcomes": outcomes}
    plan, thread = turn["plan"], harness.thread_of(turn)
    try:
        plan = corrected(plan, thread, harness.settings.max_tasks) if turn["from_caller"] else plan
        return _expanded(harness, state | {"turn": turn | {"plan": plan}}, config)
    except PlanError as error:
        if turn["from_caller"] and heard_by_agent(config):
            keep_refused(plan, thread, turn["id"])
        return {"turn": turn | {"problems": [*turn["problems"], *error.problems], "invalid": turn["from_caller"]}}
    except OSError as error:
        return {"turn": turn | {"problems": [*turn["problems"], f"The workspace cannot be used: {explain(error)}"]}}


def _expanded(harness: Harness, state: GraphState, config: RunnableConfig) -> dict[str, Any]:
    """A later stage expands the whole plan again, and keeps each task that has run and is still the same."""
    turn, last_stage = state["turn"], state["work"]
    thread, situation = harness.thread_of(turn), harness.situation(turn, state["assets"])
    task_graph = expansion.expand(turn["plan"], situation)
    uses = _assets_used(harness, turn, task_graph)
    earlier = (
        next(one for one in situation.history if one.turn_id == task_graph["revises"])
        if task_graph["revises"]
        else None
    )
    for task in task_graph["tasks"] if not earlier else ():  # a revision may still reuse such a task's result
        if not harness.catalogue[task["skill"]].is_finished(task["params"]):
            task["blocked"] = task["blocked"] or situation.unavailable.get(task["skill"], "")
    same = unchanged(task_graph["tasks"], last_stage["tasks"], harness.catalogue) if last_stage else {}
    settled = [name for name, old in same.items() if old["id"] == name]
    tasks = [
        same[one["id"]] | {"aliases": one["aliases"]} if one["id"] in settled else one for one in task_graph["tasks"]
    ]
    past = Past(messages_for(state, config), heard_by_agent(config), earlier, _stages_so_far(state))
    task_graph["tasks"] = with_briefs(tasks, turn, past, situation, thread)
    staged = _staged(turn, task_graph, last_stage, earlier)
    if not config["configurable"].get(DRY_RUN):
        about = {"turn_id": turn["id"], "message_id": turn["message_id"], "request": turn["request"], "staged": staged}
        record = {**about, **task_graph, "uses": list(uses), "inherited": earlier.made if earlier else {}}
        record |= {"heard": past.heard} if past.heard else {}
        write_turn_file(thread, turn["id"], plan_file(turn.get("stage", 1)), record)
    changes, standing = Changes(), list[str]()
    if earlier:
        task_graph["tasks"], changes, standing = as_left(task_graph["tasks"], earlier, harness.catalogue)
    graph = [{key: task[key] for key in ("id", "skill", "wave")} | {"needs": needs_of(task)} for task in tasks]
    announce("plan", turn_id=turn["id"], tasks=[task for task in graph if task["id"] not in settled])
    plan = read_plan(turn["plan"], situation.max_tasks)[0]
    problems, notices = unused_templates(plan, task_graph, situation)
    started = Turn(
        plan=None,
        problems=[*turn["problems"], *problems],
        notices=[*turn["notices"], *notices],
        so_far=plan.as_json() if task_graph["then"] else None,
        earlier={"made": earlier.made, "results": earlier.results} if earlier else {},
        staged=staged,
        settled=settled,
        cleared=False,
        rounds_before=turn.get("rounds_before", 0) + len(turn.get("rounds", ())),
        rounds=[],
        standing=standing,
        changes=changes | {name: faults for name, faults in turn.get("changes", {}).items() if name in settled},
        drafts={},
    )
    update = {
        "work": task_graph,
        "turn": turn | started,
        "outcomes": {name: state["outcomes"][name] for name in settled},
    }
    new = {asset_id: asset for asset_id, asset in uses.items() if asset_id not in state["assets"]}
    return update | ({"assets": new} if new else {})


def _stages_so_far(state: GraphState) -> EarlierTurn | None:
    """As a turn of their own, which the next stage revises."""
    if not (work := state["work"]):
        return None
    turn, outcomes, plan = state["turn"], state["outcomes"], Plan.model_validate(work["plan"])
    made, notes = made_by(work, outcomes), notes_of(result["report"] for result in outcomes.values())
    return EarlierTurn(turn["id"], turn["request"], plan, None, made, {}, False, work["tasks"], notes=notes)


def _assets_used(harness: Harness, turn: Turn, task_graph: TaskGraph) -> dict[str, Asset]:
    """Each is checked against the workspace, since the caller may have forged its record.

    One that the user keeps joins the thread here, when it is first used.
    """
    groups = [*(task["inputs"] for task in task_graph["tasks"]), *task_graph["deliver"].values()]
    edges = [edge for group in (*groups, *task_graph["keep"].values()) for edge in group]
    ids = [edge["source"] for edge in edges if not edge["is_task"] and edge["source"] not in turn["refused"]]
    thread, kept = harness.thread_of(turn), {asset["asset_id"]: asset for asset in harness.kept_for(turn).values()}
    for asset in [kept[asset_id] for asset_id in ids if asset_id in kept]:
        for asset_id in (asset["asset_id"], *companion_ids(asset)):
            thread.adopt(asset_id)
            ids.append(asset_id)
    records, problems = {}, []
    for asset_id in dict.fromkeys(ids):
        try:
            records[asset_id] = thread.record(asset_id)
        except MediaError as error:
            problems.append(str(error))
    if problems:
        raise PlanError(problems)
    return records


def _staged(turn: Turn, task_graph: TaskGraph, last_stage: TaskGraph | None, earlier: EarlierTurn | None) -> list[str]:
    """The plan's tasks that were written or altered by a planner who had read files."""
    staged = [*(earlier.staged if earlier else ()), *turn.get("staged", ())]
    if last_stage:
        before = last_stage["plan"].get("tasks", ())
        staged += (task["id"] for task in task_graph["plan"].get("tasks", ()) if task not in before)
    return list(dict.fromkeys(staged))
