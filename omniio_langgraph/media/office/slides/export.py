"""A laid-out page as a slide: live text, native shapes, tables and charts, and a picture of whatever is left."""

import copy
import io
from collections.abc import Callable
from typing import Any

import numpy as np
from lxml import etree
from PIL import Image

from omniio_langgraph.media.canvas.layout.engine import Box
from omniio_langgraph.media.canvas.layout.lines import Paragraph
from omniio_langgraph.media.canvas.layout.nodes import MARKER, Node
from omniio_langgraph.media.canvas.layout.paint import Paint, paint_of
from omniio_langgraph.media.canvas.layout.pictures import content_box, drawn_part, part_of, shown_part
from omniio_langgraph.media.canvas.layout.values import matrix_of, transformed, turn_and_zoom
from omniio_langgraph.media.canvas.parts.drawing import alt_text, chart_of
from omniio_langgraph.media.office.figures import Figure
from omniio_langgraph.media.office.slides import shapes, text_boxes
from omniio_langgraph.media.office.slides.charts import add_native_chart
from omniio_langgraph.media.office.slides.master import Frame, Ground
from omniio_langgraph.media.office.slides.pages import Page
from omniio_langgraph.media.office.slides.reveal import reveal_points
from omniio_langgraph.media.office.slides.scheme import all_found, found
from omniio_langgraph.media.office.slides.tables import add_table, cells_of
from omniio_langgraph.media.office.slides.text import Pen, add
from omniio_langgraph.media.office.slides.wording import TITLES
from omniio_langgraph.media.office.wording import printable

SHARPNESS = 2  # pixels to a CSS pixel, of what becomes a picture. A small part has twice that
_CLIPS = ("hidden", "clip", "auto", "scroll")


def add_slide(file: Any, page: Page, notes: str, describe: Callable[[Image.Image], str], *, reveals: bool) -> bool:
    """`describe` gives the alternative text of a picture that has none. Gives whether its points appear in turn."""
    slide = file.slides.add_slide(page.ground.layout)
    tree = slide.shapes._spTree
    for prompt in all_found(tree, "p:sp"):  # an empty one would ask for text while the deck is edited
        tree.remove(prompt)
    (export := _Export(slide, page, describe)).run()
    add_footers(tree, page.ground, len(file.slides))
    for number, about in enumerate(all_found(tree, "*/p:cNvPr|*/*/p:cNvPr"), 1):
        about.set("id", str(number))
    if notes.strip() and (frame := slide.notes_slide.notes_text_frame):
        frame.text = notes
    return reveals and reveal_points(slide, export.texts)


def add_footers(tree: Any, ground: Ground, place: int) -> None:
    for frame in ground.footers:
        shape = shapes.new_shape(tree, "Footer", holder=found(frame.element, ".//p:ph"))
        shape.append(body := copy.deepcopy(found(frame.element, "p:txBody")))
        body[0].clear(), body[1].clear()  # its place and style are inherited
        for number in all_found(body, ".//a:fld[@type='slidenum']/a:t"):
            number.text = str(place)


