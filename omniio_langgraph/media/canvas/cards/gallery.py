"""A page's photos as a preset meets them: their names, their windows, and their crops."""

from collections import ChainMap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations, pairwise
from typing import Any

from PIL import Image

from omniio_langgraph.media.canvas.cards.photos import Photo
from omniio_langgraph.media.canvas.layout.engine import Box
from omniio_langgraph.media.canvas.layout.nodes import Node
from omniio_langgraph.media.canvas.theme import Theme

_GUTTER = 8


@dataclass
class Gallery:
    photos: Sequence[Photo]
    scale: float  # pixels that are drawn for each CSS pixel
    extras: dict[str, Image.Image] = field(default_factory=dict)  # such as a background or a close-up, by name
    cores: list[Box] = field(default_factory=list)  # where on the page `framed` has put each subject

    def named(self, others: Mapping[str, Image.Image]) -> ChainMap[str, Image.Image]:
        own = {f"photo-{number}": photo.image for number, photo in enumerate(self.photos)}
        return ChainMap(own | self.extras, others)  # type: ignore[arg-type]  # only the first is ever written to

    def records(self, theme: Theme) -> list[dict[str, Any]]:
        return [
            {"src": f"photo-{number}", "ratio": photo.ratio, "loose": photo.loose, "backdrop": photo.backdrop(theme)}
            | {"spares_corners": photo.subject[1] > 0.1 or photo.subject[2] - photo.subject[0] < 0.5}
            for number, photo in enumerate(self.photos)
        ]

    def windows(self, width: float, height: float, only: int | None = None) -> list[Box]:
        """Within this room: a mosaic of them all, or as much as one can fill with its subject whole."""
        width, height = max(width, 1), max(height, 1)
        if only is None and len(self.photos) != 1:
            return _mosaic(self.photos, width, height) if self.photos else []
        across, down = self.photos[only or 0].window_in(width, height)
        if min(across / width, down / height) > 0.96:  # a gap this thin looks like a mistake
            across, down = width, height
        return [Box((width - across) / 2, (height - down) / 2, across, down)]

    def framed(self, node: Node, source: Image.Image) -> Image.Image:
        """Cropped round its subject, unless the preset says how."""
        photo, box = next((photo for photo in self.photos if photo.image is source), None), node.box
        if photo is None or node["object-fit"] or node["object-position"] or min(box[2:]) < 1:
            return source
        place, (left, top, right, bottom) = photo.placed(box.width, box.height), photo.core
        x, y = box.x + place.x + left * place.width, box.y + place.y + top * place.height
        self.cores.append(Box(x, y, (right - left) * place.width, (bottom - top) * place.height))
        size = max(round(box.width * self.scale), 1), max(round(box.height * self.scale), 1)
        return photo.seen(Box(*(length * self.scale for length in place)), size)


def _mosaic(photos: Sequence[Photo], width: float, height: float) -> list[Box]:
    """Rows or columns of windows that fill the room, as near as can be to the pictures' own shapes."""
    options = []
    for turned in (False, True):
        ratios = [1 / photo.ratio if turned else photo.ratio for photo in photos]
        along, across = (height, width) if turned else (width, height)
        for cuts in (cuts for count in range(len(photos)) for cuts in combinations(range(1, len(photos)), count)):
            rows = [ratios[start:end] for start, end in pairwise((0, *cuts, len(photos)))]
            natural, cells, y = sum(along / sum(row) for row in rows), [], 0.0
            for row in rows:
                x, tall = 0.0, (across + _GUTTER) * along / sum(row) / natural
                for ratio in row:
                    wide = (along + _GUTTER) * ratio / sum(row)
                    cells.append(Box(y, x, tall, wide) if turned else Box(x, y, wide, tall))
                    x += wide
                y += tall
            areas = [cell.width * cell.height for cell in cells]
            strain = max(natural / across, across / natural) + 4 * sum(map(_left_empty, photos, cells))
            options.append((strain * (max(areas) / min(areas)) ** 0.1 + 0.1 * (areas[0] < max(areas)), cells))
    return [Box(x, y, max(wide - _GUTTER, 1), max(tall - _GUTTER, 1)) for x, y, wide, tall in min(options)[1]]


def _left_empty(photo: Photo, cell: Box) -> float:
    across, down = photo.window_in(cell.width, cell.height)
    return 1 - across * down / (cell.width * cell.height)
