"""Hiding the joints between boxes that paint alike, such as the cells of a table's row.

Where two meet within a pixel, each covers only part of it, and the page shows through as a hairline. Their edges lie on
whole CSS pixels, so such a page is drawn at a whole scale and then shrunk.
"""

import math

import cv2
import numpy as np
from numpy.typing import NDArray

from omniio_langgraph.media.canvas.layout.engine import Size
from omniio_langgraph.media.canvas.layout.nodes import Node
from omniio_langgraph.media.canvas.layout.paint import paint_of

MOST_SIDE = 6000  # pixels. A hairline is lost in a larger picture, and costs much memory to hide


def seamless_scale(body: Node, size: Size, scale: float) -> float:
    """The scale at which to draw a page that is wanted at this one."""
    whole = math.ceil(scale)
    return whole if whole != scale and max(size) * whole <= MOST_SIDE and _has_joints(body, size) else scale


def shrunk(pixels: NDArray[np.uint8], size: Size, scale: float) -> NDArray[np.uint8]:
    """To the size that the engine gives the page at this scale, which it holds in single precision if it is over 1."""
    width, height = (max(int(side * (float(np.float32(scale)) if scale > 1 else scale)), 1) for side in size)
    return np.asarray(cv2.resize(pixels, (width, height), interpolation=cv2.INTER_AREA), np.uint8)


def _has_joints(body: Node, size: Size) -> bool:
    starts, ends = set[object](), set[object]()
    for node in body.walk():
        if node.is_inline or min(node.box[2:]) < 1 or not (paint := paint_of(node, size)):
            continue
        box, ground = node.box, (paint.fill, *paint.stops)
        top, right, bottom, left = paint.borders
        if any(ground) or top or bottom:
            starts.add(("across", box.x, box.y, box.height, ground))
            ends.add(("across", box.right, box.y, box.height, ground))
        if any(ground) or left or right:
            starts.add(("down", box.y, box.x, box.width, ground))
            ends.add(("down", box.bottom, box.x, box.width, ground))
    return not starts.isdisjoint(ends)
