"""Music with a voice: under it, or at its two ends."""

from collections.abc import Sequence
from functools import cache
from itertools import repeat

from omniio_langgraph.errors import ProviderError
from omniio_langgraph.execution.job import Input, Job
from omniio_langgraph.media.audio import bookends, mixing, streams
from omniio_langgraph.media.audio.streams import Blocks
from omniio_langgraph.media.audio.survey import survey
from omniio_langgraph.providers.editing.entries import Track
from omniio_langgraph.providers.editing.looping import AudioFormat, Source, cycle_of
from omniio_langgraph.providers.editing.tracks import shaped
from omniio_langgraph.providers.shared.sound_files import seconds_of
from omniio_langgraph.providers.shared.video_sound import MADE_AS, is_atmosphere
from omniio_langgraph.registry.asset import name_of

BED_DECIBELS = -5  # music lies this far under a voice
DUCK_DECIBELS = 15  # and drops this much further while it speaks: 20 dB in all, as WCAG asks of speech


def mixed_together(job: Job, parts: Sequence[tuple[Input, Track]], sources: list[Source], form: AudioFormat) -> Source:
    """Sounds are added as they are. But a voice is kept clear: the rest is fitted to it, and lies under it."""
    speaks = [_speaks(job, one) and not (track.duck_db or track.loop) for one, track in parts]
    tracks = [track for _, track in parts]
    placed = [shaped(play, track, form) for play, track in zip(sources, tracks, strict=True)]
    voices = [play for play, is_voice in zip(placed, speaks, strict=True) if is_voice]
    if not voices and any(track.duck_db for track in tracks):
        job.shortfall("No input was heard as a voice, so nothing was ducked. Set each track's `gain_db`.")
    repeats = [
        bool(voices and not is_voice and not _is_effect(one) and track.at is track.end is None)
        if track.loop is None
        else track.loop
        for (one, track), is_voice in zip(parts, speaks, strict=True)
    ]
    if len(voices) in (0, len(parts)) and not any(repeats):
        return lambda: streams.summed([play() for play in placed], form.rate)

    def voice() -> Blocks:
        return streams.exactly(streams.summed([play() for play in voices], form.rate), size, form.channels)

    length_of = cache(lambda play: sum(map(len, play())))  # which decodes it
    once = [play for play, is_repeated in zip(placed, repeats, strict=True) if not is_repeated] or placed
    size = round((job.params["duration_seconds"] or 0) * form.rate) or max(map(length_of, once))
    if (spoken := max(map(length_of, voices), default=0)) > size + form.rate // 5:
        job.shortfall(
            f"The voice runs to {spoken / form.rate:.1f} s, so its end is cut off. Shorten it, or allow longer."
        )
    voice_lufs = streams.level_of(voice(), form.rate)[1]

    def under(at: int) -> Source:
        track, (played, lufs) = tracks[at], streams.level_of(sources[at](), form.rate)
        room = max(size - round((track.at or 0) * form.rate), 0)
        if not room:
            raise ProviderError(f"{name_of(parts[at][0].asset)} would start after the mix has ended. Check its `at`.")
        if repeats[at] and abs(played - room) > form.rate:
            job.notice(f"The background was {'cut' if played > room else 'repeated'} to last {room / form.rate:.1f} s.")
        cycle = cycle_of(sources[at], form) if repeats[at] and played < room else None
        length = room if repeats[at] else min(played, room)
        gain = track.gain_db + (voice_lufs + BED_DECIBELS - lufs if voices and lufs > mixing.SILENCE_LUFS else 0)
        fade = float(repeats[at] or played > room) if track.fade_out is None else track.fade_out
        whole = shaped(
            lambda: streams.exactly(sources[at]() if cycle is None else repeat(cycle), length, form.channels),
            track.model_copy(update={"input": track.input or "bed", "gain_db": gain, "fade_out": fade}),
            form,
        )
        duck = DUCK_DECIBELS if track.duck_db is None else track.duck_db
        return lambda: streams.ducked(streams.exactly(whole(), size, form.channels), voice(), form.rate, duck)

    beds = [under(at) for at, is_voice in enumerate(speaks) if not is_voice]
    return lambda: streams.summed([play() for play in (voice, *beds)], form.rate)


def _speaks(job: Job, recording: Input) -> bool:
    made_as = MADE_AS.get(recording.asset["subtype"])
    return made_as == "speech" if made_as else survey(recording.path, progress=job.progress).speech


def _is_effect(recording: Input) -> bool:
    return MADE_AS.get(recording.asset["subtype"]) == "sfx" and not is_atmosphere(recording)


def lead_voice(job: Job, recordings: list[Input]) -> int:
    """Which input the music goes round: the one made as speech, or else the longest in which someone speaks."""

    def claim(at: int) -> tuple[bool, bool, float]:
        one = recordings[at]
        return one.asset["subtype"] == "speech", _speaks(job, one), seconds_of(one)

    return max(range(len(recordings)), key=claim)


def bookended(
    job: Job, parts: Sequence[tuple[Input, Track]], sources: list[Source], lead: int, form: AudioFormat
) -> tuple[Source, float]:
    """The voice between the start of a piece and the end of it, or of another; and the second at which it begins."""
    recordings, pieces = [one for one, _ in parts], [at for at in range(len(sources)) if at != lead]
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
    lufs += parts[pieces[0]][1].gain_db  # the music is set by the voice's level, which would undo its own gain
    intro, outro = job.params["intro"], job.params["outro"]
    alone = (bookends.OPENING, bookends.CLOSING) if intro is outro is None else (intro or 0, outro or 0)
    if not any(alone):
        raise ProviderError("With no `intro` and no `outro` there is no music. Give one of them some seconds.")
    head, tail, overlap = bookends.bookends(audible(pieces[0]), audible(pieces[-1]), form.rate, spoken, lufs, alone)
    delay = (len(head) - overlap) / form.rate
    if min(len(head) - overlap - (intro or 0) * form.rate, len(tail) - overlap - (outro or 0) * form.rate) < -1:
        job.shortfall(
            "The music is too short to play alone for that long and then fade under the voice. Loop it first."
        )
    return lambda: bookends.between(sources[lead](), spoken, head, tail, overlap, form.rate), delay
