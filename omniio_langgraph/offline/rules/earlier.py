"""The deliverables of earlier turns, and which of them a mention means."""

from omniio_langgraph.offline.rules.mentions import Mention
from omniio_langgraph.planning.ordering import owner
from omniio_langgraph.planning.plan import Task
from omniio_langgraph.planning.situation import EarlierTurn, Situation


def deliverables(turn: EarlierTurn) -> list[Task]:
    tasks = {task.id: task for task in turn.plan.tasks}
    return [tasks[name] for name in dict.fromkeys(owner(entry, tasks) for entry in turn.plan.deliver) if name]


def made_before(
    mention: Mention, situation: Situation, within: EarlierTurn | None = None
) -> tuple[EarlierTurn, list[Task]] | None:
    """The newest plan that has such a thing, with those of its deliverables that come closest."""
    if situation.attached and mention.article == "this":
        return None
    for turn in [within] if within else situation.current_plans:
        ranked = [(_likeness(mention, task, situation), task) for task in deliverables(turn)]
        if best := max((likeness for likeness, _ in ranked), default=0):
            return turn, [task for likeness, task in ranked if likeness == best]
    return None


def last_work(situation: Situation) -> EarlierTurn | None:
    """The newest plan that made files, or failing that the newest."""
    plans = situation.current_plans
    return next((turn for turn in plans if any(task.skill != "write" for task in deliverables(turn))), None) or next(
        iter(plans), None
    )


def last_changed(turn: EarlierTurn, situation: Situation) -> list[Task]:
    """What "it" means: after a revision the first thing that it changed, else all that was made."""
    before = next((other.plan for other in situation.history if other.turn_id == turn.revises), None)
    were = [(task.id, task.prompt, task.params, task.take) for task in before.tasks] if before else []
    changed = [task for task in deliverables(turn) if (task.id, task.prompt, task.params, task.take) not in were]
    return changed or deliverables(turn)


def _likeness(mention: Mention, task: Task, situation: Situation) -> float:
    if not (skill := situation.catalogue.get(task.skill)):
        return 0
    params, modality = skill.defaults | task.params, skill.output_for(task.params)[0] if skill.output else None
    scores = [0]
    for meaning in mention.meanings:
        if meaning.skill.name == skill.name:
            scores.append(3 if all(params.get(name) == value for name, value in meaning.ask.params.items()) else 2)
        elif meaning.ask.role in ("kind", "format") and meaning.type == modality:
            scores.append(1)
    return max(scores) + 0.5 * (max(scores) > 0 and task.id.partition("-")[0] == mention.word)
