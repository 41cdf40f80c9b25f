"""What the host model is shown: the skills, the thread and the request."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from omniio_langgraph.planning.ordering import owner
from omniio_langgraph.planning.plan import Task
from omniio_langgraph.planning.situation import EarlierTurn, Situation, Source
from omniio_langgraph.planning.skills.describing import param_type, skill_line, takes_and_gives
from omniio_langgraph.planning.skills.skill import LEVELS, Skill
from omniio_langgraph.planning.stages import MOST_STAGES, Stage
from omniio_langgraph.text.conversations import Said, fitted, shortened, size_of
from omniio_langgraph.text.prompts import prompt_templates

BYTES_A_TOKEN = 3  # on the safe side for English with ids in it
# How far back the prompt reaches, so that it stops growing with the thread. Older assets can still be named by id.
ASSETS_SHOWN, PLANS_SHOWN = 60, 8
LONGEST_PROMPT = 1200  # bytes, of an earlier task's
PROCEDURES_SHOWN = 4
LEAST_ROOM = 1500  # bytes for the user's words, even if the skills alone fill a small context

_TEMPLATES = prompt_templates(Path(__file__).with_name("prompts"))
_TEMPLATES.filters |= {"takes_and_gives": takes_and_gives, "param_type": param_type, "skill_line": skill_line}


@dataclass(frozen=True)
class Question:
    """What the planner is asked. In the first stage, nothing here has come from inside a file."""

    request: str
    conversation: Sequence[Said] = ()  # before the request
    stage: Stage | None = None
    results: Sequence[Said] = ()  # by task, what the earlier stages found
    pictures: Sequence[Mapping[str, Any]] = ()  # content blocks that show them


def render(name: str, /, **values: Any) -> str:
    return _TEMPLATES.get_template(f"{name}.md").render(values).strip()


def highest_first(skills: Iterable[Skill]) -> list[Skill]:
    return sorted(skills, key=lambda skill: (-LEVELS.index(skill.level), skill.name))


def planning_messages(question: Question, situation: Situation, context_tokens: int) -> list[tuple[str, Any]]:
    """The system message holds nothing of the thread or the stage, so a vendor's prompt cache can keep it."""
    room = context_tokens * BYTES_A_TOKEN * 3 // 4  # the rest is for the reply and its repairs
    for detail in (True, False):
        system = render("select", skills=highest_first(situation.offered), situation=situation, detail=detail)
        if size_of(system) <= room * 2 // 3:
            break
    stage = question.stage
    thread = {
        "attached": [_asset(situation.sources[name]) for name in _visible(situation.attached, situation)],
        "assets": [_asset(situation.sources[name]) for name in _earlier_assets(situation)],
        "kept": [_asset(source) for source in situation.sources.values() if source.kept_as],
        "plans": [_plan(turn, masked=not stage) for turn in situation.current_plans[:PLANS_SHOWN]],
        "can_keep": situation.can_keep and not stage,
        "stage": stage,
        "so_far": stage and _json(stage.so_far.model_dump(exclude_defaults=True, exclude={"then"})),
        "is_last": stage and stage.number == MOST_STAGES,
    }
    room -= size_of(system)
    procedures = _shown_skills(question, situation)
    while procedures and size_of(render("procedures", procedures=procedures)) > room // 2:
        procedures.pop()
    room -= size_of(render("request", **thread, procedures=procedures, conversation=(), results=(), request=""))
    room = max(room, LEAST_ROOM)
    request = shortened(question.request, room // 2)
    room -= size_of(request)
    said = sum(size_of(text) for _, text in question.conversation)
    results = fitted(question.results, room - min(said, room // 4))
    conversation = fitted(question.conversation, room - sum(size_of(text) for _, text in results))
    words = {"conversation": conversation, "results": results, "request": request}
    human = render("request", **thread, procedures=procedures, **words)
    blocks = [*question.pictures, {"type": "text", "text": human}]
    return [("system", system), ("human", blocks if question.pictures else human)]


def repair_procedures(chosen: Iterable[str], question: Question, situation: Situation, context_tokens: int) -> str:
    """The procedures of the skills that a rejected plan chose, less those that were shown already."""
    room = context_tokens * BYTES_A_TOKEN // 6
    shown = _shown_skills(question, situation)
    skills = [skill for skill in _skills_named(chosen, situation) if skill not in shown][:PROCEDURES_SHOWN]
    while len(text := render("procedures", procedures=skills)) > room:
        skills.pop()
    return text


def _shown_skills(question: Question, situation: Situation) -> list[Skill]:
    """A later stage gets the procedures of the skills that it may use. The first has chosen none yet."""
    return _skills_named(question.stage.so_far.then, situation) if question.stage else []


def _skills_named(names: Iterable[str], situation: Situation) -> list[Skill]:
    return [situation.catalogue[name] for name in dict.fromkeys(names) if name in situation.catalogue]


def _visible(ids: Iterable[str], situation: Situation) -> list[str]:
    return [name for name in ids if not situation.sources[name].companion]


def _earlier_assets(situation: Situation) -> list[str]:
    """Uploads and what was delivered. The steps between them are reached through their plans."""
    delivered = {name for turn in situation.history for ids in turn.results.values() for name in ids}
    ids = [name for name, one in situation.sources.items() if (one.upload or name in delivered) and not one.kept_as]
    return _visible((name for name in ids if name not in situation.attached), situation)[-ASSETS_SHOWN:]


def _asset(source: Source) -> str:
    """What we made is described by its plan. Its own description may quote a file."""
    about = {"id": source.id, "name": source.kept_as or source.name, "type": source.type, "facts": source.facts}
    return _json(about | ({"unreadable": True} if source.error else {}))


def _plan(turn: EarlierTurn, masked: bool) -> str:
    tasks = [_task(task, masked and bool(owner(task.id, turn.staged))) for task in turn.plan.tasks]
    return _json({"id": turn.turn_id, "tasks": tasks, "delivered": turn.results, "complete": turn.complete})


def _task(task: Task, masked: bool) -> dict[str, Any]:
    """A task that a later stage planned may hold a file's words, so it is `masked` down to its short values."""
    params = {
        name: value
        for name, value in task.params.items()
        if name != "content" and not (masked and (" " in str(value) or len(str(value)) > 20))
    }
    shown = task.model_dump(exclude_defaults=True, include={"id", "skill", "inputs", "take"})
    words = {} if masked else {"prompt": task.prompt, "changes_so_far": task.change}
    shown |= {key: shortened(text, LONGEST_PROMPT) for key, text in words.items() if text}
    return shown | ({"params": params} if params else {})


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)
