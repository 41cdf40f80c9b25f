"""Putting a slide's shapes in a layout's placeholders and content area, at a size that fits."""

import re

from omniio_langgraph.media.canvas.layout.engine import Box
from omniio_langgraph.media.editing.deck.roles import Roles, Shape
from omniio_langgraph.media.editing.xml import Element, child, every, first, local, new, remove
from omniio_langgraph.media.office.metrics import line_count
from omniio_langgraph.media.office.slides.master import Frame, Master

SCALES = (1, 0.92, 0.85, 0.77, 0.7, 0.62, 0.55)  # of a placeholder's type, down to the least that is legible
TABLE_TYPES = (18, 16, 14, 12, 11, 10)  # points
SMALLEST_SHAPES = 0.55  # of the size that they had
LINE, GAP = 1.25, 0.4  # ems
AIRY = (1.5, 1.1, 0.7)  # lines between the points of a short list
EMU_A_POINT = 12700
_BULLET_INK = "(p:txBody/a:lstStyle | p:txStyles/p:bodyStyle)/a:lvl1pPr/a:buClr"
_TYPED_BULLET, _TYPED_NUMBER = re.compile(r"\s*[•▪●◦*–-]\s+"), re.compile(r"\s*(\d+)[.)]\s+")


def place(roles: Roles, master: Master, zoom: float) -> bool:
    """Whether it all fits. `zoom` is the new slide's height over the old one's."""
    ground = master.ground(roles.role)
    unit, fits = ground.drawing.unit, True
    area = Box(*(side * unit for side in master.area(ground, roles.role)))
    is_cover = roles.role in ("cover", "section")
    free = roles.others if is_cover else [*roles.others, *roles.bodies] if roles.others else []
    if free:
        fits = _arrange(free, _cover_corner(master, roles.role) if is_cover else area, zoom)
    frames = [ground.title, *ground.bodies]
    for at, shape in enumerate([roles.title, *roles.bodies]):
        frame = frames[at] if at < len(frames) else None
        if shape and at and shape not in free and len(ground.bodies) < len(roles.bodies):  # it has too few places
            share = area.width / len(roles.bodies)
            _move(shape, Box(area.x + share * (at - 1), area.y, share * 0.96, area.height))
            free.append(shape)
        if shape and frame:
            room = Box(*(side / unit for side in shape.box)) if shape in free else frame.box
            _into_placeholder(shape, frame, is_title=not at, stays=shape in free)
            if not every(frame.element, _BULLET_INK) + every(ground.layout.slide_master.element, _BULLET_INK):
                _even_bullets(shape.element)
            fits &= _shrink(shape.element, frame, room)
        elif shape and not at:
            _move(shape, Box(area.x, area.y * 0.25, area.width, area.y * 0.7))
    held = [shape for shape, frame in zip([roles.title, *roles.bodies], frames, strict=False) if frame]
    for shape in (one for one in roles.shapes if one not in held):
        remove(*every(shape.element, "*/p:nvPr/p:ph"))
    return fits


def _cover_corner(master: Master, role: str) -> Box:
    """Pictures on a cover go at the right, above or below its words, wherever there is more room."""
    ground = master.ground(role)
    (width, height), boxes = ground.drawing.size, [one.box for one in filter(None, [ground.title, *ground.bodies])]
    top, bottom = min((box.y for box in boxes), default=height), max((box.bottom for box in boxes), default=height)
    start, end = (height * 0.06, top) if top > height - bottom else (bottom, height * 0.94)
    return Box(*(side * ground.drawing.unit for side in (width * 0.6, start, width * 0.34, max(end - start, 40))))


