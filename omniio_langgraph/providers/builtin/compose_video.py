"""compose-video: a storyboard, pictures, clips and sounds, cut to an exact length."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from omniio_langgraph.errors import ProviderError
from omniio_langgraph.execution.job import Job
from omniio_langgraph.media.content.storyboard import Scene, Storyboard
from omniio_langgraph.media.formats.names import file_name
from omniio_langgraph.media.video.casting import Source, cast, shots_of
from omniio_langgraph.media.video.film import Film
from omniio_langgraph.media.video.pacing import USUAL_SCENE, Pacing, Sentence, pace, run_on
from omniio_langgraph.media.video.soundtrack import mixed
from omniio_langgraph.media.video.subtitles import Cue, as_srt, cues_of
from omniio_langgraph.providers.declaration import ProviderDeclaration
from omniio_langgraph.providers.shared.inputs import content_of
from omniio_langgraph.providers.shared.video_rendering import render, sources_of, video_style_of
from omniio_langgraph.providers.shared.video_sound import Voice, sounds_of, voice_of

PROVIDER = ProviderDeclaration()

LONGEST_EXCERPT = 12.0  # seconds of a clip that one scene wants, when the clip serves several or is entered midway
LONGEST_CLIP = 120.0  # and when it is shown once, from its start
AFTER_VOICE = 1.0
QUICKER_ABOVE = 1.05  # a smaller change of speed is not heard


def run(job: Job) -> Path:
    story = content_of(job, Storyboard)
    if story is None:
        raise ProviderError("There is no storyboard. Pass one as `content`, or as an input from a `write` task.")
    scenes, sources = dict(enumerate(story.scenes)), sources_of(job)
    voice = voice_of(job, len(scenes))
    pacing = _paced(job, scenes, sources, voice)
    _report(job, scenes, sources, voice, pacing)
    shots = shots_of(scenes, pacing.spans, sources)
    title = story.title or story.scenes[0].title
    cues = _cues(job, scenes, pacing, title)
    film = Film(shots, video_style_of(job, subtitled=bool(cues)), job.params["transition"], cues)
    sounds, speech = sounds_of(job, shots, voice, pacing.sentences)
    sound = mixed(sounds, speech, pacing.seconds) if sounds else None
    path = render(job, film, job.out / file_name(title, "video", "mp4"), sound)
    heard = ", narrated" if pacing.sentences else "" if sounds else ", silent"
    return job.add_output(path, f"A {pacing.seconds:.0f}-second {job.params['aspect_ratio']} video{heard}")


def _paced(job: Job, scenes: dict[int, Scene], sources: Sequence[Source], voice: Voice | None) -> Pacing:
    seconds, wants, script = job.params["duration_seconds"], _wants(scenes, sources), list(scenes.values())
    if voice is None or voice.follows_scenes:
        return pace(script, voice.sentences if voice else [], seconds, wants)
    spoken = run_on(voice.sentences, seconds, may_hurry=voice.recording.asset["subtype"] == "speech")
    seconds = seconds or max(spoken[-1].at + spoken[-1].seconds + AFTER_VOICE, pace(script, [], None, wants).seconds)
    return Pacing(pace(script, [], seconds, wants).spans, spoken)


def _wants(scenes: dict[int, Scene], sources: Sequence[Source]) -> dict[int, float]:
    shown = cast(scenes, sources)
    uses = Counter(source for chosen in shown.values() for source in chosen)

    def wanted(scene: Scene, source: Source) -> float:
        if not source.seconds:
            return USUAL_SCENE
        longest = LONGEST_CLIP if uses[source] == 1 and not scene.start else LONGEST_EXCERPT
        return min(longest, source.seconds / uses[source], max(0.0, source.seconds - (scene.start or 0)))

    return {number: sum(wanted(scenes[number], source) for source in chosen) for number, chosen in shown.items()}


def _cues(job: Job, scenes: dict[int, Scene], pacing: Pacing, title: str) -> list[Cue]:
    """Writes the SRT file if one is wanted, and gives the cues to burn in."""
    if (wanted := job.params["subtitles"]) == "none":
        return []
    # With no voice, subtitles carry the narration; a file of them falls back on the words on screen.
    lines = [line for line in pacing.sentences if line.text]
    for number, (start, end) in pacing.spans.items() if not pacing.sentences else ():
        on_screen = " ".join([scenes[number].title, scenes[number].caption]) if wanted == "srt" else ""
        lines.append(Sentence(scenes[number].narration or on_screen, 0, end - start, at=start))
    if not (cues := cues_of(lines, pacing.seconds)):
        job.shortfall("There are no subtitles, because the video has no known spoken words. Ask for narration.")
    elif wanted in ("srt", "both"):
        path = job.out / file_name(title, "subtitles", "srt")
        path.write_text(as_srt(cues), "utf-8")
        job.add_output(path, "The video's subtitles", subtype="subtitles")
    return cues if wanted in ("burnt", "both") else []


def _report(job: Job, scenes: dict[int, Scene], sources: Sequence[Source], voice: Voice | None, pacing: Pacing) -> None:
    """Say whatever gave way to the length."""
    fit, more = f"To fit {pacing.seconds:g} seconds", "Ask for a longer video to keep everything."
    if gone := [
        scene for number, scene in scenes.items() if number not in pacing.spans and scene.title + scene.caption
    ]:
        titles = ", ".join(f"“{scene.title or scene.caption}”" for scene in gone[:4]) + ", …" * (len(gone) > 4)
        job.notice(f"{fit}, {len(gone)} of {len(scenes)} scenes had to go: {titles}. {more}")
    count = sum(source.scene is None for source in sources)
    if strays := {scene.picture for scene in scenes.values() if count and not 0 <= (scene.picture or 0) < count}:
        job.notice(f"The storyboard names picture {strays.pop()}, but they go from 0 to {count - 1}; another is shown.")
    if voice is None:
        return
    if not pacing.sentences:
        job.shortfall(f"No whole sentence fits {pacing.seconds:g} seconds, so the video has no voice. Make it longer.")
    elif left_out := len(voice.sentences) - len(pacing.sentences):
        job.notice(f"{fit}, {left_out} of the voice's {len(voice.sentences)} sentences had to go, each whole. {more}")
    if pacing.sentences and (speed := pacing.sentences[0].speed) > QUICKER_ABOVE:
        job.notice(f"{fit}, the narration is spoken {speed - 1:.0%} faster.")
