"""A revision: the changes that a plan makes to an earlier one."""

from collections.abc import Sequence

from omniio_langgraph.errors import PlanError, suggestion
from omniio_langgraph.planning.content import patched, without_counts
from omniio_langgraph.planning.ordering import owner
from omniio_langgraph.planning.plan import Plan, Task
from omniio_langgraph.planning.situation import EarlierTurn, Situation
from omniio_langgraph.planning.skills.catalogue import Catalogue
from omniio_langgraph.planning.task_graph import AtomicTask


def revised_turn(name: str, situation: Situation) -> EarlierTurn:
    """The turn with this id, or the latest that delivered this asset."""
    for turn in situation.history:
        if name == turn.turn_id or any(name in asset_ids for asset_ids in turn.results.values()):
            return turn
    known = [turn.turn_id for turn in situation.current_plans]
    raise PlanError([f"`revises` names {name!r}, which is no earlier turn or deliverable. {suggestion(name, known)}"])


def amend(earlier: EarlierTurn, changes: Plan, situation: Situation, problems: list[str]) -> Plan:
    """A task with an earlier id changes only the keys that it gives; any other task is added."""
    tasks = {task.id: task for task in earlier.plan.tasks}
    for name in changes.drop:
        if name not in tasks:
            problems.append(f"`drop` names {name!r}, which the earlier plan lacks. {suggestion(name, tasks)}")
    added = [task for task in changes.tasks if task.id not in tasks]
    for change in (task for task in changes.tasks if task.id in tasks):
        try:
            tasks[change.id] = _revised(tasks[change.id], change, earlier, situation)
        except ValueError as error:
            problems.append(f"Task {change.id!r}: {error}")

    def kept(references: list[str]) -> list[str]:
        return [name for name in references if owner(name, tasks) not in changes.drop]

    everything = [task for task in [*tasks.values(), *added] if task.id not in changes.drop]
    new = [task for task in added if task.id not in situation.ran]
    deliver = changes.deliver or ([] if changes.then else unconsumed(new, everything))
    return changes.model_copy(
        update={
            "tasks": [task.model_copy(update={"inputs": kept(task.inputs)}) for task in everything],
            "deliver": kept(list(dict.fromkeys([*earlier.plan.deliver, *deliver]))),
        }
    )


def as_revision(whole: Plan, earlier: EarlierTurn, asked: Sequence[str]) -> Plan:
    """The opposite of `amend`: the changes that turn the earlier plan into this one."""
    before, ids = {task.id: task for task in earlier.plan.tasks}, {task.id for task in whole.tasks}
    tasks = [task for task in whole.tasks if task.id not in before or dict(task) != dict(before[task.id])]
    return whole.model_copy(
        update={
            "revises": earlier.turn_id,
            "tasks": [_difference(task, before[task.id]) if task.id in before else task for task in tasks],
            "drop": [name for name in before if name not in ids or name in whole.drop],
            "deliver": [name for name in whole.deliver if name in asked or name not in earlier.plan.deliver],
        }
    )


def unconsumed(tasks: Sequence[Task], among: Sequence[Task]) -> list[str]:
    ids = {task.id for task in tasks}
    consumed = {owner(name, ids) for task in among for name in task.inputs}
    return [task.id for task in tasks if task.id not in consumed]


def overlaid(task: Task, change: Task) -> Task:
    """With the keys that `change` gives. Another skill has other parameters, so it keeps none."""
    update = change.model_dump(exclude_unset=True)
    if change.skill in ("", task.skill):
        update |= {"skill": task.skill, "params": {**task.params, **change.params}}
    else:
        update["params"] = change.params
    return task.model_copy(update=update)


def unchanged(
    tasks: Sequence[AtomicTask], earlier: Sequence[AtomicTask], catalogue: Catalogue
) -> dict[str, AtomicTask]:
    """For each task that would do just what an earlier one did, from the same inputs, that earlier one."""
    known = {name: task for task in earlier for name in [task["id"], *task["aliases"]]}
    same: dict[str, AtomicTask] = {}
    for task in tasks:
        inputs = [
            edge | {"source": same[edge["source"]]["id"] if edge["source"] in same else ""} if edge["is_task"] else edge
            for edge in task["inputs"]
        ]
        deciding = catalogue[task["skill"]].deciding
        for old in filter(None, map(known.get, [task["id"], *task["aliases"]])):
            work = [(one["skill"], one["prompt"], deciding(one["params"]), one.get("change")) for one in (task, old)]
            if work[0] == work[1] and inputs == old["inputs"] and (task["take"] == old["take"] or old["reworks"]):
                same[task["id"]] = old
    return same


def _difference(task: Task, old: Task) -> Task:
    keys = {name: value for name, value in task if value != getattr(old, name)}
    if task.skill == old.skill:  # None unsets a parameter
        names = [name for name in old.params | task.params if task.params.get(name) != old.params.get(name)]
        keys["params"] = {name: task.params.get(name) for name in names}
    else:
        keys["params"] = task.params
    return Task.model_validate(keys | {"id": task.id, "change": task.change.removeprefix(old.change).strip()})


def _revised(task: Task, change: Task, earlier: EarlierTurn, situation: Situation) -> Task:
    """Raises ValueError for a change that cannot be made."""
    revised, skill = overlaid(task, change), situation.catalogue.get(task.skill)
    if not skill or revised.skill != task.skill:
        return revised
    params = dict(revised.params)
    keeps_content = "content" in params and "content" not in change.params and skill.content_forms(params)
    if change.patch:
        if change.change or "content" in change.params:
            raise ValueError("`patch` goes with neither `change` nor `content`. Give one of them.")
        ready = patched(task, change.patch, earlier, situation)
        revised = overlaid(ready, change)
        params = dict(revised.params)
    elif keeps_content and skill.is_finished(params):
        if change.change or (revised.prompt, revised.take) != (task.prompt, task.take):
            if skill.name not in situation.writers:
                raise ValueError("its words are its `content`, which only a `patch` or new `content` alters.")
            del params["content"]  # its file becomes the writer's draft
    elif keeps_content and (change.change or revised.prompt != task.prompt):
        if situation.writers:
            del params["content"]  # it becomes the writer's draft
        elif not change.change:
            raise ValueError("its words are its `content`, which another prompt does not alter. Give it a `patch`.")
    if (change.patch and "content" in params) or change.change or params.keys() != revised.params.keys():
        params = without_counts(skill, params, change.params)
    # Kept, and added to, so that this task's words stay apart from those that it once shared with another.
    wishes = "" if params.get("content") else "\n".join(filter(None, [task.change, change.change]))
    return revised.model_copy(update={"params": params, "patch": [], "change": wishes})
