"""What each <img> and part shows, made for the box that it was given."""

import base64
import io
from collections.abc import Mapping

import numpy as np
from PIL import Image

from omniio_langgraph.errors import MediaError, suggestion
from omniio_langgraph.media.canvas.layout.engine import Box, Size
from omniio_langgraph.media.canvas.layout.filters import filtered
from omniio_langgraph.media.canvas.layout.nodes import Node
from omniio_langgraph.media.canvas.layout.paint import paint_of
from omniio_langgraph.media.canvas.layout.values import hex_in, length_of, position_in, terms_of
from omniio_langgraph.media.canvas.parts.drawing import Part, draw_part, natural_size
from omniio_langgraph.media.canvas.theme import Theme
from omniio_langgraph.media.image.subject import crop_around, subject_box

LONGEST_SIDE = 5200  # pixels, of a picture as it is drawn
RIM = 2  # pixels that repeat its edges, because the engine blends each edge with the opposite one


def part_of(node: Node) -> Part | None:
    if node.tag == "img" or not node.is_picture:
        return None
    source = node.attributes.get("name") or "".join(child for child in node.children if isinstance(child, str))
    return Part(node.tag, source.strip(), "display" in node.attributes)


def source_of(node: Node, pictures: Mapping[str, Image.Image]) -> Image.Image:
    name = node.attributes.get("src", "").strip()
    if name not in pictures:
        hint = suggestion(name[:60], pictures) if pictures else "This task has none."
        raise MediaError(f'<img src="{name[:60]}"> is no picture among the inputs, and nothing else is loaded. {hint}')
    return pictures[name]


def natural_of(node: Node, pictures: Mapping[str, Image.Image], theme: Theme) -> tuple[float, float]:
    """It also hangs an icon or a formula below the baseline, as far as its own letters would."""
    if not (part := part_of(node)):
        return source_of(node, pictures).size
    width, height, depth = natural_size(part, theme, node.font_size)
    if node["display"].startswith("inline"):
        node.css["margin-bottom"] = f"{-depth:.2f}px"
    return max(round(width, 2), 1), max(round(height, 2), 1)


def content_box(node: Node, page: Size) -> Box:
    """Inside its border and padding."""
    terms = terms_of(node["padding"]) or ["0"]
    down, across = (length_of(terms[n % len(terms)], node.font_size, node.box.width, page) or 0 for n in (0, 1))
    top, right, bottom, left = (border.width if border else 0 for border in paint_of(node, page).borders)
    width, height = node.box.width - left - right - 2 * across, node.box.height - top - bottom - 2 * down
    return Box(node.box.x + left + across, node.box.y + top + down, max(width, 1), max(height, 1))


def fit_of(node: Node, picture: Image.Image) -> str:
    """Unless the page says otherwise, a photo is cropped round its subject, and a cut-out or a logo is shown whole."""
    return node["object-fit"] or ("contain" if picture.mode == "RGBA" else "cover")


def shown_part(node: Node, picture: Image.Image, page: Size) -> tuple[tuple[int, int, int, int], Box]:
    """The pixels of the picture that are seen, and where on the page they lie."""
    box, fit, whole = content_box(node, page), fit_of(node, picture), (0, 0, *picture.size)
    if fit == "fill":
        return whole, box
    zoom = (max if fit in ("cover", "none") else min)(box.width / picture.width, box.height / picture.height)
    spare = Box(0, 0, box.width - picture.width * zoom, box.height - picture.height * zoom)
    x, y = position_in(node["object-position"], spare, node.font_size, page)
    if fit not in ("cover", "none"):
        return whole, Box(box.x + x, box.y + y, picture.width * zoom, picture.height * zoom)
    if not node["object-position"] and min(spare[2:]) < -2:
        return crop_around(picture.size, subject_box(picture), box.width / box.height), box
    left, top = (min(max(-at, 0), -room) / zoom for at, room in zip((x, y), spare[2:], strict=True))
    return (round(left), round(top), round(left + box.width / zoom), round(top + box.height / zoom)), box


def picture_for(node: Node, picture: Image.Image | None, theme: Theme, page: Size, scale: float) -> Image.Image:
    """Exactly its content box, at this many pixels to a CSS pixel. `picture` is None for a part."""
    box = content_box(node, page)
    scale = min(scale, LONGEST_SIDE / max(box[2:]))
    if picture is None:
        return Image.open(io.BytesIO(drawn_part(node, theme, page, "png", scale)))
    crop, place = shown_part(node, picture, page)
    size, whole = ((max(round(one.width * scale), 1), max(round(one.height * scale), 1)) for one in (place, box))
    seen = picture.crop(crop).resize(size, Image.Resampling.LANCZOS)
    seen = filtered(seen, node["filter"], scale)
    if size == whole:
        return seen
    framed = Image.new("RGBA", whole)
    framed.paste(seen, (round((place.x - box.x) * scale), round((place.y - box.y) * scale)))
    return framed


def drawn_part(node: Node, theme: Theme, page: Size, format: str, scale: float = 1) -> bytes:
    part, box = part_of(node), content_box(node, page)
    assert part
    look = {"colour": hex_in(node.text_style.colour), "font_size": node.font_size}
    return draw_part(part, theme, (box.width, box.height), format=format, scale=scale, **look)  # type: ignore[arg-type]


def rim_of(node: Node) -> int:
    """None where it would show, in the padding."""
    return RIM * all(value == "0" for name, value in node.css.items() if name.startswith("padding"))


def as_address(picture: Image.Image, rim: int) -> str:
    """PNG with no compression: it only has to cross a pipe."""
    pixels = np.asarray(picture if picture.mode in ("RGB", "RGBA") else picture.convert("RGBA"))
    padded = np.pad(pixels, ((rim, rim), (rim, rim), (0, 0)), "edge")
    rimmed = Image.fromarray(np.roll(padded, (-rim, -rim), (0, 1)))  # so that the picture still starts at the corner
    rimmed.save(data := io.BytesIO(), "PNG", compress_level=0)
    return f"data:image/png;base64,{base64.b64encode(data.getvalue()).decode()}"
