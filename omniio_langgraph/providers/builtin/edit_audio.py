"""edit-audio: cut, denoise, change speed, combine, fit to a length, set the level and fade, in that order."""

from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from itertools import accumulate
from pathlib import Path

import numpy as np

from omniio_langgraph.errors import ProviderError
from omniio_langgraph.execution.job import Input, Job
from omniio_langgraph.media.audio import streams
from omniio_langgraph.media.audio.denoise import denoised
from omniio_langgraph.media.audio.io import FORMATS, Samples, stream_audio, track_of
from omniio_langgraph.media.audio.levelling import levelled
from omniio_langgraph.media.audio.meter import reading_of
from omniio_langgraph.media.audio.mixing import SILENCE_LUFS
from omniio_langgraph.media.audio.speech import Span, after_cuts
from omniio_langgraph.media.audio.splicing import Piece, spliced
from omniio_langgraph.media.audio.tracks import tracks_left_out
from omniio_langgraph.media.audio.transcript import clock
from omniio_langgraph.media.content.sizes import check_size
from omniio_langgraph.media.formats.names import file_name
from omniio_langgraph.media.scratch import scratch_folder
from omniio_langgraph.providers.declaration import ProviderDeclaration
from omniio_langgraph.providers.editing.bleeps import bleeped, bleeps_of, masked
from omniio_langgraph.providers.editing.combining import bookended, lead_voice, mixed_together
from omniio_langgraph.providers.editing.cuts import spans_by_times
from omniio_langgraph.providers.editing.entries import Pad, Track, entry_of
from omniio_langgraph.providers.editing.looping import AudioFormat, Source, fitted
from omniio_langgraph.providers.editing.mastering import encoding_of, mastered, rate_of
from omniio_langgraph.providers.editing.tracks import padded, shaped, tracks_of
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
MEASURED = ("normalise", "peak_db", "level", "denoise", "tracks", "pad", "bitrate")  # these get a notice

Part = tuple[Input, Track]


def run(job: Job) -> list[Path]:
    job, pad = _with_implied(job), entry_of(job, "pad", Pad) or Pad()
    parts, combine = tracks_of(job, inputs_of(job, "audio", "video")), job.params["combine"]
    if combine and len(parts) < 2 and not (combine == "mix" and job.params["tracks"]):
        raise ProviderError(f"To {combine} sounds, give at least two. Only one was given.")
    if job.params["bleep"] and len(parts) > 1:
        raise ProviderError("`bleep` takes one recording. Bleep it in one task, and combine in the next.")
    encoding_of(job, _form(job, [one for one, _ in parts]))  # what cannot be written is refused before any is read
    kept = [(part, spans) for part, spans in zip(parts, _spans(job, parts), strict=True) if spans]
    lengths = [
        (track.at or 0) + sum(span.seconds for span in spans) / job.params["speed"] for (_, track), spans in kept
    ]
    longest = job.params["duration_seconds"] or (sum(lengths) if combine == "join" else max(lengths, default=0))
    check_size("seconds", longest, job.settings.limits.duration_seconds)
    with scratch_folder() as scratch:
        return [_edit(job, group, pad, scratch) for group in ([kept] if combine else [[one] for one in kept])]


def _with_implied(job: Job) -> Job:
    """With the way of combining that its other parameters call for, and the length that its padding leaves."""
    params, pad = dict(job.params), entry_of(job, "pad", Pad) or Pad()
    has_ends = params["intro"] is not None or params["outro"] is not None
    params["combine"] = params["combine"] or ("bookend" if has_ends else "mix" if params["tracks"] else None)
    if has_ends and params["combine"] != "bookend":
        raise ProviderError(
            "`intro` and `outro` are for `combine: bookend`. In a mix, give the voice an `at` in `tracks`."
        )
    if params["duration_seconds"]:
        params["duration_seconds"] -= pad.start + pad.end
        if params["duration_seconds"] <= 0:
            raise ProviderError("`pad` takes up all of `duration_seconds`. Shorten it.")
    job = copy(job)  # it shares the job's notices and outputs
    job.params = params
    return job


