"""The theme of a job. It depends only on the brand, the style words and the user's picture."""

import re
from functools import lru_cache
from pathlib import Path

from omniio_langgraph.execution.job import Job
from omniio_langgraph.media.canvas.brand import branded
from omniio_langgraph.media.canvas.fonts import missing_glyphs
from omniio_langgraph.media.canvas.style import read_style
from omniio_langgraph.media.canvas.theme import Theme, make_theme
from omniio_langgraph.media.image.pictures import open_picture, palette_of
from omniio_langgraph.providers.shared.brand import brand_of
from omniio_langgraph.providers.shared.inputs import inputs_of
from omniio_langgraph.registry.asset import UPLOAD

_HEX_CODE = re.compile(r"#[0-9a-fA-F]{3}")
_SAMPLE_PIXELS = 512
_MISSING_SHOWN = 12


def theme_of(job: Job, *, is_designed: bool = False) -> Theme:
    """From the brand, the `style` parameter and the first uploaded picture among the inputs, in that order.

    Whoever designs a page freely has read the style, so nothing in it is then approximated. Nor is it worth saying
    where exact colours or a template settle the look.
    """
    style = job.params.get("style") or ""
    uploads = [item for item in inputs_of(job, "image") if item.asset["provider"] == UPLOAD]
    brand = brand_of(job)
    palette = brand.colours or (_palette(uploads[0].path, uploads[0].asset["sha256"]) if uploads else ())
    theme = branded(make_theme(style, palette), brand)
    is_settled = is_designed or brand.colours or _HEX_CODE.search(style) or job.params.get("template")
    if not is_settled and (unknown := read_style(style).unknown):
        job.notice(
            f'The style "{style}" was approximated with a {"dark" if theme.dark else "light"}, {theme.mood} theme: '
            f"no look is defined for {', '.join(map(repr, unknown))}. Colour names, hex codes and words such as "
            "elegant, bold, playful or minimal are followed."
        )
    return theme


def has_chosen_background(job: Job) -> bool:
    """Whether the user chose light, dark or a background colour, which no layout may then change."""
    style = read_style(job.params.get("style") or "")
    return style.dark is not None or style.ground is not None


def report_missing_glyphs(job: Job, text: str) -> None:
    """Tell the user which characters were left out because no bundled font has them."""
    if missing := missing_glyphs(text):
        listed = ", ".join(f"{c} (U+{ord(c):04X})" for c in missing[:_MISSING_SHOWN] if c.isprintable())
        more = " and others" if len(missing) > _MISSING_SHOWN else ""
        job.shortfall(f"No bundled font can draw {listed or 'some characters'}{more}, so that was left out. Reword it.")


@lru_cache(maxsize=64)
def _palette(path: Path, sha256: str) -> tuple[str, ...]:
    return tuple(palette_of(open_picture(path, _SAMPLE_PIXELS)))
