"""Joining the sentences that a voice speaks into a recording, with their timings."""

import json
import re
import textwrap
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np

from omniio_langgraph.errors import ProviderError
from omniio_langgraph.execution.job import Job
from omniio_langgraph.media.audio.io import RATE, Samples, write_audio
from omniio_langgraph.media.audio.mixing import fade, normalise
from omniio_langgraph.media.audio.streams import retimed
from omniio_langgraph.media.content import Dialogue
from omniio_langgraph.media.content.sizes import MOST_SPOKEN, check_size
from omniio_langgraph.media.formats.names import file_name
from omniio_langgraph.providers.shared.inputs import content_of
from omniio_langgraph.providers.shared.spoken_lines import SENTENCE_PAUSE, Line, lines_of

LUFS = -18  # one channel at this level is as loud as stereo music at -16
EDGE = 0.15  # seconds of silence at each end
MOST_HURRY = 1.2  # a voice stays natural up to a fifth faster
LONGEST_LINE = 500  # characters; text with no full stops is parted between words, since a voice loses its way


Spoken = tuple[Line, Samples]


def narrate(
    job: Job, speak: Callable[[Line], Samples], max_characters: int = LONGEST_LINE, *, voice: str = "a synthetic voice"
) -> list[Path]:
    """The job's words as one file, or shared in order among `count`, each with `timings` beside it.

    `speak` gives one sentence at an ordinary speed as (samples, 1) at 48 kHz; an empty array leaves it out.
    """
    parts = [
        replace(line, text=text, pause=SENTENCE_PAUSE if index else line.pause)
        for line in lines_of(job)
        for index, text in enumerate(
            textwrap.wrap(line.text, min(max_characters, LONGEST_LINE), break_on_hyphens=False)
        )
    ]
    check_size("characters to speak", sum(len(part.text) for part in parts), MOST_SPOKEN)
    clips = _shared(parts, job.params.get("count") or 1)
    suffixes = [f"-{number}" if len(clips) > 1 else "" for number in range(1, len(clips) + 1)]
    return [_record(job, clip, speak, voice, suffix) for clip, suffix in zip(clips, suffixes, strict=True)]


def _record(job: Job, parts: list[Line], speak: Callable[[Line], Samples], voice: str, suffix: str) -> Path:
    def each() -> Iterator[Spoken]:
        for index, line in enumerate(parts):
            job.progress(f"Speaking sentence {index + 1} of {len(parts)}", index / len(parts))
            if len(sound := speak(_as_pronounced(job, line))) and np.abs(sound).max() > 0:
                yield line, _at_speed(_tidied(sound), job.params.get("speed") or 1)

    spoken: Iterable[Spoken] = each()
    pace = 1.0
    if seconds := job.params.get("fit_seconds"):
        spoken, pace = _fitted(job, list(spoken), seconds)
    timings: list[dict[str, object]] = []

    def blocks() -> Iterator[Samples]:
        at = 0
        for line, sound in spoken:
            pause, sound = _silence(line.pause / pace if timings else line.lead or EDGE), _at_speed(sound, pace)
            start, at = at + len(pause), at + len(pause) + len(sound)
            span = {"start": round(start / RATE, 3), "end": round(at / RATE, 3)}
            timings.append({"text": line.text, **span, "scene": line.scene, "speaker": line.speaker})
            yield from (pause, sound)
        if not timings:
            raise ProviderError("The voice gave no sound for these words. Check that the text is in its language.")
        yield _silence(EDGE)

    title = (dialogue.title if (dialogue := content_of(job, Dialogue)) else "") or parts[0].text
    path = write_audio(job.out / file_name(title, f"speech{suffix}", job.params.get("format") or "mp3"), blocks())
    (times := job.out / f"timings{suffix}.json").write_text(json.dumps(timings, ensure_ascii=False), "utf-8")
    job.add_output(times, "When each sentence is spoken", subtype="timings")
    return job.add_output(path, f"Speech by {voice}")


