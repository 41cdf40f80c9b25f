"""One page, laid out once. The picture, the PDF, the slide and the video's frames are all made from this."""

from collections import ChainMap
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import tinycss2
from PIL import Image, ImageOps

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.canvas.brand import Brand
from omniio_langgraph.media.canvas.colour import hex_of
from omniio_langgraph.media.canvas.layout import checks
from omniio_langgraph.media.canvas.layout.cascade import Cascade
from omniio_langgraph.media.canvas.layout.checks import Fault, Pixels
from omniio_langgraph.media.canvas.layout.columns import deal
from omniio_langgraph.media.canvas.layout.document import Document
from omniio_langgraph.media.canvas.layout.engine import Box, Changes, Size, boxes_of
from omniio_langgraph.media.canvas.layout.fitting import balance, fit
from omniio_langgraph.media.canvas.layout.lines import Paragraph, paragraphs_in
from omniio_langgraph.media.canvas.layout.nodes import Animation, Node
from omniio_langgraph.media.canvas.layout.paint import paint_of
from omniio_langgraph.media.canvas.layout.pictures import (
    as_address,
    content_box,
    natural_of,
    picture_for,
    rim_of,
    source_of,
)
from omniio_langgraph.media.canvas.layout.sanitise import sanitised
from omniio_langgraph.media.canvas.layout.seams import seamless_scale, shrunk
from omniio_langgraph.media.canvas.layout.shapes import moves, shapes_at
from omniio_langgraph.media.canvas.layout.size import SHORT_SIDE, Paper, page_size
from omniio_langgraph.media.canvas.layout.structure import prepare
from omniio_langgraph.media.canvas.layout.values import matrix_of, transformed
from omniio_langgraph.media.canvas.theme import Theme
from omniio_langgraph.text.language import guess_language, is_right_to_left

__all__ = ["CHECKED_AT", "LOGO", "SHORT_SIDE", "Design", "Sheet", "page_size", "variables_of"]

CHECKED_AT = 0.5  # pixels to a CSS pixel, of the pictures by which contrast is judged
FRAMES_AT_ONCE = 8  # at 1080p each takes 8 MB
LOGO, LOGO_SIZE, LOGO_MARGIN = "logo", (150, 40), 28
ONE_COLOUR_LOGOS = {"logo-white": "#ffffff", "logo-black": "#000000"}


@dataclass(frozen=True)
class Design:
    """A page before it is laid out."""

    html: str
    css: str
    size: Size  # from `page_size`
    theme: Theme
    pictures: Mapping[str, Image.Image] = field(default_factory=dict)  # by each name that <img src> may give
    brand: Brand = field(default_factory=Brand)  # its logo is `logo`, and is put in a free corner if the page omits it
    behind: Image.Image | None = None  # what will show through it. The body then has no ground of its own
    framing: Callable[[Node, Image.Image], Image.Image] | None = None  # remakes an <img>'s picture for the box it got
    reserved: Mapping[str, Box] = field(default_factory=dict)  # what `behind` holds that must stay clear, by name
    paper: Paper | None = None
    smallest: float = checks.SMALLEST  # pixels, of text that can be read


def variables_of(theme: Theme) -> dict[str, str]:
    colours = {"bg": theme.background, "fg": theme.ink, "accent": theme.accent, "muted": theme.muted}
    colours |= {"surface": theme.surface, "on-accent": theme.on_accent}
    colours |= {f"series-{number}": colour for number, colour in enumerate(theme.series, 1)}
    colours |= {f"brand-{number}": colour for number, colour in enumerate([*theme.brand, *theme.series][:3], 1)}
    fonts = {"font-heading": f"'{theme.heading_font}'", "font-body": f"'{theme.body_font}'"}
    return {f"--{name}": value for name, value in (colours | fonts).items()}


