"""generate-speech with no service: Piper's voices, chosen by the language of the words."""

from functools import cache
from pathlib import Path

import numpy as np

from omniio_langgraph.errors import ProviderError
from omniio_langgraph.execution.job import Job
from omniio_langgraph.media.audio import voices
from omniio_langgraph.media.audio.io import Samples
from omniio_langgraph.media.audio.languages import language_code, language_name, written_language
from omniio_langgraph.media.audio.synth.wording import mentions
from omniio_langgraph.media.local_models.loading import MissingModelFileError
from omniio_langgraph.providers.declaration import ProviderDeclaration
from omniio_langgraph.providers.shared.narration import lines_of, narrate

PROVIDER = ProviderDeclaration(local_models=("voices",), needs_extra=("local", "piper"))

# How many times likelier another language must be. Names and dishes make English look a little foreign.
DOUBTFUL, FOREIGN, CERTAIN = 10, 50, 2000
_SETTING = (
    "Name a service under `providers.generate-speech`, or a folder of Piper voices as `local.voices`, in omniio.toml."
)
_DESCRIBED = {
    voices.MALE: "male man man's men masculine deep guy",
    voices.BRITISH: "british uk england en-gb en_gb",
    voices.FEMALE: "female woman woman's women feminine lady american us default narrator neutral",
}


def run(job: Job) -> list[Path]:
    source, asked = job.settings.local.voices, (job.params["voice"] or "").strip()
    language = _language(job, asked, " ".join(line.text for line in lines_of(job)))
    voice = _voice(job, source, language, asked)
    if voice is None:
        doubt = "" if job.params["language"] else " If the text is in another language, say which."
        raise ProviderError(
            f"The text is in {language_name(language)}, and {source} has no voice for it. {_SETTING}{doubt}"
        )

    @cache
    def voice_for(other: str) -> str | None:
        if not (found := _voice(job, source, other, "")):
            job.shortfall(f"Sentences in {language_name(other)} were left out, for want of a voice. {_SETTING}")
        return found

    def speak(sentence: str) -> Samples:
        other, odds = written_language(sentence, language)
        speaker = voice_for(other) if odds > CERTAIN else voice
        return voices.say(source, speaker, sentence) if speaker else np.zeros((0, 1), np.float32)

    return narrate(job, speak, voice=f"the synthetic voice {voice}")


def _language(job: Job, asked_voice: str, text: str) -> str:
    stated = language_code(job.params["language"]) if job.params["language"] else None
    assumed = stated or (voices.language_of(asked_voice) if voices.NAME.fullmatch(asked_voice) else "en")
    likeliest, odds = written_language(text, assumed)
    if stated and odds > CERTAIN:
        raise ProviderError(
            f"The text is in {language_name(likeliest)}, not {language_name(stated)}, and a voice does not translate. "
            "Have it translated first, or leave the language out."
        )
    if not stated and DOUBTFUL < odds <= FOREIGN:
        job.notice(f"The text was read as {language_name(assumed)}. If it is in another language, say which.")
    return likeliest if not stated and odds > FOREIGN else assumed


def _voice(job: Job, source: str, language: str, asked: str) -> str | None:
    """The voice that was asked for if it speaks this language, or else the language's usual one."""
    speaking = [name for name in voices.voices_in(source) if voices.language_of(name) == language]
    words = asked.casefold()
    named = [name for name in speaking if words in (name.casefold(), name.split("-")[1].casefold())]
    described = [name for name, calls in _DESCRIBED.items() if name in speaking and mentions(words, calls)]
    for name in dict.fromkeys([*named[:3], *described[:1], *speaking[:1]]):
        try:
            voices.load_voice(source, name)
        except MissingModelFileError:
            continue
        if asked and name not in named + described:
            job.notice(f"No {language_name(language)} voice here answers to {asked!r}, so {name} speaks.")
        return name
    return None
