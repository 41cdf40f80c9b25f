"""generate-image with no service: abstract backgrounds, and nothing that pretends to be more."""

import re
import zlib
from pathlib import Path

from omniio_langgraph.errors import ProviderError
from omniio_langgraph.execution.job import Job
from omniio_langgraph.media.canvas.style import read_style
from omniio_langgraph.media.canvas.theme import make_theme
from omniio_langgraph.media.formats.names import file_name
from omniio_langgraph.media.image.backgrounds import QUIET, draw_background, families_for, family_named
from omniio_langgraph.media.image.finishing import LayoutFacts, canvas_size, ratio_of, save_page
from omniio_langgraph.providers.declaration import ProviderDeclaration
from omniio_langgraph.providers.shared.inputs import direction_of
from omniio_langgraph.providers.shared.theme import theme_of

PROVIDER = ProviderDeclaration(stand_in=True)

_SETTING = "name an image service under `providers.generate-image` in omniio.toml"
_ON_ITS_OWN = 0.85  # a pattern that is itself the deliverable need not hold back for words
_ABSTRACT = re.compile(r"\b(background|backdrop|gradient|pattern|texture|wallpaper|abstract)s?\b", re.I)
# "A fox on a white background" and "a wallpaper of a fox" both ask for a fox.
_SETTING_OF_A_THING = re.compile(
    r"\b(on|against|with|over|in|before|remove|replace|blur|change)\b(\s+[\w#-]+){0,4}\s+(background|backdrop)", re.I
)
_DEPICTS = re.compile(r"\b(?:of|showing|featuring|depicting|with)\s+(.+?)(?:\bfor\b|[.;\n]|$)", re.I)


def run(job: Job) -> Path:
    direction = direction_of(job)
    behind_words = job.params["purpose"] == "background" or job.params["stand_in"]
    if not behind_words and not _is_abstract(direction):
        raise ProviderError(
            f"Only abstract backgrounds, gradients and patterns can be drawn without a service. For this, {_SETTING}."
        )
    theme, second = theme_of(job), None
    if not behind_words:
        words = f"{_ABSTRACT.sub('', direction)} {job.params['style'] or ''}"
        if (wish := read_style(words)).colours or wish.ground or wish.dark is not None or wish.hue:
            theme = make_theme(words)
            second = wish.colours[1] if len(wish.colours) > 1 else None
    named = job.params["pattern"] or family_named(direction)
    choices = (named,) if named else families_for(theme.mood)
    family = choices[(job.take - 1) % len(choices)]
    size, seed = canvas_size(ratio_of(job.params["aspect_ratio"])), zlib.crc32(direction.encode()) + job.take
    picture = draw_background(theme, size, family, seed, QUIET if behind_words else _ON_ITS_OWN, second)
    job.notice(f"The background is a procedural pattern, not a generated picture. For pictures, {_SETTING}.")
    path = save_page(
        picture, job.out / file_name(family, "background", job.params["format"]), LayoutFacts(layout="pattern")
    )
    return job.add_output(path, f"An abstract {family} background", subtype="background")


def _is_abstract(direction: str) -> bool:
    if not _ABSTRACT.search(_SETTING_OF_A_THING.sub("", direction)):
        return False
    depicted = [match[1] for match in _DEPICTS.finditer(direction)]
    return all(_ABSTRACT.search(thing) or family_named(thing) or _only_style(thing) for thing in depicted)


def _only_style(words: str) -> bool:
    return not set(read_style(words).unknown) - {"shades", "hues", "shapes", "lines", "lettering", "room", "space"}
