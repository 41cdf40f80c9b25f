"""What a picture file says about itself, and its further pages."""

import struct
from pathlib import Path

from PIL import ExifTags, Image, ImageOps


def camera_facts(path: Path) -> dict[str, str]:
    """The camera and the time. The GPS position is left out, since notes can end up in what is published."""
    with Image.open(path) as image:
        try:
            exif = image.getexif()
            taken = str(exif.get_ifd(ExifTags.IFD.Exif).get(ExifTags.Base.DateTimeOriginal, ""))
            make, model = (str(exif.get(tag, "")).strip("\0 ") for tag in (ExifTags.Base.Make, ExifTags.Base.Model))
        except (ValueError, TypeError, SyntaxError, OSError, struct.error):  # damaged metadata need not lose the pixels
            return {}
    camera = model if model.casefold().startswith(make.casefold().partition(" ")[0]) else f"{make} {model}"
    facts = {"camera": camera.strip(), "date taken": taken.strip("\0 :").replace(":", "-", 2)}
    return {name: value for name, value in facts.items() if value}


def tiff_page(path: Path, index: int) -> Image.Image:
    with Image.open(path) as tiff:
        tiff.seek(index)
        page = ImageOps.exif_transpose(tiff)
    if page.mode.startswith("I"):
        page = page.convert("I").point(lambda value: value / 257)
    return page.convert("RGB")
