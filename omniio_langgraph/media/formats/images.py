"""Measuring pictures."""

import re
import warnings
from pathlib import Path
from typing import Any

from PIL import ExifTags, Image

from omniio_langgraph.config import Limits
from omniio_langgraph.media.formats.containers import is_cut_short
from omniio_langgraph.media.formats.limits import check_limit, damaged, past_limit

QUICK_PIXELS = 4_200_000  # a larger picture is not decoded to see whether it is transparent
_SIDEWAYS = (5, 6, 7, 8)  # EXIF orientations
_PIXELS_PER = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "em": 16}


def measure_image(path: Path, format: str, limits: Limits) -> dict[str, Any]:
    if format == "svg":
        return _measure_svg(path)
    if format in ("heic", "avif", "webp") and is_cut_short(path):
        raise damaged(format)
    if format == "heic":
        import pi_heif

        pi_heif.register_heif_opener()
    with _open(path, limits) as image:
        width, height = image.size
        check_limit(limits, "megapixels", width * height / 1e6)
        if format == "png":
            # Checksums show damage without decoding; so would `getexif`, which decodes to look for a late chunk.
            frames, exif = getattr(image, "n_frames", 1), Image.Image.getexif(image)
            image.verify()
        else:
            exif, frames = image.getexif(), getattr(image, "n_frames", 1)
        # Pillow turns a TIFF's size itself.
        if format != "tiff" and exif.get(ExifTags.Base.Orientation) in _SIDEWAYS:
            width, height = height, width
        if format == "tiff":
            check_limit(limits, "pages", frames)
            _check_pages(image, frames, path.stat().st_size, limits)
        elif format in ("jpg", "gif", "bmp", "ico"):
            image.draft(None, (1, 1))  # a JPEG is then decoded at an eighth of its size
            image.seek(frames - 1 if format == "gif" else 0)
            image.load()
    facts = {"width": width, "height": height, "frames": frames}
    if format in ("png", "webp", "gif") and width * height <= QUICK_PIXELS and _is_transparent(path):
        facts["transparent"] = True
    return facts


def _is_transparent(path: Path) -> bool:
    with Image.open(path) as image:
        return image.has_transparency_data and any(image.convert("RGBA").getchannel("A").histogram()[:128])


def _open(path: Path, limits: Limits) -> Image.Image:
    # Pillow's own guard is process-wide, and by default would refuse pictures that the limit allows.
    if Image.MAX_IMAGE_PIXELS is not None:
        Image.MAX_IMAGE_PIXELS = max(Image.MAX_IMAGE_PIXELS, int(limits.megapixels * 1e6))
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            return Image.open(path)
    except Image.DecompressionBombError:
        raise past_limit(limits, "megapixels", f"more than {2 * limits.megapixels:,.0f}") from None


def _check_pages(tiff: Any, pages: int, size: int, limits: Limits) -> None:
    tags = ExifTags.Base
    for page in range(pages):
        tiff.seek(page)
        check_limit(limits, "megapixels", tiff.width * tiff.height / 1e6)
        starts = tiff.tag_v2.get(tags.StripOffsets) or tiff.tag_v2.get(tags.TileOffsets, ())
        lengths = tiff.tag_v2.get(tags.StripByteCounts) or tiff.tag_v2.get(tags.TileByteCounts, ())
        if any(start + length > size for start, length in zip(starts, lengths, strict=False)):
            raise damaged("tiff")


def _measure_svg(path: Path) -> dict[str, Any]:
    from lxml import etree

    root = etree.fromstring(path.read_bytes().lstrip(), etree.XMLParser(resolve_entities=False, huge_tree=True))
    view = [float(number) for number in root.get("viewBox", "").replace(",", " ").split()]
    view_width, view_height = view[2:] if len(view) == 4 and min(view[2:]) > 0 else (300, 150)  # as browsers do
    width, height = _pixels(root.get("width", "")), _pixels(root.get("height", ""))
    width = width or (height * view_width / view_height if height else view_width)
    height = height or width * view_height / view_width
    return {"width": max(1, round(width)), "height": max(1, round(height)), "frames": 1}


def _pixels(length: str) -> float | None:
    match = re.fullmatch(r"\s*([\d.]+)\s*([a-z]*)\s*", length)
    return float(match[1]) * _PIXELS_PER[match[2]] if match and match[2] in _PIXELS_PER else None
