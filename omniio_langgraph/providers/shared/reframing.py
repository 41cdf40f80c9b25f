"""Bringing a picture to the shape, size and margin that a job asks for."""

from PIL import Image

from omniio_langgraph.config import as_hex
from omniio_langgraph.errors import ProviderError
from omniio_langgraph.execution.job import Job
from omniio_langgraph.media.image import edits
from omniio_langgraph.media.image.finishing import ratio_of

_MOSTLY = 0.85  # a crop that keeps less of the subject than this is worth a word
_RATIO_TOLERANCE = 0.005

Size = tuple[int, int]
Crops = dict[Size, tuple[int, int, int, int]]  # frames of one size share a crop, so that an animation does not shake


def framed(job: Job, picture: Image.Image, crops: Crops) -> Image.Image:
    """The margin lies within a stated shape or size, and otherwise round the picture."""
    ratio, is_padded = _ratio(job), job.params["fit"] == "pad"
    own = (max if is_padded else min)(picture.width, picture.height * ratio) if ratio else picture.width
    shape, (width, height) = ratio or picture.width / picture.height, (job.params["width"], job.params["height"])
    across = width or (height * shape if height else own * (job.params["scale"] or 1))
    size = max(1, round(across)), max(1, round(height or across / shape))
    margin = round(given * min(size) if (given := job.params["margin"] or 0) < 1 else given)
    if not ratio and margin:
        inside = (size[0] - 2 * margin) if width else (size[1] - 2 * margin) * shape if height else size[0]
        size = round(inside) + 2 * margin, round(inside / shape) + 2 * margin
    if min(inner := (size[0] - 2 * margin, size[1] - 2 * margin)) < 1:
        raise ProviderError(f"A margin of {margin} pixels leaves no room for the picture. Ask for less.")
    if size[0] * size[1] > (most := job.settings.limits.megapixels) * 1e6:
        raise ProviderError(f"{size[0]}x{size[1]} is over {most:g} megapixels (`limits.megapixels`). Ask for less.")
    if ratio and is_padded:
        scale = min(inner[0] / picture.width, inner[1] / picture.height)
        inner = max(1, round(picture.width * scale)), max(1, round(picture.height * scale))
    elif ratio:
        picture = _cropped(job, picture, inner[0] / inner[1] if margin else ratio, crops)
    if inner[0] > picture.width * 2:
        job.notice(f"The picture was enlarged from {picture.width} pixels wide, which adds no detail.")
    return edits.centred(picture.resize(inner, Image.Resampling.LANCZOS), size, background_of(job))


def background_of(job: Job) -> str | None:
    if not (given := job.params["background"]) or given.lower() == "transparent":
        return "transparent" if given else None
    try:
        return as_hex(given)
    except ValueError:
        raise ProviderError(f"`background` cannot be {given[:40]!r}. Give a name, #rrggbb or transparent.") from None


def _ratio(job: Job) -> float | None:
    width, height, asked = job.params["width"], job.params["height"], job.params["aspect_ratio"]
    if width and height and asked and abs(width / height / ratio_of(asked) - 1) > 2 * _RATIO_TOLERANCE:
        raise ProviderError(f"{width}x{height} is not {asked}. Give the ratio with only one of width and height.")
    return width / height if width and height else ratio_of(asked) if asked else None


def _cropped(job: Job, picture: Image.Image, ratio: float, crops: Crops) -> Image.Image:
    if picture.size not in crops:
        crops[picture.size], kept = edits.crop_for_ratio(picture, ratio)
        if kept < _MOSTLY:
            job.notice(
                "The subject is larger than that shape allows, so its edges were cut. `fit: pad` keeps all of it."
            )
    return picture.crop(crops[picture.size])
