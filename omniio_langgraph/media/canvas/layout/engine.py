"""The layout engine, blitz, and the only way to it.

It runs in processes of its own, because some pages make it loop for ever, and only a process can be stopped. They are
also kept from the system's fonts, so that a page is the same on every Linux machine.
"""

import atexit
import math
import os
import pickle
import sys
import threading
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.canvas.fonts import font_files
from omniio_langgraph.media.stopping import on_stop

MOST_SECONDS = 20  # for one call. A full page takes a few hundredths
MOST_IDLE = 4
_WORKER = Path(__file__).with_name("engine_worker.py")
_idle: list[Popen[bytes]] = []

Size = tuple[int, int]
Changes = Sequence[Mapping[str, Mapping[str, str]]]


class Box(NamedTuple):
    """In CSS pixels."""

    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    def holds(self, other: "Box", slack: float = 0) -> bool:
        return max(self.x - other.x, self.y - other.y, other.right - self.right, other.bottom - self.bottom) <= slack

    def overlap(self, other: "Box") -> tuple[float, float]:
        """Across and down. Either is negative if they are apart."""
        across = min(self.right, other.right) - max(self.x, other.x)
        return across, min(self.bottom, other.bottom) - max(self.y, other.y)


class Face(NamedTuple):
    families: str  # as CSS lists them
    weight: int
    italic: bool
    spacing: float  # ems


def boxes_of(html: str, size: Size, families: Iterable[str], scale: float = 1) -> dict[str, Box]:
    """Of each element with an id, before any transform."""
    boxes = {name: Box(*box) for name, box in _call("boxes", families, html, *size, scale).items()}
    if not all(math.isfinite(sum(box)) for box in boxes.values()):
        raise MediaError("A size on the page is too large to lay out. Check the numbers in its CSS.")
    return boxes


def frames_of(
    html: str,
    size: Size,
    families: Iterable[str],
    scale: float,
    times: Sequence[float] = (0,),
    changes: Changes = (),
    share: float = 1,
) -> list[NDArray[np.uint8]]:
    """RGBA with the colours multiplied by the alpha, on a transparent ground.

    `changes` has the attributes to set at each of the rising times, by id. With them the page is kept, to play on.
    `share` of the width and the height is given, from the top left.
    """
    width, height, frames = _call("frames", families, html, *size, scale, list(times), list(changes), share)
    return [np.frombuffer(frame, np.uint8).reshape(height, width, 4) for frame in frames]


def widths_of(texts: Sequence[tuple[str, Face]], families: Iterable[str]) -> list[float]:
    """At a size of 100 pixels."""
    return list(_call("widths", families, [(text, *face) for text, face in texts])) if texts else []


@lru_cache(1024)
def computed_length(value: str, em: float, whole: float, size: Size) -> float:
    """A length such as `clamp(2em, 5vw, 40%)`, worked out by the engine."""
    probe = f'<div style="width:{whole}px;font-size:{em}px"><div id="p" style="width:calc(({value}) * 50)"></div></div>'
    return boxes_of(probe, size, ())["p"].width / 50


@lru_cache(1024)
def computed_colour(value: str) -> tuple[int, int, int, int]:
    """A colour such as `color-mix(in oklch, red, white)`, worked out by the engine."""
    pixel = frames_of(f'<body style="margin:0;height:4px;background:{value}">', (4, 4), (), 1)[0][1, 1].tolist()
    red, green, blue = (min(255, round(channel * 255 / (pixel[3] or 1))) for channel in pixel[:3])
    return red, green, blue, pixel[3]


def _call(name: str, families: Iterable[str], *arguments: Any) -> Any:
    fonts, worker = [str(file) for family in families for file in font_files(family)], _worker()
    assert worker.stdin and worker.stdout
    (deadline := threading.Timer(MOST_SECONDS, worker.kill)).start()
    try:
        with on_stop(worker.kill):
            pickle.dump((name, fonts, arguments), worker.stdin)
            worker.stdin.flush()
            worked, result = pickle.load(worker.stdout)
    except (EOFError, OSError, pickle.UnpicklingError):
        worked, result = False, f"it stopped, or took more than {MOST_SECONDS} s"
    except BaseException:
        _stop(worker)
        raise
    finally:
        deadline.cancel()
    if worked and len(_idle) < MOST_IDLE:
        _idle.append(worker)
    else:
        _stop(worker)
    if not worked:
        raise MediaError(f"The page could not be laid out ({result}). Simplify its HTML and CSS.")
    return result


def _worker() -> Popen[bytes]:
    try:
        while (worker := _idle.pop()).poll() is not None:
            _stop(worker)
        return worker
    except IndexError:
        if not find_spec("blitz_py"):
            raise MediaError("Laying out a page needs blitz-py, which has no build for this system.") from None
        alone = os.environ | {"FONTCONFIG_FILE": str(_WORKER.with_name("no-fonts.conf"))}
        return Popen([sys.executable, "-P", _WORKER], stdin=PIPE, stdout=PIPE, stderr=DEVNULL, env=alone)


def _stop(worker: Popen[bytes]) -> None:
    worker.kill()
    worker.communicate()


@atexit.register
def _stop_idle() -> None:
    while _idle:
        _stop(_idle.pop())


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_idle.clear)  # their pipes are the parent's
