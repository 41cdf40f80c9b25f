"""Checks on how a picture, page or frame looks."""

import zipfile
from pathlib import Path

import cv2
import numpy as np
from PIL import ExifTags, Image, ImageColor

from evals.jobs.checks.context import Context, require, require_none, require_within
from evals.jobs.checks.matching import find_logo, grey, has_photo
from evals.jobs.checks.opening import (
    VIDEOS,
    frames_at,
    lettering,
    lettering_boxes,
    pdf_of,
    pictures_of,
    seconds_of,
    size_of,
)
from evals.jobs.checks.phrases import holds

_SAME_COLOUR = 14  # of 255 in each channel, which allows for JPEG and video


def pixels(file: Path, wanted: list[int], context: Context) -> None:
    require(list(size := size_of(file)) == wanted, f"{size[0]}x{size[1]} pixels")


def kilobytes(file: Path, wanted: int, context: Context) -> None:
    require_within(file.stat().st_size / 1024, [0, wanted], "kB")


def colours(file: Path, wanted: list[str], context: Context) -> None:
    """Each is used somewhere other than in the job's logo, which would bring them along."""
    missing = set(wanted)
    logos = [context.inputs / name for name, recipe in context.recipes.items() if "logo" in recipe]
    for picture in pictures_of(file):
        values = np.array(picture, np.int16)
        for left, top, right, bottom in filter(None, (find_logo(picture, logo) for logo in logos)):
            values[top:bottom, left:right] = -99
        near = {
            colour: (np.abs(values - ImageColor.getrgb(colour)).max(2) <= _SAME_COLOUR).mean() for colour in missing
        }
        if not (missing := {colour for colour, share in near.items() if share < 0.0004}):
            return
    require_none(sorted(missing), "not used")


def logo(file: Path, wanted: str | dict[str, str], context: Context) -> None:
    """Whole and unstretched, on some page or frame; or `{file, where}`, with `where` `all`, `first` or `last`."""
    name, place = (wanted, "") if isinstance(wanted, str) else (wanted["file"], wanted["where"])
    end = 2 if file.suffix.lower() in VIDEOS else 1  # since it may fade in or out
    pictures = pictures_of(file)[{"first": slice(end), "last": slice(-end, None)}.get(place, slice(None))]
    found = (find_logo(picture, context.inputs / name) for picture in pictures)
    require(all(found) if place == "all" else any(found), "the logo is missing, cut, stretched or recoloured")


def photo(file: Path, wanted: str, context: Context) -> None:
    """It is there, upright and unstretched. It may be cropped, tinted or partly covered."""
    source = pictures_of(context.inputs / wanted)[0]
    require(any(has_photo(one, source) for one in pictures_of(file)), f"{wanted} is missing, stretched or on its side")


def qr(file: Path, wanted: str, context: Context) -> None:
    readers = (cv2.QRCodeDetectorAruco(), cv2.QRCodeDetector())
    pages = [page.render(scale=3).to_pil() for page in pdf_of(file)] if file.suffix == ".pdf" else pictures_of(file)
    greys = (grey(page, side) for page in pages for side in (2500, 1200))
    read = (reader.detectAndDecode(form)[0] for one in greys for form in (one, 255 - one) for reader in readers)
    require(any(text.rstrip("/") == wanted for text in read), f"no QR code gives {wanted}")


def clear_of_edges(file: Path, wanted: list[int], context: Context) -> None:
    """No lettering within so many pixels of the top and of the bottom. OCR's boxes are a little loose."""
    picture = pictures_of(file)[0]
    top, bottom = wanted[0] - 12, picture.height - wanted[1] + 12
    boxes = lettering_boxes(picture)
    require(boxes, "no lettering")
    require_none(
        [text for text, box in boxes if len(text) > 2 and (box[1] < top or box[3] > bottom)], "too near the edge"
    )


def border(file: Path, wanted: str, context: Context) -> None:
    """Padded with this colour on two opposite sides."""
    near = np.abs(np.asarray(pictures_of(file)[0], np.int16) - ImageColor.getrgb(wanted)).max(2) <= 6
    require(max(near[[0, -1]].mean(), near[:, [0, -1]].mean()) > 0.95, f"not padded with {wanted}")


def no_location(file: Path, wanted: bool, context: Context) -> None:
    with Image.open(file) as picture:
        require(not picture.getexif().get_ifd(ExifTags.IFD.GPSInfo), "holds its GPS position")


def illustrated(file: Path, wanted: int, context: Context) -> None:
    """A Word file has at least so many charts or pictures."""
    with zipfile.ZipFile(file) as archive:
        count = archive.read("word/document.xml").count(b"<w:drawing")
    require(count >= wanted, f"{count} charts or pictures")


def never_shows(file: Path, wanted: list[str], context: Context) -> None:
    """Not on a page or in a picture beneath it, nor in a video, which is looked at four times a second."""
    if file.suffix.lower() in VIDEOS:
        pictures = frames_at(file, list(np.arange(0, min(seconds_of(file), 120), 0.25)))
    else:
        beneath = [part for page in pdf_of(file) for part in page.get_objects() if hasattr(part, "get_bitmap")]
        pictures = [*pictures_of(file), *(part.get_bitmap().to_pil() for part in beneath)]
    last = None
    for picture in (picture for picture in pictures if min(picture.size) > 30):
        small = np.asarray(picture.convert("L").resize((320, 180)), np.int16)
        if last is None or (np.abs(small - last) > 20).sum() > 120:  # more than a pointer's move
            text, last = lettering(picture), small
            require_none([phrase for phrase in wanted if holds(text, phrase)], "can be read")
