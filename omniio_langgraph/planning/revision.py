"""A revision: the changes that a plan makes to an earlier one."""

from omniio_langgraph.errors import PlanError, suggestion
from omniio_langgraph.planning.ordering import owner
from omniio_langgraph.planning.plan import Plan, Task
from omniio_langgraph.planning.situation import EarlierTurn, Situation


def revised_turn(name: str, situation: Situation) -> EarlierTurn:
    """The turn with this id, or the latest that delivered this asset."""
    for turn in situation.history:
        if name == turn.turn_id or any(name in asset_ids for asset_ids in turn.results.values()):
            return turn
    known = [turn.turn_id for turn in situation.current_plans]
    raise PlanError([f"`revises` names {name!r}, which is no earlier turn or deliverable. {suggestion(name, known)}"])


def amend(earlier: Plan, changes: Plan, problems: list[str]) -> Plan:
    """A task with an earlier id changes only the keys that it gives; any other task is added."""
    tasks = {task.id: task for task in earlier.tasks}
    for name in changes.drop:
        if name not in tasks:
            problems.append(f"`drop` names {name!r}, which the earlier plan lacks. {suggestion(name, tasks)}")
    added = [task for task in changes.tasks if task.id not in tasks]
    tasks.update({task.id: _changed(tasks[task.id], task) for task in changes.tasks if task.id in tasks})

    def kept(references: list[str]) -> list[str]:
        return [name for name in references if owner(name, tasks) not in changes.drop]

    everything = [task for task in [*tasks.values(), *added] if task.id not in changes.drop]
    consumed = {owner(name, {task.id for task in added}) for task in everything for name in task.inputs}
    deliver = [*earlier.deliver, *(changes.deliver or (task.id for task in added if task.id not in consumed))]
    return Plan(
        tasks=[task.model_copy(update={"inputs": kept(task.inputs)}) for task in everything],
        deliver=kept(list(dict.fromkeys(deliver))),
    )


def _changed(task: Task, change: Task) -> Task:
    update = change.model_dump(exclude_unset=True)
    if change.skill in ("", task.skill):
        update |= {"skill": task.skill, "params": {**task.params, **change.params}}
    else:
        update["params"] = change.params
    return task.model_copy(update=update)
