"""edit-audio: trim, change speed, combine, fit to a length, set the level and fade, in that order."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import repeat
from pathlib import Path

import numpy as np

from omniio_langgraph.errors import ProviderError
from omniio_langgraph.execution.job import Input, Job
from omniio_langgraph.media.audio import bookends, mixing, streams
from omniio_langgraph.media.audio.io import FORMATS, Samples, stream_audio, track_of, write_audio
from omniio_langgraph.media.audio.streams import Blocks
from omniio_langgraph.media.audio.survey import survey
from omniio_langgraph.media.audio.transcript import clock
from omniio_langgraph.media.formats.names import file_name
from omniio_langgraph.providers.declaration import ProviderDeclaration
from omniio_langgraph.providers.shared.inputs import inputs_of
from omniio_langgraph.providers.shared.sound_files import loop_seconds, range_of, seconds_of
from omniio_langgraph.providers.shared.spoken_transcript import add_transcript, timings_among
from omniio_langgraph.registry.asset import name_of

PROVIDER = ProviderDeclaration()

BREATH_SECONDS = 0.1  # of silence are left at each end, so that no word is clipped
BED_DECIBELS = -6  # music lies this far under a voice, and drops further while it speaks
LONGEST_LOOP_SECONDS = 1200  # a sound that repeats is held in memory
SPLICE_SECONDS = 0.02  # long enough to hide a click, too short to hear as an echo

Source = Callable[[], Blocks]  # can be played more than once: to measure it, then to write it


@dataclass(frozen=True)
class AudioFormat:
    rate: int
    channels: int
    format: str


def run(job: Job) -> list[Path]:
    recordings = inputs_of(job, "audio", "video")
    combine = job.params["combine"]
    if combine and len(recordings) < 2:
        raise ProviderError(f"To {combine} sounds, give at least two. Only one was given.")
    return [_edit(job, group) for group in ([recordings] if combine else [[item] for item in recordings])]


def _edit(job: Job, recordings: list[Input]) -> Path:
    params, form = job.params, _form(job, recordings)
    sources = [_trimmed(job, recording, form) for recording in recordings]
    source, lead, delay = sources[0], _lead_voice(job, recordings) if params["combine"] == "bookend" else 0, 0.0
    if params["combine"] == "join":
        source = lambda: streams.joined([play() for play in sources], form.rate, params["crossfade"])  # noqa: E731
    elif params["combine"] == "mix":
        source = _mixed(job, recordings, sources, form)
    elif params["combine"] == "bookend":
        source, delay = _bookended(job, recordings, sources, lead, form)
    source = _fitted(job, source, form)
    _transcribe(job, recordings[lead], sources[lead], delay, form)

    needs_measuring = params["normalise"] or params["fade_out"]
    size, lufs = streams.level_of(source(), form.rate) if needs_measuring else (0, 0)
    decibels = params["gain_db"]
    if params["normalise"] and lufs > mixing.SILENCE_LUFS:
        decibels += params["lufs"] - lufs
        # The limiter takes back some of a large gain, so the gain is corrected by what it took.
        _, reached = streams.level_of(streams.limited(_louder(source(), params["lufs"] - lufs), form.rate), form.rate)
        decibels += params["lufs"] - reached
    elif params["normalise"]:
        job.notice(f"{name_of(recordings[0].asset)} is silent, so there was nothing to normalise.")
    blocks = _louder(source(), decibels)
    if decibels > 0 or params["normalise"] or params["combine"] in ("mix", "bookend"):
        blocks = streams.limited(blocks, form.rate)
    if params["fade_in"] or params["fade_out"]:
        blocks = streams.faded(blocks, size, form.rate, params["fade_in"], params["fade_out"])

    first = recordings[lead].asset
    kinds = {"join": "joined", "mix": "mix", "bookend": "with-music"}
    kind = kinds.get(params["combine"], "sound" if first["type"] == "video" else "edited")
    name = file_name(Path(name_of(first)).stem, kind, form.format)
    folder = job.out / str(len(list(job.out.iterdir())))  # two inputs may share a name
    folder.mkdir()
    path = write_audio(folder / name, blocks, form.rate)
    return job.add_output(path, f"Sound edited from {', '.join(name_of(item.asset) for item in recordings)}")


def _form(job: Job, recordings: list[Input]) -> AudioFormat:
    """The best rate among the inputs, and stereo if any is."""
    tracks = []
    for recording in recordings:
        if (track := track_of(recording.path)) is None:
            raise ProviderError(f"{name_of(recording.asset)} has no sound track. Attach a file that has one.")
        tracks.append(track)
    most = min(max(track.channels for track in tracks), 2)
    if any(track.channels > 2 for track in tracks):
        job.notice("The surround sound was mixed down.")
    own = recordings[0].asset["measured"].get("format")
    channels = {"mono": 1, "stereo": 2}.get(job.params["channels"], most)
    format = job.params["format"] or (own if own in FORMATS else "mp3")
    return AudioFormat(max(track.rate for track in tracks), channels, format)


def _trimmed(job: Job, recording: Input, form: AudioFormat) -> Source:
    name, seconds = name_of(recording.asset), seconds_of(recording)
    start, end = range_of(job, seconds, name)
    if (job.params["end"] or 0) > seconds + 0.1:
        job.notice(f"{name} ends at {seconds:.1f} s, before the {job.params['end']:g} s that was asked for.")
    if job.params["trim_silence"]:
        start, end = _without_silence(job, recording, form, start, end or seconds)

    def read() -> Iterator[Samples]:
        at = start
        for block in stream_audio(recording.path, form.rate, form.channels, start, end):
            job.progress(f"Editing {name} at {clock(at)}", min(at / seconds, 1))
            at += len(block) / form.rate
            yield block

    return lambda: streams.retimed(read(), job.params["speed"], form.rate)


def _without_silence(job: Job, recording: Input, form: AudioFormat, start: float, end: float) -> tuple[float, float]:
    name = name_of(recording.asset)
    heard = streams.sounding(stream_audio(recording.path, form.rate, form.channels, start, end), form.rate)
    if heard is None:
        raise ProviderError(f"{name} is all silence, so trimming that would leave nothing.")
    first, last = max(start, start + heard[0] - BREATH_SECONDS), min(end, start + heard[1] + BREATH_SECONDS)
    job.notice(f"Silence was cut from the ends of {name}: {first - start:.1f} s before and {end - last:.1f} s after.")
    return first, last


def _mixed(job: Job, recordings: list[Input], sources: list[Source], form: AudioFormat) -> Source:
    """Sounds are added as they are. But a voice is kept clear: the rest is fitted to it, and lies under it."""
    speaks = [survey(recording.path, progress=job.progress).speech for recording in recordings]
    voices, beds = ([play for play, it in zip(sources, speaks, strict=True) if it is kind] for kind in (True, False))
    if not voices or not beds:
        return lambda: streams.summed([play() for play in sources], form.rate)

    def voice() -> Blocks:
        return streams.summed([play() for play in voices], form.rate)

    def bed() -> Blocks:
        return streams.summed([play() for play in beds], form.rate)

    (spoken, voice_lufs), (played, bed_lufs) = (streams.level_of(play(), form.rate) for play in (voice, bed))
    size = round((job.params["duration_seconds"] or 0) * form.rate) or spoken
    if abs(played - size) > form.rate:
        job.notice(f"The background was {'cut' if played > size else 'repeated'} to last {size / form.rate:.1f} s.")

    def mixed() -> Blocks:
        whole = streams.exactly(bed() if played >= size else repeat(_cycle(bed, form)), size, form.channels)
        quiet = streams.faded(_louder(whole, voice_lufs + BED_DECIBELS - bed_lufs), size, form.rate, 0, 1)
        return streams.under(streams.exactly(voice(), size, form.channels), quiet, form.rate)

    return mixed


def _lead_voice(job: Job, recordings: list[Input]) -> int:
    """Which input the music goes round: the one made as speech, or else the longest in which someone speaks."""

    def claim(at: int) -> tuple[bool, bool, float]:
        made_as, path = recordings[at].asset["subtype"], recordings[at].path
        speaks = made_as == "speech" or (made_as != "music" and survey(path, progress=job.progress).speech)
        return made_as == "speech", speaks, seconds_of(recordings[at])

    return max(range(len(recordings)), key=claim)


def _bookended(
    job: Job, recordings: list[Input], sources: list[Source], lead: int, form: AudioFormat
) -> tuple[Source, float]:
    """The voice between the start of a piece and the end of it, or of another; and the second at which it begins."""
    pieces = [at for at in range(len(sources)) if at != lead]
    if len(pieces) > 2:
        raise ProviderError("`bookend` takes one voice, and one or two pieces of music. Join the voice's parts first.")

    def audible(at: int) -> Blocks:
        heard = streams.sounding(sources[at](), form.rate)
        if heard is None or heard[1] - heard[0] < 0.1:
            raise ProviderError(f"{name_of(recordings[at].asset)} is silent or too short to play as music.")
        return streams.exactly(sources[at](), round(heard[1] * form.rate), form.channels)

    spoken, lufs = streams.level_of(sources[lead](), form.rate)
    if lufs <= mixing.SILENCE_LUFS:
        raise ProviderError(f"{name_of(recordings[lead].asset)} is silent, so there is no voice to put music round.")
    head, tail, overlap = bookends.bookends(audible(pieces[0]), audible(pieces[-1]), form.rate, spoken, lufs)
    delay = (len(head) - overlap) / form.rate
    return lambda: bookends.between(sources[lead](), spoken, head, tail, overlap, form.rate), delay


def _transcribe(job: Job, recording: Input, voice: Source, delay: float, form: AudioFormat) -> None:
    """A voice that came with its timings gets a transcript, if the edit has left those true."""
    if not (timings := timings_among(job)):
        return
    speed, whole = job.params["speed"], seconds_of(recording)
    is_cut = abs(sum(map(len, voice())) / form.rate * speed - whole) > 0.25
    is_cut = is_cut or (job.params["duration_seconds"] or np.inf) < delay + whole / speed - 0.25
    if is_cut or (job.params["combine"] != "bookend" and len(inputs_of(job, "audio", "video")) > 1):
        job.shortfall("The timings no longer fit the edited sound, so there is no transcript. Transcribe the result.")
    else:
        add_transcript(job, timings, delay, speed)


def _fitted(job: Job, source: Source, form: AudioFormat) -> Source:
    seconds = job.params["duration_seconds"]
    if job.params["loop"]:
        return _looped(source, seconds, form)
    if not seconds:
        return source
    size, have = round(seconds * form.rate), sum(map(len, source()))
    if have < size - form.rate // 10:
        job.notice(f"The sound lasts {have / form.rate:.1f} s, so silence fills the rest. Ask for a loop to repeat it.")
    return lambda: streams.exactly(source(), size, form.channels)


def _looped(source: Source, seconds: float | None, form: AudioFormat) -> Source:
    """Repeated or cut to the length, and ending where it begins."""
    if seconds and (spare := sum(map(len, source())) / form.rate - seconds) > 0:
        overlap = min(0.5, spare, seconds / 2)
        head = _whole(lambda: streams.exactly(source(), round((seconds + overlap) * form.rate), form.channels), form)
        cycle = mixing.seamless(head, form.rate, overlap)
    else:
        cycle = _cycle(source, form)
    cycle = mixing.from_zero_crossing(cycle, form.rate)
    size = round(loop_seconds(seconds or len(cycle) / form.rate, form.format, form.rate) * form.rate)

    def play() -> Blocks:
        if size % len(cycle) == 0:
            return streams.exactly(repeat(cycle), size, form.channels)
        # The last round is cut short, so it glides into the cycle's own end.
        end = cycle[-round(2 * SPLICE_SECONDS * form.rate) :]
        body = streams.exactly(repeat(cycle), size - (len(end) + 1) // 2, form.channels)
        return streams.exactly(streams.joined([body, [end]], form.rate, len(end) // 2 / form.rate), size, form.channels)

    return play


def _cycle(source: Source, form: AudioFormat) -> Samples:
    sound = _whole(source, form)
    if len(sound) < form.rate // 20:
        raise ProviderError("The sound is too short to loop. Keep at least a twentieth of a second.")
    if mixing.is_seamless(sound, form.rate):
        return sound
    return mixing.seamless(sound, form.rate, min(0.5, len(sound) / form.rate / 8))


def _whole(source: Source, form: AudioFormat) -> Samples:
    blocks, size = [np.zeros((0, form.channels), np.float32)], 0
    for block in source():
        if (size := size + len(block)) > LONGEST_LOOP_SECONDS * form.rate:
            raise ProviderError(f"A loop can last {LONGEST_LOOP_SECONDS // 60} minutes at most. Trim the sound first.")
        blocks.append(block)
    return np.concatenate(blocks)


def _louder(blocks: Blocks, decibels: float) -> Blocks:
    return (mixing.gain(block, decibels) for block in blocks)
