"""The size of an edited video, and how its footage is fitted to that."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from omniio_langgraph.config import as_hex
from omniio_langgraph.errors import ProviderError
from omniio_langgraph.execution.job import Input, Job
from omniio_langgraph.media.audio.transcript import clock
from omniio_langgraph.media.image.finishing import ratio_of
from omniio_langgraph.media.video.camera import Rect
from omniio_langgraph.media.video.cutting import Cut, is_same_shape
from omniio_langgraph.media.video.planes import Size, even
from omniio_langgraph.media.video.reframing import view_at, views_of
from omniio_langgraph.media.video.slides import slide_of
from omniio_langgraph.providers.shared.brand import brand_of
from omniio_langgraph.registry.asset import name_of

GIF_SIDE = 480  # pixels; a GIF has no compression to speak of
PLATFORM_SIDE = 1080  # the shorter side that platforms ask for. A crop is not enlarged past it
LARGEST_SIDE = 8192  # the most that H.264 players decode
SLIDE_EVERY = 0.25  # seconds between the frames whose lettering must stay in view
_LOST = {"lettering": "lettering, as on a slide or a screen", "group": "several people"}


def framed(job: Job, clips: Sequence[Input], cut: Cut) -> Cut:
    turns = int(job.params["rotate"]) // 90
    boxes = {clip.path: place_of(box, size_of(clip), "box") for clip in clips if (box := job.params["box"])}
    size = _size(job, boxes[clips[0].path].size if boxes else size_of(clips[0]), turns)
    fit, background = job.params["fit"], _background(job)
    if not fit:
        is_joined = len(clips) > 1 and not job.params["aspect_ratio"]
        fit = "pad" if boxes or job.params["background"] else "blur" if is_joined else "auto"
    views, slides = {}, {}
    for clip in clips if fit in ("auto", "crop") and not boxes else ():
        pieces, measured = [piece for piece in cut.pieces if piece.path == clip.path], clip.asset["measured"]
        if not pieces or is_same_shape((measured["width"], measured["height"]), size):
            continue
        views[clip.path] = views_of(clip.path, pieces, size[0] / size[1], lambda: job.progress("Finding the subject"))
        times = (time for piece in pieces for time in np.arange(piece.start, piece.end, SLIDE_EVERY).tolist())
        lettered = [time for time in times if view_at(views[clip.path], time).shows == "lettering"]
        if fit == "auto" and lettered and (slide := slide_of(clip.path, lettered)):
            slides[clip.path] = slide
        for shows, what in _LOST.items():
            if starts := [view.times[0] for view in views[clip.path] if view.shows == shows]:
                where = f"{name_of(clip.asset)} shows {what}" + f", from {clock(starts[0])}" * (starts[0] >= 1)
                job.notice(
                    f"{where}, and the crop may cut through that. Leave `fit` out to have it shown whole."
                    if fit == "crop"
                    else f"{where}, so that is shown whole, not cropped."
                )
    return replace(cut, size=size, fit=fit, turns=turns, views=views, slides=slides, boxes=boxes, background=background)


def size_of(clip: Input) -> Size:
    return clip.asset["measured"]["width"], clip.asset["measured"]["height"]


def place_of(box: Sequence[Any], size: Size, parameter: str) -> Rect:
    """From left, top, right and bottom, in pixels or as shares."""
    try:
        edges = np.array([float(edge) for edge in box]).reshape(4)
    except (TypeError, ValueError):
        edges = np.zeros(4)
    left, top, right, bottom = (edges * (size * 2) if edges.max() <= 1 else edges).tolist()
    if not (0 <= left <= right - 4 <= size[0] - 3 and 0 <= top <= bottom - 4 <= size[1] - 3):
        raise ProviderError(
            f"{list(box)} in `{parameter}` is no part of a {size[0]}x{size[1]} picture. Give left, top, right and "
            "bottom, in pixels or as shares from 0 to 1."
        )
    return Rect(left, top, min(right, size[0]) - left, min(bottom, size[1]) - top)


def _background(job: Job) -> str | None:
    if not job.params["background"]:
        return next(iter(brand_of(job).colours), None)
    if job.params["fit"] in ("crop", "blur"):
        raise ProviderError(f"`fit: {job.params['fit']}` shows no `background`. Leave one of the two out.")
    try:
        return as_hex(job.params["background"])
    except ValueError as error:
        raise ProviderError(f"`background`: {error}") from None


def _size(job: Job, first: Size, turns: int) -> Size:
    """Unless a size is given, a new shape keeps the clip's shorter side: 1280x720 becomes 720x1280."""
    width, height = first[:: -1 if turns % 2 else 1]
    across, down, shape = job.params["width"], job.params["height"], job.params["aspect_ratio"]
    ratio = ratio_of(shape) if shape else across / down if across and down else width / height
    short, largest_crop = job.params["resolution"] or min(width, height), min(width, height * ratio)
    natural = short * max(ratio, 1)
    if job.params["fit"] not in ("blur", "pad") and not (job.params["resolution"] or job.params["background"]):
        is_turned = (ratio < 1) != (width < height) and job.params["format"] not in ("png", "jpg", "gif")
        natural = max(largest_crop, min(short, PLATFORM_SIDE) * max(ratio, 1) * is_turned)
    if job.params["format"] == "gif":
        natural = min(natural, GIF_SIDE * min(ratio, 1))
    wide = across or (down * ratio if down else natural)
    # Sides must be even, so a small picture grows a little until it can have the ratio.
    sizes = [(even(wide + more), even((wide + more) / ratio)) for more in range(0, 200 if shape else 1, 2)]
    size = next((size for size in sizes if abs(size[0] / size[1] / ratio - 1) < 0.008), sizes[0])
    if max(size) > LARGEST_SIDE:
        raise ProviderError(f"{size[0]}x{size[1]} is larger than players can show. Keep within {LARGEST_SIDE} pixels.")
    if (across or size[0], down or size[1]) != size:
        job.notice(f"The size is {size[0]}x{size[1]}, since a video's sides must be even and keep its ratio.")
    return (size[1], size[0]) if turns % 2 else size