def _arrange(shapes: list[Shape], area: Box, zoom: float) -> bool:
    """They keep their arrangement. Only words, tables and charts are stretched."""
    left, top = min(one.box.x for one in shapes), min(one.box.y for one in shapes)
    width, height = max(one.box.right for one in shapes) - left, max(one.box.bottom for one in shapes) - top
    across, down = area.width / max(width, 1), area.height / max(height, 1)
    if all(one.is_prose or every(one.element, "self::p:graphicFrame[.//a:tbl or .//c:chart]") for one in shapes):
        down = down if len(shapes) == 1 else min(down, zoom * 1.3)
    else:
        across = down = min(across, down, zoom * 1.15)
    scale, fits = min(across, down, zoom), True
    for shape in shapes:
        x, y = area.x + (area.width - width * across) / 2 + (shape.box.x - left) * across, shape.box.y - top
        _move(shape, Box(x, area.y + y * down, shape.box.width * across, shape.box.height * down))
        for run in every(shape.element, ".//p:txBody//a:r") if scale != 1 else ():
            letters = child(run, "a:rPr")
            letters.set("sz", str(max(round(int(letters.get("sz", 1800)) * scale / 50) * 50, 100)))
        for table in every(shape.element, "self::p:graphicFrame//a:tbl"):
            fits &= _fit_table(shape, table)
    return fits and (
        scale >= zoom * SMALLEST_SHAPES or not any(every(one.element, ".//p:txBody//a:t") for one in shapes)
    )


def _move(shape: Shape, box: Box) -> None:
    shape.box, element = box, shape.element
    if local(element) in ("sp", "pic") and not every(element, "p:spPr/a:prstGeom | p:spPr/a:custGeom"):
        child(first(element, "p:spPr"), "a:prstGeom", after="xfrm").set("prst", "rect")
    own = every(element, "p:spPr/a:xfrm | p:xfrm | p:grpSpPr/a:xfrm | mc:*/*/*/a:xfrm | mc:*/*/p:xfrm")
    for frame in own or [child(one, "a:xfrm") for one in every(element, "p:spPr")]:
        child(frame, "a:off").attrib.update({"x": str(round(box.x)), "y": str(round(box.y))})
        child(frame, "a:ext", after="off").attrib.update({"cx": str(round(box.width)), "cy": str(round(box.height))})


def _fit_table(shape: Shape, table: Element) -> bool:
    columns, rows = every(table, "a:tblGrid/a:gridCol"), every(table, "a:tr")
    whole = sum(int(one.get("w")) for one in columns) or 1
    widths = [int(one.get("w")) * shape.box.width / whole / EMU_A_POINT for one in columns]
    for size in TABLE_TYPES:
        heights = [(_lines_in(row, widths, size) * LINE + 0.7) * size * EMU_A_POINT for row in rows]
        if sum(heights) <= shape.box.height:
            break
    spare = min(max(shape.box.height - sum(heights), 0) / max(len(rows), 1), size * EMU_A_POINT)
    for column, width in zip(columns, widths, strict=True):
        column.set("w", str(round(width * EMU_A_POINT)))
    for row, height in zip(rows, heights, strict=True):
        row.set("h", str(round(height + spare)))
    for paragraph in every(table, ".//a:p"):
        ends = [child(run, "a:rPr") for run in every(paragraph, "a:r")]
        for letters in ends or [child(paragraph, "a:endParaRPr", after="pPr br fld")]:
            letters.set("sz", str(size * 100))
    fits = sum(heights) <= shape.box.height * 1.05
    _move(shape, shape.box._replace(height=sum(heights) + spare * len(rows)))
    return fits


def _lines_in(row: Element, widths: list[float], size: float) -> int:
    counts = [1]
    for at, cell in enumerate(every(row, "a:tc")):
        room = sum(widths[at : at + int(cell.get("gridSpan", 1))]) - 20
        counts.append(sum(line_count(_words(one), room, size, True, "Open Sans") for one in every(cell, ".//a:p")))
    return max(counts)


def _words(paragraph: Element) -> str:
    return "".join(one.text or "\n" * (local(one) == "br") for one in every(paragraph, ".//a:t | a:br"))


