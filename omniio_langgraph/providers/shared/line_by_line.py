"""A dialogue from a user's speech provider, which knows one text and one voice: it is called for each sentence."""

import asyncio
import copy
import inspect
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

from omniio_langgraph.errors import ProviderError
from omniio_langgraph.execution.job import Job, ProviderFunction, Result
from omniio_langgraph.media.audio.io import Samples, read_audio
from omniio_langgraph.providers.shared.casting import Speaker, wishes_of
from omniio_langgraph.providers.shared.narration import narrate
from omniio_langgraph.providers.shared.spoken_lines import Line, lines_of
from omniio_langgraph.text.sentences import listed

USUAL_VOICES = ("female", "male", "british")  # the words that the skill's `voice` is documented to take


async def speak_dialogue(call: ProviderFunction, billable: bool, job: Job) -> list[Path]:
    """The work is done on a thread. If the provider is async, its calls come back to this loop."""
    loop = asyncio.get_running_loop()

    async def finished(pending: Awaitable[Result]) -> Result:
        return await pending

    def answer(part: Job) -> Result:
        given = call(part)
        return asyncio.run_coroutine_threadsafe(finished(given), loop).result() if inspect.isawaitable(given) else given

    return await asyncio.to_thread(_line_by_line, answer, billable, job)


def _line_by_line(answer: Callable[[Job], Result], billable: bool, job: Job) -> list[Path]:
    voices, done = _voices(job), 0

    def speak(line: Line) -> Samples:
        nonlocal done
        try:
            given: Any = answer(_part(job, line, voices[line.speaker], job.out / f"sentence-{done}"))
        except ProviderError as error:
            raise ProviderError(str(error), maybe_billed=error.maybe_billed or (billable and done > 0)) from None
        done += 1
        path = Path(given[0]) if isinstance(given, list | tuple) and given else given
        if not isinstance(path, Path):
            raise ProviderError(f"it returned {type(path).__name__}. Return a Path.", maybe_billed=billable)
        return read_audio(path, channels=1)

    return narrate(job, speak, voice="synthetic voices")


def _voices(job: Job) -> dict[Speaker, str]:
    wishes = wishes_of(job, lines_of(job))
    free = [voice for voice in USUAL_VOICES if all(own[:1] != [voice] for own in wishes.values())]
    voices = {}
    for at, (speaker, own) in enumerate(wishes.items()):
        voices[speaker] = own[0] if own else free.pop(0) if free else USUAL_VOICES[at % len(USUAL_VOICES)]
    if len(voices) > 1:
        asked = listed(f"{voice} for {speaker}" for speaker, voice in voices.items())
        job.notice(f"The provider was asked for the voices {asked}. If it ignores `voice`, one voice read every line.")
    if len(set(voices.values())) < len(voices) and not all(wishes.values()):
        job.shortfall(
            f"The {len(voices)} speakers share {len(set(voices.values()))} voices. Name one each in `voices`."
        )
    return voices


def _part(job: Job, line: Line, voice: str, out: Path) -> Job:
    """Its notices and progress are the whole job's. Its files and remote jobs are its own."""
    out.mkdir()
    part, content = copy.copy(job), {"lines": [{"speaker": line.speaker, "text": line.text}]}
    part.prompt, part.inputs, part.out, part.remote_job = line.text, [], out, None
    part.params = job.params | dict.fromkeys(("voices", "count", "fit_seconds"))
    part.params |= {"content": content, "voice": voice, "speed": 1}
    part._labels, part._on_remote_job = {}, None
    return part
