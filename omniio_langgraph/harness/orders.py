"""From an atomic task and its inputs' outcomes to the order that execution takes."""

from collections.abc import Mapping

from omniio_langgraph.errors import MediaError
from omniio_langgraph.execution.order import Bound, Order, bind
from omniio_langgraph.harness.context import Harness
from omniio_langgraph.harness.state import Outcome, TaskReport, TaskStatus
from omniio_langgraph.planning.skills.released import versions_of
from omniio_langgraph.planning.work import Atom, Edge
from omniio_langgraph.registry.results import Stored
from omniio_langgraph.registry.thread import Thread


def assets_along(edge: Edge, outcomes: Mapping[str, Outcome]) -> list[str]:
    """The asset ids that an edge carries. A task that gave nothing carries none."""
    if not edge["is_task"]:
        return [edge["source"]]
    if not (outcome := outcomes.get(edge["source"])):
        return []
    subtype, _, index = ("", "", edge["pick"]) if edge["pick"].isdecimal() else edge["pick"].partition(".")
    ids = outcome["extras"].get(subtype, []) if subtype else outcome["outputs"]
    return ids[int(index) : int(index) + 1] if index.isdecimal() else ids


def order_for(
    harness: Harness,
    task: Atom,
    outcomes: Mapping[str, Outcome],
    thread: Thread,
    turn_id: str,
    replaces: list[str],
    revision: bool,
) -> Order:
    """Reads the workspace. Raises MediaError for an input that is gone."""
    skill = harness.catalogue[task["skill"]]
    inputs: list[Bound] = []
    for edge in task["inputs"]:
        ids = assets_along(edge, outcomes)
        if not ids and edge["pick"].isdecimal():
            raise MediaError(f"{edge['source']} has no result number {edge['pick']}. Results count from 0.")
        inputs += (bind(thread, asset_id, edge["part"]) for asset_id in ids)
    if skill.needs and not inputs:
        lacking = ", ".join(f"{edge['source']}#{edge['pick']}" for edge in task["inputs"])
        raise MediaError(f"There is nothing to work on, because {lacking} was not made. Name another input.")
    # Only writers get the advice of the skills above them: for any other provider it would be noise.
    guides = [harness.catalogue[name] for name in task["guides"]] if skill.name == "write" else []
    return Order(
        task["id"],
        turn_id,
        skill.name,
        versions_of(skill, guides),
        "\n\n".join([skill.body, *(guide.body for guide in guides)]),
        task["prompt"],
        task["params"],
        task["take"],
        inputs,
        task["type"],
        task["subtype"],
        tuple(task["feedback"]),
        replaces,
        skill.fresh,
        revision,
    )


def outcome_of(task: Atom, status: TaskStatus, stored: Stored | None = None, error: str | None = None) -> Outcome:
    stored = stored or Stored([])
    extras: dict[str, list[str]] = {}
    for asset in stored.extras:
        extras.setdefault(asset["subtype"], []).append(asset["asset_id"])
    report = TaskReport(
        id=task["id"],
        skill=task["skill"],
        wave=task["wave"],
        status=status,
        provider=None,
        started=None,
        finished=None,
        asset_ids=[asset["asset_id"] for asset in stored.outputs + stored.extras],
        notices=[*stored.notices, *stored.shortfalls],
        error=error,
    )
    outputs = [asset["asset_id"] for asset in stored.outputs]
    return Outcome(report=report, outputs=outputs, extras=extras, shortfalls=stored.shortfalls)
