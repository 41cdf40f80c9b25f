"""What a reasoning host is told, whether it is a LangChain agent or an MCP client."""

import re
from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from omniio_langgraph.errors import MediaError, suggestion
from omniio_langgraph.harness.context import Harness
from omniio_langgraph.planning.selector.prompting import highest_first, render
from omniio_langgraph.planning.skills.catalogue import offered_in
from omniio_langgraph.planning.skills.describing import content_types, skill_page
from omniio_langgraph.planning.skills.skill import Skill
from omniio_langgraph.providers.model.rules import rules_for


def plan_schema(harness: Harness) -> dict[str, Any]:
    """Loose on purpose: the harness validates a plan itself, and reports every problem where a schema reports one."""
    names = {"type": "array", "items": {"type": "string"}}
    task = {
        "id": {"type": "string"},
        "skill": {
            "type": "string",
            "enum": sorted(skill.name for skill in _offered(harness) if skill.level != "advice"),
        },
        "prompt": {"type": "string"},
        "params": {"type": "object", "additionalProperties": True},
        "inputs": names,
        "take": {"type": "integer"},
        "change": {"type": "string"},
        "patch": {"type": "array", "items": {"type": "object", "additionalProperties": True}},
    }
    if any(skill.level == "advice" for skill in harness.catalogue.values()):
        task["advice"] = names
    plan = {
        "tasks": {"type": "array", "items": {"type": "object", "properties": task, "required": ["id"]}},
        "deliver": names | {"description": "Default: what nothing consumes."},
        "revises": {"type": "string", "description": "The id of an earlier plan, or of an asset that it made."},
        "drop": names,
        "keep": {"type": "object", "additionalProperties": True},
    }
    return {"type": "object", "properties": plan, "required": ["tasks"]}


def catalogue_prompt(harness: Harness) -> str:
    return render("agent", skills=_offered(harness), detail=False)


def kept_prompt(kept: Mapping[str, str]) -> str:
    return render("kept", kept=kept)


def planning_guide(harness: Harness) -> str:
    return render("guide", skills=_offered(harness), detail=True)


def _offered(harness: Harness) -> list[Skill]:
    return highest_first(offered_in(harness.catalogue, harness.settings.offered_skills))


def skill_text(harness: Harness, names: str) -> str:
    """Of one skill, or of several with commas between. What they have in common is given once."""
    offered, asked = [skill.name for skill in _offered(harness)], re.findall(r"[^\s,\[\]\"']+", names) or [names]
    unknown = [f"There is no skill {name!r}. {suggestion(name, offered)}" for name in asked if name not in offered]
    if len(unknown) == len(asked):
        raise MediaError(" ".join(unknown[:3]))
    parts, said = [], set[str]()
    for skill in (harness.catalogue[name] for name in dict.fromkeys(asked) if name in offered):
        rules = [line for line in _rules(skill) if line not in said or line.startswith("#")]
        rules = [line for line, after in pairwise([*rules, "#"]) if line[0] != "#" or after[0] != "#"]
        schemas = [one for one in content_types(skill) if one not in said]
        parts += [skill_page(skill), "\n".join(rules), "\n".join(schemas)]
        said.update(rules, schemas)
    return "\n\n".join(filter(None, [*parts, *unknown[:3]]))


def _rules(skill: Skill) -> list[str]:
    return rules_for(skill.content_forms({}), takes_edits="edits" in skill.params)
