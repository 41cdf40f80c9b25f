"""Laid-out pages as a PDF. The words and the parts stay vector, over a picture of all the rest."""

import hashlib
import io
import math
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from omniio_langgraph.media.canvas.layout.imposition import Imposition, alone, on_sheet
from omniio_langgraph.media.canvas.layout.lines import Paragraph
from omniio_langgraph.media.canvas.layout.nodes import Node
from omniio_langgraph.media.canvas.layout.paint import paint_of
from omniio_langgraph.media.canvas.layout.pdf_finishing import SPACED, finished
from omniio_langgraph.media.canvas.layout.pictures import content_box, drawn_part, part_of
from omniio_langgraph.media.canvas.layout.runs import families_of, is_traceable, runs_of
from omniio_langgraph.media.canvas.layout.sheet import Sheet
from omniio_langgraph.media.canvas.layout.size import PRINT_DPI, Paper
from omniio_langgraph.media.canvas.layout.values import Matrix, matrix_of, turn_and_zoom
from omniio_langgraph.media.canvas.typeset import typeset
from omniio_langgraph.media.content.page_sizes import POINTS, PageSize
from omniio_langgraph.media.image.pictures import flatten

GROUND_SCALE = 3  # pixels to a CSS pixel, of a page that is not meant for paper: 288 to the inch
MOST_PIXELS = 20e6  # A3 with its bleed, at 300 to the inch
_SHAPING = ("overflow", "clip-path", "mask", "transform", "translate", "rotate", "scale")


class Booklet:
    """Takes its pieces one by one, and keeps only what it will write. Those that look alike share their ground."""

    def __init__(self, *, marked: bool = False, stock: PageSize | None = None) -> None:
        """With `stock`, each page is a sheet of it that holds as many pieces as fit."""
        self._marked, self._stock, self._is_spaced = marked, stock, False
        self._files: dict[str, bytes] = {}
        self.pages: list[tuple[Imposition, list[dict[str, Any]]]] = []

    def add(self, sheet: Sheet) -> None:
        unit = POINTS["px"]
        paper = sheet.design.paper or Paper((sheet.size[0] * unit, sheet.size[1] * unit), unit)
        sheet.measure_at(_scale(sheet, paper))
        last, pieces = self.pages[-1] if self.pages else (None, [])
        if not last or last.paper.whole != paper.whole or len(pieces) == last.across * last.down:
            self.pages.append((on_sheet(paper, self._stock) if self._stock else alone(paper, marked=self._marked), []))
        self._is_spaced |= any(span.node.text_style.spacing >= SPACED for one in sheet.paragraphs for span in one.spans)
        self.pages[-1][1].append(self._piece(sheet, paper))

    def written(self, title: str) -> bytes:
        """A sheet that would hold a single piece is filled with copies of it."""
        copies = len(self.pages[0][0].places) if sum(len(pieces) for _, pieces in self.pages) == 1 else 1
        pages = [
            {"size": one.size, "places": one.places, "pieces": pieces * copies, "marks": one.marks * self._marked}
            for one, pieces in self.pages
        ]
        template = Path(__file__).with_name("pages.typ")
        data = typeset(template, {"pages": pages, "title": title}, files=self._files, format="pdf")[0]
        is_trimmed = not self._stock and (self._marked or any(one.paper.bleed for one, _ in self.pages))
        trimmed = [one for one, _ in self.pages if is_trimmed]
        return finished(data, trimmed, is_spaced=self._is_spaced) if trimmed or self._is_spaced else data

    def _piece(self, sheet: Sheet, paper: Paper) -> dict[str, Any]:
        live = {one.node for one in sheet.paragraphs if _stays_whole(one.node) and not one.too_wide}
        parts = [node for node in sheet.body.walk() if part_of(node) and _stays_whole(node) and node.opacity == 1]
        if (ground := _name([paper, *_what_shows(sheet, live, parts)])) not in self._files:
            self._files[ground] = _ground(sheet, paper, live, parts)
        placed = []
        for node in parts:
            box = content_box(node, sheet.size)
            file = f"{_name([part_of(node), box[2:], node.text_style, node.font_size, sheet.theme])}.pdf"
            self._files[file] = self._files.get(file) or drawn_part(node, sheet.theme, sheet.size, "pdf")
            placed.append({"file": file, "size": box[2:], **_at(box.x, box.y, matrix_of(node, sheet.size))})
        texts = []
        for one in (one for one in sheet.paragraphs if one.spans and one.node.opacity > 0):
            for text in _spans(one) if is_traceable(one.node) else [_flow(one)]:
                unseen = {} if one.node in live else {"colour": "#00000000", "underline": False, "struck": False}
                texts.append(text | {"runs": [run | unseen for run in text["runs"]]})  # it can still be searched
        place = {"size": paper.whole, "unit": paper.unit, "inset": paper.inset}
        return {**place, "ground": ground, "parts": placed, "texts": texts, "language": sheet.language}


