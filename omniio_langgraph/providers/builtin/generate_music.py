"""generate-music with no service: an instrumental piece, composed by rule and synthesised."""

from pathlib import Path

from omniio_langgraph.execution.job import Job
from omniio_langgraph.media.audio.synth.moods import DEFAULT, mood_in, moods, scored_for
from omniio_langgraph.media.audio.synth.music import perform
from omniio_langgraph.media.audio.synth.score import compose
from omniio_langgraph.media.content.storyboard import Storyboard
from omniio_langgraph.providers.declaration import ProviderDeclaration
from omniio_langgraph.providers.shared.inputs import content_of, direction_of
from omniio_langgraph.providers.shared.sound_files import loop_seconds, save_sound, seed_of
from omniio_langgraph.providers.shared.vocals import wants_vocals

PROVIDER = ProviderDeclaration(stand_in=True)

_SETTING = "name a service under `providers.generate-music` in omniio.toml"


def run(job: Job) -> Path:
    story = content_of(job, Storyboard)
    stated, loop, tempo = job.params["mood"] or "", job.params["loop"], job.params["tempo"]
    direction = f"{direction_of(job)}\n{story.music if story else ''}"
    mood = moods().get(stated.casefold()) or mood_in(stated)
    if stated and not mood:
        job.notice(f"The synthesiser has no mood called {stated!r}. It has: {', '.join(moods())}.")
    mood = mood or mood_in(direction) or mood_in(job.params["style"] or "") or moods()[DEFAULT]
    words = f"{stated}\n{direction}"
    mood = scored_for(mood, words)

    seconds = job.params["duration_seconds"]
    seconds = loop_seconds(seconds, job.params["format"]) if loop else seconds
    score = compose(mood, seconds, loop, seed_of(words), job.take, tempo)
    samples = perform(score, job.progress)

    job.notice(f"The music is synthesised on this machine ({mood.name}). For a produced track, {_SETTING}.")
    if wants_vocals(job, words):
        job.shortfall(f"Vocals cannot be synthesised, so the music is instrumental. For singing, {_SETTING}.")
    if tempo and abs(score.tempo - tempo) >= 0.5:
        job.notice(f"The tempo is {score.tempo:.0f} BPM, not {tempo:g}, so that whole bars fill the loop.")
    kind = "loop" if loop else "music"
    description = f"Synthesised {mood.name} {kind} in {score.key_name}, {score.tempo:.0f} BPM, led by {mood.lead}"
    return save_sound(job, samples, mood.name, kind, description, loop)
