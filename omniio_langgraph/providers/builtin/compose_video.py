"""compose-video: a storyboard, pictures, clips and sounds, cut to an exact length."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from omniio_langgraph.errors import MediaError, ProviderError
from omniio_langgraph.execution.job import Job
from omniio_langgraph.media.audio.speech import Speech
from omniio_langgraph.media.content.markup import visible_text
from omniio_langgraph.media.content.storyboard import Scene, Storyboard
from omniio_langgraph.media.formats.names import file_name
from omniio_langgraph.media.video.burning import Subtitles
from omniio_langgraph.media.video.casting import Shot, Source, cast, is_written, shots_of
from omniio_langgraph.media.video.film import Film
from omniio_langgraph.media.video.lettering import written_page
from omniio_langgraph.media.video.pacing import USUAL_SCENE, Pacing, Sentence, pace, run_on
from omniio_langgraph.media.video.playing import settling_seconds
from omniio_langgraph.media.video.soundtrack import mixed
from omniio_langgraph.media.video.style import VideoStyle
from omniio_langgraph.providers.declaration import ProviderDeclaration
from omniio_langgraph.providers.shared.canvas import names_of
from omniio_langgraph.providers.shared.captions import subtitles_of
from omniio_langgraph.providers.shared.inputs import content_of
from omniio_langgraph.providers.shared.video_rendering import pictured_inputs, render, sources_of, video_style_of
from omniio_langgraph.providers.shared.video_sound import Voice, sounds_of, voice_of
from omniio_langgraph.registry.asset import name_of

PROVIDER = ProviderDeclaration()

LONGEST_EXCERPT = 12.0  # seconds of a clip that one scene wants, when the clip serves several or is entered midway
LONGEST_CLIP = 120.0  # and when it is shown once, from its start
LONGEST_MOTION = 60.0  # seconds for which a scene with no stated length waits for its animations
AFTER_VOICE, AFTER_MOTION = 1.0, 1.2
QUICKER_ABOVE = 1.05  # a smaller change of speed is not heard


def run(job: Job) -> Path:
    story = content_of(job, Storyboard)
    if story is None:
        raise ProviderError("There is no storyboard. Pass one as `content`, or as an input from a `write` task.")
    scenes, style = dict(enumerate(story.scenes)), video_style_of(job, css=story.css)
    motion, on_pages = _rehearsed(job, scenes, style)
    sources = [replace(source, on_a_page=source.path in on_pages) for source in sources_of(job)]
    voice = voice_of(job, len(scenes))
    pacing = _paced(job, scenes, _wants(scenes, sources, motion), voice)
    _report(job, scenes, sources, voice, pacing)
    shots = shots_of(scenes, pacing.spans, sources)
    _report_unseen(job, sources, shots)
    title = story.title or _heading(story.scenes[0])
    subtitles = _subtitles(job, scenes, pacing, title)
    style = replace(style, canvas=replace(style.canvas, subtitled=bool(subtitles.speech)))
    film = Film(shots, style, job.params["transition"], subtitles)
    sounds, speech = sounds_of(job, shots, voice, pacing.sentences)
    sound = mixed(sounds, speech, pacing.seconds) if sounds else None
    path = render(job, film, job.out / file_name(title, "video", "mp4"), sound)
    heard = ", narrated" if pacing.sentences else "" if sounds else ", silent"
    return job.add_output(path, f"A {pacing.seconds:.0f}-second {job.params['aspect_ratio']} video{heard}")


def _rehearsed(job: Job, scenes: dict[int, Scene], style: VideoStyle) -> tuple[dict[int, float], set[Path]]:
    """How long each written page moves, and the pictures that they show. What is refused fails before any frame."""
    motion, shown, named = {}, set[Path](), names_of(pictured_inputs(job))
    for number, scene in ((number, scene) for number, scene in scenes.items() if is_written(scene)):
        job.progress("Laying out the scenes", number / len(scenes))
        try:
            sheet = written_page(scene, style, None).sheet
        except MediaError as error:
            raise MediaError(f"Scene {number + 1}: {error}") from None
        motion[number] = min(settling_seconds(sheet), LONGEST_MOTION) + AFTER_MOTION
        shown |= {named[name].path for node in sheet.sources if (name := node.attributes["src"].strip()) in named}
    return motion, shown


def _heading(scene: Scene) -> str:
    return scene.title or scene.caption or visible_text(scene.html).partition("\n")[0]


def _paced(job: Job, scenes: dict[int, Scene], wants: dict[int, float], voice: Voice | None) -> Pacing:
    seconds, script = job.params["duration_seconds"], list(scenes.values())
    if voice is None or voice.follows_scenes:
        return pace(script, voice.sentences if voice else [], seconds, wants)
    spoken = run_on(voice.sentences, seconds, may_hurry=voice.recording.asset["subtype"] == "speech")
    seconds = seconds or max(spoken[-1].at + spoken[-1].seconds + AFTER_VOICE, pace(script, [], None, wants).seconds)
    return Pacing(pace(script, [], seconds, wants).spans, spoken)


def _wants(scenes: dict[int, Scene], sources: Sequence[Source], motion: dict[int, float]) -> dict[int, float]:
    shown = cast(scenes, sources)
    uses = Counter(source for chosen in shown.values() for source in chosen)

    def wanted(scene: Scene, source: Source) -> float:
        if not source.seconds:
            return USUAL_SCENE
        longest = LONGEST_CLIP if uses[source] == 1 and not scene.start else LONGEST_EXCERPT
        return min(longest, source.seconds / uses[source], max(0.0, source.seconds - (scene.start or 0)))

    pictured = {number: sum(wanted(scenes[number], source) for source in chosen) for number, chosen in shown.items()}
    return {number: max(seconds, motion.get(number, 0)) for number, seconds in pictured.items()}


def _subtitles(job: Job, scenes: dict[int, Scene], pacing: Pacing, title: str) -> Subtitles:
    wanted = job.params["subtitles"]
    # With no voice, subtitles carry the narration; a file of them falls back on the words on screen.
    lines = [line for line in pacing.sentences if line.text]
    for number, (start, end) in pacing.spans.items() if not pacing.sentences else ():
        scene = scenes[number]
        on_screen = scene.words if scene.html else f"{scene.title} {scene.caption}"
        lines.append(Sentence(scene.narration or on_screen * (wanted == "srt"), 0, end - start, at=start))
    speech = [Speech(line.text, line.at, line.at + line.seconds) for line in lines if line.text.strip()]
    return subtitles_of(job, speech, pacing.seconds, title)


def _report_unseen(job: Job, sources: Sequence[Source], shots: Sequence[Shot]) -> None:
    """Only a typed scene takes in a picture that it does not name."""
    seen = {shot.source for shot in shots}
    unseen = {one.path for one in sources if one not in seen and not one.on_a_page and one.scene is None}
    if names := [name_of(item.asset) for item in job.inputs if item.path in unseen]:
        job.notice(f"No scene shows {', '.join(names)}. Name it in a scene's `picture`, or in an <img>.")


def _report(job: Job, scenes: dict[int, Scene], sources: Sequence[Source], voice: Voice | None, pacing: Pacing) -> None:
    """Say whatever gave way to the length."""
    fit, more = f"To fit {pacing.seconds:g} seconds", "Ask for a longer video to keep everything."
    dropped = [scene for number, scene in scenes.items() if number not in pacing.spans]
    if gone := [_heading(scene) or "a drawing" for scene in dropped if _heading(scene) or scene.html]:
        titles = ", ".join(f"“{heading}”" for heading in gone[:4]) + ", …" * (len(gone) > 4)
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
