"""A laid-out poster or card as a picture, and the facts about it that a review reads."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass

from PIL import Image

from omniio_langgraph.media.canvas.cards.finish import Finish
from omniio_langgraph.media.canvas.charts.drawing import words_of
from omniio_langgraph.media.canvas.colour import contrast
from omniio_langgraph.media.canvas.fonts import drawable, missing_glyphs
from omniio_langgraph.media.canvas.layout.engine import Box
from omniio_langgraph.media.canvas.layout.pictures import part_of, shown_part
from omniio_langgraph.media.canvas.layout.sheet import Sheet
from omniio_langgraph.media.canvas.layout.values import matrix_of, transformed
from omniio_langgraph.media.canvas.parts.drawing import alt_text, chart_of
from omniio_langgraph.media.canvas.parts.qr import scanned
from omniio_langgraph.media.content.page_sizes import PageSize
from omniio_langgraph.media.image.finishing import WRITTEN, Bounds, LayoutFacts
from omniio_langgraph.media.image.pictures import flatten

_LINE_BREAK = re.compile("(?<=[\u3000-\u9fff\uff00-\uffef]) (?=[\u3000-\u9fff])")  # these scripts have no spaces
LEAST_DPI = 150
SCANNED_AT, MOST_SCANS = 2, 6  # pixels to a CSS pixel, and codes on a page
_MOST_BOXES = 200  # the facts must fit in a JPEG comment


@dataclass(frozen=True)
class Drawn:
    layout: str  # a preset's name, or `WRITTEN`
    sheet: Sheet
    finish: Finish
    subject: Box | None = None
    page_rule: PageSize | None = None  # the size that its `@page` gives

    @property
    def title(self) -> str:
        """Its first main heading, or else its largest words."""
        read = [one for one in self.sheet.paragraphs if not one.node.is_decoration]
        heads = (node for node in self.sheet.body.walk() if node.tag == "h1" and not node.is_decoration)
        head = next(heads, None)
        within = [one.words for one in read if head and head in one.node.lineage()]
        return " ".join(within or [one.words for one in sorted(read, key=lambda one: -one.node.font_size)[:1]])

    def picture(self) -> Image.Image:
        paper, density = self.sheet.design.paper, self.finish.density
        assert paper
        picture = flatten(self.sheet.picture(max(scale := paper.unit * density, 1)))
        if scale < 1:  # the engine misplaces shadows and patterns on a page that it shrinks
            size = round(picture.width * scale), round(picture.height * scale)
            picture = picture.resize(size, Image.Resampling.LANCZOS)
        return paper.filled(picture, density)

    def remarks(self) -> Iterator[str]:
        """What its designer should know, although it is no fault."""
        sheet, paper, size = self.sheet, self.sheet.design.paper, self.finish.size
        assert paper
        if self.layout == WRITTEN and not paper.is_bleed_drawn:
            if math.dist(sheet.size, self.finish.grid) > 2:
                yield f"The design is {sheet.size[0]}x{sheet.size[1]} px, and was scaled to fill the page."
            elif self.page_rule and math.dist(self.page_rule.css_pixels, sheet.size) > 2:
                yield f"`@page` gives {self.page_rule}, and the page is {size}, as its `size` says."
        for node, source in sheet.sources.items() if size.is_printed and self.layout == WRITTEN else ():
            (left, _, right, _), place = shown_part(node, source, sheet.size)
            if (dpi := (right - left) / max(place.width * paper.unit / 72, 1e-3)) < LEAST_DPI:
                yield f"{node.attributes['src']} prints at {dpi:.0f} dpi, so it will look soft from close by."

    def margins(self) -> tuple[float, ...]:
        """From the words to the top, right, bottom and left of the trim, in its size's unit. Empty if it has none."""
        sheet, size = self.sheet, self.finish.size
        inks = [ink for one in sheet.paragraphs if not one.node.is_decoration for ink in one.inks]
        if not inks or not sheet.design.paper or sheet.design.paper.is_bleed_drawn:
            return ()
        gaps = [(ink.y, sheet.size[0] - ink.right, sheet.size[1] - ink.bottom, ink.x) for ink in inks]
        return tuple(min(side) * size.width / sheet.size[0] for side in zip(*gaps, strict=True))

    def scans(self) -> Iterator[str]:
        """What a scanner reads from each QR code, as it lies on the page."""
        sheet = self.sheet
        if not (
            codes := [(node, part) for node in sheet.body.walk() if node.tag == "x-qr" and (part := part_of(node))]
        ):
            return
        page = flatten(sheet.picture(SCANNED_AT))
        for node, part in codes[:MOST_SCANS]:
            box = transformed(node.box, matrix_of(node, sheet.size))
            left, top, right, bottom = (edge * SCANNED_AT for edge in (box.x, box.y, box.right, box.bottom))
            if (read := scanned(page.crop((left, top, right + 1, bottom + 1)))) == part.source.strip():
                yield f"The QR code was scanned, and reads {read}"
            else:
                yield f"The QR code for {part.source.strip()} did not scan here. Make it larger, and keep it uncovered."

    def facts(self) -> LayoutFacts:
        sheet, theme = self.sheet, self.sheet.theme
        read = [part for part in map(part_of, sheet.body.walk()) if part and part.tag != "x-icon"]
        parts = [words_of(chart) if (chart := chart_of(part)) else alt_text(part) for part in read]
        faint = [fault.contrast for fault in sheet.faults if fault.contrast]
        inks = [ink for one in sheet.paragraphs if not one.node.is_decoration for ink in one.inks]
        return LayoutFacts(
            layout=self.layout,
            words=[_LINE_BREAK.sub("", words) for words in map(drawable, [*sheet.words, *parts]) if words],
            legible=sheet.fits,
            contrast=round(min(faint, default=contrast(theme.accent, theme.surface)), 2),
            missing=missing_glyphs(" ".join(sheet.words)),
            text_boxes=[self._shares(ink) for ink in inks[:_MOST_BOXES]],
            subject=self._shares(self.subject) if self.subject else None,
        )

    def _shares(self, box: Box) -> Bounds:
        edges = (box.x, box.y, box.right, box.bottom)
        left, top, right, bottom = (round(edge / self.sheet.size[n % 2], 4) for n, edge in enumerate(edges))
        return left, top, right, bottom
