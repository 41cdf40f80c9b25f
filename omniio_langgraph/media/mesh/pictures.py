"""Finished stills and turntables."""

import io
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from omniio_langgraph.media.canvas.fonts import drawable, fallback_families
from omniio_langgraph.media.canvas.theme import Theme, make_theme
from omniio_langgraph.media.canvas.typeset import typeset
from omniio_langgraph.media.mesh.camera import Camera, cameras_for, framed
from omniio_langgraph.media.mesh.labels import located
from omniio_langgraph.media.mesh.model import Array, Label, Model
from omniio_langgraph.media.mesh.render import render
from omniio_langgraph.media.mesh.stage import Stage, stage_of
from omniio_langgraph.media.mesh.studio import backdrop

TEMPLATE = Path(__file__).with_name("templates") / "lettering.typ"
VIDEO_SAMPLES = 1.5  # motion and compression hide what a still would show
WORKERS = 2  # numpy gives up the interpreter lock for about half of a frame
MARGIN, COLUMN = 0.05, 0.19  # shares of the width: the page's edge, and each column of labels
PLAIN_VIEWS = ("three-quarter", "front", "side", "top")
CLAY = "#8a857e"  # a tinted clay would be taken for the object's colour
Size = tuple[int, int]


def plain_views(model: Model) -> list[Image.Image]:
    """The model as it is, from each of `PLAIN_VIEWS`, for someone who has to tell what it looks like."""
    theme = replace(make_theme("grey"), accent=CLAY)
    return list(stills(stage_of(model, theme), cameras_for(PLAIN_VIEWS, None), theme, (640, 640)))


def stills(
    stage: Stage,
    cameras: Sequence[Camera],
    theme: Theme,
    size: Size,
    *,
    headline: str = "",
    labels: Sequence[Label] = (),
    captions: Sequence[tuple[str, str]] = (),
) -> Iterator[Image.Image]:
    """One picture for each camera. Orthographic views share a scale, so that they can be compared."""
    box, ground = _room(size, bool(headline), bool(captions), bool(labels)), backdrop(theme, size)
    flat = [camera for camera in cameras if camera.orthographic]
    together = iter(framed(flat, stage.points, box) if flat else [])
    for index, free in enumerate(cameras):
        camera = next(together) if free.orthographic else framed([free], stage.points, box)[0]
        picture = Image.fromarray(render(stage, camera, ground))
        callouts = _callouts(labels, located(stage, camera, labels), box, size) if labels else []
        yield _lettered(picture, theme, headline, captions[index] if captions else ("", ""), callouts)


def turntable(
    stage: Stage, start: Camera, theme: Theme, size: Size, frames: int, headline: str = ""
) -> Iterator[Array]:
    """One full turn. The last frame stops a step short of the first, so that it loops without a seam."""
    cameras = [Camera(start.yaw - 360 * index / frames, start.pitch, start.orthographic) for index in range(frames)]
    probes = [Camera(yaw, start.pitch, start.orthographic) for yaw in range(0, 360, 10)]
    frame = framed(probes, stage.points, _room(size, bool(headline), False, False), fixed=True)[0]
    ground = np.asarray(_lettered(Image.fromarray(backdrop(theme, size)), theme, headline, ("", ""), []))
    with ThreadPoolExecutor(WORKERS) as pool:
        ahead: deque[Future[Array]] = deque()
        for each in cameras:
            camera = Camera(each.yaw, each.pitch, each.orthographic, scale=frame.scale, centre=frame.centre)
            ahead.append(pool.submit(render, stage, camera, ground, VIDEO_SAMPLES))
            if len(ahead) > WORKERS:
                yield ahead.popleft().result()
        yield from (future.result() for future in ahead)


def _room(size: Size, headline: bool, caption: bool, labels: bool) -> tuple[float, float, float, float]:
    (width, height), short = size, min(size)
    side = (MARGIN + COLUMN) * width if labels else 0.12 * short
    return side, short * (0.18 if headline else 0.11), width - side, height - short * (0.17 if caption else 0.14)


def _callouts(
    labels: Sequence[Label], places: Sequence[tuple[float, float, bool]], box: Sequence[float], size: Size
) -> list[dict[str, Any]]:
    """Half of the labels go in each margin, in order of height and pushed apart, so that leaders do not cross."""
    order = sorted(range(len(labels)), key=lambda index: places[index][0])
    on_left = sum(place[0] < size[0] / 2 for place in places)
    half = int(np.clip(on_left, len(order) // 2, (len(order) + 1) // 2))
    callouts = []
    for side, members in (("left", order[:half]), ("right", order[half:])):
        members.sort(key=lambda index: places[index][1])
        gap = min((box[3] - box[1]) / max(len(members), 1), 0.2 * min(size))
        steps = gap * np.arange(len(members))
        wanted = np.array([places[index][1] - 0.04 * min(size) for index in members]) - steps
        middle = (np.maximum.accumulate(wanted) + np.minimum.accumulate(wanted[::-1])[::-1]) / 2
        rows = np.clip(middle, box[1] + gap * 0.3, box[3] - gap * (len(members) - 0.3)) + steps
        for index, row in zip(members, rows.tolist(), strict=True):
            x, y, seen = places[index]
            words = {"text": drawable(labels[index].text), "note": drawable(labels[index].note)}
            callouts.append(words | {"x": x, "y": y, "seen": seen, "side": side, "row": row, "room": gap})
    return callouts


def _lettered(
    picture: Image.Image, theme: Theme, headline: str, caption: tuple[str, str], callouts: list[dict[str, Any]]
) -> Image.Image:
    words = "".join([headline, *caption, *(each["text"] + each["note"] for each in callouts)])
    if not words:
        return picture
    data = {
        "size": picture.size,
        "margin": MARGIN,
        "column": COLUMN,
        "theme": {name: getattr(theme, name) for name in ("ink", "muted", "accent", "background")},
        "heading": [theme.heading_font, *fallback_families(words)],
        "body": [theme.body_font, *fallback_families(words)],
        "headline": drawable(headline),
        "caption": caption,
        "callouts": callouts,
    }
    lettering = Image.open(io.BytesIO(typeset(TEMPLATE, data)[0])).convert("RGBA")
    picture.paste(lettering, mask=lettering)
    return picture
