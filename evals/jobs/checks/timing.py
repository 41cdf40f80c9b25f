"""Checks that words and pictures come when they are spoken."""

import re
from pathlib import Path
from typing import Any

from evals.jobs.checks.context import Context, require, require_none
from evals.jobs.checks.hearing import Heard, kept_in, samples_of
from evals.jobs.checks.opening import VIDEOS, frames_at, lettering, text_of
from evals.jobs.checks.phrases import holds, tokens

_LOOKS = 5  # frames read in one check
_SLACK = 0.6  # seconds by which a subtitle may be early or late
_CHAPTER_SLACK = 3
_STAMP = r"(?:(\d+):)?(\d+):(\d\d(?:[.,]\d+)?)"
_CUE = re.compile(rf"{_STAMP} *--> *{_STAMP}.*\n((?:.+\n?)+)")


def captions(file: Path, wanted: bool, context: Context) -> None:
    """Burnt in: while a line is spoken, the frame shows a word of it that its slide does not. One look may miss."""
    missed = []
    for one, text in _looks(file, context):
        own = [word for word in tokens(one.line.say) if len(word) > 2 and not holds(" ".join(one.line.show), word)]
        if not set(own) & set(tokens(text)) - {"the", "and"} and not any(holds(text, w) for w in own if len(w) > 4):
            missed.append(one.line.say)
    require_none(missed if len(missed) > 1 else [], "no caption during")


def shows_during(file: Path, wanted: dict[str, str], context: Context) -> None:
    """While each tagged line is spoken, its phrase can be read."""
    kept = {one.line.tag: one for one in kept_in(file, context)}
    require_none([tag for tag in wanted if tag not in kept], "not heard")
    for tag, phrase in wanted.items():
        frames = frames_at(file, [kept[tag].start + _SLACK, kept[tag].middle, kept[tag].end - _SLACK])
        require(any(holds(lettering(frame), phrase) for frame in frames), f"{phrase} is not shown when it is said")


def picture_sync(file: Path, wanted: bool, context: Context) -> None:
    """While a line is spoken, the whole title of its own slide can be read."""
    require_none(
        [one.line.show[0] for one, text in _looks(file, context) if not holds(text, one.line.show[0])], "unseen"
    )


def subtitles(file: Path, wanted: dict[str, Any], context: Context) -> None:
    """In time with the input `video`, or with the delivered one, and no line over `width`.

    For a translation, `keys` gives a phrase for each tagged line. One line in six may miss, as a recogniser does.
    """
    cues = _cues(file)
    if "width" in wanted:
        long = [text for *_, text in cues if text.count("\n") > 1 or max(map(len, text.split("\n"))) > wanted["width"]]
        require_none(long, "too long")
    edits = [context.inputs / wanted["video"]] if "video" in wanted else _delivered(context, VIDEOS)
    lines = [one for one in kept_in(edits[0], context) if one.end - one.start > 1.5]
    require(lines, "the speech is not there")
    missed = []
    for one in lines:
        probes = (one.start + _SLACK, one.end - _SLACK)
        shown = [" ".join(text for start, end, text in cues if start - 0.1 <= time <= end + 0.1) for time in probes]
        during = " ".join(text for start, end, text in cues if start < probes[1] and end > probes[0])
        if "keys" in wanted:
            key = wanted["keys"].get(one.line.tag)
            require(key is None or holds(during, key), f"{key} is not on screen when it is said")
        said = set(tokens(one.line.say))
        if not all(shown) or ("keys" not in wanted and len(said & set(tokens(during))) < 0.6 * len(said)):
            missed.append(one.line.say)
    require_none(missed if len(missed) * 6 > len(lines) else [], "out of time")


def follows_voice(file: Path, wanted: bool, context: Context) -> None:
    """For new speech, which has no script here: cues cover the delivered video's speech, and little else."""
    from faster_whisper.vad import VadOptions, get_speech_timestamps

    sound = samples_of(_delivered(context, VIDEOS)[0], 16_000)[0]
    found = get_speech_timestamps(sound, VadOptions(min_silence_duration_ms=300, speech_pad_ms=30))
    speech, cues = [(one["start"] / 16_000, one["end"] / 16_000) for one in found], [cue[:2] for cue in _cues(file)]
    require(speech and cues, "no speech, or no cues")
    require(_covered(speech, cues, 0.3) >= 0.9, "some speech has no subtitle")
    require(_covered(cues, speech, 1.5) >= 0.85, "subtitles stand where nobody speaks")


def chapters(file: Path, wanted: list[str], context: Context) -> None:
    """The text gives the time at which each tag's first line comes in the delivered recording."""
    kept = kept_in(_delivered(context, (*VIDEOS, ".mp3", ".m4a", ".wav"))[0], context)
    stamps = [_seconds(stamp) for stamp in re.findall(_STAMP, text_of(file))]
    starts = {one.line.tag: one.start for one in reversed(kept)}
    wrong = [tag for tag in wanted if not any(abs(stamp - starts.get(tag, -99)) <= _CHAPTER_SLACK for stamp in stamps)]
    require_none(wrong, "no right time for")


def _cues(file: Path) -> list[tuple[float, float, str]]:
    found = _CUE.findall(text_of(file))
    return [(_seconds(cue[:3]), _seconds(cue[3:6]), re.sub(r"<[^>]*>", "", cue[6]).strip()) for cue in found]


def _covered(spans: list[tuple[float, float]], others: list[tuple[float, float]], slack: float) -> float:
    times = [tenth / 10 for start, end in spans for tenth in range(int(start * 10), int(min(end, 600) * 10) + 1)]
    return sum(any(start - slack <= time <= end + slack for start, end in others) for time in times) / len(times)


def _looks(file: Path, context: Context) -> list[tuple[Heard, str]]:
    kept = [one for one in kept_in(file, context) if len(one.times) > 2]
    require(len(kept) > 1, "the speech is not there")
    chosen = [kept[place] for place in sorted({step * (len(kept) - 1) // (_LOOKS - 1) for step in range(_LOOKS)})]
    return list(zip(chosen, map(lettering, frames_at(file, [one.middle for one in chosen])), strict=True))


def _delivered(context: Context, suffixes: tuple[str, ...]) -> list[Path]:
    files = [file for file in context.delivered if file.suffix.lower() in suffixes]
    require(files, "no recording came with it")
    return files


def _seconds(parts: tuple[str, ...]) -> float:
    hours, minutes, seconds = (float(part.replace(",", ".") or 0) for part in parts)
    return hours * 3600 + minutes * 60 + seconds
