"""Music with a voice: under it, or at its two ends."""

from itertools import repeat

from omniio_langgraph.errors import ProviderError
from omniio_langgraph.execution.job import Input, Job
from omniio_langgraph.media.audio import bookends, mixing, streams
from omniio_langgraph.media.audio.streams import Blocks
from omniio_langgraph.media.audio.survey import survey
from omniio_langgraph.providers.editing.looping import AudioFormat, Source, cycle_of
from omniio_langgraph.providers.shared.sound_files import seconds_of
from omniio_langgraph.registry.asset import name_of

BED_DECIBELS = -6  # music lies this far under a voice, and drops further while it speaks


def mixed_together(job: Job, recordings: list[Input], sources: list[Source], form: AudioFormat) -> Source:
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
        whole = streams.exactly(bed() if played >= size else repeat(cycle_of(bed, form)), size, form.channels)
        quiet = streams.faded(streams.louder(whole, voice_lufs + BED_DECIBELS - bed_lufs), size, form.rate, 0, 1)
        return streams.under(streams.exactly(voice(), size, form.channels), quiet, form.rate)

    return mixed


def lead_voice(job: Job, recordings: list[Input]) -> int:
    """Which input the music goes round: the one made as speech, or else the longest in which someone speaks."""

    def claim(at: int) -> tuple[bool, bool, float]:
        made_as, path = recordings[at].asset["subtype"], recordings[at].path
        speaks = made_as == "speech" or (made_as != "music" and survey(path, progress=job.progress).speech)
        return made_as == "speech", speaks, seconds_of(recordings[at])

    return max(range(len(recordings)), key=claim)


def bookended(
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