def _as_pronounced(job: Job, line: Line) -> Line:
    """Timings, and so subtitles, keep what is written."""
    if not (
        ways := {written: str(spoken) for written, spoken in (job.params.get("pronounce") or {}).items() if written}
    ):
        return line
    written = "|".join(map(re.escape, sorted(ways, key=len, reverse=True)))
    return replace(
        line, text=re.sub(rf"(?<!\w)(?:{written})(?!\w)", lambda found: ways[found[0]], line.text, flags=re.ASCII)
    )


def _shared(lines: list[Line], count: int) -> list[list[Line]]:
    """Runs of about equal length. A sentence is parted, at a comma if it has one, only when there are too few."""
    while len(lines) < count:
        at, line = max(enumerate(lines), key=lambda item: (" " in item[1].text, len(item[1].text)))
        if not (
            gaps := list(re.finditer(r"(?<=[,;:]) |(?<=[，；])(?=.)", line.text)) or list(re.finditer(" ", line.text))
        ):
            break
        gap = min(gaps, key=lambda gap: abs(2 * gap.start() - len(line.text)))
        halves = [replace(line, text=line.text[: gap.start()]), Line(line.text[gap.end() :], line.scene, line.speaker)]
        lines = [*lines[:at], *halves, *lines[at + 1 :]]
    count, ends, cuts = min(count, len(lines)), np.cumsum([len(line.text) for line in lines]), [0]
    for number in range(1, count):
        nearest = int(np.abs(ends - ends[-1] * number / count).argmin()) + 1
        cuts.append(min(max(nearest, cuts[-1] + 1), len(lines) - count + number))
    return [lines[first:last] for first, last in pairwise([*cuts, len(lines)])]


def _fitted(job: Job, spoken: list[Spoken], seconds: float) -> tuple[list[Spoken], float]:
    """Hurry first, then leave out whole sentences: from the wordiest scene, and the opening and the close last."""

    def length(kept: list[int]) -> float:
        return sum(len(spoken[at][1]) / RATE for at in kept) + sum(spoken[at][0].pause for at in kept[1:])

    def dispensable(at: int) -> tuple[bool, int, int]:
        return at not in (kept[0], kept[-1]), sum(spoken[other][0].scene == spoken[at][0].scene for other in kept), at

    room, kept = (
        max(seconds - EDGE - (spoken[0][0].lead or EDGE if spoken else 0) - 0.03, 0.1),
        list(range(len(spoken))),
    )
    while len(kept) > 1 and length(kept) > room * MOST_HURRY:
        kept.remove(max(kept, key=dispensable))
    if left_out := [line.text for at, (line, _) in enumerate(spoken) if at not in kept]:
        quoted = textwrap.shorten(" ".join(left_out), 200, placeholder="…")
        job.notice(f"To fit {seconds:g} s, {len(left_out)} of {len(spoken)} sentences were left out: “{quoted}”")
    if length(kept) > room * MOST_HURRY:
        job.shortfall(f"Even the first sentence takes more than {seconds:g} s. Shorten it, or allow more time.")
    return [spoken[at] for at in kept], min(max(length(kept) / room, 1), MOST_HURRY)


def _silence(seconds: float) -> Samples:
    return np.zeros((round(seconds * RATE), 1), np.float32)


def _tidied(sound: Samples) -> Samples:
    """Without the silence that a voice puts round a sentence, and as loud as every other."""
    heard, margin = np.flatnonzero(np.abs(sound[:, 0]) > np.abs(sound).max() / 100), RATE // 25
    return normalise(fade(sound[max(heard[0] - margin, 0) : heard[-1] + margin], RATE, 0.005, 0.02), RATE, LUFS)


def _at_speed(sound: Samples, speed: float) -> Samples:
    return np.concatenate(list(retimed([sound], speed)))
