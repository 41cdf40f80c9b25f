"""compose-video: a storyboard, pictures, clips and sounds, cut to an exact length."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from omniio_langgraph.errors import MediaError, ProviderError
from omniio_langgraph.execution.job import Job
from omniio_langgraph.media.audio.speech import Speech
from omniio_langgraph.media.content.sizes import LONGEST_VIDEO, check_size
from omniio_langgraph.media.content.storyboard import Scene, Storyboard
from omniio_langgraph.media.formats.names import file_name
from omniio_langgraph.media.video.casting import Source, cast, is_written, shots_of
from omniio_langgraph.media.video.film import Film
from omniio_langgraph.media.video.lettering import written_page
from omniio_langgraph.media.video.pacing import USUAL_SCENE, Pacing, Sentence, pace, run_on
from omniio_langgraph.media.video.playing import settling_seconds
from omniio_langgraph.media.video.script import SAID, likeness
from omniio_langgraph.media.video.soundtrack import Sound, mixed
from omniio_langgraph.media.video.style import VideoStyle
from omniio_langgraph.media.video.timeline import Timeline
from omniio_langgraph.providers.composing.cues import cued, has_cues
from omniio_langgraph.providers.composing.footage import speech_in, with_tracks
from omniio_langgraph.providers.composing.mix import Mix, mix_of, room_for
from omniio_langgraph.providers.composing.reports import report_length, report_pictures, report_unspoken
from omniio_langgraph.providers.composing.sounds import Sounds, named_sounds, place_others, sorted_sounds
from omniio_langgraph.providers.composing.transcripts import said_in
from omniio_langgraph.providers.composing.voice import voice_of
from omniio_langgraph.providers.declaration import ProviderDeclaration
from omniio_langgraph.providers.shared.canvas import names_of
from omniio_langgraph.providers.shared.captions import subtitles_of
from omniio_langgraph.providers.shared.inputs import content_of, inputs_of
from omniio_langgraph.providers.shared.video_rendering import pictured_inputs, render, sources_of, video_style_of

PROVIDER = ProviderDeclaration()

LONGEST_EXCERPT = 12.0  # seconds of a clip that one scene wants, when the clip serves several or is entered midway
LONGEST_CLIP = 120.0  # and when it is shown once, from its start
LONGEST_MOTION = 60.0  # seconds for which a scene with no stated length waits for its animations
AFTER_VOICE, AFTER_MOTION, AFTER_SENTENCE = 1.0, 1.2, 0.2
POINTING, MOVING_IN = 0.8, 1.2  # seconds that a still's scene gains for each pointer, and for a focus


def run(job: Job) -> Path:
    story = content_of(job, Storyboard)
    if story is None:
        raise ProviderError("There is no storyboard. Pass one as `content`, or as an input from a `write` task.")
    scenes, style = dict(enumerate(story.scenes)), video_style_of(job, css=story.css)
    if has_cues(story.css):
        raise ProviderError("said(…) belongs to one scene. Move it from `css` to a `style` in that scene's `html`.")
    motion, on_pages = _rehearsed(job, cued(scenes), style)
    sources = [replace(source, on_a_page=source.path in on_pages) for source in sources_of(job)]
    sources, sounds = _with_sounds(job, story.scenes, sources)
    voice, wants = voice_of(job, story.scenes, sounds.speech), _wants(job, scenes, sources, motion)
    has_footage = any(source.seconds for source in sources)
    pacing = _paced(job, story.scenes, wants, voice, sounds, has_footage)
    check_size("seconds of video", pacing.seconds, LONGEST_VIDEO)
    if sounds.others:
        place_others(job, sounds, story.scenes, pacing.seconds, voiced=bool(voice))
        pacing = _paced(job, story.scenes, wants, voice, sounds, has_footage)
    shots = shots_of(cued(scenes, pacing), pacing.spans, sources)
    report_length(job, scenes, voice, pacing)
    report_pictures(job, scenes, sources, shots)
    mix, title = mix_of(job, sounds, shots, voice, pacing), story.title or story.scenes[0].heading
    subtitles = subtitles_of(job, _speech(job, scenes, sources, pacing, mix, bool(voice)), pacing.seconds, title)
    style = replace(style, canvas=replace(style.canvas, subtitled=bool(subtitles.speech)))
    film = Film(shots, style, job.params["transition"], subtitles)
    sound = mixed(mix.sounds, _spans([*mix.voice, *mix.featured]), pacing.seconds) if mix.sounds else None
    narration = [(line.at, line.at + line.seconds, line.scene) for line in pacing.sentences]
    timeline = Timeline(scenes=pacing.spans, narration=narration, featured=_spans(mix.featured))
    path = render(job, film, job.out / file_name(title, "video", "mp4"), sound, timeline)
    heard = ", narrated" if pacing.sentences else "" if mix.sounds else ", silent"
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


def _with_sounds(job: Job, scenes: Sequence[Scene], sources: Sequence[Source]) -> tuple[list[Source], Sounds]:
    """A recording belongs to the scene that names it, or to the clip that it is the sound of, or else to its kind."""
    named = named_sounds(job, scenes)
    free = [item for item in inputs_of(job, "audio") if [item] not in named.values()]
    is_narrated = any(scene.narration.strip() for scene in scenes)
    sources = with_tracks(job, sources, free, dubbed=not is_narrated)
    sounds = sorted_sounds(job, scenes, [item for item in free if all(item.path != one.track for one in sources)])
    for number, items in named.items():
        sounds.of_scenes[number] = items + sounds.of_scenes.get(number, [])
    return sources, sounds


def _paced(
    job: Job,
    scenes: Sequence[Scene],
    wants: dict[int, float],
    voice: Sequence[Sentence],
    sounds: Sounds,
    has_footage: bool,
) -> Pacing:
    seconds, room = job.params["duration_seconds"], room_for(job, sounds)
    if all(line.scene is not None for line in voice):
        return pace(scenes, voice, seconds, wants, room)
    # A person may have spoken to the footage as it played, so their opening silence stays.
    spoken = run_on(voice, seconds, keep_silence=has_footage and not voice[0].may_hurry)
    if not seconds:
        seconds = max(spoken[-1].at + spoken[-1].seconds + AFTER_VOICE, pace(scenes, [], None, wants, room).seconds)
    return Pacing(pace(scenes, [], seconds, wants, room).spans, spoken)


def _wants(job: Job, scenes: dict[int, Scene], sources: Sequence[Source], motion: dict[int, float]) -> dict[int, float]:
    shown = cast(scenes, sources)
    uses = Counter(source for chosen in shown.values() for source in chosen)
    clips = {item.path: item for item in inputs_of(job, "video")}
    said = {path: said_in(job, item, listen=False) for path, item in clips.items()}

    def wanted(scene: Scene, source: Source) -> float:
        if not source.seconds:
            return USUAL_SCENE + POINTING * len(scene.pointers) + MOVING_IN * bool(scene.focus)
        start, longest = scene.start or 0, LONGEST_CLIP if uses[source] == 1 and not scene.start else LONGEST_EXCERPT
        end = start + min(longest, source.seconds / uses[source])
        if scene.start is not None or uses[source] == 1:  # a speaker may finish their sentence
            end = next((one.end + AFTER_SENTENCE for one in said[source.path] if one.start < end < one.end), end)
        return max(0.0, min(end, source.seconds) - start)

    pictured = {number: sum(wanted(scenes[number], source) for source in chosen) for number, chosen in shown.items()}
    return {number: max(seconds, motion.get(number, 0)) for number, seconds in pictured.items()}


def _speech(
    job: Job, scenes: dict[int, Scene], sources: Sequence[Source], pacing: Pacing, mix: Mix, has_voice: bool
) -> list[Speech]:
    """What subtitles would show. Narration that nobody speaks is reported, and shown if nothing else is said then."""
    wanted = job.params["subtitles"]
    unvoiced = [number for number in pacing.spans if scenes[number].narration.strip() and not has_voice]
    heard = speech_in(job, mix.featured, sources) if wanted != "none" or unvoiced else []
    speech, unspoken = [*(line.speech for line in pacing.sentences if line.text.strip()), *heard], []
    for number in unvoiced:
        (start, end), narration = pacing.spans[number], scenes[number].narration
        said = " ".join(one.text for one in heard if start <= one.start < end)
        unspoken += [number] if likeness(narration, said) < SAID else []
        speech += [] if said else [Speech(narration, start, end)]
    report_unspoken(job, unspoken)
    if not speech and wanted == "srt":  # a file falls back on the words on screen
        shown = {n: one.words if one.html else f"{one.title} {one.caption}" for n, one in scenes.items()}
        speech = [Speech(shown[number], *span) for number, span in pacing.spans.items() if shown[number].strip()]
    return sorted(speech, key=lambda one: one.start)


def _spans(sounds: Sequence[Sound]) -> list[tuple[float, float]]:
    return [(sound.at, sound.at + sound.seconds) for sound in sounds]
