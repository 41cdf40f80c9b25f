"""Pictures for documents and decks, and where the ones that no block names should go."""

import io
from dataclasses import dataclass
from typing import Any

from PIL import Image

from omniio_langgraph.media.content import Document
from omniio_langgraph.media.content.document import Block
from omniio_langgraph.media.office.blocks import written_parts
from omniio_langgraph.media.office.grids import narrowed

PHOTO_QUALITY = 90
FLAT_COLOURS = 4096  # a picture with fewer is a diagram or a screenshot, which JPEG would smudge


@dataclass(frozen=True)
class Figure:
    image: Image.Image
    alt: str = ""

    @property
    def ratio(self) -> float:
        return self.image.width / self.image.height

    def packed(self) -> tuple[bytes, str]:
        """The bytes and extension of a file that any office program reads."""
        flat = self.image.mode == "RGBA" or self.image.getcolors(FLAT_COLOURS) is not None
        data = io.BytesIO()
        self.image.save(data, "PNG" if flat else "JPEG", quality=PHOTO_QUALITY)
        return data.getvalue(), "png" if flat else "jpg"

    def within(self, width: float, height: float, points_a_pixel: float = 1.0) -> tuple[float, float]:
        """Its largest size in a frame, short of the enlargement at which it would blur."""
        across = min(width, height * self.ratio, self.image.width * points_a_pixel)
        return across, across / self.ratio


def arranged(
    document: Document, pictures: int, *, place_others: bool = True, letters: int | None = None
) -> list[Block]:
    """The blocks as a renderer wants them: one thing each, none empty, and every picture somewhere.

    Pictures that no block names are spread over the ends of the sections, starting with the first.
    `letters` is the width of a page, for dividing tables that would not fit it.
    """
    blocks = [part for block in document.blocks for part in _parts(block, pictures, letters)]
    named = {block.picture for block in blocks}
    others = [index for index in range(pictures) if index not in named] if place_others else []
    ends = [at for at, block in enumerate(blocks) if at and block.kind in {"heading", "quiz"}]
    ends = [at for at in ends if blocks[at - 1].kind not in {"heading", "subheading"}]
    if not blocks or blocks[-1].kind != "quiz" or not ends:
        ends.append(len(blocks))
    for turn, index in reversed(list(enumerate(others))):
        blocks.insert(ends[turn * len(ends) // len(others)], Block(kind="picture", picture=index))
    return blocks


def _parts(block: Block, pictures: int, letters: int | None) -> list[Block]:
    """A writer may fill in fields that the block's kind does not use. None of them is dropped."""
    parts = []
    shown = block.picture is not None and 0 <= block.picture < pictures
    captions = (block.kind == "picture" and shown) or (block.kind == "chart" and block.chart is not None)
    text = block.text.strip()
    caption: dict[str, Any] = {"text": text, "html": block.html}
    if block.html.strip() and not captions:
        parts += written_parts(block)
    elif (text or block.aside) and not captions:
        if block.kind in {"heading", "subheading", "quote"}:
            parts.append(Block(kind=block.kind, text=text, aside=block.aside))
        else:
            paragraphs = [part.strip() for part in text.split("\n\n") if part.strip()] or [""]
            parts += [Block(text=part, aside="" if at else block.aside) for at, part in enumerate(paragraphs)]
    if items := [item.strip() for item in block.items if item.strip()]:
        parts.append(Block(kind="numbered" if block.kind == "numbered" else "bullets", items=items))
    if shown:
        parts.append(Block(kind="picture", picture=block.picture, **(caption if block.kind == "picture" else {})))
    if block.table and (any(block.table.header) or any(block.table.rows)):
        tables = narrowed(block.table, letters) if letters else [block.table]
        parts += [Block(kind="table", table=table) for table in tables]
    if block.chart:
        parts.append(Block(kind="chart", chart=block.chart, **(caption if block.kind == "chart" else {})))
    if block.questions:
        parts.append(Block(kind="quiz", questions=block.questions))
    return parts
