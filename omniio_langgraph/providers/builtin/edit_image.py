"""edit-image: crop, turn, flip, reframe, resize and convert, in that order."""

from pathlib import Path

from PIL import Image, ImageOps

from omniio_langgraph.errors import ProviderError
from omniio_langgraph.execution.job import Job
from omniio_langgraph.media.formats.names import file_name
from omniio_langgraph.media.image import edits
from omniio_langgraph.media.image.finishing import ratio_of
from omniio_langgraph.media.image.pictures import open_frames, open_picture, plays_of
from omniio_langgraph.providers.declaration import ProviderDeclaration
from omniio_langgraph.providers.shared.inputs import inputs_of
from omniio_langgraph.registry.asset import name_of

PROVIDER = ProviderDeclaration()

_MOSTLY = 0.85  # a crop that keeps less of the subject than this is worth a word
_RATIO_TOLERANCE = 0.005
_MOVING = (*edits.ANIMATED, "avif")

Size = tuple[int, int]
Crop = tuple[int, int, int, int]


def run(job: Job) -> Path:
    if not any(value for name, value in job.params.items() if name != "fit"):
        raise ProviderError(
            "No crop, size, rotation, flip or format was given, and those are the edits that can be made here. "
            "To change what a picture shows, name an image service under `providers.generate-image` in omniio.toml."
        )
    source = inputs_of(job, "image")[0]
    name, was, count = name_of(source.asset), *map(source.asset["measured"].get, ("format", "frames"))
    ending = job.params["format"] or (was if was in edits.FORMATS else _usual_format(was, count or 1))
    several = (count or 1) > 1 and was != "jpg"
    kept = several and (ending in edits.PAGED if was == "tiff" else was in _MOVING and ending in edits.ANIMATED)
    frames, milliseconds, crops = list[Image.Image](), list[float](), dict[Size, Crop]()
    for frame, lasts in open_frames(source.path) if kept else [(open_picture(source.path), 0.0)]:
        frames.append(_resized(job, _reframed(job, _turned(job, frame), crops)))
        milliseconds.append(lasts)
        if kept:
            _check_frames(job, frames[0], count or 1)
    if frames[0].mode == "RGBA" and ending in ("jpg", "bmp", "pdf"):
        job.notice(f"{ending.upper()} has no transparency, so the transparent parts are white.")
    if several and not kept:
        job.notice(f"{name} holds several frames. Only the first was edited, since it is saved as {ending.upper()}.")
    path = job.out / file_name(Path(name).stem, "edited", ending)
    edits.save_as(frames, path, milliseconds, plays_of(source.path) if kept else 0)
    return job.add_output(path, f"{name}, edited to {frames[0].width}x{frames[0].height}")


def _usual_format(was: str | None, frames: int) -> str:
    return "webp" if was == "avif" and frames > 1 else "jpg" if was in ("heic", "mpo", "avif") else "png"


def _turned(job: Job, picture: Image.Image) -> Image.Image:
    params = job.params
    if params["box"]:
        picture = edits.crop_to_box(picture, [_number(edge) for edge in params["box"]])
    picture = edits.turn(picture, params["rotate"] or 0)
    if params["flip"]:
        picture = (ImageOps.mirror if params["flip"] == "horizontal" else ImageOps.flip)(picture)
    return picture.convert("LA").convert(picture.mode) if params["greyscale"] else picture


def _number(value: object) -> float:
    try:
        return float(str(value))
    except ValueError:
        raise ProviderError(f"The crop box holds {value!r}, which is not a number. Give four numbers.") from None


def _ratio(job: Job) -> float | None:
    width, height, asked = job.params["width"], job.params["height"], job.params["aspect_ratio"]
    if width and height and asked and abs(width / height / ratio_of(asked) - 1) > 2 * _RATIO_TOLERANCE:
        raise ProviderError(f"{width}x{height} is not {asked}. Give the ratio with only one of width and height.")
    return width / height if width and height else ratio_of(asked) if asked else None


def _reframed(job: Job, picture: Image.Image, crops: dict[Size, Crop]) -> Image.Image:
    """Frames of one size share the first one's crop, so that an animation does not shake."""
    if (ratio := _ratio(job)) is None:
        return picture
    if job.params["fit"] == "pad":
        _check_size(job, max(picture.width, picture.height * ratio), max(picture.height, picture.width / ratio))
        return edits.pad_to_ratio(picture, ratio)
    if picture.size in crops:
        return picture.crop(crops[picture.size])
    crops[picture.size], kept = edits.crop_for_ratio(picture, ratio)
    if kept < _MOSTLY:
        job.notice("The subject is larger than that shape allows, so its edges were cut. `fit: pad` keeps all of it.")
    return picture.crop(crops[picture.size])


def _resized(job: Job, picture: Image.Image) -> Image.Image:
    ratio, width, height = _ratio(job) or picture.width / picture.height, job.params["width"], job.params["height"]
    if not width and not height:
        width = picture.width * (job.params["scale"] or 1)
    size = max(1, round(width or height * ratio)), max(1, round(height or width / ratio))
    _check_size(job, *size)
    if size[0] > picture.width * 2:
        job.notice(f"The picture was enlarged from {picture.width} pixels wide, which adds no detail.")
    return picture.resize(size, Image.Resampling.LANCZOS)


def _check_size(job: Job, width: float, height: float) -> None:
    if width * height > (most := job.settings.limits.megapixels) * 1e6:
        raise ProviderError(
            f"{width:.0f}x{height:.0f} is over {most:g} megapixels (`limits.megapixels`). Ask for less."
        )


def _check_frames(job: Job, frame: Image.Image, count: int) -> None:
    """They are all held in memory to be saved."""
    if frame.width * frame.height * count > (most := job.settings.limits.megapixels) * 1e6:
        raise ProviderError(
            f"{count} frames of {frame.width}x{frame.height} are over {most:g} megapixels in all "
            "(`limits.megapixels`). Ask for a smaller size."
        )
