"""Writing an animated GIF as its frames come."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import av
import numpy as np
from PIL import Image

GIF_FPS = 20  # a GIF counts in hundredths of a second, and this divides them evenly


def encode_gif(path: Path, frames: Iterable[Image.Image], samples: Sequence[Image.Image]) -> Path:
    """One palette, drawn from the samples, serves every frame, so that what does not move is stored once."""
    strip = np.concatenate([np.asarray(sample)[::2, ::2] for sample in samples])
    palette = Image.fromarray(strip).quantize(255, Image.Quantize.MEDIANCUT)  # the encoder needs one spare colour
    rgb = np.reshape(palette.getpalette() or [], (-1, 3))
    argb = np.zeros((256, 4), np.uint8)
    argb[: len(rgb), 0], argb[: len(rgb), 1:] = 255, rgb
    with av.open(str(path), "w") as media:
        stream = media.add_stream("gif", rate=GIF_FPS)
        assert isinstance(stream, av.VideoStream)
        stream.width, stream.height, stream.pix_fmt = *samples[0].size, "pal8"
        for index, picture in enumerate(frames):
            indices = np.asarray(picture.quantize(palette=palette, dither=Image.Dither.NONE))
            frame = av.VideoFrame.from_ndarray((indices, argb), format="pal8")  # type: ignore[arg-type, unused-ignore]
            frame.pts = index
            media.mux(stream.encode(frame))
        media.mux(stream.encode(None))
    return path
