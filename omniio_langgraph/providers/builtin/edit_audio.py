"""edit-audio: cut, denoise, change speed, combine, fit to a length, set the level and fade, in that order."""

from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path

import numpy as np

from omniio_langgraph.errors import ProviderError
from omniio_langgraph.execution.job import Input, Job
from omniio_langgraph.media.audio import streams
from omniio_langgraph.media.audio.denoise import denoised
from omniio_langgraph.media.audio.io import FORMATS, Samples, stream_audio, track_of, write_audio
from omniio_langgraph.media.audio.speech import Span, after_cuts
from omniio_langgraph.media.audio.splicing import Piece, spliced
from omniio_langgraph.media.audio.tracks import tracks_left_out
from omniio_langgraph.media.audio.transcript import clock
from omniio_langgraph.media.content.sizes import check_size
from omniio_langgraph.media.formats.names import file_name
from omniio_langgraph.providers.declaration import ProviderDeclaration
from omniio_langgraph.providers.editing.combining import bookended, lead_voice, mixed_together
from omniio_langgraph.providers.editing.looping import AudioFormat, Source, fitted
from omniio_langgraph.providers.editing.word_cuts import cuts_by_words, spans_by_words
from omniio_langgraph.providers.editing.words import add_words, speech_heard
from omniio_langgraph.providers.shared.inputs import inputs_of
from omniio_langgraph.providers.shared.recordings import heard_in, speech_in
from omniio_langgraph.providers.shared.sound_files import range_of, seconds_of
from omniio_langgraph.providers.shared.spoken_transcript import add_transcript, timings_among
from omniio_langgraph.providers.shared.video_sound import role_of
from omniio_langgraph.registry.asset import name_of

PROVIDER = ProviderDeclaration()

BREATH_SECONDS = 0.1  # of silence are left at each end, so that no word is clipped


def run(job: Job) -> list[Path]:
    recordings = inputs_of(job, "audio", "video")
    combine = job.params["combine"]
    if combine and len(recordings) < 2:
        raise ProviderError(f"To {combine} sounds, give at least two. Only one was given.")
    _form(job, recordings)  # a file with no sound is refused before any is read
    kept = [(one, spans) for one, spans in zip(recordings, _spans(job, recordings), strict=True) if spans]
    lengths = [sum(span.seconds for span in spans) / job.params["speed"] for _, spans in kept]
    longest = job.params["duration_seconds"] or (sum(lengths) if combine == "join" else max(lengths, default=0))
    check_size("seconds", longest, job.settings.limits.duration_seconds)
    return [_edit(job, group) for group in ([kept] if combine else [[one] for one in kept])]


def _edit(job: Job, kept: list[tuple[Input, list[Span]]]) -> Path:
    recordings = [recording for recording, _ in kept]
    params, form = job.params, _form(job, recordings)
    sources = [_source(job, recording, spans, form) for recording, spans in kept]
    source, lead, delay = sources[0], lead_voice(job, recordings) if params["combine"] == "bookend" else 0, 0.0
    if params["combine"] == "join":
        source = lambda: streams.joined([play() for play in sources], form.rate, params["crossfade"])  # noqa: E731
    elif params["combine"] == "mix":
        source = mixed_together(job, recordings, sources, form)
    elif params["combine"] == "bookend":
        source, delay = bookended(job, recordings, sources, lead, form)
    source = fitted(job, source, form)
    _transcribe(job, recordings[lead], sources[lead], delay, form)

    size = sum(map(len, source())) if params["fade_out"] else 0
    levelling = streams.gain_for(params["lufs"], source, form.rate) if params["normalise"] else 0
    if levelling is None:
        job.notice(f"{name_of(recordings[0].asset)} is silent, so there was nothing to normalise.")
    decibels = params["gain_db"] + (levelling or 0)
    blocks = streams.louder(source(), decibels)
    if decibels > 0 or params["normalise"] or params["combine"] in ("mix", "bookend"):
        blocks = streams.limited(blocks, form.rate)
    if params["fade_in"] or params["fade_out"]:
        blocks = streams.faded(blocks, size, form.rate, params["fade_in"], params["fade_out"])

    first = recordings[lead].asset
    kinds = {"join": "joined", "mix": "mix", "bookend": "with-music"}
    kind = kinds.get(params["combine"], "sound" if first["type"] == "video" else "edited")
    name = file_name(Path(name_of(first)).stem.removesuffix("-speech"), kind, form.format)
    folder = job.out / str(len(list(job.out.iterdir())))  # two inputs may share a name
    folder.mkdir()
    path = write_audio(folder / name, blocks, form.rate)
    is_plain = len(inputs_of(job, "audio", "video")) == 1 and not (params["loop"] or params["duration_seconds"])
    if is_plain and (heard := speech_heard(job, recordings)):
        add_words(job, after_cuts(heard, kept[0][1], params["speed"]), recordings, path)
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


