"""What a picture file says about itself, and its further pages."""

import struct
from pathlib import Path

from PIL import ExifTags, Image, ImageOps


def camera_facts(path: Path) -> dict[str, str]:
    """The camera, the time and any turn. A GPS position is not given, since notes can end up in what is published."""
    with Image.open(path) as image:
        xmp = image.info.get("xmp") or b""
        try:
            exif = image.getexif()
            taken = str(exif.get_ifd(ExifTags.IFD.Exif).get(ExifTags.Base.DateTimeOriginal, ""))
            has_position = ExifTags.GPS.GPSLatitude in exif.get_ifd(ExifTags.IFD.GPSInfo)
            is_turned = exif.get(ExifTags.Base.Orientation) in range(2, 9)
            make, model = (str(exif.get(tag, "")).strip("\0 ") for tag in (ExifTags.Base.Make, ExifTags.Base.Model))
        except (ValueError, TypeError, SyntaxError, OSError, struct.error):  # damaged metadata need not lose the pixels
            return {}
    camera = model if model.casefold().startswith(make.casefold().partition(" ")[0]) else f"{make} {model}"
    facts = {"camera": camera.strip(), "date taken": taken.strip("\0 :").replace(":", "-", 2)}
    facts["GPS"] = "it holds the position where it was taken" * (has_position or b"GPSLatitude" in xmp)
    facts["orientation"] = "stored turned or mirrored, with an EXIF tag that some programs ignore" * is_turned
    return {name: value for name, value in facts.items() if value}


def tiff_page(path: Path, index: int) -> Image.Image:
    with Image.open(path) as tiff:
        tiff.seek(index)
        page = ImageOps.exif_transpose(tiff)
    if page.mode.startswith("I"):
        page = page.convert("I").point(lambda value: value / 257)
    return page.convert("RGB")
