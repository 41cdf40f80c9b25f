"""What posters and cards share: the page, the theme and the brand, and filling a preset with them."""

import math
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from functools import partial
from random import Random
from typing import Any

from PIL import Image

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.canvas.brand import Brand
from omniio_langgraph.media.canvas.cards.finish import Finish, Grid
from omniio_langgraph.media.canvas.cards.gallery import Gallery
from omniio_langgraph.media.canvas.cards.lettering import lettering
from omniio_langgraph.media.canvas.cards.tones import tones_of
from omniio_langgraph.media.canvas.layout.sheet import LOGO, Design, Sheet
from omniio_langgraph.media.canvas.layout.size import PRINT_DPI, page_size
from omniio_langgraph.media.canvas.presets import Presets
from omniio_langgraph.media.canvas.theme import ROUNDNESS, Theme
from omniio_langgraph.media.content.page_sizes import PageSize

_LOGO = (22, 5.5)  # the most units that a logo takes, across and down
_CHANCES = 400
WIDEST = 10  # a strip thinner than this has no room for a preset
MOST_DETAIL = 5200  # pixels along a page, of its photos


@dataclass(frozen=True)
class Look:
    """What decides a page, besides its words and photos. Lengths are in CSS pixels."""

    finish: Finish
    theme: Theme
    presets: Presets
    brand: Brand = field(default_factory=Brand)
    pictures: Mapping[str, Image.Image] = field(default_factory=dict)  # the inputs, by the names that HTML may give
    is_pdf: bool = False
    take: int = 1
    keep_background: bool = False  # the user chose light, dark or a background colour, so no preset may change it
    grids: dict[tuple[int, Finish], Grid] = field(default_factory=dict)  # of each written card, once it is known

    @property
    def size(self) -> tuple[int, int]:
        """Of a preset's page."""
        if not 1 / WIDEST <= self.finish.size.ratio <= WIDEST:
            raise MediaError(f"{self.finish.size} is too thin for a preset. Design it in `html`.")
        return page_size(self.finish.size.ratio)

    @property
    def detail(self) -> float:
        """Pixels of a photo for each CSS pixel: more for print."""
        unit = self.finish.paper(self.size).unit
        wanted = math.ceil(PRINT_DPI / 72 * unit) if self.is_pdf else self.finish.density * unit
        return min(wanted, MOST_DETAIL / max(self.size))

    @property
    def pixels(self) -> tuple[int, int]:
        """Of a background."""
        return round(self.size[0] * min(self.detail, 1.5)), round(self.size[1] * min(self.detail, 1.5))

    @property
    def unit(self) -> float:
        """A hundredth of the page's mean side, so that type takes the same share of a page of any ratio."""
        return math.sqrt(self.size[0] * self.size[1]) / 100

    @property
    def margin(self) -> int:
        return round(min(6.5 * self.unit, 0.11 * min(self.size)))

    def written(self, html: str, css: str, number: int, stated: PageSize | None, *, wants_logo: bool) -> Sheet:
        """`stated` is the size that its `@page` gives."""
        design = Design(html, css, (0, 0), self.theme, self.pictures, self.brand)
        if (key := (number, self.finish)) not in self.grids:
            self.grids[key] = self.finish.grid_of(design, stated)
        return Sheet(self.finish.applied(design, self.grids[key]), wants_logo=wants_logo)

    def preset(self, name: str, gallery: Gallery, seed: int, data: Mapping[str, Any]) -> Sheet:
        html, pictures = self._filled(name, gallery, seed, data), gallery.named(self.pictures)
        paper = self.finish.paper(self.size)
        return Sheet(Design(html, "", self.size, self.theme, pictures, self.brand, framing=gallery.framed, paper=paper))

    def height_of_words(self, name: str, gallery: Gallery, data: Mapping[str, Any]) -> float:
        """What the preset's elements of the class `words` need, before any fitting."""
        pictures = gallery.named(self.pictures).new_child({LOGO: self.brand.logo} if self.brand.logo else {})
        sheet = Sheet(Design(self._filled(name, gallery, 0, data), "", self.size, self.theme, pictures), fitted=False)
        return sum(node.box.height for node in sheet.body.walk() if "words" in node.attributes.get("class", "").split())

    def _filled(self, name: str, gallery: Gallery, seed: int, data: Mapping[str, Any]) -> str:
        logo, chance = self.brand.logo_on(self.theme.background), Random(seed)  # a plate changes its shape
        unit = self.unit * (1 if logo is self.brand.logo else 1.25)
        zoom = unit * min(_LOGO[0] / logo.width, _LOGO[1] / logo.height) if logo else 0
        html = self.presets.filled(
            name,
            width=self.size[0],
            height=self.size[1],
            unit=self.unit,
            margin=self.margin,
            corner=round(ROUNDNESS.get(self.theme.mood, 0) * self.unit),
            theme=asdict(self.theme),
            tones=tones_of(self.theme),
            logo={"width": round(logo.width * zoom), "height": round(logo.height * zoom)} if logo else None,
            take=self.take,
            chance=[chance.random() for _ in range(_CHANCES)],
            heading=partial(lettering, self.theme.heading_font, True),
            paragraph=partial(lettering, self.theme.body_font, False),
            photos=gallery.records(self.theme),
            windows=gallery.windows,
            **data,
        )
        return html.replace("\0", "")  # which the parser would show as a sign