class Sheet:
    """Raises MediaError for HTML or CSS that is refused. What is merely wrong with the page is in `faults`."""

    def __init__(self, design: Design, *, wants_logo: bool = True, fitted: bool = True) -> None:
        self.design, self.size, self.theme = design, design.size, design.theme
        clear = "body { background: none }\n" * (design.behind is not None)
        markup = sanitised(design.html, clear + design.css)
        logos = {LOGO: design.brand.logo} if design.brand.logo else {}
        for place in markup.body.xpath(".//img[@src]"):
            if (name := place.get("src")) in ONE_COLOUR_LOGOS and logos:
                logos[name] = design.brand.logo_in(ONE_COLOUR_LOGOS[name])
            elif name in (LOGO, *ONE_COLOUR_LOGOS) and not logos and name not in design.pictures:
                place.drop_tree()
        self.language = guess_language(" ".join(markup.body.itertext()))
        cascade = Cascade(markup, self.theme, self.size)
        self.body = cascade.tree(variables_of(self.theme), rtl=is_right_to_left(self.language))
        self.body.css = variables_of(self.theme) | self.body.css
        self._keyframes = str(tinycss2.serialize(cascade.keyframes.values())).replace("<", "\\3c ")
        self._labelled, columned = prepare(self.body)
        named = ChainMap(logos, design.pictures)  # type: ignore[arg-type]
        self.sources = {node: source_of(node, named) for node in self.body.walk() if node.tag == "img"}
        self._named, self._drawn = named, dict[tuple[Node, float], str]()
        self._natural: dict[Node, tuple[float, float]] = {}
        self._measured_at = 1.0
        self._moving: dict[float, Document] = {}
        self.paragraphs: list[Paragraph] = []
        for holder in columned:
            self._place(marked=False)
            deal(holder)
        self._fit_faults = fit(self.body, self._measure, lambda: self.paragraphs, design.smallest) if fitted else []
        if not fitted:  # it is only to be drawn, or its boxes read, so its words are not traced
            self._place(marked=False)
        if cascade.asks_containers and fitted:
            self._check_containers()
        if design.framing:
            self.sources = {node: design.framing(node, source) for node, source in self.sources.items()}
        if design.brand.logo:
            self._show_logo(design.brand, design.brand.logo, place=wants_logo and len(logos) == 1)

    @property
    def words(self) -> list[str]:
        return [one.words for one in self.paragraphs if not one.node.is_decoration]

    @cached_property
    def faults(self) -> list[Fault]:
        nodes = list(self.body.walk())
        inks = [(nodes.index(one.node), ink) for one in self.paragraphs for ink in one.inks]
        painted = [node for node in nodes if node.is_picture or node.tag == "svg" or paint_of(node, self.size)]
        boxes = {node: transformed(node.box, matrix_of(node, self.size)) for node in painted}
        met = {node: [at for at, ink in inks if min(ink.overlap(box)) > 0] for node, box in boxes.items()}
        unseen = {node for node in painted if (node.is_picture and not met[node]) or checks.is_a_strike(node)}

        def drawn(*, letters: bool) -> Pixels:
            """Less the pictures that no word touches, which are what takes the time, and rules that strike words."""
            picture = self.picture(CHECKED_AT, letters=letters, paints=lambda node: node not in unseen)
            return np.asarray(self._on_ground(picture))

        ground = drawn(letters=False)
        may_hide = any(node not in nodes[at].lineage() for node, touched in met.items() for at in touched)
        page = drawn(letters=True) if may_hide else None
        found = [
            *self.word_faults,
            *checks.contrast_faults([one for one in self.paragraphs if self._fits(one)], ground, page, CHECKED_AT),
            *checks.picture_faults(self.body, self.sources, self.theme, self.size),
        ]
        return list({fault.message: fault for fault in found}.values())

    @property
    def word_faults(self) -> list[Fault]:
        """Those that are known without drawing."""
        return [*self._fit_faults, *checks.text_faults(self.paragraphs, self.design.smallest)]

    @property
    def fits(self) -> bool:
        """Known without drawing: whether all its words are whole, and large enough to read."""
        return not self._fit_faults and all(one.kind != "small" for one in self.word_faults)

    @cached_property
    def animations(self) -> list[Animation]:
        """Of its elements, and of the shapes in its drawings."""
        return [one for node in (self.body, *self.body.shapes()) for one in node.animations if one.frames]

    @property
    def motion_seconds(self) -> float:
        """When the last of its animations ends. Infinite if one never does."""
        return max((animation.end for animation in self.animations), default=0)

    def balance(self) -> None:
        """Evens out the lines of each paragraph, so that no word is left alone on the last."""
        if not self._fit_faults:
            self._fit_faults = balance(lambda: self.paragraphs, self._measure)

    def measure_at(self, scale: float) -> None:
        """The engine rounds to the pixels that it draws, so words that are set over its picture are traced at those."""
        self._measured_at = max(seamless_scale(self.body, self.size, scale), 1)
        self.paragraphs = paragraphs_in(self.body, self._place(marked=True), self.size)

    def picture(
        self,
        scale: float = 1,
        *,
        letters: bool | Callable[[Node], bool] = True,
        paints: Callable[[Node], bool] = lambda node: True,
    ) -> Image.Image:
        """RGBA, at rest. `letters` and `paints` choose the paragraphs and the boxes that are drawn."""
        shows = letters if callable(letters) else lambda node: letters
        addresses = self._addresses(drawn_at := seamless_scale(self.body, self.size, scale), paints)
        document = Document(self.body, self.size, self._natural, addresses, paints, shows, scale=drawn_at)
        (pixels,) = self._frames_of(document, scale)
        return Image.frombuffer("RGBa", (pixels.shape[1], pixels.shape[0]), pixels, "raw", "RGBa", 0, 1).convert("RGBA")

    def frames(self, times: Sequence[float], scale: float) -> Iterator[Pixels]:
        """RGBA, its colours multiplied by its alpha, at each of these seconds from the start of its animations."""
        if scale not in self._moving:
            addresses = self._addresses(drawn_at := seamless_scale(self.body, self.size, scale))
            self._moving[scale] = Document(
                self.body, self.size, self._natural, addresses, keyframes=self._keyframes, scale=drawn_at
            )
        drawings = [node for node in self.body.walk() if node.tag == "svg" and moves(node)]
        for start in range(0, len(times), FRAMES_AT_ONCE):
            batch = times[start : start + FRAMES_AT_ONCE]
            shapes = [[one for node in drawings for one in shapes_at(node, time).values()] for time in batch]
            changes = [{one.pop("id"): one for one in some if "id" in one} for some in shapes]
            yield from self._frames_of(self._moving[scale], scale, batch, changes)

    def picture_of(self, node: Node, scale: float) -> Image.Image:
        """What an <img> or a part shows in its content box."""
        return picture_for(node, self.sources.get(node), self.theme, self.size, scale)

    def _frames_of(
        self, document: Document, scale: float, times: Sequence[float] = (0,), changes: Changes = ()
    ) -> list[Pixels]:
        frames = document.frames(times, changes)
        return frames if document.scale == scale else [shrunk(frame, self.size, scale) for frame in frames]

    def _addresses(self, scale: float, paints: Callable[[Node], bool] = lambda node: True) -> dict[Node, str]:
        shown = [node for node in self._natural if paints(node) and min(node.box[2:]) >= 1]
        for node in (node for node in shown if (node, scale) not in self._drawn):
            self._drawn[node, scale] = as_address(self.picture_of(node, scale), rim_of(node))
        return {node: self._drawn[node, scale] for node in shown}

    def _place(self, *, marked: bool, again: bool = True) -> dict[str, Box]:
        nodes = list(self.body.walk())
        self._natural = {node: natural_of(node, self._named, self.theme) for node in nodes if node.is_picture}
        document = Document(self.body, self.size, self._natural, marked=marked, scale=self._measured_at)
        boxes = boxes_of(document.html, self.size, document.families, self._measured_at)
        for node in nodes:
            node.box = boxes.get(node.id, Box(0, 0, 0, 0))
        has_moved = [one for one in self._labelled if one.settle()]
        return self._place(marked=marked, again=False) if has_moved and again else boxes

    def _check_containers(self) -> None:
        for node in (node for node in self.body.walk() if "size" in node["container-type"] + node["container"]):
            if abs(content_box(node, self.size).width - self.size[0]) > 2:
                raise MediaError("`cqw` and its like work only where the container is the whole page. Use px or %.")

    def _measure(self) -> list[Fault]:
        self.paragraphs = paragraphs_in(self.body, self._place(marked=True), self.size)
        faults = checks.fit_faults(self.body, self.paragraphs, self.size)
        return [*faults, *checks.intrusions(self.paragraphs, self.design.reserved)]

    def _fits(self, paragraph: Paragraph) -> bool:
        return all(fault.node is not paragraph.node for fault in self._fit_faults)

    def _on_ground(self, picture: Image.Image) -> Image.Image:
        behind = self.design.behind or Image.new("RGB", picture.size, self.theme.background)
        fitted = ImageOps.fit(behind, picture.size, Image.Resampling.NEAREST)
        return Image.alpha_composite(fitted.convert("RGBA"), picture)

    def _show_logo(self, brand: Brand, logo: Image.Image, *, place: bool) -> None:
        """Unless the design filters it, it gets a plate if what is really behind it would swallow it."""
        if place and not any(source is logo for source in self.sources.values()) and (corner := self._corner(logo)):
            css = {name: f"{length}px" for name, length in zip(("left", "top", "width", "height"), corner, strict=True)}
            css |= {"position": "absolute", "display": "block", "z-index": "999"}
            node = Node("img", self.body.text_style, css, {"src": LOGO, "alt": "Logo"}, parent=self.body, id=LOGO)
            self.body.children.append(node)
            self.sources[node] = logo
            self._measure()
        logos = [node for node, source in self.sources.items() if source is logo]
        plated = [node for node in logos if not node["filter"]]
        for node, ground in self._grounds_of(plated).items():
            self.sources[node] = brand.logo_on(ground) or logo
        for node in logos:
            third = min(max(int((node.box.x + node.box.width / 2) * 3 / self.size[0]), 0), 2)
            node.css = {"object-fit": "contain", "object-position": ("left", "center", "right")[third]} | node.css

    def _grounds_of(self, nodes: Sequence[Node]) -> dict[Node, str]:
        """The mean colour behind each."""
        if not nodes:
            return {}
        ground = self._on_ground(self.picture(letters=False, paints=lambda node: node not in nodes))
        under = {node: ground.crop((node.box.x, node.box.y, node.box.right + 1, node.box.bottom + 1)) for node in nodes}
        return {node: hex_of(np.asarray(part.resize((1, 1)))[0, 0, :3]) for node, part in under.items()}

    def _corner(self, logo: Image.Image) -> Box | None:
        zoom = min(LOGO_SIZE[0] / logo.width, LOGO_SIZE[1] / logo.height)
        width, height = round(logo.width * zoom), round(logo.height * zoom)
        taken = [ink for one in self.paragraphs for ink in one.inks]
        taken += self.design.reserved.values()
        taken += [node.box for node in self._natural if node.tag != "img"]
        right, bottom = self.size[0] - LOGO_MARGIN - width, self.size[1] - LOGO_MARGIN * 0.6 - height
        places = ((right, bottom), (right, LOGO_MARGIN), (LOGO_MARGIN, bottom), (LOGO_MARGIN, LOGO_MARGIN))
        corners = (Box(x, round(y), width, height) for x, y in places)
        corner = next((box for box in corners if all(min(box.overlap(one)) < -6 for one in taken)), None)
        if corner is None:
            self._fit_faults.append(
                Fault("picture", 'No corner is free for the logo. Place <img src="logo">.', self.body)
            )
        return corner
