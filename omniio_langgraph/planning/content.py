"""The typed content that an earlier task was assembled from, and patching it."""

from collections.abc import Container, Mapping, Sequence
from typing import Any

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.content import FORMS, Content
from omniio_langgraph.media.content.headline import with_headline
from omniio_langgraph.planning.patching import applied, is_about_content
from omniio_langgraph.planning.plan import Task
from omniio_langgraph.planning.situation import EarlierTurn, Situation
from omniio_langgraph.planning.skills.recipe import holds
from omniio_langgraph.planning.skills.skill import Skill

_FIXING = ("count", "items", "headline")  # the writer's parameters that finished words settle for themselves


def patched(task: Task, patch: Sequence[Mapping[str, Any]], earlier: EarlierTurn, situation: Situation) -> Task:
    """The content is patched with every field filled in. Raises ValueError, naming the operation at fault."""
    document, operations = None, list(filter(is_about_content, patch))
    if operations and (content := _content_of(task, earlier, situation)):
        has_title = "title" in type(content).model_fields or "headline" in type(content).model_fields
        document = with_headline(content, task.params.get("headline") if has_title else None).model_dump(mode="json")
    elif any(operation.get("path") for operation in operations):
        raise ValueError(
            "it was assembled from no typed content, so there is nothing to `patch`. Change its other keys, or start "
            "the path with /params."
        )
    document, prompt, params = applied(patch, document, task.prompt, task.params)
    params |= {} if document is None else {"content": document}
    return task.model_copy(update={"prompt": prompt, "params": params})


def without_counts(skill: Skill, params: Mapping[str, Any], keep: Container[str]) -> dict[str, Any]:
    """Less the title and the numbers of parts that were once asked for, which would undo a change to the words."""
    values = {**skill.defaults, **params}
    used = {step.params.get(key) for step in skill.writing_steps if holds(step.when, values) for key in _FIXING}
    if skill.content and (first := next((step for step in skill.content.write if holds(step.when, values)), None)):
        used = {first.params.get(key) for key in _FIXING}
    fixing = _FIXING if skill.name == "write" else [name for name in params if f"${name}" in used]
    return {name: value for name, value in params.items() if name in keep or name not in fixing}


def _content_of(task: Task, earlier: EarlierTurn, situation: Situation) -> Content | None:
    skill = situation.catalogue[task.skill]
    forms = skill.content_forms(task.params)
    if given := skill.typed_content(task.params):
        return given
    names = [task.id, *(f"{task.id}.{step.id}" for step in skill.writing_steps), *task.inputs]
    for asset_id in (asset_id for name in names for asset_id in earlier.made.get(name, [name])):
        if (source := situation.sources.get(asset_id)) and source.type == "text" and source.subtype in forms:
            try:
                return FORMS[source.subtype].model_validate_json(situation.read_text(asset_id))
            except (MediaError, OSError) as error:
                raise ValueError(str(error)) from None
    return None
