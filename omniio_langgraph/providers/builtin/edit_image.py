"""edit-image: levels, marks, crop, turn, flip, reframe, resize, a logo and the format, in that order."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeVar

from PIL import Image, ImageOps
from pydantic import BaseModel, ValidationError

from omniio_langgraph.config import problems_of
from omniio_langgraph.errors import ProviderError
from omniio_langgraph.execution.job import Input, Job
from omniio_langgraph.media.formats.names import file_name
from omniio_langgraph.media.image import edits
from omniio_langgraph.media.image.marks import Box, Mark, marked, place_of
from omniio_langgraph.media.image.pictures import JPEG_QUALITY, flatten, open_frames, open_picture, plays_of
from omniio_langgraph.media.image.retouching import Adjust, Overlay, adjusted, overlaid, within_border
from omniio_langgraph.media.reading.photos import camera_facts
from omniio_langgraph.providers.declaration import ProviderDeclaration
from omniio_langgraph.providers.shared.brand import brand_of
from omniio_langgraph.providers.shared.inputs import inputs_of
from omniio_langgraph.providers.shared.reframing import Crops, background_of, framed
from omniio_langgraph.registry.asset import name_of

PROVIDER = ProviderDeclaration()

_MOVING = (*edits.ANIMATED, "avif")

M = TypeVar("M", bound=BaseModel)


def run(job: Job) -> Path:
    if not any(value for name, value in job.params.items() if name != "fit"):
        raise ProviderError(
            "No crop, size, rotation, flip or format was given, nor any other edit that can be made here. "
            "To change what a picture shows, name an image service under `providers.generate-image` in omniio.toml."
        )
    if job.params["paper"] and job.params["format"] != "pdf":
        raise ProviderError("`paper` is the size of a PDF's pages. Set `format` to pdf, or leave it out.")
    source = inputs_of(job, "image")[0]
    name, measured = name_of(source.asset), source.asset["measured"]
    ending = job.params["format"] or _usual_format(measured.get("format"), measured.get("frames") or 1)
    frames, milliseconds = list[Image.Image](), list[float]()
    for frame, lasts in _edited(job, source, ending):
        frames.append(frame)
        milliseconds.append(lasts)
        if frames[1:]:
            _check_frames(job, frames[0], measured["frames"])
    path = job.out / file_name(Path(name).stem, "edited", ending)
    plays = plays_of(source.path) if frames[1:] else 0
    saving = edits.Saving(milliseconds, plays, job.params["quality"] or JPEG_QUALITY, job.params["paper"])
    size = _save(job, frames, path, saving)
    return job.add_output(path, f"{name}, edited to {size[0]}x{size[1]}")


def _save(job: Job, frames: list[Image.Image], path: Path, saving: edits.Saving) -> tuple[int, int]:
    if not (most := job.params["max_kilobytes"]):
        edits.save_as(frames, path, saving)
        return frames[0].size
    may_shrink = not any(job.params[name] for name in ("width", "height", "scale"))
    size, how = edits.save_within(frames, path, saving, most * 1000, may_shrink=may_shrink)
    told = f"{path.name} is {path.stat().st_size / 1000:,.1f} kB{how}"
    if path.stat().st_size <= most * 1000:
        job.notice(f"{told}.")
    else:
        job.shortfall(f"{told}, which is over {most:g} kB. Ask for fewer pixels, or for JPG or WebP.")
    return size


def _usual_format(was: Any, frames: int) -> str:
    if was in edits.FORMATS:
        return str(was)
    return "webp" if was == "avif" and frames > 1 else "jpg" if was in ("heic", "mpo", "avif") else "png"


def _edited(job: Job, source: Input, ending: str) -> Iterator[tuple[Image.Image, float]]:
    name, was, count = name_of(source.asset), *map(source.asset["measured"].get, ("format", "frames"))
    several = (count or 1) > 1 and was != "jpg"
    kept = several and (ending in edits.PAGED if was == "tiff" else was in _MOVING and ending in edits.ANIMATED)
    if facts := camera_facts(source.path) if was != "svg" else {}:
        turned = "It was stored turned or mirrored, and its pixels are now upright. " * ("orientation" in facts)
        job.notice(f"{name}: {turned}Its camera data (EXIF{', with a GPS position' * ('GPS' in facts)}) was removed.")
    crops, trims, logo = Crops(), Crops(), _logo(job)
    for picture, lasts in open_frames(source.path) if kept else [(open_picture(source.path), 0.0)]:
        picture = framed(job, _turned(job, _retouched(job, picture, name), trims), crops)
        if (ground := background_of(job)) and ground != "transparent":
            picture = flatten(picture, ground)
        elif picture.mode == "RGBA" and ending in ("jpg", "bmp", "pdf"):
            job.notice(f"{ending.upper()} has no transparency, so the transparent parts are white.")
        yield overlaid(picture, *logo) if logo else picture, lasts
    if several and not kept:
        job.notice(f"{name} holds several frames. Only the first was edited, since it is saved as {ending.upper()}.")


def _retouched(job: Job, picture: Image.Image, name: str) -> Image.Image:
    if job.params["adjust"]:
        picture = adjusted(picture, _read(Adjust, job.params["adjust"], "adjust"))
    marks, placed = [_read(Mark, one, "marks") for one in job.params["marks"] or ()], list[tuple[Mark, Box]]()
    if any(mark.find for mark in marks):
        from omniio_langgraph.media.image.found_marks import found_marks

        placed, missing = found_marks(picture, [mark for mark in marks if mark.find])
        for phrase in missing:
            job.shortfall(f"{phrase!r} was not found in {name}, so it is not marked or hidden. Give its place in `at`.")
    placed += [(mark, place_of(mark, picture.size)) for mark in marks if not mark.find]
    return marked(picture, sorted(placed, key=lambda one: marks.index(one[0]))) if placed else picture


def _turned(job: Job, picture: Image.Image, trims: Crops) -> Image.Image:
    params = job.params
    if params["box"]:
        picture = edits.crop_to_box(picture, [_number(edge) for edge in params["box"]])
    if params["trim"]:
        if picture.size not in trims:
            trims[picture.size] = within_border(picture)
        picture = picture.crop(trims[picture.size])
    picture = edits.turn(picture, params["rotate"] or 0)
    if params["flip"]:
        picture = (ImageOps.mirror if params["flip"] == "horizontal" else ImageOps.flip)(picture)
    return picture.convert("LA").convert(picture.mode) if params["greyscale"] else picture


def _logo(job: Job) -> tuple[Overlay, Image.Image | None] | None:
    """A configured brand's logo is placed only when `overlay` asks for it."""
    stated, overlay = (job.params["brand"] or {}).get("logo"), _read(Overlay, job.params["overlay"] or {}, "overlay")
    if not stated and job.params["overlay"] is None:
        return None
    if overlay.text.strip():
        if stated:
            raise ProviderError("One task places a logo or `overlay.text`, not both. Add the other in a second task.")
        return overlay, None
    if not (logo := brand_of(job).logo):
        raise ProviderError(
            '`overlay` has nothing to place. Give its `text`, or `brand` as {"logo": an input\'s name}.'
        )
    return overlay, logo


def _read(model: type[M], given: Any, name: str) -> M:
    try:
        return model.model_validate(given)
    except ValidationError as error:
        problems = "; ".join(problems_of(error))
        raise ProviderError(f"`{name}` is wrong: {problems}. Its keys are {', '.join(model.model_fields)}.") from None


def _number(value: object) -> float:
    try:
        return float(str(value))
    except ValueError:
        raise ProviderError(f"The crop box holds {value!r}, which is not a number. Give four numbers.") from None


def _check_frames(job: Job, frame: Image.Image, count: int) -> None:
    """They are all held in memory to be saved."""
    if frame.width * frame.height * count > (most := job.settings.limits.megapixels) * 1e6:
        raise ProviderError(
            f"{count} frames of {frame.width}x{frame.height} are over {most:g} megapixels in all "
            "(`limits.megapixels`). Ask for a smaller size."
        )
