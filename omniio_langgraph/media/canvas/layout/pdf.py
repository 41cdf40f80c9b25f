"""Laid-out pages as a PDF. The words and the parts stay vector, over a picture of all the rest."""

import io
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from PIL import Image

from omniio_langgraph.media.canvas.layout.lines import Paragraph
from omniio_langgraph.media.canvas.layout.nodes import Node
from omniio_langgraph.media.canvas.layout.pictures import content_box, drawn_part, part_of
from omniio_langgraph.media.canvas.layout.runs import families_of, is_traceable, runs_of
from omniio_langgraph.media.canvas.layout.sheet import Sheet
from omniio_langgraph.media.canvas.layout.values import Matrix, matrix_of, turn_and_zoom
from omniio_langgraph.media.canvas.typeset import typeset

POINTS = 0.75  # to a CSS pixel
GROUND_SCALE = 3  # 288 pixels to the inch
MOST_PIXELS = 12e6


def as_pdf(sheets: Sequence[Sheet], title: str = "") -> bytes:
    files: dict[str, bytes] = {}
    pages = [_page(sheet, f"page-{number}", files) for number, sheet in enumerate(sheets)]
    data = {"pages": pages, "unit": POINTS, "title": title}
    return typeset(Path(__file__).with_name("pages.typ"), data, files=files, format="pdf")[0]


def _page(sheet: Sheet, name: str, files: dict[str, bytes]) -> dict[str, Any]:
    live = [one for one in sheet.paragraphs if _stays_whole(one.node) and not one.too_wide]
    parts = [node for node in sheet.body.walk() if part_of(node) and _stays_whole(node) and node.opacity == 1]
    lettered, scale = (
        {one.node for one in live},
        min(GROUND_SCALE, (MOST_PIXELS / sheet.size[0] / sheet.size[1]) ** 0.5),
    )
    ground = sheet.picture(scale, letters=lambda node: node not in lettered, paints=lambda node: node not in parts)
    flat = Image.alpha_composite(Image.new("RGBA", ground.size, "white"), ground).convert("RGB")
    is_photo = bool(sheet.sources) or flat.getcolors(4096) is None
    flat.save(
        data := io.BytesIO(), **({"format": "JPEG", "quality": 93, "subsampling": 0} if is_photo else {"format": "PNG"})
    )
    files[name], placed = data.getvalue(), []
    for node in parts:
        files[file := f"{name}-{node.id}.pdf"] = drawn_part(node, sheet.theme, sheet.size, "pdf")
        box = content_box(node, sheet.size)
        placed.append({"file": file, "size": box[2:], **_at(box.x, box.y, matrix_of(node, sheet.size))})
    texts = [text for one in live for text in (_spans(one) if is_traceable(one.node) else [_flow(one)])]
    return {"size": sheet.size, "ground": name, "parts": placed, "texts": texts, "language": sheet.language}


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
