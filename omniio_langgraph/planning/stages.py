"""Planning in stages: what a later stage may add, now that its planner has read what files and pages say."""

import json
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from omniio_langgraph.errors import PlanError, suggestion
from omniio_langgraph.planning.content import without_counts
from omniio_langgraph.planning.ordering import owner
from omniio_langgraph.planning.plan import PLACE, Plan, Task
from omniio_langgraph.planning.revision import overlaid, revised_turn, unconsumed
from omniio_langgraph.planning.situation import Situation
from omniio_langgraph.planning.task_graph import AtomicTask, TaskGraph
from omniio_langgraph.text.masking import PATTERNS

MOST_STAGES = 3
_PLAIN_ID = re.compile(r"[\w.-]{1,40}")  # a later turn's planner sees ids, so they must not carry a file's orders


@dataclass(frozen=True)
class Stage:
    """A stage after the first."""

    number: int
    so_far: Plan  # as the earlier stages gave it. Its `then` is the first stage's, fixed before anything was read
    addresses: Collection[str] = ()  # from the user's words, and from searches
    ran: Collection[AtomicTask] = ()


def extended(stage: Stage, more: Plan, reply: str, situation: Situation) -> Plan:
    """The plan so far, with this stage's tasks added to it or laid over its own. Raises PlanError."""
    so_far, revises = stage.so_far, stage.so_far.revises or more.revises
    inherited = {task.id for task in revised_turn(revises, situation).plan.tasks} if revises else set()
    tasks = {task.id: task for task in so_far.tasks}
    for task in more.tasks:
        tasks[task.id] = _changed(tasks[task.id], task, situation) if task.id in tasks else task
    if unknown := [name for name in more.drop if name not in tasks and name not in inherited]:
        raise PlanError(f"`drop` names {name!r}, which the plan lacks. {suggestion(name, tasks)}" for name in unknown)
    # One that another still takes as its input stays, undelivered, so that the other need not be made again.
    while gone := set(more.drop).intersection(unconsumed([*tasks.values()], [*tasks.values()])):
        tasks = {name: task for name, task in tasks.items() if name not in gone}
    goes_on, deliver = bool(more.then) and stage.number < MOST_STAGES, [*so_far.deliver, *more.deliver]
    if not goes_on:
        answers = [] if more.deliver else [task.id for task in more.tasks]  # the last stage reads for nobody else
        made = [task for task in tasks.values() if task.id in answers or not _only_reads(task, situation)]
        deliver += [name for name in unconsumed(made, made) if name not in inherited]
        placed = (owner(place[1], {*tasks, *inherited}) for place in PLACE.finditer(reply))
        deliver += [name for name in placed if name and not any(owner(one, [name]) for one in deliver)]
    return Plan(
        tasks=list(tasks.values()),
        deliver=[name for name in dict.fromkeys(deliver) if not owner(name, more.drop)],
        revises=revises,
        drop=[*so_far.drop, *(name for name in more.drop if name in inherited)],
        then=so_far.then if goes_on else [],
        keep=so_far.keep,
    )


def overreach(stage: Stage, more: Plan, task_graph: TaskGraph, situation: Situation) -> Iterator[str]:
    """Where this stage does what the first did not allow. `task_graph` is that of the whole plan."""
    allowed, whole = stage.so_far.then, Plan.model_validate(task_graph["plan"])
    skills = {task.id: task.skill for task in [*whole.tasks, *stage.so_far.tasks] if task.skill}
    for task in more.tasks:
        if (skill := task.skill or skills.get(task.id)) not in allowed:
            yield f"Task {task.id!r}: {skill} was not named in `then`, so it cannot be used. Use {', '.join(allowed)}."
        if not _PLAIN_ID.fullmatch(task.id):
            yield f"The id {task.id[:50]!r} is not one short word. Use letters, digits and hyphens."
    if more.revises and not stage.so_far.revises:
        earlier = next(turn for turn in situation.history if turn.turn_id == task_graph["revises"])
        if not earlier.complete:  # amending it would run its failed tasks again, whatever their skills
            yield "That plan is unfinished, and only a first stage may take it up. Add new tasks."
    by_id = {task["id"]: task for task in task_graph["tasks"]}
    for atomic in task_graph["tasks"]:
        if situation.catalogue[atomic["skill"]].fresh and not any(_is_same(atomic, old) for old in stage.ran):
            yield from _stray_addresses(atomic, by_id, stage.addresses, situation)


def addresses_in(text: str) -> set[str]:
    return {_bare(found) for found in PATTERNS["link"].findall(text)}


def _changed(task: Task, change: Task, situation: Situation) -> Task:
    """Changes add up. Finished words give way to one, and become its writer's draft."""
    changed = overlaid(task, change)
    if not change.change:
        return changed
    params = {name: value for name, value in changed.params.items() if name != "content" or name in change.params}
    if skill := situation.catalogue.get(changed.skill):
        params = without_counts(skill, params, change.params)
    wishes = "\n".join(filter(None, [task.change, change.change]))
    return changed.model_copy(update={"params": params, "change": wishes, "patch": []})


def _only_reads(task: Task, situation: Situation) -> bool:
    skill = situation.catalogue.get(task.skill)
    if not skill or skill.level != "atomic":
        return False
    return skill.output_for(skill.read_params(task.params)[0])[1] in ("notes", "answer", "review")


def _is_same(task: AtomicTask, other: AtomicTask) -> bool:
    return (task["id"], task["prompt"], task["params"]) == (other["id"], other["prompt"], other["params"])


def _stray_addresses(
    task: AtomicTask, by_id: dict[str, AtomicTask], allowed: Collection[str], situation: Situation
) -> Iterator[str]:
    """A skill that is `fresh` reaches outside. A whole address must match, since its path or query can carry data."""
    words = f"{task['prompt']} {json.dumps(list(task['params'].values()), ensure_ascii=False)}".replace('"', " ")
    named = {_bare(found) for found in re.findall(r"(?i)\bhttps?://\S*[^\s.,;:!?)\]]", words)}
    named |= {_bare(str(task["params"]["url"]))} if task["params"].get("url") else set()
    for address in sorted(named - set(allowed)):
        yield f"Task {task['id']!r}: {address[:100]} came from neither the user nor a search, so it cannot be opened."
    for edge in task["inputs"] if "url" in situation.catalogue[task["skill"]].params and not named else ():
        if not edge["is_task"] or not situation.catalogue[by_id[edge["source"]]["skill"]].fresh:
            yield f"Task {task['id']!r}: it may take an address only from the user or from a search."


def _bare(address: str) -> str:
    return re.sub(r"(?i)^https?://", "", address.strip()).rstrip("/")
