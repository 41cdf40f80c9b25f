"""Rework: rerun the smallest task that could mend each fault, then keep the best version."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from omniio_langgraph.media.content.review import blame_role
from omniio_langgraph.planning.revision import unchanged
from omniio_langgraph.planning.situation import EarlierTurn
from omniio_langgraph.planning.skills.catalogue import Catalogue
from omniio_langgraph.planning.task_graph import AtomicTask, is_given, needs_of
from omniio_langgraph.planning.waves import with_dependants

REVIEW = "review"
ROUNDS_OF_REWORK = 2

Changes: TypeAlias = dict[str, list[list[str]]]  # by task: the faults that it was blamed for, one list a round
Round: TypeAlias = Mapping[str, Any]  # the `changes` that it ran with, and the `faults` that each review found


def next_changes(tasks: Sequence[AtomicTask], rounds: Sequence[Round], catalogue: Catalogue) -> Changes:
    """The changes to run with next. When they equal the last round's, the work is finished."""
    changes: Changes = rounds[-1]["changes"]
    if any(earlier["changes"] == changes for earlier in rounds[:-1]) or len(rounds) > ROUNDS_OF_REWORK + 1:
        return changes  # that round only restored the best version
    blamed: dict[str, list[str]] = {}
    for review, faults in rounds[-1]["faults"].items():
        for fault in faults or ():
            skills = _skills_blamed(fault["blame"], catalogue)
            culprit = next((task for task in _ancestors(tasks, review) if task["skill"] in skills), None)
            if culprit and not is_given(culprit):
                blamed.setdefault(culprit["id"], []).append(fault["message"])
    if not blamed or len(rounds) > ROUNDS_OF_REWORK:
        return best_changes(tasks, rounds)
    return changes | {name: [*changes.get(name, []), messages] for name, messages in blamed.items()}


def best_changes(tasks: Sequence[AtomicTask], rounds: Sequence[Round]) -> Changes:
    """For each review, what led to its fewest faults; the earlier version wins a tie."""
    best: Changes = {}
    for review in rounds[-1]["faults"]:
        judged = [round_ for round_ in rounds if round_["faults"][review] is not None] or [rounds[0]]
        winner = min(judged, key=lambda round_: len(round_["faults"][review] or ()))
        for task in _ancestors(tasks, review):
            if len(winner["changes"].get(task["id"], ())) > len(best.get(task["id"], ())):
                best[task["id"]] = winner["changes"][task["id"]]
    return best


def reworked(tasks: Sequence[AtomicTask], changes: Changes) -> tuple[list[AtomicTask], set[str]]:
    """The tasks with these changes in place of any earlier ones, and the ids of those that must run again."""
    updated, changed = [], set()
    for task in tasks:
        blames = changes.get(task["id"], [])
        if len(blames) != task["reworks"]:
            # Stepping past its siblings' takes keeps a reworked copy from turning into one of them.
            stride = sum(other["skill"] == task["skill"] for other in tasks)
            take = task["take"] + (len(blames) - task["reworks"]) * stride
            task = task | {"take": take, "reworks": len(blames), "feedback": blames[-1] if blames else []}
            changed.add(task["id"])
        updated.append(task)
    return updated, with_dependants(tasks, changed)


def reworks_of(tasks: Sequence[AtomicTask], changes: Changes) -> dict[str, Any]:
    """What a later revision needs, to find the versions that were delivered."""
    return {
        task["id"]: {"take": task["take"], "blames": changes[task["id"]]} for task in tasks if changes.get(task["id"])
    }


def as_left(
    tasks: Sequence[AtomicTask], earlier: EarlierTurn, catalogue: Catalogue
) -> tuple[list[AtomicTask], Changes, list[str]]:
    """A revision's tasks, those that it leaves alone being as their rework left them; those changes; and their ids."""
    same = unchanged(tasks, earlier.tasks, catalogue)
    altered = {
        task["id"]
        for task in tasks
        if not (old := same.get(task["id"])) or old.get("brief") != task.get("brief") or old["id"] not in earlier.made
    }
    altered = with_dependants(tasks, altered)
    left, changes = [], Changes()
    for task in tasks:
        if task["id"] not in altered and (rework := earlier.reworks.get(same[task["id"]]["id"])):
            blames = changes[task["id"]] = rework["blames"]
            task = task | {"take": rework["take"], "reworks": len(blames), "feedback": blames[-1]}
        left.append(task)
    return left, changes, [task["id"] for task in tasks if task["id"] not in altered]


def _skills_blamed(blame: str, catalogue: Catalogue) -> set[str]:
    """A review names a skill, or a role that skills declare in `mends`."""
    return {blame, *(name for name, skill in catalogue.items() if blame in map(blame_role, skill.mends or ()))}


def _ancestors(tasks: Sequence[AtomicTask], name: str) -> list[AtomicTask]:
    """Nearest first."""
    by_id, found = {task["id"]: task for task in tasks}, [name]
    for current in found:
        found += [need for need in needs_of(by_id[current]) if need not in found]
    return [by_id[ancestor] for ancestor in found[1:]]
