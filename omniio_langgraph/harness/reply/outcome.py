"""What a turn's tasks came to: what to show, what the user should know, and what went wrong."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field

from omniio_langgraph.execution.task_result import TaskResult
from omniio_langgraph.harness.reply.notes import configuration_advice
from omniio_langgraph.harness.state import Turn
from omniio_langgraph.harness.task_results import assets_along
from omniio_langgraph.planning.rework import REVIEW
from omniio_langgraph.planning.task_graph import AtomicTask, TaskGraph, needs_of
from omniio_langgraph.registry.asset import Asset, companion_ids, name_of

SKIPPED = "Skipped, because an input failed:"
NOTHING_CHANGED = "That changed nothing, so this is the earlier result."


@dataclass
class Outcome:
    results: dict[str, list[str]] = field(default_factory=dict)  # asset ids by entry of `deliver`
    shown: list[str] = field(default_factory=list)
    notices: list[tuple[str, str]] = field(default_factory=list)  # each after the id of its task, if it has one
    problems: list[str] = field(default_factory=list)
    is_unchanged: bool = False


def outcome_of(
    turn: Turn, task_graph: TaskGraph, outcomes: Mapping[str, TaskResult], assets: Mapping[str, Asset]
) -> Outcome:
    found = Outcome()
    for name, edges in task_graph["deliver"].items():
        found.results[name] = [one for edge in edges for one in assets_along(edge, outcomes) if one in assets]
    earlier = (one for ids in turn["earlier"].get("results", {}).values() for one in ids if one in assets)
    before = {_as_delivered(assets[one]) for one in earlier}
    new = {
        name: [one for one in ids if _as_delivered(assets[one]) not in before] for name, ids in found.results.items()
    }
    steps = _steps_to_what_was_asked(task_graph, found.results, assets)
    shown = [one for name, ids in found.results.items() for one in (ids if name in task_graph["asked"] else new[name])]
    shown = [one for one in shown if one not in steps]
    # What was wrong with a result that a revision leaves alone has been said already.
    said = {*turn.get("standing", ())} - {task["id"] for task in tasks_behind(task_graph, outcomes, shown)}
    found.problems += _problems(task_graph, outcomes, turn["problems"], said if shown else ())
    touched = task_graph["touched"]
    if task_graph["revises"] and not any(new.values()) and (touched or not shown) and not found.problems:
        found.is_unchanged = not turn["problems"]
        shown = shown or [one for name, ids in found.results.items() for one in ids if name in touched or not touched]
    if found.is_unchanged and task_graph.get("reworded"):
        found.problems.append(NOTHING_CHANGED)
    elif found.is_unchanged:
        found.notices.append(("", NOTHING_CHANGED))
    else:
        found.problems += _unaltered(turn, task_graph, outcomes, found.results, assets)
    found.shown = list(dict.fromkeys(each for one in shown for each in (one, *companion_ids(assets[one]))))
    found.notices += _notices(turn, task_graph, outcomes, found.shown)
    return found


def _steps_to_what_was_asked(
    task_graph: TaskGraph, results: Mapping[str, list[str]], assets: Mapping[str, Asset]
) -> set[str]:
    """Earlier deliverables that a revision's `deliver` leaves out for a later version, such as a resized copy."""
    asked = [one for name in task_graph["asked"] for one in results[name]]
    return {
        source
        for one in asked
        for source in assets[one]["sources"][:1]
        if source in assets and source not in asked and assets[source]["mime_type"] == assets[one]["mime_type"]
    }


def _as_delivered(asset: Asset) -> tuple[str, str]:
    return asset["sha256"], "" if asset["type"] == "text" else name_of(asset)


def tasks_behind(task_graph: TaskGraph, outcomes: Mapping[str, TaskResult], asset_ids: list[str]) -> list[AtomicTask]:
    """Those that made these assets, or anything that went into them."""
    behind = {name for name, result in outcomes.items() if set(result["report"]["asset_ids"]).intersection(asset_ids)}
    for task in reversed(task_graph["tasks"]):
        if task["id"] in behind:
            behind.update(needs_of(task))
    return [task for task in task_graph["tasks"] if task["id"] in behind]


