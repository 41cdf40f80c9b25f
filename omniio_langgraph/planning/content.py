"""The typed content that an earlier task was assembled from, and patching it."""

from collections.abc import Container, Mapping, Sequence
from typing import Any

import jsonpatch
import jsonpointer

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.content import FORMS, Content
from omniio_langgraph.media.content.headline import with_headline
from omniio_langgraph.planning.plan import Task
from omniio_langgraph.planning.situation import EarlierTurn, Situation
from omniio_langgraph.planning.skills.recipe import holds
from omniio_langgraph.planning.skills.skill import Skill

MOST_OPERATIONS = 500
MOST_CHARACTERS = 1_000_000  # `copy` can double the content with each operation
_FIXING = ("count", "items", "headline")  # the writer's parameters that finished words settle for themselves


def patched(task: Task, patch: Sequence[Mapping[str, Any]], earlier: EarlierTurn, situation: Situation) -> Any:
    """RFC 6902, on the content with every field filled in. Raises ValueError, naming the operation at fault."""
    if len(patch) > MOST_OPERATIONS:
        raise ValueError(f"`patch` has more than {MOST_OPERATIONS} operations. Pass the whole `content`.")
    content = _content_of(task, earlier, situation)
    has_title = "title" in type(content).model_fields or "headline" in type(content).model_fields
    document = with_headline(content, task.params.get("headline") if has_title else None).model_dump(mode="json")
    for number, operation in enumerate(patch, 1):
        try:
            document = jsonpatch.apply_patch(document, [dict(operation)], in_place=True)
        except (jsonpatch.JsonPatchException, jsonpointer.JsonPointerException, TypeError, LookupError) as error:
            cause = str(error).partition(" in {")[0][:200]
            raise ValueError(
                f"operation {number} of `patch` ({operation.get('op')} {operation.get('path')}) fails: {cause}. "
                f"The content has {_outline(document)}; lists count from 0."
            ) from None
        if operation.get("op") == "copy" and len(str(document)) > MOST_CHARACTERS:
            raise ValueError(f"`patch` makes the content longer than {MOST_CHARACTERS:,} characters.")
    return document


def without_counts(skill: Skill, params: Mapping[str, Any], keep: Container[str]) -> dict[str, Any]:
    """Less the title and the numbers of parts that were once asked for, which would undo a change to the words."""
    values = {**skill.defaults, **params}
    used = {step.params.get(key) for step in skill.writing_steps if holds(step.when, values) for key in _FIXING}
    if skill.content and (first := next((step for step in skill.content.write if holds(step.when, values)), None)):
        used = {first.params.get(key) for key in _FIXING}
    fixing = _FIXING if skill.name == "write" else [name for name in params if f"${name}" in used]
    return {name: value for name, value in params.items() if name in keep or name not in fixing}


def _content_of(task: Task, earlier: EarlierTurn, situation: Situation) -> Content:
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
    raise ValueError("it was assembled from no typed content, so there is nothing to `patch`. Change its other keys.")


def _outline(document: Any) -> str:
    fields = document.items() if isinstance(document, dict) else ()
    return ", ".join(f"{name} ({len(value)})" if isinstance(value, list) else name for name, value in fields)
