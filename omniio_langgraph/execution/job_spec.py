"""A task as execution sees it: plain data that can be sent to a worker on another machine."""

import json
from collections.abc import Sequence
from dataclasses import astuple, dataclass, field, replace
from typing import Any

from omniio_langgraph.errors import MediaError
from omniio_langgraph.execution.brief import Brief
from omniio_langgraph.execution.provider import Provider
from omniio_langgraph.media.content import FORMS
from omniio_langgraph.media.formats.modality import Modality
from omniio_langgraph.registry.asset import UPLOAD, Asset, companion_ids, name_of
from omniio_langgraph.registry.results import signature_of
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

    @property
    def fingerprint(self) -> list[Any]:
        if self.part:
            return [self.value]
        companions = [(name_of(asset), asset["sha256"]) for asset in self.companions]
        about = [self.asset["sha256"], self.asset["subtype"], self.asset["provider"] == UPLOAD, companions]
        return [*about, self.role] if self.role else about


@dataclass(frozen=True)
class SkillVersion:
    """What a signature takes from a skill's folder."""

    digest: str
    defaults: dict[str, Any]


@dataclass(frozen=True)
class JobSpec:
    task_id: str
    turn_id: str
    wave: int
    skill: str
    skill_versions: list[SkillVersion]  # today's, then those of earlier releases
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

    def brief_for(self, provider: Provider) -> Brief:
        if not provider.takes_brief:
            return Brief()
        return replace(self.brief, draft=self.last_take, first_draft=self.brief.draft) if self.last_take else self.brief

    def params_for(self, provider: Provider) -> dict[str, Any]:
        return {**self.skill_versions[0].defaults, **provider.defaults, **self.stated}

    def signatures(self, provider: Provider) -> tuple[str, ...]:
        """Today's, then the one that each earlier release gave to the same call.

        Every parameter is signed with the value that it has today, so a default that has changed matches nothing.
        A release that lacked a parameter can have made this call only if that parameter is at its default.
        """
        params, defaults, found = self.params_for(provider), self.skill_versions[0].defaults, []
        params = {name: value for name, value in params.items() if name not in self.hints}
        for version in self.skill_versions:
            added = defaults.keys() - version.defaults.keys() - set(self.hints)
            if all(params[name] == defaults[name] for name in added):
                known = {name: value for name, value in params.items() if name not in added}
                found.append(self._signature(provider, version.digest, known))
        return tuple(dict.fromkeys(found))

    def _signature(self, provider: Provider, digest: str, params: dict[str, Any]) -> str:
        return signature_of(
            [self.skill, digest, self.prompt, params, self.take, self.feedback],
            [provider.name, provider.version],
            [item.fingerprint for item in self.inputs],
            self.turn_id if self.fresh else None,
            *([astuple(self.brief)] if provider.takes_brief and self.brief else []),
            *filter(None, [self.default_brand]),
        )


def input_spec(thread: Thread, asset_id: str, part: str, maker: str, task: str = "") -> InputSpec:
    asset = thread.record(asset_id)
    if not part:
        return InputSpec(asset, companions=tuple(map(thread.record, companion_ids(asset))), maker=maker, task=task)
    try:
        text, form = thread.read(asset_id), FORMS.get(asset["subtype"])
        # A writer may leave out a field that has a default.
        value: Any = form.model_validate_json(text).model_dump(mode="json") if form else json.loads(text)
        for step in part.split("."):
            value = value[int(step) if isinstance(value, list) else step]
    except (ValueError, LookupError, TypeError):
        raise MediaError(
            f"{name_of(asset)} has no part {part!r}. Name a part that it has; lists count from 0."
        ) from None
    return InputSpec(asset, part, value)