def made_by(task_graph: TaskGraph, outcomes: Mapping[str, TaskResult]) -> dict[str, list[str]]:
    ran = [task for task in task_graph["tasks"] if task["id"] in outcomes and outcomes[task["id"]]["outputs"]]
    return {name: outcomes[task["id"]]["outputs"] for task in ran for name in [task["id"], *task["aliases"]]}


def _problems(
    task_graph: TaskGraph, outcomes: Mapping[str, TaskResult], known: list[str], said: Collection[str]
) -> Iterator[str]:
    """A review only advises, so its failure is no problem."""
    for task in (task for task in task_graph["tasks"] if task["id"] in outcomes):
        result = outcomes[task["id"]]
        error = result["report"]["error"]
        if result["report"]["status"] == "failed" and task["subtype"] != REVIEW and error not in known:
            yield str(error) if str(error).startswith(f"{task['skill']}:") else f"{task['skill']}: {error}"
        yield from result["shortfalls"] if task["id"] not in said else ()
    skipped = [
        name for name, edges in task_graph["deliver"].items() if any(_was_skipped(e["source"], outcomes) for e in edges)
    ]
    if skipped:
        yield f"{SKIPPED} {', '.join(skipped)}."
    for name, edges in task_graph["deliver"].items():
        for edge in (edge for edge in edges if edge["pick"].isdecimal() and edge["source"] in outcomes):
            if outcomes[edge["source"]]["outputs"] and not assets_along(edge, outcomes):
                yield f"{name} does not exist. Results count from 0."


def _unaltered(
    turn: Turn,
    task_graph: TaskGraph,
    outcomes: Mapping[str, TaskResult],
    results: Mapping[str, list[str]],
    assets: Mapping[str, Asset],
) -> Iterator[str]:
    """Each task that was to have other words, and came out the same."""
    now = {**made_by(task_graph, outcomes), **results}
    before = {**turn["earlier"].get("made", {}), **turn["earlier"].get("results", {})}
    for name in task_graph.get("rewords", ()):
        new, old = ([assets[one] for one in ids.get(name, ()) if one in assets] for ids in (now, before))
        if new and [one["sha256"] for one in new] == [one["sha256"] for one in old]:
            yield f"The change to “{name}” changed nothing, so {name_of(new[0])} is as it was."


def _was_skipped(name: str, outcomes: Mapping[str, TaskResult]) -> bool:
    return name in outcomes and outcomes[name]["report"]["status"] == "skipped"


def _notices(
    turn: Turn, task_graph: TaskGraph, outcomes: Mapping[str, TaskResult], shown: list[str]
) -> Iterator[tuple[str, str]]:
    """Those of every task that went into what is shown, and what their reviews still found wrong."""
    makers = {name for name, result in outcomes.items() if set(result["report"]["asset_ids"]).intersection(shown)}
    ran = [task for task in task_graph["tasks"] if task["id"] in outcomes]
    reviews = [task["id"] for task in ran if task["subtype"] == REVIEW and makers.intersection(needs_of(task))]
    for name in dict.fromkeys([*(task["id"] for task in tasks_behind(task_graph, outcomes, shown)), *reviews]):
        result = outcomes[name]
        notices = [notice for notice in result["report"]["notices"] if notice not in result["shortfalls"]]
        is_old = task_graph["revises"] and result["report"]["status"] == "reused" and name not in makers
        if is_old and turn["from_caller"]:  # it has heard them, and needs only to know what is still a stand-in
            notices = list(filter(configuration_advice, notices))
        yield from ((name, notice) for notice in notices)
    for name in reviews:
        if outcomes[name]["report"]["status"] == "failed":
            yield name, f"The result could not be reviewed. {outcomes[name]['report']['error']}"
        faults = turn["rounds"][-1]["faults"].get(name) if turn["rounds"] else None
        yield from ((name, f"Review: {fault['message']}") for fault in faults or ())
