"""What planning knows of a thread."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from omniio_langgraph.media.formats.modality import Modality
from omniio_langgraph.planning.plan import Plan
from omniio_langgraph.planning.skills.catalogue import Catalogue, offered_in
from omniio_langgraph.planning.skills.skill import Skill
from omniio_langgraph.planning.task_graph import AtomicTask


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
    facts: str = ""  # measured, so they hold none of its words
    kept_as: str = ""  # the name under which the user keeps it for all their threads
    format: str = ""
    is_template: bool = False  # an uploaded DOCX or PPTX that holds a design and next to no words
    is_long_csv: bool = False
    words: str = ""  # the id of its notes, where the edit that made it left some


@dataclass(frozen=True)
class EarlierTurn:
    turn_id: str
    request: str
    plan: Plan  # with its scenarios unfolded, so that each deliverable is a task of its own
    revises: str | None
    made: Mapping[str, Sequence[str]]  # asset ids by atomic task
    results: Mapping[str, Sequence[str]]  # asset ids by entry of `plan.deliver`
    complete: bool
    tasks: Sequence[AtomicTask] = ()
    staged: Collection[str] = ()  # the tasks that were planned after files had been read
    notes: Sequence[str] = ()  # its tasks' notices and errors
    heard: str = ""  # under the middleware, a hash of what the agent had been told
    reworks: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)  # by atomic task: its `take` and `blames`


@dataclass(frozen=True)
class Situation:
    catalogue: Catalogue
    max_tasks: int
    sources: Mapping[str, Source] = field(default_factory=dict)  # oldest first
    attached: Sequence[str] = ()  # this turn's, by id
    served: frozenset[str] = frozenset()  # skills whose first usable provider is no stand-in
    unavailable: Mapping[str, str] = field(default_factory=dict)  # what each skill with no usable provider needs
    read_history: Callable[[], Sequence[EarlierTurn]] = tuple
    read_text: Callable[[str], str] = str  # of a text asset, for a patch
    offered_skills: Collection[str] | None = None
    writers: Collection[str] = ()  # the skills that a model serves, with the conversation and its last draft in view
    writer_reads_csv: bool = False  # the no-model writer is the only one, and it can query a long CSV itself
    stand_ins: Sequence[str] = ()
    has_host: bool = False
    host_sees: bool = False
    caller_looks: bool = False  # the model that wrote the plan is shown the results, so no review need look at them
    can_keep: bool = False
    ran: Collection[str] = ()  # the tasks of this turn's earlier stages

    @cached_property
    def offered(self) -> list[Skill]:
        return offered_in(self.catalogue, self.offered_skills)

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
        """By asset id, or by a file's name: this turn's first, then one that the user keeps, then the newest."""
        return self.sources.get(name) or self._uploads.get(name)

    def namesakes(self, name: str) -> list[str]:
        """The ids of this turn's attachments that have this name."""
        return list(dict.fromkeys(asset_id for asset_id in self.attached if self.sources[asset_id].name == name))

    @cached_property
    def _uploads(self) -> dict[str, Source]:
        def by_name(sources: Iterable[Source]) -> dict[str, Source]:
            return {name: one for one in sources if one.upload for name in (one.name, one.former_id) if name}

        kept = {one.kept_as: one for one in self.sources.values() if one.kept_as}
        return by_name(self.sources.values()) | kept | by_name(self.sources[name] for name in self.attached)


@dataclass(frozen=True)
class Selection:
    """A selector's answer."""

    plan: Plan | None = None
    reply: str = ""  # words for the user, with `{id}` where a task's result belongs
    problems: Sequence[str] = ()
    notices: Sequence[str] = ()
    language: str = ""  # of the reply
    stand_ins: Mapping[str, str] = field(default_factory=dict)  # by skill, how to say in that language that it is one
    decided: bool = False  # by a model, so its problems are in the user's language already
