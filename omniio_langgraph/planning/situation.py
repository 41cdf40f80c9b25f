"""What planning knows of a thread. It never sees a file's contents."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from omniio_langgraph.media.formats.modality import Modality
from omniio_langgraph.planning.plan import Plan
from omniio_langgraph.planning.skills.catalogue import Catalogue


@dataclass(frozen=True)
class Source:
    """An asset, as far as a selector may see it."""

    id: str
    name: str
    type: Modality
    subtype: str = ""
    description: str = ""
    upload: bool = False
    turn_id: str = ""
    companion: bool = False  # a material, texture or buffer that travels with its model
    former_id: str = ""  # of an imported asset
    error: str = ""  # why an attachment was refused; a task that takes it fails


@dataclass(frozen=True)
class EarlierTurn:
    turn_id: str
    request: str
    plan: Plan  # with its scenarios unfolded, so that each deliverable is a task of its own
    revises: str | None
    made: Mapping[str, Sequence[str]]  # asset ids by atomic task
    results: Mapping[str, Sequence[str]]  # asset ids by entry of `plan.deliver`
    complete: bool


@dataclass(frozen=True)
class Situation:
    catalogue: Catalogue
    max_tasks: int
    sources: Mapping[str, Source] = field(default_factory=dict)  # oldest first
    attached: Sequence[str] = ()  # this turn's, by id
    served: frozenset[str] = frozenset()  # skills whose first usable provider is no stand-in
    unavailable: Mapping[str, str] = field(default_factory=dict)  # what each skill with no usable provider needs
    read_history: Callable[[], Sequence[EarlierTurn]] = tuple

    @cached_property
    def history(self) -> Sequence[EarlierTurn]:
        """Newest first."""
        return self.read_history()

    @cached_property
    def current_plans(self) -> list[EarlierTurn]:
        """The latest version of each earlier plan, newest first."""
        amended = {turn.revises for turn in self.history}
        return [turn for turn in self.history if turn.turn_id not in amended]

    def find(self, name: str) -> Source | None:
        """By asset id, or by the name of an attached file: this turn's first, then the newest."""
        return self.sources.get(name) or self._uploads.get(name)

    def namesakes(self, name: str) -> list[str]:
        """The ids of this turn's attachments that have this name."""
        return list(dict.fromkeys(asset_id for asset_id in self.attached if self.sources[asset_id].name == name))

    @cached_property
    def _uploads(self) -> dict[str, Source]:
        ordered = [*self.sources.values(), *(self.sources[asset_id] for asset_id in self.attached)]
        return {name: one for one in ordered if one.upload for name in (one.name, one.former_id) if name}


@dataclass(frozen=True)
class Selection:
    """A selector's answer."""

    plan: Plan | None = None
    reply: str = ""  # words for the user, when there is nothing to make
    problems: Sequence[str] = ()
    notices: Sequence[str] = ()