class _Export:
    def __init__(self, slide: Any, page: Page, describe: Callable[[Image.Image], str]) -> None:
        self._slide, self._sheet, self._describe = slide, page.sheet, describe
        self._tree, self._pen, self._size = slide.shapes._spTree, Pen(page, slide), page.sheet.size
        self._frames: dict[str, list[Frame | None]] = {
            "title": [page.ground.title],
            "body": list(page.ground.bodies),
            "picture": [page.ground.picture],
        }
        self.texts: list[tuple[Any, list[Paragraph]]] = []  # each shape that holds words
        self._rest: list[Node] = []  # the nodes, next in order, that only the engine can draw

    def run(self) -> None:
        order = {node: number for number, node in enumerate(self._sheet.body.walk())}
        tables = {
            node: cells
            for node in order
            if node.tag == "table" and (cells := cells_of(node)) and _is_upright(node, self._size)
        }
        in_tables = {cell for cells in tables.values() for cell in cells}
        own = [one for one in self._sheet.paragraphs if one.spans and one.node.opacity > 0 and not _is_anothers(one)]
        celled = [one for one in own if text_boxes.ground_of(one.node, self._size, in_tables) in in_tables]
        loose = [one for one in own if all(one is not other for other in celled)]
        for node in sorted(order, key=lambda node: _stacking(node, order)):
            if node.opacity == 0 or min(node.box[2:]) <= 0 or node in in_tables:
                continue
            self._paint(node)
            if node in tables:
                self._flush()
                add_table(self._slide, tables[node], celled, self._pen, self._size)
        self._flush()
        for block in text_boxes.blocks_of(loose, self._size):  # over all else, where a click reaches it
            self._text(block)

    def _paint(self, node: Node) -> None:
        paint = paint_of(node, self._size)
        if node.is_inline or not (paint or node.is_picture or node.tag == "svg"):
            return
        if node.tag == "svg" or not shapes.is_native(paint) or self._is_cut(node):
            self._rest.append(node)
            return
        self._flush()
        if node is self._sheet.body and not any(paint.borders):
            ground = add(add(cut := etree.Element("cut"), "p:bg"), "p:bgPr")
            shapes.fill(ground, paint, self._pen)
            add(ground, "a:effectLst")
            self._tree.addprevious(cut[0])
        elif paint:
            shapes.add_box(self._tree, node.box, matrix_of(node, self._size), paint, self._pen, node.opacity)
        if node.is_picture:
            self._picture(node, paint)

    def _is_cut(self, node: Node) -> bool:
        """By the slide's edge, or by a box round it that shows only part of it."""
        box = transformed(node.box, matrix_of(node, self._size))
        for outer in list(node.lineage())[1:]:
            if any(outer[name] not in ("", "none") for name in ("clip-path", "mask", "mask-image")):
                return True
            if outer["overflow"] in _CLIPS:
                frame = transformed(outer.box, matrix_of(outer, self._size))
                corner = min(max(paint_of(outer, self._size).radii), min(frame[2:]) / 2) * 0.29
                if not frame.holds(box, 1 if not corner else -corner):
                    return True
        return False

    def _flush(self) -> None:
        if not self._rest:
            return
        nodes, self._rest = self._rest, []
        drawn = self._sheet.picture(SHARPNESS, letters=False, paints=lambda node: node in nodes)
        if seen := drawn.getchannel("A").getbbox():
            box = Box(*(length / SHARPNESS for length in (seen[0], seen[1], seen[2] - seen[0], seen[3] - seen[1])))
            drawn = drawn.crop(seen)
            is_opaque = drawn.getchannel("A").getextrema()[0] == 255
            alt = " ".join(filter(None, map(self._alt, nodes))) or "Decoration"
            own = self._add_picture(Figure(drawn.convert("RGB") if is_opaque else drawn).packed()[0], alt)
            shapes.place(own, box, np.eye(3), self._pen)
            shapes.outline(own, box)

    def _picture(self, node: Node, paint: Paint) -> None:
        box, matrix, part = content_box(node, self._size), matrix_of(node, self._size), part_of(node)
        if part and (chart := chart_of(part)) and _is_upright(node, self._size):
            ink = self._pen.colour(etree.Element("ink"), node.text_style.colour)
            frame = add_native_chart(self._slide, chart, tuple(map(self._pen.emu, shapes.moved(box, matrix))), ink)
            found(frame, "*/p:cNvPr").set("descr", self._alt(node))
            return
        if part:
            data, crop = (
                drawn_part(node, self._sheet.theme, self._size, "png", SHARPNESS * (1 + (box.width < 400))),
                None,
            )
        else:  # it is kept whole, so that it can be cropped another way
            pixels, box = shown_part(node, picture := self._sheet.sources[node], self._size)
            data, crop = (
                Figure(picture).packed()[0],
                [at / side for at, side in zip(pixels, picture.size * 2, strict=True)],
            )
        own = self._add_picture(data, self._alt(node), crop, node.opacity)
        shapes.place(own, box, matrix, self._pen)
        shapes.outline(own, box, paint)
        if frame := self._frame(node):
            holder = found(frame.element, ".//p:ph")
            add(found(own.getparent(), "*/p:nvPr"), "p:ph", type="pic", idx=holder.get("idx", 0))

    def _add_picture(self, data: bytes, alt: str, crop: list[float] | None = None, opacity: float = 1) -> Any:
        """Gives its empty properties."""
        added = self._slide.shapes.add_picture(io.BytesIO(data), 0, 0)
        if crop:
            added.crop_left, added.crop_right = crop[0], 1 - crop[2]
            added.crop_top, added.crop_bottom = crop[1], 1 - crop[3]
        if opacity < 1:
            add(found(added.element, ".//a:blip"), "a:alphaModFix", amt=round(opacity * 100_000))
        added.element.nvPicPr.cNvPr.set("descr", alt)
        added.element.spPr.clear()
        return added.element.spPr

    def _alt(self, node: Node) -> str:
        stated, part = node.attributes.get("alt") or node.attributes.get("aria-label", ""), part_of(node)
        found_one = alt_text(part) if part else self._describe(self._sheet.sources[node]) if node.tag == "img" else ""
        return printable(stated or found_one)

    def _has_paint_under(self, box: Box) -> bool:
        painted = (
            node
            for node in self._sheet.body.walk()
            if node.is_picture or node.tag == "svg" or paint_of(node, self._size)
        )
        return any(min(node.box.overlap(box)) > 0 for node in painted)

    def _frame(self, holder: Node | None) -> Frame | None:
        """The next free placeholder for its role."""
        frames = self._frames.get(holder.attributes.get("data-role", ""), []) if holder else []
        return frames.pop(0) if frames else None

    def _text(self, block: list[Paragraph]) -> None:
        holder, box, matrix = text_boxes.holder_of(block[0].node), text_boxes.box_of(block), block[0].matrix
        frame = self._frame(holder)
        name = printable(block[0].words[:40])
        shape = shapes.new_shape(self._tree, name, is_text=not frame, holder=frame and found(frame.element, ".//p:ph"))
        is_moved = not (frame and holder and frame.box.holds(holder.box, 1.5) and holder.box.holds(frame.box, 1.5))
        if frame and not is_moved:
            box = frame.box
            if frame.kind in TITLES and not self._has_paint_under(box):
                self._tree.insert(2, shape)  # a screen reader takes shapes in this order
        else:
            room = max(holder.box.bottom - box.y, box.height) if holder else box.height + block[-1].node.font_size / 4
            spare = Box(box.x, box.y, box.width + text_boxes.SLACK / 2, min(room, self._size[1] - box.y))
            shapes.place(shape[1], spare, matrix, self._pen)
            shapes.outline(shape[1], spare)
        text_boxes.fill(shape, block, box, self._pen, frame, is_moved=is_moved)
        self.texts.append((shape, block))


def _is_upright(node: Node, page: tuple[int, int]) -> bool:
    return not turn_and_zoom(matrix_of(node, page))[0]


def _is_anothers(paragraph: Paragraph) -> bool:
    """A bullet, or a superscript, belongs to the paragraph that holds it."""
    return bool(paragraph.node.text_style.rise) or any(one.tag == MARKER for one in paragraph.node.lineage())


def _stacking(node: Node, order: dict[Node, int]) -> list[tuple[float, int, int]]:
    """What is positioned lies over what is not, as in CSS. A list's own wrappers do not count."""
    key = []
    for one in reversed(list(node.lineage())[:-1]):
        level = one["z-index"]
        if one["position"] in ("absolute", "fixed", "relative") or level:
            key.append((int(level) if level.lstrip("-").isdecimal() else 0.0, 1, order[one]))
    return [*key, (0 if node.parent else -np.inf, 0, order[node])]
