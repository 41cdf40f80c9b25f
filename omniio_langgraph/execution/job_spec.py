"""A task as execution sees it: plain data that can be sent to a worker on another machine."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from omniio_langgraph.errors import MediaError
from omniio_langgraph.execution.brief import Brief
from omniio_langgraph.execution.provider import Provider
from omniio_langgraph.media.content import FORMS
from omniio_langgraph.media.formats.modality import Modality
from omniio_langgraph.registry.asset import Asset, Naming, companion_ids, name_of
from omniio_langgraph.registry.spending import Budget
from omniio_langgraph.registry.thread import Thread


@dataclass(frozen=True)
class InputSpec:
    """An input as the workspace's own record. A worker fetches its file, which makes it an `Input`."""

    asset: Asset
    part: str = ""
    value: Any = None  # of the part
    companions: tuple[Asset, ...] = ()
    maker: str = ""
    task: str = ""  # the id of the task that gave it
    role: str = ""
    typed: Any = None  # the part again, as the models of typed content hold it


@dataclass(frozen=True)
class SkillVersion:
    """What a signature takes from a skill."""

    digest: str
    is_released: bool = False  # as an earlier release signed it, with these parameters and fields of typed content
    defaults: Mapping[str, Any] = field(default_factory=dict)
    fields: Mapping[str, str] = field(default_factory=dict)
    content: Any = None  # the task's typed `content`, as it is signed


@dataclass(frozen=True)
class JobSpec:
    task_id: str
    turn_id: str
    wave: int
    skill: str
    versions: list[SkillVersion]
    defaults: dict[str, Any]
    instructions: str
    prompt: str
    stated: dict[str, Any]  # by the plan or a recipe; the output must meet these
    take: int
    inputs: list[InputSpec]
    output_type: Modality
    output_subtype: str
    feedback: tuple[str, ...] = ()
    replaces: list[str] = field(default_factory=list)  # the earlier version of each output
    fresh: bool = False  # reused only within its turn
    revision: bool = False
    brief: Brief = field(default_factory=Brief)
    last_take: str = ""  # the text that `feedback` is about. The rest of the spec decided it, so it is not signed
    default_brand: str = ""  # a digest of the configuration's, where it holds for this task
    templates: dict[str, str] = field(default_factory=dict)  # the user's. The skill's digest covers them
    hints: Sequence[str] = ()  # the parameters that are not signed
    budget: Budget | None = None
    naming: Naming | None = None

    def brief_for(self, provider: Provider) -> Brief:
        if not provider.takes_brief:
            return Brief()
        return replace(self.brief, draft=self.last_take, first_draft=self.brief.draft) if self.last_take else self.brief

    def params_for(self, provider: Provider) -> dict[str, Any]:
        return {**self.defaults, **provider.defaults, **self.stated}


def input_spec(thread: Thread, asset_id: str, part: str, maker: str, task: str = "") -> InputSpec:
    asset = thread.record(asset_id)
    if not part:
        return InputSpec(asset, companions=tuple(map(thread.record, companion_ids(asset))), maker=maker, task=task)
    try:
        text, form = thread.read(asset_id), FORMS.get(asset["subtype"])
        # A writer may leave out a field that has a default.
        typed: Any = form.model_validate_json(text) if form else None
        value = typed.model_dump(mode="json") if form else json.loads(text)
        for step in part.split("."):
            value = value[int(step) if isinstance(value, list) else step]
            typed = typed[int(step)] if isinstance(typed, list) else getattr(typed, step, None)
    except (ValueError, LookupError, TypeError):
        raise MediaError(
            f"{name_of(asset)} has no part {part!r}. Name a part that it has; lists count from 0."
        ) from None
    return InputSpec(asset, part, value, typed=typed)
