"""The host model as eyes, ears and reader. It is sent only forms and sizes that every service takes."""

import base64
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from langchain_core.messages import HumanMessage
from PIL.Image import Image
from pydantic import BaseModel, Field

from omniio_langgraph.errors import ProviderError
from omniio_langgraph.media.audio.io import Samples, in_blocks, stream_audio, write_audio
from omniio_langgraph.media.audio.languages import language_code, language_name
from omniio_langgraph.media.audio.mixing import SILENCE_LUFS, loudness, normalise
from omniio_langgraph.media.audio.speech import Speech
from omniio_langgraph.media.audio.transcript import Transcript, clock
from omniio_langgraph.media.image.pictures import open_picture
from omniio_langgraph.media.image.sight import jpeg_base64
from omniio_langgraph.media.scratch import scratch_folder
from omniio_langgraph.providers.model.model import Host
from omniio_langgraph.providers.model.prompting import prompt as render

LONGEST_SIDE = 1568  # services shrink or refuse anything larger
MOST_PICTURES = 20  # in one request; past this some services lower their limits
PDF_MEGABYTES = 14  # in base64, just under the smallest limit on a request, Gemini's 20 MB
PIECE_SECONDS = 180  # the transcript of this much fits any model's output, and its times stay near the truth
RATE = 16000


@dataclass(frozen=True)
class _HostSense:
    host: Host

    @property
    def label(self) -> str:
        return self.host.name


class HostEyes(_HostSense):
    small = False

    def look(self, pictures: Sequence[Image], prompt: str) -> str:
        answers = []
        for first in range(0, len(pictures), MOST_PICTURES):
            encoded = [jpeg_base64(picture, LONGEST_SIDE) for picture in pictures[first : first + MOST_PICTURES]]
            answers.append(self.host.say(_message(prompt, "image", "image/jpeg", encoded)))
        return "\n\n".join(answers)


def picture_for_a_host(path: Path) -> str:
    """A JPEG, in base64."""
    return jpeg_base64(open_picture(path), LONGEST_SIDE)


class HostReader(_HostSense):
    def read(self, pdf: bytes, prompt: str) -> str:
        if len(pdf) > PDF_MEGABYTES * 1e6:
            raise ProviderError(f"{self.label} is sent no PDF over {PDF_MEGABYTES} MB. Attach fewer pages.")
        encoded = [base64.b64encode(pdf).decode()]
        return self.host.say(_message(prompt, "file", "application/pdf", encoded, filename="document.pdf"))


class Sentence(BaseModel):
    text: str
    start: float = Field(description="Seconds from the start of this recording.")
    end: float


class Heard(BaseModel):
    """What a recording holds."""

    sentences: list[Sentence] = Field(description="Empty when nobody speaks.")
    language: str = Field("", description="The ISO 639-1 code of the speech. Empty when nobody speaks.")
    other_sound: str = Field("", description="One sentence on any music or other sound. Empty when there is none.")


@dataclass(frozen=True)
class HostEars(_HostSense):
    progress: Callable[[str, float | None], None]

    def listen(self, path: Path, start: float = 0, end: float | None = None, language: str | None = None) -> Transcript:
        code = language_code(language) if language else None
        segments: list[Speech] = []
        described: dict[str, None] = {}
        at = start
        for piece in pieces_of(path, start, end):
            seconds = len(piece) / RATE
            self.progress(f"Listening from {clock(at)} with {self.label}", None)
            if loudness(piece, RATE) > SILENCE_LUFS:  # asked about silence, a model invents words
                heard = self._ask(piece, language and code)
                for sentence in filter(lambda sentence: sentence.text.strip(), heard.sentences):
                    first, last = sorted(np.clip([sentence.start, sentence.end], 0, seconds).tolist())
                    segments.append(Speech(sentence.text.strip(), round(at + first, 2), round(at + last, 2)))
                    code = code or heard.language.lower() or None
                described[heard.other_sound.strip()] = None
            at += seconds
        return Transcript(tuple(segments), code if segments else None, " ".join(filter(None, described)))

    def _ask(self, piece: Samples, code: str | None) -> Heard:
        with scratch_folder() as folder:
            wav = write_audio(Path(folder, "piece.wav"), normalise(piece, RATE, -20), RATE).read_bytes()
        request = render("listen", seconds=round(len(piece) / RATE, 1), language=code and language_name(code))
        return self.host.ask(_message(request, "audio", "audio/wav", [base64.b64encode(wav).decode()]), Heard)


def _message(text: str, kind: str, mime_type: str, encoded: list[str], **more: str) -> list[HumanMessage]:
    blocks = [{"type": kind, "mime_type": mime_type, "base64": data, **more} for data in encoded]
    return [HumanMessage([*blocks, {"type": "text", "text": text}])]


def pieces_of(path: Path, start: float, end: float | None) -> Iterator[Samples]:
    """Cut at the quietest moment of each piece's last ten seconds, so that no word is halved."""
    held, step = np.zeros((0, 1), np.float32), RATE // 5
    for block in in_blocks(stream_audio(path, RATE, 1, start, end), PIECE_SECONDS * RATE):
        sound = np.concatenate([held, block])
        cut = len(sound)
        if len(block) == PIECE_SECONDS * RATE:
            cut -= step * (50 - int(sound[-50 * step :].reshape(50, -1).std(axis=1).argmin())) - step // 2
        yield sound[:cut]
        held = sound[cut:]
    if len(held):
        yield held