def _spans(job: Job, recordings: list[Input]) -> list[list[Span]]:
    """What is kept of each. Words are looked for in all that have any, and music among them is left whole."""
    spans = [[_trimmed(job, recording)] for recording in recordings]
    if not cuts_by_words(job):
        return spans
    numbers = [at for at, one in enumerate(recordings) if speech_in(heard_in(job, one))] or range(len(recordings))
    if job.params["combine"] == "mix" and len(numbers) > 1:
        raise ProviderError(
            "Cutting voices apart would put them out of step. Mix them in one task, and cut in the next."
        )
    spoken = [recordings[at] for at in numbers]
    offsets = list(accumulate(map(seconds_of, spoken), initial=0.0))
    joined = [
        Span(offset + spans[at][0].start, offset + spans[at][0].end)
        for at, offset in zip(numbers, offsets, strict=False)
    ]
    left = spans_by_words(job, spoken, speech_heard(job, spoken), joined)
    for at, start, end in zip(numbers, offsets, offsets[1:], strict=False):
        spans[at] = [Span(one.start - start, one.end - start) for one in left if start <= one.start + 1e-6 < end]
    return spans


def _trimmed(job: Job, recording: Input) -> Span:
    name, seconds = name_of(recording.asset), seconds_of(recording)
    start, end = range_of(job, seconds, name)
    if (job.params["end"] or 0) > seconds + 0.1:
        job.notice(f"{name} ends at {seconds:.1f} s, before the {job.params['end']:g} s that was asked for.")
    if job.params["trim_silence"]:
        return Span(*_without_silence(job, recording, _form(job, [recording]), start, end or seconds))
    return Span(start, end or seconds)


def _source(job: Job, recording: Input, spans: list[Span], form: AudioFormat) -> Source:
    name, seconds = name_of(recording.asset), sum(span.seconds for span in spans)
    for sentence in tracks_left_out(recording.path, name):
        job.notice(sentence)
    cleans = job.params["denoise"] and (not job.params["combine"] or role_of(job, recording) == "speech")

    def read() -> Iterator[Samples]:
        (start, end), at = spans[0], 0.0
        # A header's length is not exact, so a recording that is kept to its end is read until it ends.
        whole = stream_audio(
            recording.path, form.rate, form.channels, start, end if end < seconds_of(recording) else None
        )
        cut = spliced([Piece(recording.path, *span) for span in spans], form.rate, form.channels)
        for block in cut if spans[1:] else whole:
            job.progress(f"Editing {name} at {clock(at)}", min(at / seconds, 1))
            at += len(block) / form.rate
            yield block

    return lambda: streams.retimed(denoised(read(), form.rate) if cleans else read(), job.params["speed"], form.rate)


def _without_silence(job: Job, recording: Input, form: AudioFormat, start: float, end: float) -> tuple[float, float]:
    name = name_of(recording.asset)
    heard = streams.sounding(stream_audio(recording.path, form.rate, form.channels, start, end), form.rate)
    if heard is None:
        raise ProviderError(f"{name} is all silence, so trimming that would leave nothing.")
    first, last = max(start, start + heard[0] - BREATH_SECONDS), min(end, start + heard[1] + BREATH_SECONDS)
    job.notice(f"Silence was cut from the ends of {name}: {first - start:.1f} s before and {end - last:.1f} s after.")
    return first, last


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
