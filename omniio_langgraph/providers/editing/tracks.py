"""What `tracks` and `pad` do: each input's own place, level and fades, and the quiet at the ends of the whole."""

from collections.abc import Iterator, Sequence
from itertools import chain, repeat

import numpy as np

from omniio_langgraph.errors import ProviderError, suggestion
from omniio_langgraph.execution.job import Input, Job
from omniio_langgraph.media.audio import mixing, streams
from omniio_langgraph.media.audio.io import Samples, in_blocks
from omniio_langgraph.media.audio.meter import DIGITAL_SILENCE
from omniio_langgraph.providers.editing.entries import Pad, Track, entries_of
from omniio_langgraph.providers.editing.looping import AudioFormat, Source
from omniio_langgraph.providers.shared.canvas import names_of

ROOM_SECONDS = 0.3  # of the quietest pause, which are repeated as room tone


def tracks_of(job: Job, recordings: Sequence[Input]) -> list[tuple[Input, Track]]:
    """In the order of the inputs. One that is named twice plays twice."""
    named, tracks = names_of(recordings), entries_of(job, "tracks", Track)
    for track in tracks:
        if track.input not in named:
            known = [name for name in named if not name.startswith("picture-")]
            raise ProviderError(
                f"{track.input!r} in `tracks` is not among the `inputs`. {suggestion(track.input, known)}"
            )
        if job.params["combine"] not in (None, "mix") and (track.loop or track.duck_db or track.at):
            raise ProviderError(
                "`at`, `loop` and `duck_db` in `tracks` are for `combine: mix`. Use that, or leave them out."
            )
    return [
        (one, track)
        for one in recordings
        for track in [track for track in tracks if named[track.input] is one] or [Track(input="")]
    ]


def shaped(source: Source, track: Track, form: AudioFormat) -> Source:
    """At its own gain, with its own fades, after the silence before it."""
    size, fades = sum(map(len, source())) if track.fade_out else 0, (track.fade_in, track.fade_out or 0)

    def play() -> Iterator[Samples]:
        yield from streams.exactly([], round((track.at or 0) * form.rate), form.channels)
        sound = streams.louder(source(), track.gain_db)
        yield from streams.faded(sound, size, form.rate, *fades) if any(fades) else sound

    return play if track.input else source


def padded(job: Job, source: Source, pad: Pad, form: AudioFormat) -> Source:
    tone = _room_tone(source, form) if pad.room_tone else None
    if pad.room_tone and tone is None:
        job.shortfall("The sound has no pause with room tone in it, so it was padded with silence.")

    def quiet(seconds: float) -> Iterator[Samples]:
        return streams.exactly(
            [] if tone is None or not seconds else repeat(tone), round(seconds * form.rate), form.channels
        )

    return lambda: chain(quiet(pad.start), source(), quiet(pad.end))


def _room_tone(source: Source, form: AudioFormat) -> Samples | None:
    size, quietest, least, loudest = round(ROOM_SECONDS * form.rate), None, np.inf, 0.0
    for block in (block for block in in_blocks(source(), size) if len(block) == size):
        powers = [float(np.square(part).mean()) for part in np.array_split(block, 6)]
        loudest = max(loudest, *powers)
        if min(powers) > DIGITAL_SILENCE and max(powers) < least:
            quietest, least = block, max(powers)
    return None if quietest is None or least > loudest / 100 else mixing.seamless(quietest, form.rate, ROOM_SECONDS / 6)
