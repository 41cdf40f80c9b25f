"""What the host model is shown: the skills, the thread and the request."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from omniio_langgraph.planning.situation import EarlierTurn, Situation, Source
from omniio_langgraph.planning.skills.describing import param_type, takes_and_gives
from omniio_langgraph.planning.skills.skill import LEVELS, Skill

CHARACTERS_PER_TOKEN = 3  # on the safe side for English with ids in it
# How far back the prompt reaches, so that it stops growing with the thread. Older assets can still be named by id.
ASSETS_SHOWN, PLANS_SHOWN, MESSAGES_SHOWN = 60, 8, 12
LONGEST_QUOTE = 1200  # characters of an earlier message, prompt or parameter
PROCEDURES_SHOWN = 4

_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("prompts")),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters |= {"takes_and_gives": takes_and_gives, "param_type": param_type}


def render(name: str, /, **values: Any) -> str:
    return _TEMPLATES.get_template(f"{name}.md").render(values).strip()


def highest_first(skills: Iterable[Skill]) -> list[Skill]:
    return sorted(skills, key=lambda skill: (-LEVELS.index(skill.level), skill.name))


def planning_messages(
    request: str, conversation: Sequence[tuple[str, str]], situation: Situation, context_tokens: int
) -> list[tuple[str, str]]:
    """The system message holds nothing of the thread, so a vendor's prompt cache can keep it."""
    room = context_tokens * CHARACTERS_PER_TOKEN * 2 // 3  # the rest is for the reply and its repairs
    skills = highest_first(situation.catalogue.values())
    thread = {
        "request": request,
        "conversation": [(role, _short(text)) for role, text in conversation[-MESSAGES_SHOWN:]],
        "attached": [_asset(situation.sources[name]) for name in _visible(situation.attached, situation)],
        "assets": [_asset(situation.sources[name]) for name in _earlier_assets(situation)],
        "plans": [_plan(turn) for turn in situation.current_plans[:PLANS_SHOWN]],
    }
    shown = _planned_skills(situation)
    for detail, procedures in ((2, shown), (1, shown), (1, []), (0, [])):
        system = render("select", skills=skills, unavailable=situation.unavailable, detail=detail)
        human = render("request", **thread, procedures=procedures, detail=detail)
        if len(system) + len(human) <= room:
            break
    return [("system", system), ("human", human)]


def repair_procedures(chosen: Iterable[str], situation: Situation, context_tokens: int) -> str:
    """The procedures of the skills that a rejected plan chose, less those that were shown already."""
    room = context_tokens * CHARACTERS_PER_TOKEN // 6  # half of what the first messages leave
    shown = _planned_skills(situation)
    skills = [skill for skill in _skills_named(chosen, situation) if skill not in shown][:PROCEDURES_SHOWN]
    while len(text := render("procedures", procedures=skills, detail=0)) > room:
        skills.pop()
    return text


def _planned_skills(situation: Situation) -> list[Skill]:
    """Those of the thread's current plans, newest first: a revision is likeliest to concern them."""
    tasks = [task for turn in situation.current_plans[:PLANS_SHOWN] for task in turn.plan.tasks]
    names = (name for task in tasks for name in (task.scenario, task.skill))
    return _skills_named(names, situation)[:PROCEDURES_SHOWN]


def _skills_named(names: Iterable[str], situation: Situation) -> list[Skill]:
    return [situation.catalogue[name] for name in dict.fromkeys(names) if name in situation.catalogue]


def _visible(ids: Iterable[str], situation: Situation) -> list[str]:
    return [name for name in ids if not situation.sources[name].companion]


def _earlier_assets(situation: Situation) -> list[str]:
    """Uploads and what was delivered. The steps between them are reached through their plans."""
    delivered = {name for turn in situation.history for ids in turn.results.values() for name in ids}
    ids = [name for name, source in situation.sources.items() if source.upload or name in delivered]
    return _visible((name for name in ids if name not in situation.attached), situation)[-ASSETS_SHOWN:]


def _asset(source: Source) -> str:
    about = {"id": source.id, "name": source.name, "type": source.type, "description": source.description}
    return _json(about | ({"unreadable": True} if source.error else {}))


def _plan(turn: EarlierTurn) -> str:
    tasks = [task.model_dump(exclude_defaults=True, exclude={"scenario"}) for task in turn.plan.tasks]
    for task in tasks:
        task |= {"prompt": _short(task["prompt"])} if "prompt" in task else {}
        task.get("params", {}).pop("content", None)
    return _json({"id": turn.turn_id, "tasks": tasks, "delivered": turn.results, "complete": turn.complete})


def _short(text: str) -> str:
    return text if len(text) <= LONGEST_QUOTE else f"{text[:LONGEST_QUOTE]} [cut]"


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)
