"""A skill in words, for a model's prompt, the command line and the reference page."""

import json
from typing import Any

from omniio_langgraph.media.content import FORMS
from omniio_langgraph.media.formats.modality import MODALITIES
from omniio_langgraph.planning.skills.catalogue import is_built_in
from omniio_langgraph.planning.skills.notation import definitions, described
from omniio_langgraph.planning.skills.params import Param
from omniio_langgraph.planning.skills.skill import Skill


def takes_and_gives(skill: Skill) -> str:
    """Such as "image, text > image". A skill that has its content written takes any file to write it from."""
    reads_anything = set(skill.inputs) == set(MODALITIES) or skill.has_content_written
    takes = "any" if reads_anything else ", ".join(skill.inputs) or "none"
    if skill.level == "advice":
        return "makes nothing; name it in a task's `advice`"
    if not skill.output:
        steps = dict.fromkeys(step.id for step in skill.recipe if step.skill != "review")
        return f"inputs: {takes}; steps: {', '.join(steps)}"
    types = [skill.output.type, *(modality for types in skill.output.varies.values() for modality in types.values())]
    extras = f"; extras: {', '.join(f'#{name}' for name in skill.output.extras)}" if skill.output.extras else ""
    return f"inputs: {takes}; gives: {' or '.join(dict.fromkeys(types))}{extras}"


def param_type(param: Param) -> str:
    """Such as "png|jpg = png" or "number 1..600 = 10"."""
    kind = "|".join(map(str, param.choices)) or param.type
    if param.choices and param.type == "list":
        kind = f"list of {kind}"
    if param.min is not None and param.max is not None:
        kind += f" {param.min:g}..{param.max:g}"
    default = param.default if isinstance(param.default, str) else json.dumps(param.default)
    return kind if param.default in (None, "", []) else f"{kind} = {default}"


def skill_line(skill: Skill, detail: bool = True) -> str:
    """One line of a planner's list. Our parameters' names speak for them; a user's come with their descriptions."""
    is_ours = is_built_in(skill)
    about = skill.description if detail else skill.description.split(". ")[0].rstrip(".") + "."
    params = []
    for name, param in skill.parameters.items():
        choices = "|".join(map(str, param.choices))
        hint = param.example or (f"[{choices}]" if choices and param.type == "list" else choices)
        is_implied = name == "content" or (name == "brand" and "style" in skill.params)
        if not is_implied and not (param.hint and is_ours):
            params.append(f"{name}={hint}" if hint and detail else name)
            params[-1] += f": {param.description}" if detail and param.description and not is_ours else ""
    return f"{skill.name}: {about}" + (f" ({', '.join(params)})" if params else "")


def skill_page(skill: Skill) -> str:
    params = [f"- {name} ({param_type(param)}) {param.description}".strip() for name, param in skill.parameters.items()]
    heading = f"{skill.name} ({skill.level}; {takes_and_gives(skill)})"
    return "\n\n".join(filter(None, [heading, skill.description, "\n".join(params), skill.body]))


def content_types(skill: Skill) -> list[str]:
    """What a caller who writes the skill's content itself has to know, as a line for each type."""
    lines = []
    for form in skill.content_forms({}):
        schema = FORMS[form].model_json_schema()
        lines += [f"`content` as {form}, in JSON: {described(schema)}", *definitions(schema)]
    return list(dict.fromkeys(lines))


def skill_json(skill: Skill) -> dict[str, Any]:
    return {
        "name": skill.name,
        "level": skill.level,
        "description": skill.description,
        "inputs": list(skill.inputs),
        "output": skill.output.type if skill.output else None,
        "params": {name: param.model_dump(exclude_defaults=True) for name, param in skill.parameters.items()},
        "calls": list(dict.fromkeys(step.skill for step in skill.recipe)),
    }
