"""The `respond` node: say what was made, what stood in, and what went wrong."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from langchain_core.runnables import RunnableConfig

from omniio_langgraph.errors import MediaError
from omniio_langgraph.execution.secrecy import explain
from omniio_langgraph.execution.task_result import TaskResult
from omniio_langgraph.harness.context import DRY_RUN, Harness
from omniio_langgraph.harness.reply import compose, reply_message, with_addresses
from omniio_langgraph.harness.state import GraphState, Status, Turn
from omniio_langgraph.harness.task_results import assets_along
from omniio_langgraph.planning.rework import REVIEW
from omniio_langgraph.planning.task_graph import TaskGraph, needs_of
from omniio_langgraph.registry.asset import companion_ids
from omniio_langgraph.registry.turns import write_turn_file


def respond(harness: Harness, state: GraphState, config: RunnableConfig) -> dict[str, Any]:
    turn, task_graph, outcomes = state["turn"], state["work"], state["outcomes"]
    thread, problems, notices = harness.thread_of(turn), list(turn["problems"]), list(turn["notices"])
    results: dict[str, list[str]] = {}
    shown: list[str] = []
    if task_graph and turn.get("cleared"):
        for name, edges in task_graph["deliver"].items():
            ids = [asset_id for edge in edges for asset_id in assets_along(edge, outcomes)]
            results[name] = [asset_id for asset_id in ids if asset_id in state["assets"]]
        problems += _problems(task_graph, outcomes, problems)
        shown = _to_show(turn, task_graph, results, notices, problems)
        shown = [each for name in shown for each in (name, *companion_ids(state["assets"][name]))]
        notices += _notices(turn, task_graph, outcomes, shown)
    texts = {}
    for asset_id in [asset_id for asset_id in shown if state["assets"][asset_id]["type"] == "text"]:
        try:
            texts[asset_id] = thread.read(asset_id)
        except (MediaError, OSError) as error:
            problems.append(explain(error))
            shown.remove(asset_id)
    problems = list(dict.fromkeys(problems))
    status: Status = "invalid" if turn["invalid"] else "partial" if problems else "done"
    text, deliverables = compose(
        turn.get("reply", ""), [state["assets"][name] for name in shown], texts, notices, problems
    )
    reports = (
        [outcomes[task["id"]]["report"] for task in task_graph["tasks"] if task["id"] in outcomes] if task_graph else []
    )
    reports.sort(key=lambda report: report["wave"])
    result = {"deliverables": deliverables, "tasks": reports, "status": status, "problems": problems}
    if task_graph and not config["configurable"].get(DRY_RUN):
        with suppress(OSError):  # the tasks have reported a workspace that cannot be written
            record = {**result, "reply": text, "results": results, "made": _made(task_graph, outcomes)}
            write_turn_file(thread, turn["id"], "outcome", record)
    text = text if harness.asset_url is None else with_addresses(text, state["assets"], harness.asset_url)
    message = reply_message(text, turn["id"], quotes_files=bool(task_graph))
    return {**result, "messages": [message], "turn": {}, "work": None, "outcomes": {}}


def _to_show(
    turn: Turn, task_graph: TaskGraph, results: Mapping[str, list[str]], notices: list[str], problems: list[str]
) -> list[str]:
    """Everything, or in a revision what changed and what was asked for by name."""
    before = {asset_id for ids in turn["earlier"].get("results", {}).values() for asset_id in ids}
    shown = [a for name, ids in results.items() for a in ids if name in task_graph["asked"] or a not in before]
    if task_graph["revises"] and not shown and not problems:
        notices.append("That changed nothing, so this is the earlier result.")
        shown = [
            a
            for name, ids in results.items()
            for a in ids
            if name in task_graph["touched"] or not task_graph["touched"]
        ]
    return list(dict.fromkeys(shown))


def _problems(task_graph: TaskGraph, outcomes: Mapping[str, TaskResult], known: list[str]) -> Iterator[str]:
    """A review only advises, so its failure is no problem."""
    for task in task_graph["tasks"]:
        result = outcomes[task["id"]]
        error = result["report"]["error"]
        if result["report"]["status"] == "failed" and task["subtype"] != REVIEW and error not in known:
            yield str(error) if str(error).startswith(f"{task['skill']}:") else f"{task['skill']}: {error}"
        yield from result["shortfalls"]
    skipped = [
        name for name, edges in task_graph["deliver"].items() if any(_was_skipped(e["source"], outcomes) for e in edges)
    ]
    if skipped:
        yield f"Skipped, because an input failed: {', '.join(skipped)}."
    for name, edges in task_graph["deliver"].items():
        for edge in edges:
            if edge["pick"].isdecimal() and outcomes[edge["source"]]["outputs"] and not assets_along(edge, outcomes):
                yield f"{name} does not exist. Results count from 0."


def _was_skipped(name: str, outcomes: Mapping[str, TaskResult]) -> bool:
    return name in outcomes and outcomes[name]["report"]["status"] == "skipped"


def _notices(turn: Turn, task_graph: TaskGraph, outcomes: Mapping[str, TaskResult], shown: list[str]) -> Iterator[str]:
    """Those of every task that went into what is shown, and what their reviews still found wrong."""
    behind = {name for name, result in outcomes.items() if set(result["report"]["asset_ids"]).intersection(shown)}
    reviews = [
        task["id"] for task in task_graph["tasks"] if task["subtype"] == REVIEW and behind.intersection(needs_of(task))
    ]
    for task in reversed(task_graph["tasks"]):
        if task["id"] in behind:
            behind.update(needs_of(task))
    for task in task_graph["tasks"]:
        if task["id"] in behind or task["id"] in reviews:
            result = outcomes[task["id"]]
            yield from (notice for notice in result["report"]["notices"] if notice not in result["shortfalls"])
    for name in reviews:
        if outcomes[name]["report"]["status"] == "failed":
            yield f"The result could not be reviewed. {outcomes[name]['report']['error']}"
        yield from (f"Review: {fault['message']}" for fault in turn["rounds"][-1]["faults"][name] or ())


def _made(task_graph: TaskGraph, outcomes: Mapping[str, TaskResult]) -> dict[str, list[str]]:
    ran = [task for task in task_graph["tasks"] if task["id"] in outcomes and outcomes[task["id"]]["outputs"]]
    return {name: outcomes[task["id"]]["outputs"] for task in ran for name in [task["id"], *task["aliases"]]}
