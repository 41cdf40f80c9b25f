"""The no-model selector over several turns. The plans are expanded, and nothing is made."""

from omniio_langgraph.offline.selector.select import select_by_rules
from omniio_langgraph.planning.expansion import expand
from omniio_langgraph.planning.plan import Plan
from omniio_langgraph.planning.situation import EarlierTurn, Situation, Source
from omniio_langgraph.planning.skills.catalogue import load_catalogue

CATALOGUE = load_catalogue([])
TYPES = {"jpg": "image", "wav": "audio", "mp4": "video", "stl": "3d", "py": "code"}


def selected(files, *requests):
    """The last request's selection. The files come with the first, and their names are their ids."""
    sources = {
        name: Source(name, name, TYPES.get(format, "document"), upload=True, turn_id="turn1", format=format)
        for name in files
        for format in [name.rpartition(".")[2]]
    }
    history = []
    for number, request in enumerate(requests, 1):
        situation = Situation(CATALOGUE, 200, dict(sources), [*files] * (number == 1), read_history=history.copy)
        selection = select_by_rules(request, situation)
        if selection.plan:
            plan = Plan(**expand(selection.plan.as_json(), situation)["plan"])
            made = {task.id: [f"{task.id}@{number}"] for task in plan.tasks if task.id in plan.deliver}
            for task in (task for task in plan.tasks if task.id in made and CATALOGUE[task.skill].output):
                (name,), kind = made[task.id], CATALOGUE[task.skill].output_for(task.params)
                sources[name] = Source(name, name, *kind, turn_id=f"turn{number}")
            history.insert(0, EarlierTurn(f"turn{number}", request, plan, selection.plan.revises, made, made, True))
    return selection


def whole_plan(selection, request):
    """Everything in it. A prompt that is the request as typed shows as `true`."""
    plan = selection.plan.model_dump(exclude_defaults=True) if selection.plan else {}
    for task in plan.get("tasks", ()):
        task |= {"prompt": True} if task.get("prompt") == request.strip() else {}
    return plan
