"""Pictures for documents and decks, and where the ones that no block names should go."""

import io
import re
from dataclasses import dataclass
from typing import Any

from PIL import Image

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.content import Document
from omniio_langgraph.media.content.document import Block
from omniio_langgraph.media.office.blocks import question_as_list, written_parts
from omniio_langgraph.media.office.conventions import blanks_line, with_numbered_captions
from omniio_langgraph.media.office.grids import narrowed
from omniio_langgraph.media.office.wording import words_of
from omniio_langgraph.text.language import guess_language

PHOTO_QUALITY = 90
FLAT_COLOURS = 4096  # a picture with fewer is a diagram or a screenshot, which JPEG would smudge
SIGNATURE_LINES = 2
USUAL_LINE = 80  # letters, where there is no page
_GAP = re.compile(r"\n(?:[ \t]*\n){2,}|\n\s*\n\s*\Z")  # blank lines that are there to leave room


@dataclass(frozen=True)
class Figure:
    image: Image.Image
    alt: str = ""
    svg: str = ""  # what a drawing was made from
    points: float = 0  # and the width that it states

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
    `letters` is the width of a page, for dividing tables that would not fit it. Without it there are no pages, so no
    page breaks or room to write.
    """
    blocks, asked = [], 0
    for block in document.blocks:
        if block.svg:
            raise MediaError("Only Word, PDF and Markdown take a block's `svg`. Attach the drawing as a picture.")
        asked = (block.start or asked + 1) if block.kind == "question" else asked
        parts = _parts(question_as_list(block, asked), pictures, letters)
        parts = [part.model_copy(update={"align": block.align}) for part in parts]
        blocks += [*parts, *_room_after(block)] if letters else [part for part in parts if part.kind != "space"]
        blocks += [Block(text=block.answer_line)] if block.answer_line and not letters else []
    if document.number_captions:
        blocks = with_numbered_captions(blocks, guess_language(words_of(document)))
    if letters:  # after the numbering, so that a table's parts share its number
        blocks = [part for block in blocks for part in _within(block, letters)]
    if document.blanks:
        blocks.insert(0, blanks_line(document.blanks, letters or USUAL_LINE))
    named = {block.picture for block in blocks}
    others = [index for index in range(pictures) if index not in named] if place_others else []
    ends = [at for at, block in enumerate(blocks) if at and block.kind in {"heading", "quiz"}]
    ends = [at for at in ends if blocks[at - 1].kind not in {"heading", "subheading"}]
    if not blocks or blocks[-1].kind != "quiz" or not ends:
        ends.append(len(blocks))
    for turn, index in reversed(list(enumerate(others))):
        blocks.insert(ends[turn * len(ends) // len(others)], Block(kind="picture", picture=index))
    return blocks


def _within(block: Block, letters: int) -> list[Block]:
    if not block.table:
        return [block]
    return [block.model_copy(update={"table": table}) for table in narrowed(block.table, letters)]


def _room_after(block: Block) -> list[Block]:
    if block.lines or block.space or block.answer_line:
        room = [Block(kind="space", space=block.space)] if block.space else []
        if block.lines or block.answer_line:
            room.append(Block(kind="space", lines=block.lines, answer_line=block.answer_line))
    else:
        is_open = block.kind == "space" or re.search(r"(?i)(?:<br\s*/?>\s*){2}\Z", block.html[-40:])
        room = [Block(kind="space", space=SIGNATURE_LINES)] if is_open else []
    return [*room, Block(kind="page-break")] if block.kind == "page-break" else room


def _paragraphs(text: str, aside: str) -> list[Block]:
    blocks: list[Block] = []
    for at, stretch in enumerate(_GAP.split(text.lstrip())):
        blocks += [Block(kind="space", space=SIGNATURE_LINES)] if at else []
        blocks += [Block(text=part.strip()) for part in stretch.split("\n\n") if part.strip()]
    first, *rest = blocks or [Block()]
    return [first.model_copy(update={"aside": aside}), *rest]


def _parts(block: Block, pictures: int, letters: int | None) -> list[Block]:
    """A writer may fill in fields that the block's kind does not use. None of them is dropped."""
    parts = []
    shown = block.picture is not None and 0 <= block.picture < pictures
    captions = (block.kind == "picture" and shown) or (block.kind == "chart" and block.chart is not None)
    text = block.text.strip()
    is_marked = block.kind == "numbered" and bool(block.start and block.items)  # its aside ends the last item
    caption: dict[str, Any] = {"text": text, "html": block.html}
    if block.html.strip() and not captions:
        parts += written_parts(block)
    elif (text or (block.aside and not is_marked)) and not captions:
        if block.kind in {"heading", "subheading", "quote"}:
            parts.append(Block(kind=block.kind, text=text, aside=block.aside))
        else:
            parts += _paragraphs(block.text, "" if is_marked else block.aside)
    if items := [item.strip() for item in block.items if item.strip()]:
        kind = block.kind if block.kind == "numbered" or (block.kind == "figures" and letters) else "bullets"
        parts.append(Block(kind=kind, items=items, start=block.start, aside=block.aside if is_marked else ""))
    if shown:
        own = caption if block.kind == "picture" else {}
        parts.append(Block(kind="picture", picture=block.picture, width=block.width, **own))
    if block.table and (any(block.table.header) or any(block.table.rows)):
        parts.append(Block(kind="table", table=block.table))
    if block.chart:
        parts.append(Block(kind="chart", chart=block.chart, **(caption if block.kind == "chart" else {})))
    if block.questions:
        parts.append(Block(kind="quiz", questions=block.questions))
    return parts
