"""edit-image: crop, turn, flip, reframe, resize and convert, in that order."""

from pathlib import Path

from PIL import Image, ImageOps

from omniio_langgraph.errors import ProviderError
from omniio_langgraph.execution.job import Job
from omniio_langgraph.media.formats.names import file_name
from omniio_langgraph.media.image import edits
from omniio_langgraph.media.image.finishing import ratio_of
from omniio_langgraph.media.image.pictures import open_picture
from omniio_langgraph.providers.declaration import ProviderDeclaration
from omniio_langgraph.providers.shared.inputs import inputs_of
from omniio_langgraph.registry.asset import name_of

PROVIDER = ProviderDeclaration()

_MOSTLY = 0.85  # a crop that keeps less of the subject than this is worth a word
_RATIO_TOLERANCE = 0.005


def run(job: Job) -> Path:
    if not any(value for name, value in job.params.items() if name != "fit"):
        raise ProviderError(
            "No crop, size, rotation, flip or format was given, and those are the edits that can be made here. "
            "To change what a picture shows, name an image service under `providers.generate-image` in omniio.toml."
        )
    source, params = inputs_of(job, "image")[0], job.params
    picture = open_picture(source.path)
    if params["box"]:
        picture = edits.crop_to_box(picture, [_number(edge) for edge in params["box"]])
    picture = edits.turn(picture, params["rotate"] or 0)
    if params["flip"]:
        picture = (ImageOps.mirror if params["flip"] == "horizontal" else ImageOps.flip)(picture)
    if params["greyscale"]:
        picture = picture.convert("LA").convert(picture.mode)
    picture = _resized(job, _reframed(job, picture))
    was = source.asset["measured"].get("format")
    ending = params["format"] or (was if was in edits.FORMATS else "jpg" if was in ("heic", "mpo", "avif") else "png")
    if picture.mode == "RGBA" and ending in ("jpg", "bmp", "pdf"):
        job.notice(f"{ending.upper()} has no transparency, so the transparent parts are white.")
    if source.asset["measured"].get("frames", 1) > 1 and was != "jpg":
        job.notice(f"{name_of(source.asset)} holds several frames. Only the first was edited.")
    path = edits.save_as(picture, job.out / file_name(Path(name_of(source.asset)).stem, "edited", ending))
    return job.add_output(path, f"{name_of(source.asset)}, edited to {picture.width}x{picture.height}")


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


def _reframed(job: Job, picture: Image.Image) -> Image.Image:
    if (ratio := _ratio(job)) is None:
        return picture
    if job.params["fit"] == "pad":
        _check_size(job, max(picture.width, picture.height * ratio), max(picture.height, picture.width / ratio))
        return edits.pad_to_ratio(picture, ratio)
    picture, kept = edits.crop_to_ratio(picture, ratio)
    if kept < _MOSTLY:
        job.notice("The subject is larger than that shape allows, so its edges were cut. `fit: pad` keeps all of it.")
    return picture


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
