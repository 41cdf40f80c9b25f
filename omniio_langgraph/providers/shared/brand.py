"""The brand and the template of a job: from its parameters and their inputs, or else from the configuration."""

from functools import lru_cache
from pathlib import Path

from PIL import Image

from omniio_langgraph.errors import ProviderError
from omniio_langgraph.execution.job import Input, Job
from omniio_langgraph.media.canvas.brand import Brand, trimmed_logo
from omniio_langgraph.media.canvas.fonts import add_fonts
from omniio_langgraph.media.image.pictures import open_picture
from omniio_langgraph.registry.asset import name_of

LOGO_SIDE = 1200


def brand_of(job: Job) -> Brand:
    """Each of its three parts is the plan's, or else the configuration's."""
    if "brand" not in job.params:
        return Brand()
    stated, default = job.params["brand"] or {}, job.settings.brand
    logos = [item.path for item in job.roles.get("logo", ())] if "logo" in stated else [default.logo]
    fonts = [item.path for item in job.roles.get("fonts", ())] if "fonts" in stated else default.fonts
    logo = _logo(logos[0], logos[0].stat().st_mtime_ns) if logos and logos[0] else None
    return Brand(tuple(stated.get("colours", default.colours)), logo, add_fonts(fonts))


def template_of(job: Job, format: str) -> Input | None:
    """The file whose masters or styles the result is to be built on."""
    template = next(iter(job.roles.get("template", ())), None)
    if template and template.asset["measured"].get("format") != format:
        raise ProviderError(f"The template {name_of(template.asset)} is no {format.upper()} file. Attach one that is.")
    if template and not job.params.get("template"):
        job.notice(f"{name_of(template.asset)} looks like a template, so the result is built on it.")
    return template


@lru_cache(8)
def _logo(path: Path, modified: int) -> Image.Image:
    return trimmed_logo(open_picture(path, LOGO_SIDE))
