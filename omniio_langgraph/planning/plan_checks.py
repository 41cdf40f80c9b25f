"""What a plan may not ask for here, whatever its tasks expand to."""

from collections.abc import Iterable, Iterator

from omniio_langgraph.errors import suggestion
from omniio_langgraph.planning.ordering import owner
from omniio_langgraph.planning.plan import Plan
from omniio_langgraph.planning.situation import EarlierTurn, Situation
from omniio_langgraph.planning.task_graph import AtomicTask


def plan_problems(plan: Plan, earlier: EarlierTurn | None, situation: Situation) -> Iterator[str]:
    before = {task.id: task.skill for task in earlier.plan.tasks} if earlier else {}
    offered = [skill.name for skill in situation.offered if skill.level != "advice"]
    advice = [skill.name for skill in situation.offered if skill.level == "advice"]
    for task in plan.tasks:
        subject = f"Task {task.id!r}"
        if task.skill in situation.catalogue and task.skill not in (*offered, *advice, before.get(task.id)):
            yield f"{subject}: {task.skill} is not offered here. {suggestion('', offered)}"
        if (task.patch or (task.change and task.id not in situation.ran)) and task.id not in before:
            hint = suggestion(task.id, before) if earlier else "Set `revises`."
            yield f"{subject}: `{'patch' if task.patch else 'change'}` needs an earlier task of that id. {hint}"
        elif task.patch and task.skill not in ("", before[task.id]):
            yield f"{subject}: `patch` does not go with another skill. Give the new one its `content`."
        if task.change and not situation.writers:
            yield f"{subject}: `change` needs a host model to rewrite the words. Give a `patch`."
        yield from (
            f"{subject}: no advice {name!r}. {suggestion(name, advice)}" for name in set(task.advice) - {*advice}
        )
    yield from (f"`then`: no skill {name!r}. {suggestion(name, offered)}" for name in plan.then if name not in offered)
    if plan.then and not situation.has_host:
        yield "`then` needs a host model to plan the next stage. Leave it out."
    if plan.keep and not situation.can_keep:
        yield "`keep` needs a graph with a `store`, and a `user_id` in the run's configuration or context."


def unheard_changes(plan: Plan, tasks: Iterable[AtomicTask]) -> Iterator[str]:
    changed = {task.id for task in plan.tasks if task.change}
    heard = {owner(name, changed) for task in tasks if task.get("change") for name in [task["id"], *task["aliases"]]}
    for name in sorted(changed - heard):
        yield f"Task {name!r} writes no words, so it takes no `change`. Alter its other keys, or its input."
