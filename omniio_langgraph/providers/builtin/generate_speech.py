"""generate-speech with no service: Piper's or Kokoro's voices, chosen by the language of the words."""

import re
from functools import cache, partial
from pathlib import Path

import numpy as np

from omniio_langgraph.errors import ProviderError
from omniio_langgraph.execution.job import Job
from omniio_langgraph.media.audio import kokoro
from omniio_langgraph.media.audio.io import Samples
from omniio_langgraph.media.audio.languages import language_code, language_name, written_language
from omniio_langgraph.media.audio.local_voices import KOKORO, LocalVoices, language_named_by
from omniio_langgraph.providers.declaration import ProviderDeclaration
from omniio_langgraph.providers.shared.casting import cast, wishes_of
from omniio_langgraph.providers.shared.narration import narrate
from omniio_langgraph.providers.shared.spoken_lines import Line, lines_of
from omniio_langgraph.text.sentences import listed

PROVIDER = ProviderDeclaration(local_models=("voices",), needs_extra=("local", "piper"))

# How many times likelier another language must be. Names and dishes make English look a little foreign.
DOUBTFUL, FOREIGN, CERTAIN = 10, 50, 2000
_SETTING = "Name a service under `providers.generate-speech`, or a folder of voices as `local.voices`, in omniio.toml."
_NO_KOKORO = (
    "No Kokoro voice for {} could be found, so Piper speaks. Its makers' npm package, kokoro-js, holds them: unpack "
    "it, and name its `voices` folder as `local.voices` in omniio.toml."
)


def run(job: Job) -> list[Path]:
    lines = lines_of(job)
    wishes = wishes_of(job, lines)
    asked = [wish for own in wishes.values() for wish in own]
    language = _language(job, asked[0] if asked else "", " ".join(line.text for line in lines))
    wants_kokoro = any(KOKORO in wish.casefold() or kokoro.NAME.fullmatch(wish.casefold()) for wish in asked)
    local = LocalVoices(job.settings.local.voices, wants_kokoro)
    wishes = {speaker: [*filter(None, map(_without_kokoro, own))] for speaker, own in wishes.items()}
    for own in filter(None, wishes.values()):
        if (nearest := local.nearest(language, own[0])) != own[0]:
            job.notice(f"The voice {own[0]!r} is not available, so the nearest to “{nearest}” speaks.")
            own[0] = nearest
    first = next((own[0] for own in wishes.values() if own), "")  # so that no voice is fetched only for this check
    if not (any(local.answering(language, first)) or any(local.answering(language))):
        doubt = "" if job.params["language"] else " If the text is in another language, say which."
        raise ProviderError(
            f"The text is in {language_name(language)}, and {local.source} has no voice for it. {_SETTING}{doubt}"
        )
    voices = cast(job, lines, wishes, partial(local.answering, language), _SETTING)
    if wants_kokoro and not any(map(kokoro.NAME.fullmatch, voices.values())):
        job.notice(_NO_KOKORO.format(language_name(language)))

    @cache
    def voice_for(other: str) -> str | None:
        if not (found := next(local.answering(other), None)):
            job.shortfall(f"Sentences in {language_name(other)} were left out, for want of a voice. {_SETTING}")
        return found

    def speak(line: Line) -> Samples:
        other, odds = written_language(line.text, language)
        voice = voice_for(other) if odds > CERTAIN else voices[line.speaker]
        return local.say(voice, line.text, job.take) if voice else np.zeros((0, 1), np.float32)

    names = dict.fromkeys(voices[speaker] for speaker in wishes)
    return narrate(job, speak, voice=f"the synthetic voice{'s' * (len(names) > 1)} {listed(names)}")


def _without_kokoro(wish: str) -> str:
    """That word chooses the model for every speaker. The rest of the wish chooses among its voices."""
    return re.sub(rf"(?i)(?:\b(?:an?|the) )?{KOKORO}(?: voices?$)?", "", wish).strip(" :/,-")


def _language(job: Job, asked_voice: str, text: str) -> str:
    stated = language_code(job.params["language"]) if job.params["language"] else None
    assumed = stated or language_named_by(asked_voice) or "en"
    likeliest, odds = written_language(text, assumed)
    if stated and odds > CERTAIN:
        raise ProviderError(
            f"The text is in {language_name(likeliest)}, not {language_name(stated)}, and a voice does not translate. "
            "Have it translated first, or leave the language out."
        )
    if not stated and DOUBTFUL < odds <= FOREIGN:
        job.notice(f"The text was read as {language_name(assumed)}. If it is in another language, say which.")
    return likeliest if not stated and odds > FOREIGN else assumed
