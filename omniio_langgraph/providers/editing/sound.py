"""The sound of an edited video: its clips' own, cut as the picture is, and any that is laid over it."""

from collections.abc import Iterator, Sequence

from omniio_langgraph.errors import ProviderError
from omniio_langgraph.execution.job import Input, Job
from omniio_langgraph.media.audio import streams
from omniio_langgraph.media.audio.denoise import denoised
from omniio_langgraph.media.audio.io import RATE, Samples
from omniio_langgraph.media.audio.levelling import levelled
from omniio_langgraph.media.audio.speech import Speech
from omniio_langgraph.media.audio.splicing import spliced
from omniio_langgraph.media.audio.tracks import tracks_left_out
from omniio_langgraph.media.video.cutting import Cut
from omniio_langgraph.media.video.soundtrack import Sound, bed, gain_to, mixed
from omniio_langgraph.providers.editing.bleeps import bleeped, bleeps_of
from omniio_langgraph.providers.shared.inputs import inputs_of
from omniio_langgraph.providers.shared.sound_files import seconds_of
from omniio_langgraph.providers.shared.video_sound import role_of
from omniio_langgraph.registry.asset import name_of

UNDER = -27.0  # LUFS of a sound that is mixed under a clip's own
PLATFORM = -14.0  # and of a normalised video, at which platforms play it
TREATMENTS = ("denoise", "normalise", "lufs", "level", "bleep")


def sound_choice(job: Job) -> str:
    return str(job.params["sound"] or ("replace" if inputs_of(job, "audio") else "keep"))


def keeps_own_sound(job: Job) -> bool:
    return sound_choice(job) == "keep" and not any(job.params[name] for name in (*TREATMENTS, "fade_in", "fade_out"))


def sound_of(job: Job, clips: Sequence[Input], cut: Cut, speech: Sequence[Speech]) -> Iterator[Samples] | None:
    """Exactly as long as the cut. Music gives way to `speech`."""
    given, choice = inputs_of(job, "audio"), sound_choice(job)
    if choice in ("replace", "mix") and not given:
        raise ProviderError(f"There is no sound to {choice} with. Add an audio file to the inputs.")
    has_own = choice in ("keep", "mix") and any(piece.sound for piece in cut.pieces)
    laid: list[Sound] = []
    for item in given if choice in ("replace", "mix") else ():
        is_music = role_of(job, item) == "music"
        gain = gain_to(UNDER, item.path) if has_own and is_music else 1
        laid += bed(item.path, seconds_of(item), cut.seconds, gain, repeats=is_music)
    if not (has_own or laid):
        if any(job.params[name] for name in TREATMENTS):
            job.shortfall("The video has no sound, so there was none to clean or to level.")
        return None
    for item in [*(clips if has_own else ()), *(given if laid else ())]:
        for sentence in tracks_left_out(item.path, name_of(item.asset)):
            job.notice(sentence)
    if (bleeps := bleeps_of(job, clips)) and not has_own:
        raise ProviderError("`bleep` is for a video's own sound, which is not kept. Bleep the new one with edit-audio.")
    spoken = [(said.start, said.end) for said in speech]

    def cleaned() -> Iterator[Samples]:
        sound = spliced(cut.pieces, RATE, 2) if has_own else mixed(laid, [], cut.seconds)
        sound = denoised(sound, RATE) if job.params["denoise"] else sound
        return bleeped(sound, RATE, bleeps, cut.pieces, clips) if bleeps else sound

    evens, gates = job.params["level"], job.params["denoise"]
    voices = levelled(cleaned, RATE, evens=evens, gates=gates) if evens or gates else cleaned
    size, fades = round(cut.seconds * RATE), (job.params["fade_in"] or 0, job.params["fade_out"] or 0)

    def play() -> Iterator[Samples]:
        sound = streams.retimed(voices(), cut.speed) if has_own else voices()
        sound = mixed(laid, spoken, cut.seconds, sound) if has_own and laid else sound
        sound = streams.faded(sound, size, RATE, *fades) if any(fades) else sound
        for number, block in enumerate(streams.exactly(sound, size, 2)):
            if number % 10 == 9:
                job.progress("Editing the sound")
            yield block

    if not (lufs := job.params["lufs"] or PLATFORM * job.params["normalise"]):
        return streams.limited(play(), RATE) if job.params["level"] else play()
    return streams.limited(streams.louder(play(), streams.gain_for(lufs, play, RATE) or 0), RATE)
