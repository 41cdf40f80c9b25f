"""The smallest call that shows whether a service works. Nothing is generated that costs more than a word of speech."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from PIL import Image

from omniio_langgraph.config import Settings
from omniio_langgraph.execution.job import Job
from omniio_langgraph.media.audio.io import write_audio
from omniio_langgraph.media.scratch import scratch_folder
from omniio_langgraph.providers.perception.host_senses import RATE
from omniio_langgraph.providers.services.adapter import Adapter, Attachment, Utterance, adapter_for
from omniio_langgraph.providers.services.endpoint import Endpoint
from omniio_langgraph.providers.services.senses import attached

SECONDS = 60


@dataclass(frozen=True)
class Probe:
    endpoint: Endpoint
    action: str  # what it does, in words
    call: Callable[[Adapter], object]

    @property
    def name(self) -> str:
        return f"{self.endpoint.service} {self.endpoint.model}".strip()

    @property
    def is_billable(self) -> bool:
        return self.endpoint.is_billable and self.call is not _check

    @property
    def success(self) -> str:
        return "The key is accepted. Nothing was generated." if self.call is _check else "It answered."

    def run(self, settings: Settings) -> None:
        with scratch_folder() as folder:
            job = Job(self.endpoint.skill, "", {"max_results": 1}, "", [], folder, settings=settings)
            service = adapter_for(self.endpoint.model_copy(update={"timeout_seconds": SECONDS}), job)
            service.waits = False
            with service.client:
                self.call(service)


def probes_of(endpoints: list[Endpoint]) -> list[Probe]:
    """One for each model of each account, however many skills it serves."""
    every = sorted((probe for endpoint in endpoints for probe in _probes(endpoint)), key=lambda probe: probe.name)
    return list({(p.name, p.endpoint.base_url, p.endpoint.key_variable, p.action): p for p in every}.values())


def _probes(endpoint: Endpoint) -> Iterator[Probe]:
    tuned = endpoint.tuned(picture=False)
    hearing = tuned.model if endpoint.skill == "understand-audio" else tuned.hearing_model
    if hearing:
        yield Probe(tuned.model_copy(update={"model": hearing}), "transcribe one second", _hear)
    if endpoint.skill == "search":
        yield Probe(tuned, "make one search", lambda service: service.search("tides"))
    elif endpoint.skill == "generate-speech":
        yield Probe(tuned, "speak one word", _speak)
    elif endpoint.skill.startswith("generate-"):
        yield Probe(tuned, "check the key, and generate nothing", _check)
    elif endpoint.skill != "understand-audio":
        yield Probe(tuned, "name the colour of a small picture", _look)


def _check(service: Adapter) -> None:
    service.check()


def _speak(service: Adapter) -> None:
    service.speech(Utterance("Hello.", next(iter(service.voices_for(""))) or None, "", ""))


def _look(service: Adapter) -> None:
    service.answer("Name this colour in one word.", [attached(Image.new("RGB", (64, 64), "red"))])


def _hear(service: Adapter) -> None:
    tone = 0.3 * np.sin(2 * np.pi * 440 * np.arange(RATE, dtype=np.float32) / RATE)
    sound = write_audio(service.job.out / "tone.wav", tone[:, None], RATE).read_bytes()
    service.transcript(Attachment(sound, "audio/wav"), service.endpoint.model or "", None)
