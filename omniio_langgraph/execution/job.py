"""The contract between the harness and a provider."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeAlias

from omniio_langgraph.config import Settings
from omniio_langgraph.execution.brief import Brief
from omniio_langgraph.media.formats.modality import Modality
from omniio_langgraph.registry.asset import Asset

COMPANION = "companion"  # an extra of this subtype, such as an OBJ's MTL, goes wherever the result goes


@dataclass(frozen=True)
class Input:
    """An asset and its file on this machine, which a provider must not change."""

    asset: Asset
    path: Path
    part: str = ""  # such as "scenes.2"; `path` then holds that part alone, as plain text or JSON
    companions: Mapping[str, Path] = field(default_factory=dict)  # a 3D model's materials and textures, by name
    maker: str = ""  # the skill that made it in this turn, if another take of that could mend it
    task: str = ""  # the id of the task that made it, if that is in this plan


@dataclass(frozen=True)
class Label:
    description: str
    subtype: str | None
    version_of: str | None = None  # the asset that it is an edit of


@dataclass
class Job:
    """One task, as a provider receives it. Write files in `out` and return them, or return text."""

    skill: str
    prompt: str
    params: dict[str, Any]
    instructions: str
    inputs: list[Input]
    out: Path
    output_type: Modality = "text"
    output_subtype: str = ""
    take: int = 1
    feedback: tuple[str, ...] = ()  # what a review found wrong with the previous take
    settings: Settings = field(default_factory=Settings)
    remote_job: Any = None  # what an earlier, unfinished attempt passed to `remember_remote_job`
    brief: Brief = field(default_factory=Brief)  # empty, unless the provider has `takes_brief`
    roles: Mapping[str, Sequence[Input]] = field(default_factory=dict)  # the `logo`, `fonts` and `template`
    templates: Mapping[str, str] = field(default_factory=dict)  # those that the user's skill folders hold, by file name

    # Read and set by the harness; providers use the methods below.
    _labels: dict[Path, Label] = field(default_factory=dict, init=False, repr=False)
    _notices: list[str] = field(default_factory=list, init=False, repr=False)
    _shortfalls: list[str] = field(default_factory=list, init=False, repr=False)
    _on_progress: Callable[[str, float | None], None] | None = field(default=None, init=False, repr=False)
    _on_remote_job: Callable[[Any], None] | None = field(default=None, init=False, repr=False)
    _on_text: Callable[[str], None] | None = field(default=None, init=False, repr=False)

    def add_output(
        self, path: Path, description: str, *, subtype: str | None = None, version_of: Input | None = None
    ) -> Path:
        """Describe a file. One that the provider does not also return is kept as an extra, such as a keyframe.

        `version_of` is the input that it is a new version of.
        """
        self._labels[Path(path)] = Label(description, subtype, version_of.asset["asset_id"] if version_of else None)
        return path

    def notice(self, message: str) -> None:
        """Tell the user something about the result, such as that it is a stand-in."""
        self._notices.append(message)

    def shortfall(self, message: str) -> None:
        """Say that the result misses something that was asked for. It is delivered, and the turn is `partial`."""
        self._shortfalls.append(message)

    def progress(self, message: str, fraction: float | None = None) -> None:
        """Report progress. Once the job is cancelled or out of time this raises, which ends a sync provider."""
        if self._on_progress:
            self._on_progress(message, fraction)

    def stream_text(self, so_far: str) -> None:
        """Pass on the start of the text that will be returned. If that text is the whole reply, the user sees it."""
        if self._on_text:
            self._on_text(so_far)

    def remember_remote_job(self, handle: Any) -> None:
        """Store a remote job's id (any JSON) before waiting on it; None forgets it. Writes to the workspace."""
        self.remote_job = handle
        if self._on_remote_job:
            self._on_remote_job(handle)


Result: TypeAlias = Path | Sequence[Path] | str
ProviderFunction: TypeAlias = Callable[[Job], Result | Awaitable[Result]]


class Stopped(BaseException):
    """Raised by `Job.progress` once nobody is waiting for the result."""

    def __init__(self, *, timed_out: bool = False) -> None:
        self.timed_out = timed_out
