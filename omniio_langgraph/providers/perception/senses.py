"""Who sees, hears and reads for the understanding skills: the host model where it can, else a local one."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Generic, Protocol, TypeVar

from omniio_langgraph.config import Settings
from omniio_langgraph.errors import ProviderError
from omniio_langgraph.execution.job import Job
from omniio_langgraph.media.audio.transcript import Transcript
from omniio_langgraph.media.local_models.loading import installed

if TYPE_CHECKING:
    from PIL.Image import Image

    from omniio_langgraph.providers.model.model import Host

Progress = Callable[[str, float | None], None]


class Eyes(Protocol):
    @property
    def label(self) -> str:
        """The model's name. After a look, that of the model that answered."""

    @property
    def small(self) -> bool:
        """A small local model: slow, brief and sometimes wrong, so its words are labelled as its own."""

    def look(self, pictures: Sequence[Image], prompt: str) -> str:
        """Answer about upright pictures of any size."""


class Ears(Protocol):
    @property
    def label(self) -> str: ...

    def listen(self, path: Path, start: float = 0, end: float | None = None, language: str | None = None) -> Transcript:
        """The words of an audio or video file, or its sentences if words are not timed. Music gives none."""


class Reader(Protocol):
    @property
    def label(self) -> str: ...

    def read(self, pdf: bytes, prompt: str) -> str:
        """Answer about a PDF of a few pages."""


@dataclass(frozen=True)
class Senses:
    """Each is None where no model serves."""

    eyes: Eyes | None = None
    ears: Ears | None = None
    reader: Reader | None = None
    has_host: bool = False

    @property
    def version(self) -> str:
        """Names the models, so that notes are taken again when one of them changes."""
        named = {"eyes": self.eyes, "ears": self.ears, "reader": self.reader}
        models = [f"{name}={sense.label}" for name, sense in named.items() if sense]
        return " ".join([*models, "host" if self.has_host else "no host"])


def senses_for(settings: Settings, host: Host | None, job: Job | None = None) -> Senses:
    """Loads nothing. Make one for each job: it is told of progress, and of a fall back from host to local model."""
    progress: Progress = job.progress if job else lambda message, fraction: None
    notice: Callable[[str], None] = job.notice if job else lambda message: None
    eyes: Eyes | None = LocalEyes(settings.local.sight, progress) if installed("mistralrs") else None
    ears: Ears | None = LocalEars(settings.local.hearing, progress) if installed("faster_whisper") else None
    if host is None:
        return Senses(eyes, ears)

    from omniio_langgraph.providers.perception.host_senses import HostEars, HostEyes, HostReader

    if job and job.params.get("look") is False:
        eyes = _ClosedEyes()
    elif host.accepts("image"):
        eyes = _FallbackEyes(HostEyes(host), eyes, notice)
    return Senses(
        eyes,
        _FallbackEars(HostEars(host, progress), ears, notice) if host.accepts("audio") else ears,
        HostReader(host) if host.accepts("pdf") else None,
        has_host=True,
    )


class _ClosedEyes:
    """For a task whose caller will be shown the pictures, and so needs no description of them."""

    label, small = "nobody", False

    def look(self, pictures: Sequence[Image], prompt: str) -> str:
        return ""


@dataclass(frozen=True)
class LocalEyes:
    label: str
    progress: Progress
    small: bool = True

    def look(self, pictures: Sequence[Image], prompt: str) -> str:
        from omniio_langgraph.media.image.sight import look

        self.progress(f"Looking with {self.label}", None)
        return look(self.label, pictures, prompt)


@dataclass(frozen=True)
class LocalEars:
    label: str
    progress: Progress

    def listen(self, path: Path, start: float = 0, end: float | None = None, language: str | None = None) -> Transcript:
        from omniio_langgraph.media.audio.whisper import transcribe

        return transcribe(self.label, path, start, end, language, self.progress)


S = TypeVar("S", Eyes, Ears)
T = TypeVar("T")


class _Fallback(Generic[S]):
    """Uses the first sense until it fails, and from then on the spare."""

    def __init__(self, first: S, spare: S | None, notice: Callable[[str], None]) -> None:
        self.sense: S = first
        self.spare: S | None = spare
        self.notice = notice

    @property
    def label(self) -> str:
        return self.sense.label

    def attempt(self, use: Callable[[S], T]) -> T:
        sense = self.sense
        try:
            return use(sense)
        except ProviderError as error:
            if self.spare is None or sense is self.spare:
                raise
            if self.sense is sense:
                self.sense = self.spare
                self.notice(f"The local model {self.spare.label} stood in for {sense.label}, which failed: {error}")
            return use(self.spare)


class _FallbackEyes(_Fallback[Eyes]):
    @property
    def small(self) -> bool:
        return self.sense.small

    def look(self, pictures: Sequence[Image], prompt: str) -> str:
        return self.attempt(lambda eyes: eyes.look(pictures, prompt))


class _FallbackEars(_Fallback[Ears]):
    def listen(self, path: Path, start: float = 0, end: float | None = None, language: str | None = None) -> Transcript:
        return self.attempt(lambda ears: ears.listen(path, start, end, language))
