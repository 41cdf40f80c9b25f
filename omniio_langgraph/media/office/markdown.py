"""Markdown from a document or from notes. People's words are escaped wherever Markdown would misread them."""

import base64
import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from string import ascii_uppercase

from omniio_langgraph.media.content import Document, Notes
from omniio_langgraph.media.content.base import Question, Table
from omniio_langgraph.media.content.document import Block
from omniio_langgraph.media.content.notes import Passage
from omniio_langgraph.media.office.figures import Figure, arranged
from omniio_langgraph.media.office.grids import answer_of, grid_of, letters_wide, table_of
from omniio_langgraph.text.language import label

# An underscore inside a word, a lone dollar sign and an ampersand that starts no entity are safe as they are.
_INLINE = re.compile(r"[\\`*\[\]~|]|<(?=\S)|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])|\$(?=[^\s\d][^$]*\$)")
_LINE_START = re.compile(r"^(?:(\d+)([.)])(?=\s|$)|()([#>=+:-]))")
_ADDRESS = re.compile(r"https?://[^\s<>]+")
_SECTIONS = {"speech": "Transcript", "caption": "What it shows", "lettering": "Lettering", "comment": "Comments"}
PADDED_CELL = 40  # letters; columns are lined up for those who read the source, up to this width
PARAGRAPH_LETTERS = 320  # speech is gathered into paragraphs of about this length, each with its time
PAUSE_SECONDS = 2.0  # a longer silence starts a new paragraph


def escape(text: str, line_break: str = "\\\n") -> str:
    lines = (_INLINE.sub(r"\\\g<0>", line.strip()) for line in text.splitlines() if line.strip())
    return line_break.join(_LINE_START.sub(r"\1\\\2\4", line) for line in lines)


def heading(text: str, level: int) -> str:
    return "#" * level + " " + re.sub(r"(?<!\\)#$", r"\\#", escape(text, " "))


def paragraphs(text: str) -> list[str]:
    return [escape(part) for part in re.split(r"\n\s*\n", text) if part.strip()]


def source(name: str) -> str:
    return f"<{name}>" if _ADDRESS.fullmatch(name) else escape(name, " ")


def document_parts(document: Document, figures: Sequence[Figure], language: str) -> Iterator[str]:
    """The blocks under the title. Pictures are held at the end of the file, so that it stands alone."""
    if document.subtitle.strip():
        yield f"*{escape(document.subtitle, ' ')}*"
    blocks = arranged(document, len(figures), place_others=False)
    for block in blocks:
        yield from _block(block, figures, language)
    for index in sorted({block.picture for block in blocks if block.picture is not None}):
        data, extension = figures[index].packed()
        kind = extension.replace("jpg", "jpeg")
        yield f"[picture-{index + 1}]: data:image/{kind};base64,{base64.b64encode(data).decode()}"


def notes_parts(notes: Notes, level: int) -> Iterator[str]:
    """One file's notes, with headings from `level` down."""
    if notes.summary:
        yield escape(notes.summary)
    for passage in notes.passages:
        if passage.kind == "answer":
            yield from paragraphs(passage.text)
    running = [passage for passage in notes.passages if passage.kind not in {"answer", *_SECTIONS}]
    for at, passage in enumerate(running):
        if at or passage.text != notes.title:
            yield from _passage(passage, level)
    for kind, name in _SECTIONS.items():
        if found := [passage for passage in notes.passages if passage.kind == kind and passage.text.strip()]:
            yield heading(name, level)
            yield from _speech(found) if kind == "speech" else ["\n".join(f"- {_placed(one)}" for one in found)]
    for table in notes.tables:
        if table.title == "Scenes" and notes.facts.get("scenes") == 1:
            continue
        yield heading(table.title or table.place.capitalize() or "Table", level)
        yield _table(Table(header=table.header, rows=table.rows))
    yield from (f"> {escape(caveat, ' ')}" for caveat in notes.caveats)


def _block(block: Block, figures: Sequence[Figure], language: str) -> Iterator[str]:
    caption = block.text
    if block.kind in {"heading", "subheading"}:
        yield heading(block.text, 2 if block.kind == "heading" else 3)
        caption = block.aside
    elif block.kind in {"paragraph", "quote"}:
        yield "> " + escape(block.text, "\\\n> ") if block.kind == "quote" else escape(block.text)
        caption = block.aside
    elif block.items:
        marks = (f"{at}." if block.kind == "numbered" else "-" for at in range(1, len(block.items) + 1))
        yield "\n".join(f"{mark} {escape(item, ' ')}" for mark, item in zip(marks, block.items, strict=True))
    elif block.picture is not None:
        yield f"![{escape(block.text or figures[block.picture].alt, ' ')}][picture-{block.picture + 1}]"
    elif table := block.table or (block.chart and table_of(block.chart)):
        if table.caption.strip():
            yield f"**{escape(table.caption, ' ')}**"
        yield _table(table)
    else:
        yield from _quiz(block.questions, language)
    if caption.strip():
        yield f"*{escape(caption, ' ')}*"


def _quiz(questions: Sequence[Question], language: str) -> Iterator[str]:
    lines = []
    for number, question in enumerate(questions, 1):
        lines.append(f"{number}. {escape(question.question, ' ')}")
        options = zip(ascii_uppercase, question.options, strict=False)
        lines += [f"{' ' * len(str(number))}  - {letter}. {escape(option, ' ')}" for letter, option in options]
    yield "\n".join(lines)
    if any(question.answer for question in questions):
        yield f"**{label('answers', language)}**"
        yield "\n".join(f"{at}. {escape(answer_of(question), ' ')}" for at, question in enumerate(questions, 1))


def _table(table: Table) -> str:
    grid = grid_of(table)
    rows = [[escape(cell, "<br>") for cell in row] for row in [grid.header or [""] * len(grid.shares), *grid.rows]]
    widths = [min(max(3, *map(letters_wide, column)), PADDED_CELL) for column in zip(*rows, strict=True)]
    rows.insert(1, ["-" * (w - 1) + (":" if right else "-") for w, right in zip(widths, grid.numeric, strict=True)])
    padded = ([cell + " " * (w - letters_wide(cell)) for cell, w in zip(row, widths, strict=True)] for row in rows)
    return "\n".join(f"| {' | '.join(row)} |" for row in padded)


def _passage(passage: Passage, level: int) -> list[str]:
    if passage.kind == "heading":
        return [heading(passage.text, level)]
    if passage.kind == "code":
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", passage.text))])
        return [f"{fence}\n{passage.text}\n{fence}"]
    return [f"> {_placed(passage)}"] if passage.kind == "notes" else paragraphs(passage.text)


def _placed(passage: Passage) -> str:
    return (f"**{escape(passage.place, ' ')}** " if passage.place.strip() else "") + escape(passage.text, " ")


def _speech(passages: Sequence[Passage]) -> Iterator[str]:
    numbers, letters, end = [0], 0, passages[0].start or 0.0
    for passage in passages:
        fresh = letters > PARAGRAPH_LETTERS or (passage.start or 0) - end > PAUSE_SECONDS
        numbers.append(numbers[-1] + fresh)
        letters, end = (0 if fresh else letters) + len(passage.text), passage.end or passage.start or 0
    for _, group in groupby(zip(numbers[1:], passages, strict=True), key=lambda pair: pair[0]):
        said = [passage for _, passage in group]
        yield _placed(Passage(text=" ".join(passage.text.strip() for passage in said), place=said[0].place))
