"""What an adapter is asked for. Each implements the methods behind the skills that services.toml lists for it."""

import base64
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any

from omniio_langgraph.execution.job import Job
from omniio_langgraph.media.audio.transcript import Transcript
from omniio_langgraph.providers.services.endpoint import Endpoint
from omniio_langgraph.providers.services.transport import Transport
from omniio_langgraph.providers.tools.arguments import filled, merged
from omniio_langgraph.providers.tools.call import value_of
from omniio_langgraph.providers.web.hits import Hit

PIXELS = 2_100_000  # of a picture whose size we must state: about that of 1920x1080


@dataclass(frozen=True)
class Attachment:
    data: bytes
    mime_type: str

    @property
    def base64(self) -> str:
        return base64.b64encode(self.data).decode()

    @property
    def data_uri(self) -> str:
        return f"data:{self.mime_type};base64,{self.base64}"

    def upload(self, stem: str) -> tuple[str, bytes, str]:
        return f"{stem}.{self.mime_type.partition('/')[2]}", self.data, self.mime_type


@dataclass(frozen=True)
class GenerationRequest:
    """Something to generate, in a ratio and length that the model offers."""

    prompt: str
    pictures: Sequence[Attachment] = ()
    ratio: str | None = None
    seconds: float | None = None
    resolution: int | None = None
    instrumental: bool | None = None

    @property
    def size(self) -> tuple[int, int]:
        """In multiples of 16, and within 1:3 to 3:1, as image models require."""
        width, height = map(float, (self.ratio or "1:1").split(":"))
        long = math.sqrt(PIXELS * (stretch := min(3, max(width / height, height / width))))
        sides = 16 * math.floor(long / 16), 16 * math.ceil(long / stretch / 16)
        return (max(sides),) * 2 if width == height else sides if width > height else sides[::-1]


@dataclass(frozen=True)
class Utterance:
    """One sentence of a longer text. Its neighbours let a model keep its intonation."""

    text: str
    voice: str | None
    before: str
    after: str


class Adapter(Transport):
    stock_voices: Sequence[tuple[str, str]] = ()  # for further speakers, each after the word that describes it

    def image(self, wanted: GenerationRequest) -> Path:
        raise NotImplementedError

    def video(self, wanted: GenerationRequest) -> Path:
        raise NotImplementedError

    def music(self, wanted: GenerationRequest) -> Path:
        raise NotImplementedError

    def effect(self, wanted: GenerationRequest) -> Path:
        raise NotImplementedError

    def mesh(self, wanted: GenerationRequest) -> Path:
        raise NotImplementedError

    def speech(self, utterance: Utterance) -> Path:
        raise NotImplementedError

    def voices_for(self, asked: str) -> Iterable[str]:
        """Those that a request names, or describes by a key of `voices`. For no request: all, the usual one first."""
        known = [*self.endpoint.voices.items(), *self.stock_voices]
        every = list(dict.fromkeys([self.endpoint.voice or "", *(voice for _, voice in known)]))
        if not asked:
            return every  # an empty name leaves the choice to the service
        called = [*((voice, voice) for voice in every if voice), *known]
        return [voice for name, voice in called if re.search(rf"\b{re.escape(name)}\b", asked, re.IGNORECASE)]

    def answer(self, prompt: str, attachments: Sequence[Attachment]) -> str:
        """Answer about pictures or a PDF."""
        raise NotImplementedError

    def transcript(self, sound: Attachment, model: str, language: str | None) -> Transcript:
        """Timed segments, which may be single words."""
        raise NotImplementedError

    def search(self, query: str) -> list[Hit]:
        raise NotImplementedError

    def check(self) -> None:
        """Make a request that costs nothing, and that fails with a wrong key."""
        raise NotImplementedError

    def cut_off(self) -> None:
        self.job.shortfall(f"The answer of {self.name} was cut off, so its end is missing. Attach less at a time.")

    def with_arguments(self, request: Mapping[str, Any], wanted: GenerationRequest | None = None) -> dict[str, Any]:
        """The request without its unset fields, under the `arguments` of the configuration."""
        values = _values(wanted) if wanted else {}
        extra = filled(
            self.endpoint.arguments, lambda name: values[name] if name in values else value_of(self.job, name)
        )
        return merged(_without_none(request), extra)


def adapter_for(endpoint: Endpoint, job: Job) -> Adapter:
    module, _, name = endpoint.adapter.rpartition(":")
    adapter: type[Adapter] = getattr(import_module(f"{__package__}.{module}"), name)
    return adapter(endpoint, job)


def _without_none(table: Mapping[str, Any]) -> dict[str, Any]:
    kept = {key: value for key, value in table.items() if value is not None}
    return {key: _without_none(value) if isinstance(value, Mapping) else value for key, value in kept.items()}


def _values(wanted: GenerationRequest) -> dict[str, Any]:
    pictures, seconds = [picture.data_uri for picture in wanted.pictures], wanted.seconds
    return {
        "prompt": wanted.prompt,
        "image": pictures[0] if pictures else None,
        "images": pictures or None,
        "aspect_ratio": wanted.ratio,
        "resolution": wanted.resolution,
        "instrumental": wanted.instrumental,
        "width": wanted.size[0],
        "height": wanted.size[1],
        "duration_seconds": seconds and math.ceil(seconds),
        "milliseconds": seconds and math.ceil(seconds * 1000),
    }