def _name(facts: object) -> str:
    return hashlib.sha256(repr(facts).encode(errors="replace")).hexdigest()[:24]


def _what_shows(sheet: Sheet, live: set[Node], parts: list[Node]) -> Iterable[object]:
    """All that the ground depends on."""
    yield sheet.size, sheet.theme
    yield from ((one.words, one.node.box, one.node.font_size) for one in sheet.paragraphs if one.node not in live)
    for node in sheet.body.walk():
        yield node.tag, node.css, node.ending, node.text_style
        is_shaping = any(name.startswith(_SHAPING) for name in node.css)
        if node.tag == "svg":
            yield node.box, [(one.tag, one.css, one.attributes) for one in (node, *node.shapes())]
        elif source := sheet.sources.get(node):
            yield node.box, source.size, hashlib.sha256(source.tobytes()).digest()
        elif is_shaping or paint_of(node, sheet.size) or (node.is_picture and node not in parts):
            holder = next(one for one in node.lineage() if not one.is_inline)
            yield holder.box, node.font_size, node.is_inline and holder.words, node not in parts and part_of(node)


def _scale(sheet: Sheet, paper: Paper) -> float:
    sharp = math.ceil(PRINT_DPI / 72 * paper.unit) if sheet.design.paper else GROUND_SCALE
    return min(sharp, paper.density_within(MOST_PIXELS) * paper.unit)


def _ground(sheet: Sheet, paper: Paper, live: set[Node], parts: list[Node]) -> bytes:
    scale = _scale(sheet, paper)
    drawn = sheet.picture(scale, letters=lambda one: one not in live, paints=lambda one: one not in parts)
    flat = paper.filled(flatten(drawn), scale / paper.unit)
    is_photo = bool(sheet.sources) or flat.getcolors(4096) is None
    options = (
        {"format": "JPEG", "quality": 93, "subsampling": 0} if is_photo else {"format": "PNG", "compress_level": 1}
    )
    flat.save(data := io.BytesIO(), **options)  # type: ignore[arg-type]
    return data.getvalue()


def _stays_whole(node: Node) -> bool:
    """Otherwise it is cropped or masked on purpose, and only the engine can draw that."""
    is_cut = any(one["clip-path"] or one["mask"] or one["mask-image"] for one in node.lineage())
    is_marker = node.parent is not None and "kind" in node.parent.attributes
    return not is_cut and node.opacity > 0 and (is_marker or not node.is_decoration)


def _at(x: float, y: float, matrix: Matrix) -> dict[str, Any]:
    turn, zoom = turn_and_zoom(matrix)
    return {"at": (matrix @ (x, y, 1))[:2].tolist(), "turn": turn, "zoom": zoom}


def _run(node: Node, text: str) -> dict[str, Any]:
    style = node.text_style
    colour = bytes([*style.colour[:3], round(style.colour[3] * node.opacity)]).hex()
    face = {"font": families_of(node, node.words), "size": node.font_size, "bold": style.bold, "italic": style.italic}
    lines = {"underline": style.underline, "struck": style.struck}
    link = "" if style.link.startswith("#") else style.link
    return {"text": text, "colour": f"#{colour}", "spacing": style.spacing, "link": link, **face, **lines}


def _spans(paragraph: Paragraph) -> list[dict[str, Any]]:
    return [
        {"runs": [_run(span.node, span.text)], "flow": None, **_at(span.ink.x, span.baseline, paragraph.matrix)}
        for span in paragraph.spans
    ]


def _flow(paragraph: Paragraph) -> dict[str, Any]:
    """Words that cannot be found one by one are set again, in the same box and at the same pitch."""
    node, style = paragraph.node, paragraph.node.text_style
    runs = [_run(run.node, run.text or "\n" * (run.node.tag == "br")) for run in runs_of(node)]
    align = style.align if style.align in ("left", "right", "center", "end") else "start"
    flow = {"width": node.box.width + 1, "pitch": node.font_size * style.line_height, "rtl": style.rtl, "align": align}
    return {"runs": runs, "flow": flow, **_at(node.box.x, paragraph.spans[0].baseline, paragraph.matrix)}
