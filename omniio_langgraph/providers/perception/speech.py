"""From a transcriber's words to a transcript that can be cut by: every track heard, true times, and who speaks."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from omniio_langgraph.media.audio.decoding import decoded
from omniio_langgraph.media.audio.io import Samples, write_audio
from omniio_langgraph.media.audio.sentences import sentences
from omniio_langgraph.media.audio.speakers import with_speakers
from omniio_langgraph.media.audio.speech import Speech
from omniio_langgraph.media.audio.tracks import heard_tracks
from omniio_langgraph.media.audio.transcript import Transcript, clock
from omniio_langgraph.media.audio.voice_activity import RATE
from omniio_langgraph.media.audio.word_times import Envelope, aligned, envelope_of
from omniio_langgraph.media.scratch import scratch_folder
from omniio_langgraph.providers.perception.senses import Ears, Progress

IN_STEP = 0.75  # two tracks whose levels rise and fall together this closely hold the same voice


def transcript_of(
    ears: Ears, path: Path, start: float, end: float | None, language: str | None, progress: Progress
) -> Transcript:
    """Each track is heard alone, so that people who speak at once on their own microphones are both understood."""
    if len(tracks := heard_tracks(path)) < 2:
        heard = _one_track(ears, path, start, end, language, progress)
        return replace(heard, segments=_numbered(heard.segments))
    each: list[Transcript] = []
    envelopes: list[Envelope] = []
    with scratch_folder() as folder:
        for track in tracks:
            alone = write_audio(Path(folder, f"track-{track + 1}.flac"), _padded(path, track, start, end), RATE)
            each.append(_one_track(ears, alone, 0, None, language, progress))
            envelopes.append(envelope_of(alone))
            alone.unlink()
    said = [
        replace(segment, speaker=f"{track} {segment.speaker}").later(start)
        for track, heard in enumerate(each)
        for segment in heard.segments
        if not any(
            _spills(segment, envelopes[track], envelopes[other])
            for other in range(len(each))
            if other != track and each[other].segments
        )
    ]
    return Transcript(
        _numbered(sorted(said, key=lambda segment: segment.start)),
        max(each, key=lambda heard: len(heard.text)).language,
        " ".join(dict.fromkeys(heard.description for heard in each if heard.description)),
    )


def _one_track(
    ears: Ears, path: Path, start: float, end: float | None, language: str | None, progress: Progress
) -> Transcript:
    heard = ears.listen(path, start, end, language)
    parts = list(heard.segments)
    if any(part.words for part in parts):
        parts = aligned(parts, envelope_of(path, start, end), heard.early)
    parts = with_speakers(parts, path, lambda seconds: progress(f"Told the voices apart to {clock(seconds)}", None))
    return replace(heard, segments=sentences(parts), early=0)


def _padded(path: Path, track: int, start: float, end: float | None) -> Iterator[Samples]:
    """A track may have ended before the range begins, and a file must hold something."""
    yield from decoded(path, track, RATE, 1, start, end)
    yield np.zeros((RATE // 10, 1), np.float32)


def _spills(segment: Speech, own: Envelope, other: Envelope) -> bool:
    """Whether it is a voice on the other track, which this microphone picked up from across the room."""
    first, last = own.step(segment.start), min(own.step(segment.end), other.step(segment.end))
    here, there = (10 ** (one.decibels[first:last].max(axis=1) / 20) for one in (own, other))
    if len(here) < 10 or not (here.std() and there.std()):
        return False
    # The microphones' gains may differ, so each level is partly judged against that track's loudest.
    faint, loud = (level.mean() / 10 ** (one.loudest / 40) for level, one in ((here, own), (there, other)))
    delays = range(min(8, len(here) - 5))
    return bool(faint < loud and any(np.corrcoef(here[n:], there[: len(there) - n])[0, 1] > IN_STEP for n in delays))


def _numbered(segments: Sequence[Speech]) -> tuple[Speech, ...]:
    """In the order in which they first speak."""
    numbers = {voice: number for number, voice in enumerate(dict.fromkeys(one.speaker for one in segments), 1)}
    return tuple(replace(one, speaker=f"Speaker {numbers[one.speaker]}" * (len(numbers) > 1)) for one in segments)
