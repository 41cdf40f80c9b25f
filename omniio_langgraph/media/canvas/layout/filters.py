"""CSS `filter`, on a picture."""

import re

import numpy as np
from PIL import Image, ImageFilter

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.canvas.layout.nodes import share_in

MOST_BLUR = 200  # pixels
_GREY = np.tile([0.2126, 0.7152, 0.0722], (3, 1))
_SEPIA = np.array([[0.393, 0.769, 0.189], [0.349, 0.686, 0.168], [0.272, 0.534, 0.131]])
# What each does at its full amount: a matrix, and what is added. Of `_KEEPING`, at an amount of 0.
_CHANGING = {"grayscale": (_GREY, 0), "sepia": (_SEPIA, 0), "invert": (-np.eye(3), 255)}
_KEEPING = {"saturate": (_GREY, 0), "brightness": (np.zeros((3, 3)), 0), "contrast": (np.zeros((3, 3)), 128)}


def filtered(picture: Image.Image, value: str, scale: float) -> Image.Image:
    for name, given in re.findall(r"([\w-]+)\(([^()]*)\)", value.lower()):
        amount = share_in(given.strip().removesuffix("px"))
        if name == "blur" and amount >= 0:
            picture = picture.filter(ImageFilter.GaussianBlur(min(amount * scale, MOST_BLUR)))
        elif name in _CHANGING | _KEEPING and 0 <= amount < 1e4:
            matrix, added = (_CHANGING | _KEEPING)[name]
            share = min(amount, 1) if name in _CHANGING else 1 - amount
            rows = np.column_stack([np.eye(3) * (1 - share) + matrix * share, [added * share] * 3])
            changed = picture.convert("RGB").convert("RGB", tuple(rows.ravel().tolist()))
            if picture.mode == "RGBA":
                changed.putalpha(picture.getchannel("A"))
            picture = changed
        else:
            known = ", ".join(["blur", *_CHANGING, *_KEEPING])
            raise MediaError(f"CSS `filter: {name[:20]}({given[:20]})` cannot be drawn. Use {known}.")
    return picture
