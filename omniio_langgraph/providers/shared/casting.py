"""Giving each speaker a voice: the one that was asked for, or else one unlike those already taken."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain, pairwise

from omniio_langgraph.errors import ProviderError
from omniio_langgraph.execution.job import Job
from omniio_langgraph.media.content import Dialogue
from omniio_langgraph.providers.shared.inputs import content_of
from omniio_langgraph.providers.shared.spoken_lines import Line
from omniio_langgraph.text.sentences import listed

Speaker = str | None  # None is a narrator
Voices = Callable[[str], Iterable[str]]  # those that answer to a wish, the best first. All answer to an empty one


def wishes_of(job: Job, lines: Sequence[Line]) -> dict[Speaker, list[str]]:
    """What was asked for each speaker, the weightiest first: in `voices`, for the first in `voice`, in the content."""
    wishes: dict[Speaker, list[str]] = {line.speaker: [] for line in lines}
    speakers, by_name = list(wishes), {(speaker or "").casefold(): speaker for speaker in wishes}
    for at, entry in enumerate(job.params.get("voices") or ()):
        for name, wish in entry.items() if isinstance(entry, dict) else [(None, entry)]:
            if name is not None and name.strip().casefold() not in by_name:
                known = listed(filter(None, speakers)) or "not named, since this is no dialogue"
                raise ProviderError(f"`voices` names {name!r}, who has no line. The speakers are {known}.")
            if name is not None or at < len(speakers):
                wishes[speakers[at] if name is None else by_name[name.strip().casefold()]].append(str(wish or ""))
    wishes[speakers[0]].append(job.params.get("voice") or "")
    for one in dialogue.speakers if (dialogue := content_of(job, Dialogue)) else ():
        wishes.get(by_name.get(one.name.strip().casefold()), []).append(one.voice)
    return {speaker: [wish.strip() for wish in asked if wish.strip()] for speaker, asked in wishes.items()}


def cast(
    job: Job, lines: Sequence[Line], wishes: Mapping[Speaker, Sequence[str]], voices: Voices, advice: str
) -> dict[Speaker, str]:
    """`advice` says how to get more voices."""
    chosen: dict[Speaker, str] = {}

    def free(offered: Iterable[str]) -> str | None:
        return next((voice for voice in offered if voice not in chosen.values()), None)

    for speaker, wish in ((speaker, asked[0]) for speaker, asked in wishes.items() if asked):
        named = next((one for one in chosen.values() if one.casefold() == wish.casefold()), None)
        if (voice := named or free(voices(wish))) is not None:
            chosen[speaker] = voice
    meant = set(chosen)
    for speaker in (speaker for speaker in wishes if speaker not in meant):
        voice = free(chain(voices(_scarcer_kind(chosen, voices)), voices("")))
        chosen[speaker] = _seldom_beside(speaker, chosen, lines) if voice is None else voice
        if wishes[speaker]:
            none, whose = ("No free voice", f" for {speaker}") if speaker else ("No voice", "")
            given = chosen[speaker] or "the usual one"
            job.notice(f"{none} answers to {wishes[speaker][0]!r}, so {given} speaks{whose}. {advice}")
    _tell_of_sharing(job, {speaker: chosen[speaker] for speaker in wishes}, meant, advice)
    return chosen


def _scarcer_kind(chosen: Mapping[Speaker, str], voices: Voices) -> str:
    """A woman and a man are the easiest to tell apart."""
    if not chosen:
        return ""
    men = sum(voice in chosen.values() for voice in set(voices("male")))
    return "male" if men < len(chosen) - men else "female"


def _seldom_beside(speaker: Speaker, chosen: Mapping[Speaker, str], lines: Sequence[Line]) -> str:
    """When none is free: the voice that this speaker least often follows or leads."""
    pairs = ((one.speaker, two.speaker) for one, two in pairwise(lines) if speaker in (one.speaker, two.speaker))
    beside, users = Counter(chosen[one] for pair in pairs for one in pair if one in chosen), Counter(chosen.values())
    return min(users, key=lambda voice: (beside[voice], users[voice]))


def _tell_of_sharing(job: Job, chosen: Mapping[Speaker, str], meant: set[Speaker], advice: str) -> None:
    groups: dict[str, list[str]] = {}
    for speaker, voice in chosen.items():
        groups.setdefault(voice, []).append(speaker or "a speaker with no name")
    if len(groups) == len(chosen) or meant == chosen.keys():
        return
    if len(groups) == 1:
        job.shortfall(f"One voice read all {len(chosen)} speakers' lines, since there is no other. {advice}")
    else:
        shared = "; ".join(f"{listed(names)} share one" for names in groups.values() if len(names) > 1)
        job.shortfall(f"There are {len(chosen)} speakers and {len(groups)} voices, so {shared}. {advice}")
