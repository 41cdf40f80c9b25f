"""Writing an edited sound at the loudness, peak and encoding that were asked for, and measuring the file."""

from collections.abc import Iterator
from pathlib import Path

import av
import numpy as np

from omniio_langgraph.errors import ProviderError
from omniio_langgraph.execution.job import Job
from omniio_langgraph.media.audio import streams
from omniio_langgraph.media.audio.io import FORMATS, Encoding, Samples, write_audio
from omniio_langgraph.media.audio.meter import Reading, reading_of
from omniio_langgraph.media.audio.mixing import CEILING, SILENCE_LUFS
from omniio_langgraph.providers.editing.looping import AudioFormat, Source
from omniio_langgraph.text.sentences import listed

TRUE_PEAK = -1.0  # dBTP, the most that platforms and broadcasters take
NEAR, MISSED = 0.06, 0.3  # LU from the target: close enough to stop, and far enough to report
MOST_WRITES = 5
MP3_BITRATES = (32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320)
TAGS = ("title", "artist", "album", "album_artist", "track", "date", "genre", "comment", "copyright")
_UNWRITTEN = {"wav": ("album_artist",), "aiff": ("artist", "album", "album_artist", "track", "date", "genre")}
_LIMITER = 20 * float(np.log10(CEILING))


def rate_of(job: Job, best: int, format: str) -> int:
    """`best` is the highest among the inputs. An MP3 under 32 kHz cannot hold a high bitrate."""
    asked, allowed = job.params["sample_rate"], av.Codec(FORMATS[format][1], "w").audio_rates
    if asked and allowed and asked not in allowed:
        raise ProviderError(f"{format.upper()} cannot be {asked} Hz. Choose from {sorted(allowed)}, or ask for WAV.")
    return int(asked or (44100 if best < 32000 and (job.params["bitrate"] or 0) > 64 else best))


def encoding_of(job: Job, form: AudioFormat) -> Encoding:
    bitrate, depth, name = job.params["bitrate"], job.params["bit_depth"], form.format.upper()
    if (bitrate and not FORMATS[form.format][2]) or (depth and FORMATS[form.format][2]):
        raise ProviderError(f"{name} has no `{'bit_depth' if FORMATS[form.format][2] else 'bitrate'}`. Leave it out.")
    allowed = [one for one in MP3_BITRATES if one <= (320 if form.rate >= 32000 else 160 if form.rate >= 16000 else 64)]
    if bitrate and form.format == "mp3" and bitrate not in allowed:
        raise ProviderError(f"An MP3 of {form.rate} Hz cannot have {bitrate} kbit/s. Choose from {allowed}.")
    tags = {
        {"year": "date"}.get(key.lower(), key.lower()): str(value) for key, value in (job.params["tags"] or {}).items()
    }
    known = [tag for tag in TAGS if tag not in _UNWRITTEN.get(form.format, ())]
    if unknown := [repr(tag) for tag in tags if tag not in known]:
        raise ProviderError(f"{name} has no tag {listed(unknown)}. Choose from {', '.join(known)}.")
    return Encoding(bitrate, depth, tags)


def mastered(job: Job, source: Source, form: AudioFormat, path: Path, name: str, *, may_clip: bool) -> Reading | None:
    """A codec and the limiter both move the level, so the file is measured, and written again until it is right."""
    params, encoding = job.params, encoding_of(job, form)
    size = sum(map(len, source())) if params["fade_out"] else 0

    def faded() -> Iterator[Samples]:
        fades = params["fade_in"], params["fade_out"]
        return streams.faded(source(), size, form.rate, *fades) if any(fades) else iter(source())

    target, gain, peak = params["lufs"] * params["normalise"], params["gain_db"], params["peak_db"]
    if target and (level := streams.level_of(faded(), form.rate)[1]) > SILENCE_LUFS:
        target, gain = target + gain, target + gain - level
    elif target:
        job.notice(f"{name} is silent, so there was nothing to normalise.")
        target = 0
    if not (target or gain > 0 or may_clip or peak is not None):  # there is no level to reach, so it is not measured
        write_audio(path, streams.louder(faded(), gain), form.rate, encoding)
        return None
    most, ceiling = (TRUE_PEAK, _LIMITER) if peak is None else (peak, peak - 0.3)
    for _ in range(MOST_WRITES):
        room = _LIMITER - ceiling
        blocks = streams.limited(streams.louder(faded(), gain + room), form.rate)
        write_audio(path, streams.louder(blocks, -room), form.rate, encoding)
        reading = reading_of(path)
        short, over = target - reading.lufs if target else 0, reading.true_peak - most
        if abs(short) <= NEAR and over <= 0:
            break
        is_held = reading.true_peak > ceiling - 1  # the limiter takes back some of any more gain
        gain, ceiling = gain + short * (1.25 if is_held and short > 0 else 1), ceiling - (over + 0.15) * (over > 0)
    if abs(short) > MISSED or over > 0.05:
        job.shortfall(f"The level that was asked for was not reached: it is {reading}. Ask for a lower loudness.")
    return reading
