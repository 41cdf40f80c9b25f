"""From a job's pictures and parameters to a drawn video, for compose-video and generate-video."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from omniio_langgraph.execution.job import Input, Job
from omniio_langgraph.media.audio.io import Samples
from omniio_langgraph.media.content.review import LAYOUT
from omniio_langgraph.media.image.finishing import layout_facts
from omniio_langgraph.media.image.pictures import flatten, open_picture
from omniio_langgraph.media.video.canvas import Canvas
from omniio_langgraph.media.video.casting import Source
from omniio_langgraph.media.video.encode import encode_video
from omniio_langgraph.media.video.film import Film
from omniio_langgraph.media.video.legibility import mark_unreadable
from omniio_langgraph.media.video.planes import frame_size
from omniio_langgraph.media.video.style import VideoStyle
from omniio_langgraph.media.video.timeline import Timeline, mark_timeline
from omniio_langgraph.providers.shared.brand import brand_of
from omniio_langgraph.providers.shared.canvas import Pictures, presets_of, report_faults
from omniio_langgraph.providers.shared.inputs import inputs_of
from omniio_langgraph.providers.shared.theme import has_chosen_background, report_missing_glyphs, theme_of

DESIGNED = ("card", "poster", "chart", "cover", "render", "figure")  # subtypes of pictures that no crop may cut


def ratio_of(text: str) -> float:
    across, down = map(float, text.split(":"))
    return across / down


def video_style_of(job: Job, *, css: str = "", with_logo: bool = True) -> VideoStyle:
    brand = brand_of(job) if with_logo else replace(brand_of(job), logo=None)
    size = frame_size(ratio_of(job.params["aspect_ratio"]), job.params["resolution"])
    theme, art = theme_of(job), next(filter(_is_art, inputs_of(job, "image")), None)
    return VideoStyle(
        Canvas(size, branded=bool(brand.logo)),
        theme,
        presets_of(job, "compose-video"),
        brand,
        Pictures(pictured_inputs(job)),
        css,
        flatten(open_picture(art.path, max(size)), theme.background) if art else None,
        job.take,
        procedural=art is None or layout_facts(art.path) is not None,
        keep_background=has_chosen_background(job),
    )


def pictured_inputs(job: Job) -> list[Input]:
    """As a page may name them: those that a storyboard numbers, and then the backgrounds."""
    return sorted(inputs_of(job, "image", "video"), key=_is_art)


def sources_of(job: Job) -> list[Source]:
    """The pictures and clips, in the order in which a storyboard numbers them."""
    stories = {item.asset["asset_id"] for item in inputs_of(job, "text") if item.asset["subtype"] == "storyboard"}
    sources: list[Source] = []
    for item in inputs_of(job, "image", "video"):
        if item.asset["type"] == "video":
            # Clips that were generated from the storyboard belong to its scenes, in order.
            generated = stories.intersection(item.asset["sources"]) and item.asset["subtype"] == "shot"
            scene = sum(source.scene is not None for source in sources) if generated else None
            measured = item.asset["measured"]
            sources.append(Source(item.path, measured["seconds"] or 0.04, measured["sound"], scene=scene))
        elif not _is_art(item):
            sources.append(Source(item.path, whole=item.asset["subtype"] in DESIGNED))
    return sources


def render(
    job: Job, film: Film, path: Path, sound: Iterable[Samples] | None = None, timeline: Timeline | None = None
) -> Path:
    report_missing_glyphs(job, film.subtitles.text)
    encode_video(path, film.frames(lambda share: job.progress("Drawing the video", share)), sound=sound)
    if timeline:
        mark_timeline(path, timeline)
    found = film.findings
    report_faults(job, found.faulty)
    for fault in found.faults:
        job.shortfall(f"{LAYOUT}{fault}")
    if found.unreadable:
        mark_unreadable(path, list(found.unreadable))
    if found.cramped:
        job.notice(
            f"The words of {', '.join(found.cramped)} had to be set very small. Shorten them, or split the scene."
        )
    if found.unbranded:
        job.notice(
            f'There is no logo on {", ".join(found.unbranded)}, where no corner is free. Place <img src="logo">.'
        )
    if found.hurried:
        job.notice(f"To fit the length, the motion of {', '.join(found.hurried)} plays faster than it was written.")
    return path


def _is_art(item: Input) -> bool:
    return item.asset["subtype"] == "background" or item.asset["params"].get("purpose") == "background"