def _into_placeholder(shape: Shape, frame: Frame, *, is_title: bool, stays: bool) -> None:
    """It inherits everything but its emphasis, links, levels and numbering."""
    element, was_held = shape.element, bool(shape.holder)
    remove(*every(element, "*/p:nvPr/p:ph | p:style | p:txBody/a:lstStyle/* | p:txBody/a:bodyPr/*"))
    remove(*every(element, "p:spPr/*[not(self::a:xfrm)]" if stays else "p:spPr/*"))
    role = {key: value for key, value in first(frame.element, ".//p:ph").items() if key in ("type", "idx")}
    first(element, "*/p:nvPr").insert(0, new("p:ph", role))
    for bare in every(element, "*/p:cNvSpPr | p:txBody/a:bodyPr"):
        bare.attrib.clear()
    remove(*(one for one in every(element, "p:txBody/a:p") if not _words(one).strip() and not every(one, "mc:*")))
    accents = every(element, ".//a:r/a:rPr/a:solidFill[starts-with(a:schemeClr/@val, 'accent')]")
    stressed = accents if len(accents) < len(every(element, ".//a:r")) else []  # in the theme's colours, so it suits
    looks = every(element, ".//a:endParaRPr | .//a:rPr/*[not(self::a:hlinkClick or self::a:sym)]")
    remove(*(one for one in looks if one not in stressed))
    remove(*every(element, f".//a:pPr/*[not(self::a:buAutoNum{' or self::a:buNone' * was_held})]"))
    is_all_bold = not every(element, ".//a:r[not(a:rPr/@b='1')]")
    kept = {"lang", "baseline", "rtl", "lvl", "strike", *(() if is_title else ("i", "u", *"b" * (not is_all_bold)))}
    for properties in every(element, ".//a:rPr | .//a:pPr"):
        for name in set(properties.keys()) - kept:
            del properties.attrib[name]
    if not is_title and frame.kind != "subTitle":
        _as_a_real_list(every(element, "p:txBody/a:p"))


def _as_a_real_list(paragraphs: list[Element]) -> None:
    """Typed bullets and numbers would stand beside the layout's own."""
    starts = [(one, text) for one in paragraphs for text in every(one, "a:r[1]/a:t[text()]")]
    numbers = [found[1] for _, text in starts if (found := _TYPED_NUMBER.match(text.text))]
    is_numbered = len(numbers) > 1 and numbers == [str(at) for at in range(1, len(paragraphs) + 1)]
    for paragraph, text in starts:
        if found := (_TYPED_NUMBER if is_numbered else _TYPED_BULLET).match(text.text):
            text.text = text.text[found.end() :]
            remove(*every(paragraph, "a:pPr/*"))
            if is_numbered:
                new("a:buAutoNum", {"type": "arabicPeriod"}, child(paragraph, "a:pPr"))
    for properties in (
        one for paragraph in paragraphs for one in every(paragraph, "a:pPr[a:buAutoNum][not(@lvl > 0)]")
    ):
        properties.attrib.update({"marL": "457200", "indent": "-457200"})
    for properties in (one for paragraph in paragraphs for one in every(paragraph, "a:pPr[a:buNone][not(@lvl > 0)]")):
        properties.attrib.update({"marL": "0", "indent": "0"})


def _even_bullets(element: Element) -> None:
    """One with no colour of its own takes that of its first word, so an emphasised word would set it apart."""
    if accent := first(element, "p:txBody/a:p/a:r[1]/a:rPr/a:solidFill/a:schemeClr/@val"):
        for paragraph in every(element, "p:txBody/a:p"):
            new("a:schemeClr", {"val": accent}, child(child(paragraph, "a:pPr"), "a:buClr"))


def _shrink(element: Element, frame: Frame, room: Box) -> bool:
    size, font = float(frame.css["font-size"].removesuffix("px")), frame.css["font-family"]
    texts, is_bold = list(map(_words, every(element, "p:txBody/a:p"))), frame.css.get("font-weight") in ("700", "bold")

    def fits(scale: float, gap: float = GAP) -> bool:
        lines = sum(line_count(text, room.width * 0.92 - size, size * scale, is_bold, font) for text in texts)
        return lines == 1 or (lines * LINE + (len(texts) - 1) * gap) * size * scale <= room.height * 1.03

    if (scale := next(filter(fits, SCALES), SCALES[-1])) < 1:
        new("a:normAutofit", {"fontScale": round(scale * 100_000)}, first(element, "p:txBody/a:bodyPr"))
    elif frame.kind != "subTitle" and (gap := next((one for one in AIRY if fits(1, one * 1.5)), 0)):
        for paragraph in every(element, "p:txBody/a:p[position() > 1][not(a:pPr/@lvl > 0 or a:pPr/a:buNone)]"):
            new("a:spcPct", {"val": round(gap * 100_000)}, child(child(paragraph, "a:pPr"), "a:spcBef"))
    return fits(scale)