def _edit(job: Job, kept: list[tuple[Part, list[Span]]], pad: Pad, scratch: Path) -> Path:
    parts, recordings = [part for part, _ in kept], [recording for (recording, _), _ in kept]
    params, form = job.params, _form(job, recordings)
    sources = [_source(job, recording, spans, form, scratch) for (recording, _), spans in kept]
    if params["combine"] != "mix":
        sources = [shaped(play, track, form) for play, (_, track) in zip(sources, parts, strict=True)]
    source, lead, delay = sources[0], 0, 0.0
    if params["combine"] == "join":
        source = lambda: streams.joined([play() for play in sources], form.rate, params["crossfade"])  # noqa: E731
        source = levelled(source, form.rate) if params["level"] else source
    elif params["combine"] == "mix":
        source = mixed_together(job, parts, sources, form)
    elif params["combine"] == "bookend":
        source, delay = bookended(job, parts, sources, lead := lead_voice(job, recordings), form)
    source = padded(job, fitted(job, source, form), pad, form)
    _transcribe(job, recordings[lead], sources[lead], delay + pad.start + (parts[lead][1].at or 0), form)

    first = recordings[lead].asset
    kinds = {"join": "joined", "mix": "mix", "bookend": "with-music"}
    kind = kinds.get(params["combine"], "sound" if first["type"] == "video" else "edited")
    folder = job.out / str(len(list(job.out.iterdir())))  # two inputs may share a name
    folder.mkdir()
    path = folder / file_name(Path(name_of(first)).stem.removesuffix("-speech"), kind, form.format)
    may_clip = bool(params["combine"] in ("mix", "bookend") or params["level"] or params["tracks"])
    taken = mastered(job, source, form, path, name_of(first), may_clip=may_clip)
    if any(params[name] for name in MEASURED) and (reading := taken or reading_of(path)).lufs > SILENCE_LUFS:
        reading = replace(reading, noise=None) if params["combine"] == "mix" else reading  # its pauses hold the music
        job.notice(f"The result measures {reading}." + f" The voice's recording starts at {delay:.1f} s." * bool(delay))
    is_plain = len(inputs_of(job, "audio", "video")) == 1 and not (
        params["loop"] or params["duration_seconds"] or params["tracks"]
    )
    if is_plain and (heard := masked(speech_heard(job, recordings), bleeps_of(job, recordings))):
        add_words(
            job, [said.later(pad.start) for said in after_cuts(heard, kept[0][1], params["speed"])], recordings, path
        )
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
    return AudioFormat(rate_of(job, max(track.rate for track in tracks), format), channels, format)


def _spans(job: Job, parts: list[Part]) -> list[list[Span]]:
    """What is kept of each. Words are looked for in all that have any, and music among them is left whole."""
    recordings, spans = [one for one, _ in parts], [_trimmed(job, *part) for part in parts]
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
        Span(offset + span.start, offset + span.end)
        for at, offset in zip(numbers, offsets, strict=False)
        for span in spans[at]
    ]
    left = spans_by_words(job, spoken, speech_heard(job, spoken), joined)
    for at, start, end in zip(numbers, offsets, offsets[1:], strict=False):
        spans[at] = [Span(one.start - start, one.end - start) for one in left if start <= one.start + 1e-6 < end]
    return spans


def _trimmed(job: Job, recording: Input, track: Track) -> list[Span]:
    name, seconds = name_of(recording.asset), seconds_of(recording)
    own = copy(job)
    own.params = job.params | track.model_dump(include={"start", "end"}, exclude_none=True)
    start, end = range_of(own, seconds, name)
    if job.params["trim_silence"]:
        start, end = _without_silence(job, recording, _form(job, [recording]), start, end or seconds)
    cuts_the_voice = job.params["combine"] in ("mix", "bookend") and (job.params["keep"] or job.params["remove"])
    if cuts_the_voice and role_of(job, recording) != "speech":
        return [Span(start, end or seconds)]
    return spans_by_times(own, Span(start, end or seconds), seconds, name)


def _source(job: Job, recording: Input, spans: list[Span], form: AudioFormat, scratch: Path) -> Source:
    name, seconds = name_of(recording.asset), sum(span.seconds for span in spans)
    for sentence in tracks_left_out(recording.path, name):
        job.notice(sentence)
    cleans, levels = job.params["denoise"], job.params["level"] and job.params["combine"] != "join"
    if (cleans or levels) and job.params["combine"] and role_of(job, recording) != "speech":
        cleans = levels = False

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

    kept = scratch / str(len(list(scratch.iterdir())))
    clean = streams.kept_in(kept, denoised(read(), form.rate), form.rate, form.channels) if cleans else read
    even = levelled(clean, form.rate, evens=levels, gates=cleans) if levels or cleans else clean
    bleeps, pieces = bleeps_of(job, [recording]), [Piece(recording.path, *span) for span in spans]
    return lambda: streams.retimed(
        bleeped(even(), form.rate, bleeps, pieces, [recording]) if bleeps else even(), job.params["speed"], form.rate
    )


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
