"""Files as data URIs."""

import base64
import io

from PIL import Image

PICTURE_QUALITY = 86  # no visible loss on photos, nor round a poster's lettering


def data_uri(data: bytes, mime_type: str) -> str:
    return f"data:{mime_type};base64,{base64.b64encode(data).decode()}"


def picture_uri(image: Image.Image) -> str:
    """The picture as WebP, which keeps transparency and drops the camera's metadata."""
    packed = io.BytesIO()
    image.save(packed, "WEBP", quality=PICTURE_QUALITY, method=2)
    return data_uri(packed.getvalue(), "image/webp")
