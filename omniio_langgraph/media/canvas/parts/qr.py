"""QR codes: always black on white, since a scanner may not read any other."""

import re

import numpy as np
import segno
from PIL import Image, ImageOps

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.canvas.parts.picture import Picture

LONGEST = 1000  # bytes: a phone struggles with a denser code
QUIET = 4  # modules of white on each side, as the standard asks


def scanned(picture: Image.Image) -> str:
    """Empty if it cannot be read. Each of OpenCV's readers misses some sound codes, at some sizes."""
    import cv2

    grey = picture.convert("L")
    tries = (np.asarray(ImageOps.contain(grey, (side, side), Image.Resampling.BICUBIC)) for side in (600, 350, 900))
    readers = (cv2.QRCodeDetector(), cv2.QRCodeDetectorAruco())
    return next((str(text) for one in tries for reader in readers if (text := reader.detectAndDecode(one)[0])), "")


def qr_picture(text: str) -> Picture:
    """One unit of its width is one module."""
    if not (text := text.strip()):
        raise MediaError("<x-qr> is empty. Put the address or the text to encode inside it.")
    if len(text.encode(errors="replace")) > LONGEST:
        raise MediaError(f"The QR code's text is over {LONGEST:,} bytes, too dense to scan. Encode a short link.")
    matrix = segno.make_qr(text.encode(errors="replace"), error="m", encoding="utf-8").matrix
    side = len(matrix) + 2 * QUIET
    runs = "".join(
        f"M{run.start() + QUIET} {y + QUIET}h{len(run[0])}v1h-{len(run[0])}z"
        for y, row in enumerate(matrix)
        for run in re.finditer(b"\x01+", bytes(row))
    )
    body = f'<rect width="{side}" height="{side}" rx="1.5" fill="#fff"/><path d="{runs}"/>'
    return Picture(f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {side} {side}">{body}</svg>', side, side)
