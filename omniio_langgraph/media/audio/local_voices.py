"""The voices that run on this machine, Piper's and Kokoro's, by language and by description."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from omniio_langgraph.media.audio import kokoro, voices
from omniio_langgraph.media.audio.io import Samples
from omniio_langgraph.media.audio.synth.wording import mentions
from omniio_langgraph.media.local_models.loading import MissingModelFileError

KOKORO = "kokoro"
_TRAITS = {  # the first that a wish mentions must be met, and the others are preferred
    "male": "male man man's men masculine guy",
    "female": "female woman woman's women feminine lady",
    "british": "british uk england en-gb en_gb",
    "american": "american us default narrator neutral",
    "deep": "deep",
}
_PIPER_TRAITS = {
    voices.FEMALE: {"female", "american"},
    voices.MALE: {"male", "american", "deep"},
    voices.BRITISH: {"female", "british"},
}
MOST_TRIED = 6  # voices of one kind in a language. Each is a download


@dataclass(frozen=True)
class LocalVoices:
    source: str  # `local.voices`
    prefers_kokoro: bool = False

    def answering(self, language: str, wish: str = "") -> Iterator[str]:
        """Those that have the name or fit the description, the best first. Each is fetched when it is reached."""
        wanted = (
            [] if language_named_by(wish) else [one for one, said in _TRAITS.items() if mentions(wish.lower(), said)]
        )

        def misfit(name: str) -> list[bool]:
            return [trait not in _traits_of(name) for trait in wanted]

        for names, unasked in self._kinds(language, wish.casefold()):
            named = [name for name in names if wish.casefold() in (name.casefold(), _person(name).casefold())][:3]
            fitting = [name for name in unasked if not wish or misfit(name)[:1] == [False]]
            found = False
            for name in named or sorted(fitting, key=misfit):
                if self._loads(name):
                    found = True
                    yield name
                elif kokoro.NAME.fullmatch(name):
                    break  # the rest are kept in the same place
            if found and wish:
                return

    def nearest(self, language: str, wish: str) -> str:
        """The wish itself, or a description of the Kokoro voice that it names, if that is not to be had."""
        if not kokoro.NAME.fullmatch(name := wish.casefold()) or any(self.answering(language, wish)):
            return wish
        return " ".join(trait for trait in _TRAITS if trait in _traits_of(name) - {"deep"})

    def say(self, voice: str, text: str, take: int) -> Samples:
        if kokoro.NAME.fullmatch(voice):
            return kokoro.say(self._kokoro_source, voice, text, take)
        return voices.say(self.source, voice, text, take)

    def _kinds(self, language: str, wish: str) -> Iterator[tuple[list[str], list[str]]]:
        """For each kind, all its voices, and those that may be chosen without being named."""
        is_folder, is_kokoros = Path(self.source).expanduser().is_dir(), self._kokoro_source == self.source
        kokoros = [*kokoro.voices_in(self._kokoro_source), *filter(kokoro.NAME.fullmatch, [wish])]
        kokoros = [name for name in dict.fromkeys(kokoros) if kokoro.language_of(name) == language]
        if self.prefers_kokoro:
            yield kokoros, kokoros
        if is_folder or not is_kokoros:
            names = [name for name in voices.voices_in(self.source) if voices.language_of(name) == language]
            people = {_person(name): name for name in reversed(names)}  # one voice comes in several sizes
            best = [name for name in names if people[_person(name)] == name and name not in _PIPER_TRAITS]
            known = [name for name in _PIPER_TRAITS if name in names]
            # The hub's other English voices have licences that a user should read first.
            yield names, [*known, *best] if is_folder else known or best[:MOST_TRIED]
        if is_kokoros and not self.prefers_kokoro:
            yield kokoros, kokoros

    def _loads(self, voice: str) -> bool:
        try:
            if kokoro.NAME.fullmatch(voice):
                kokoro.load_voice(self._kokoro_source, voice)
            else:
                voices.load_voice(self.source, voice)
        except MissingModelFileError:
            return False
        return True

    @property
    def _kokoro_source(self) -> str:
        is_own = Path(self.source).expanduser().is_dir() or KOKORO in self.source.casefold()
        return self.source if is_own else kokoro.REPOSITORY


def language_named_by(voice: str) -> str | None:
    if kokoro.NAME.fullmatch(voice):
        return kokoro.language_of(voice)
    return voices.language_of(voice) if voices.NAME.fullmatch(voice) else None


def _person(voice: str) -> str:
    return voice[3:] if kokoro.NAME.fullmatch(voice) else voice.split("-")[1]


def _traits_of(voice: str) -> set[str]:
    if not kokoro.NAME.fullmatch(voice):
        return _PIPER_TRAITS.get(voice, set())
    return {*(["female"] if voice[1] == "f" else ["male", "deep"]), {"a": "american", "b": "british"}.get(voice[0], "")}
