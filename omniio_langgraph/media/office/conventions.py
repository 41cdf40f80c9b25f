"""What a typist would add to a document's blocks: numbers on captions, blanks to fill in, and a letter's gaps."""

import re
from collections import Counter
from html import escape
from itertools import pairwise

from omniio_langgraph.media.content.document import Block
from omniio_langgraph.media.office.blocks import caption_in, text_in
from omniio_langgraph.media.office.rich_text import text_of
from omniio_langgraph.text.language import label

SHORTEST_BLANK = 8  # underscores
BLANKS_SHARE = 0.84  # of a line's average letters, since an underscore is wider
ADDRESS_LINE = 60  # letters; a longer line is prose


def with_numbered_captions(blocks: list[Block], language: str) -> list[Block]:
    """Figures and tables are counted apart. One with no caption is not counted."""
    counts = Counter[str]()

    def numbered(kind: str, text: str) -> tuple[str, str]:
        counts[kind] += 1
        word = label(kind, language)
        return f"{word}\u00a0{counts[kind]}.", re.sub(rf"(?i)^{word}\s+\d+[.:]\s+", "", text)

    def captioned(block: Block) -> Block:
        if block.table and block.table.caption:
            caption = " ".join(numbered("table", block.table.caption))
            return block.model_copy(update={"table": block.table.model_copy(update={"caption": caption})})
        if (block.chart or block.picture is not None) and (block.text or block.html):
            number, words = numbered("figure", block.html or escape(block.text).replace("\n", "<br>"))
            return block.model_copy(update={"text": "", "html": f"<b>{number}</b> {words}"})
        if block.chart and block.chart.title:
            title = " ".join(numbered("figure", block.chart.title))
            return block.model_copy(update={"chart": block.chart.model_copy(update={"title": title})})
        if caption_in(block):
            return block.model_copy(update={"text": " ".join(numbered("figure", block.text))})
        return block

    return list(map(captioned, blocks))


def blanks_line(names: list[str], letters: int) -> Block:
    """The first blank, which is usually for a name, is twice as long as the others."""
    names = [name.strip().rstrip(":") for name in names]
    room = letters * BLANKS_SHARE - sum(len(name) + 3 for name in names)
    length = max(int(room / (len(names) + 1)), SHORTEST_BLANK)
    blanks = (f"{name}:\u00a0{'_' * length * (1 if at else 2)}" for at, name in enumerate(names))
    return Block(text="\u00a0 ".join(blanks))


def spaced_as_a_letter(blocks: list[Block]) -> list[Block]:
    """A blank line sets off each address, date, subject and signature, where the writer left none."""
    spaced = blocks[:1]
    for before, block in pairwise(blocks):
        if before.kind == block.kind == "paragraph" and (_stands_apart(before) or _stands_apart(block)):
            spaced.append(Block(kind="space", space=1))
        spaced.append(block)
    return spaced


def _stands_apart(block: Block) -> bool:
    spans = text_in(block)
    lines = text_of(spans).split("\n")
    is_address = len(lines) > 1 and max(map(len, lines)) <= ADDRESS_LINE
    return is_address or block.align != "start" or all("bold" in span.marks for span in spans)
