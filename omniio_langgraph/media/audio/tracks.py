"""Which of a file's sound tracks are heard together, and which are alternatives that would spoil the sum."""

from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import av
import numpy as np
from av.stream import Disposition

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.audio.decoding import Samples, decoded, opened
from omniio_langgraph.media.audio.languages import language_code, language_name

COMPARED_RATE = 4000  # the low part of a sound is what every codec keeps
EXCERPTS, EXCERPT_SECONDS = 6, 5
MOST_LAG = COMPARED_RATE // 10  # codecs delay a copy by different amounts
REPEATED = 0.95  # of a track's power: more than one microphone ever picks up of another
_ROLES = {
    Disposition.comment: "a commentary",
    Disposition.dub: "a dub",
    Disposition.karaoke: "a karaoke version",
    Disposition.visual_impaired | Disposition.descriptions: "an audio description",
    Disposition.hearing_impaired: "a version for the hard of hearing",
}


def heard_tracks(path: Path) -> list[int]:
    """Their numbers among the file's sound tracks, from 0. Empty if it has no sound."""
    return [track for track, reason in _reasons(path).items() if not reason]


def tracks_left_out(path: Path, name: str) -> list[str]:
    """A sentence for each track that is not heard, in the file that the user knows by this name."""
    reasons = _reasons(path).items()
    return [f"Sound track {track + 1} of {name} was left out: {reason}." for track, reason in reasons if reason]


def _reasons(path: Path) -> Mapping[int, str]:
    stat = path.stat() if path.exists() else None
    return _judged(path, stat and (stat.st_size, stat.st_mtime_ns))


@lru_cache(maxsize=64)  # an edit opens its file again for each cut
def _judged(path: Path, version: object) -> Mapping[int, str]:
    """For each track, why it is left out, or nothing."""
    with opened(path) as media:
        streams, seconds = list(media.streams.audio), (media.duration or 0) / av.time_base
        if not (usable := [one for one in streams if one.codec_context is not None]):
            return dict.fromkeys(range(len(streams)), "its format cannot be decoded")
        main = min(usable, key=lambda one: (not one.disposition & Disposition.default, bool(_role(one))))
        reasons = {track: "" if one is main else _declared(one, main) for track, one in enumerate(streams)}
        first = streams.index(main)
    tracks = sorted((track for track, reason in reasons.items() if not reason), key=lambda track: track != first)
    if len(tracks) > 1:
        excerpts = {track: _excerpts(path, track, seconds) for track in tracks}
        for track in reversed(tracks):
            if _is_made_of(excerpts[track], [sound for other, sound in excerpts.items() if other != track]):
                reasons[track] = "it repeats sound that is heard from another track"
                del excerpts[track]
    return reasons


def _declared(stream: av.AudioStream, main: av.AudioStream) -> str:
    if stream.codec_context is None:
        return "its format cannot be decoded"
    if (language := _language(stream)) and _language(main) not in ("", language):
        return f"it is in another language ({language})"
    if role := _role(stream):
        return f"it is {role}"
    return "a surround mix is not added to another" if max(stream.channels, main.channels) > 2 else ""


def _role(stream: av.AudioStream) -> str:
    return next((role for flags, role in _ROLES.items() if stream.disposition & flags), "")


def _language(stream: av.AudioStream) -> str:
    if (tag := (stream.language or "und").lower()) in ("und", "unk", "zxx", "mul", "mis"):
        return ""
    with suppress(MediaError):
        return language_name(language_code(tag))
    return tag


def _excerpts(path: Path, track: int, seconds: float) -> Samples:
    size, step = EXCERPT_SECONDS * COMPARED_RATE, max(seconds / EXCERPTS, EXCERPT_SECONDS)
    sound = np.zeros((EXCERPTS, size), np.float32)
    for number, row in enumerate(sound):
        pieces = decoded(path, track, COMPARED_RATE, 1, number * step, number * step + EXCERPT_SECONDS)
        found = np.concatenate([np.zeros((0, 1), np.float32), *pieces])[:size, 0]
        row[: len(found)] = found
    return sound.ravel()


def _is_made_of(sound: Samples, others: list[Samples]) -> bool:
    """Whether it is a copy of another track, or a mix of others, as a screen recorder writes beside its sources."""
    from scipy.optimize import nnls

    if not others or not sound.any():
        return False
    spectrum, lags, lined_up = np.fft.rfft(sound), np.arange(-MOST_LAG, MOST_LAG + 1), []
    for other in others:
        likeness = np.fft.irfft(spectrum * np.fft.rfft(other).conj())
        lined_up.append(np.roll(other, lags[likeness[lags].argmax()]))
    unexplained = nnls(np.stack(lined_up, axis=1), sound)[1]
    return bool(unexplained**2 < (1 - REPEATED) * (sound @ sound))
