"""A service as the eyes, ears and reader of the embedded understanding skills, so that it gives the same notes."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from importlib import import_module
from pathlib import Path

from PIL.Image import Image

from omniio_langgraph.errors import MediaError, ProviderError
from omniio_langgraph.execution.job import Result
from omniio_langgraph.media.audio.io import write_audio
from omniio_langgraph.media.audio.languages import language_code
from omniio_langgraph.media.audio.mixing import SILENCE_LUFS, loudness
from omniio_langgraph.media.audio.speech import Speech
from omniio_langgraph.media.audio.transcript import Transcript
from omniio_langgraph.media.formats.pdfs import open_pdf
from omniio_langgraph.media.image.pictures import flatten, picture_bytes
from omniio_langgraph.media.scratch import scratch_folder
from omniio_langgraph.providers.perception.host_senses import LONGEST_SIDE, MOST_PICTURES, RATE, pieces_of
from omniio_langgraph.providers.perception.senses import senses_for
from omniio_langgraph.providers.services.adapter import Adapter, Attachment
from omniio_langgraph.providers.services.failures import FinalError


def understand(service: Adapter) -> Result:
    endpoint, job = service.endpoint, service.job
    hears_only = endpoint.skill == "understand-audio"
    senses = replace(senses_for(job.settings, None, job), has_host=True)
    if model := endpoint.model if hears_only else endpoint.hearing_model:
        senses = replace(senses, ears=_Ears(service, model))
    if not hears_only:
        sight = _Sight(service, endpoint.model or endpoint.service)
        senses = replace(senses, eyes=sight, reader=sight)
    module = import_module(f"omniio_langgraph.providers.builtin.{endpoint.skill.replace('-', '_')}")
    try:
        notes: Result = module.run(job, senses)
    except FinalError as failed:
        raise failed.error from None
    return notes


@contextmanager
def _or_next_provider() -> Iterator[None]:
    """The skills make do without a sense that fails. A named service must fail as a whole, so the chain moves on."""
    try:
        yield
    except ProviderError as error:
        raise FinalError(error) from None


@dataclass(frozen=True)
class _Sight:
    service: Adapter
    label: str
    small = False

    def look(self, pictures: Sequence[Image], prompt: str) -> str:
        groups = [pictures[first : first + MOST_PICTURES] for first in range(0, len(pictures), MOST_PICTURES)]
        with _or_next_provider():
            return "\n\n".join(
                self.service.answer(prompt, [attached(picture) for picture in group]) for group in groups
            )

    def read(self, pdf: bytes, prompt: str) -> str:
        if self.service.endpoint.kind == "openai-compatible":  # such a server takes pictures, but seldom a PDF
            with open_pdf(pdf) as document:
                pages = [page.render(scale=LONGEST_SIDE / max(page.get_size())).to_pil().copy() for page in document]
            return self.look(pages, prompt)
        with _or_next_provider():
            return self.service.answer(prompt, [Attachment(pdf, "application/pdf")])


@dataclass(frozen=True)
class _Ears:
    service: Adapter
    label: str

    def listen(self, path: Path, start: float = 0, end: float | None = None, language: str | None = None) -> Transcript:
        asked = language_code(language) if language else None
        parts: list[Speech] = []
        replies: list[Transcript] = []
        for piece in pieces_of(path, start, end):
            seconds = len(piece) / RATE
            if loudness(piece, RATE) > SILENCE_LUFS:  # silence would be billed, and answered with invented words
                with scratch_folder() as folder, _or_next_provider():
                    sound = Attachment(write_audio(Path(folder, "piece.wav"), piece, RATE).read_bytes(), "audio/wav")
                    replies.append(self.service.transcript(sound, self.label, asked))
                parts += [
                    replace(part, text=part.text.strip(), end=part.end or seconds).later(start)
                    for part in replies[-1].segments
                    if part.text.strip()
                ]
            start += seconds
        spoken = next((reply.language for reply in replies if reply.language), None)
        with suppress(MediaError):  # services say "english", "eng" or "en-US"
            spoken = spoken and language_code(spoken)
        sounds = ", ".join(dict.fromkeys(reply.description for reply in replies if reply.description))
        early = max((reply.early for reply in replies), default=0)
        return Transcript(tuple(parts), (asked or spoken) if parts else None, sounds, early)


def attached(picture: Image, longest: int = LONGEST_SIDE) -> Attachment:
    """Upright, small enough, and without the metadata of the user's file."""
    picture = flatten(picture).copy()
    picture.thumbnail((longest, longest))
    return Attachment(picture_bytes(picture), "image/jpeg")
