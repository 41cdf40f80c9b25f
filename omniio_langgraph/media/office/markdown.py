"""Markdown from a document or from notes."""

import base64
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from string import ascii_uppercase
from textwrap import indent

from omniio_langgraph.media.canvas.parts.drawing import chart_of
from omniio_langgraph.media.content import Document, Notes
from omniio_langgraph.media.content.base import Question, Table
from omniio_langgraph.media.content.document import Block
from omniio_langgraph.media.content.notes import Passage
from omniio_langgraph.media.office.blocks import caption_in, items_in, runs_in, text_in
from omniio_langgraph.media.office.figures import Figure, arranged
from omniio_langgraph.media.office.grids import answer_key, grid_of, letters_wide, table_of
from omniio_langgraph.media.office.markdown_spans import marked_line, part_alone
from omniio_langgraph.media.office.markdown_text import escape, fenced
from omniio_langgraph.media.office.rich_text import Span, Spans, text_of
from omniio_langgraph.text.language import label

_SECTIONS = {"speech": "Transcript", "caption": "What it shows", "lettering": "Lettering", "comment": "Comments"}
PADDED_CELL = 40  # letters; columns are lined up for those who read the source, up to this width
PARAGRAPH_LETTERS = 320  # speech is gathered into paragraphs of about this length, each with its time
PAUSE_SECONDS = 2.0  # a longer silence starts a new paragraph


def heading(text: str, level: int) -> str:
    return _headed(escape(text, " "), level)


def _headed(line: str, level: int) -> str:
    return "#" * level + " " + re.sub(r"(?<!\\)#$", r"\\#", line)


def paragraphs(text: str) -> list[str]:
    return [escape(part) for part in re.split(r"\n\s*\n", text) if part.strip()]


def document_parts(document: Document, figures: Sequence[Figure], language: str) -> Iterator[str]:
    """The blocks under the title. Pictures are held at the end of the file, so that it stands alone."""
    if document.subtitle.strip():
        yield f"*{escape(document.subtitle, ' ')}*"
    blocks = arranged(document, len(figures), place_others=False)
    asked = 0
    for block in blocks:
        yield from _quiz(block.questions, asked + 1) if block.questions else _block(block, figures)
        asked += len(block.questions)
    if key := answer_key(blocks):
        yield from ("---", heading(label("answers", language), 2))
        yield "\n".join(f"- **{number}.** {escape(answer, ' ')}" for number, answer in key)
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


def _block(block: Block, figures: Sequence[Figure]) -> Iterator[str]:
    spans, caption = text_in(block), caption_in(block) or (Span(block.aside),)
    if block.kind in {"heading", "subheading"}:
        yield _headed(marked_line(spans, " "), 2 if block.kind == "heading" else 3)
    elif block.kind in {"paragraph", "quote"}:
        yield indent(_flowing(spans), "> " * (block.kind == "quote"), lambda _: True)
    elif items := items_in(block):
        marks = (f"{at}. " if block.kind == "numbered" else "- " for at, _ in enumerate(items, block.start or 1))
        texts = (_flowing(item, "\\\n" if block.html else " ") for item in items)
        yield "\n".join(m + indent(text, " " * len(m)).lstrip() for m, text in zip(marks, texts, strict=True))
    elif block.picture is not None:
        yield f"![{escape(text_of(spans) or figures[block.picture].alt, ' ')}][picture-{block.picture + 1}]"
    elif table := block.table or (block.chart and table_of(block.chart)):
        yield _captioned(table)
    caption = spans if block.kind in {"picture", "chart"} else caption
    if shown := marked_line([replace(span, marks=span.marks | {"italic"}) for span in caption], " "):
        yield shown


def _flowing(spans: Spans, line_break: str = "\\\n") -> str:
    def written(run: Spans) -> str:
        if not (run and run[0].stands_alone and run[0].part):
            return marked_line(run, line_break)
        return _captioned(table_of(chart)) if (chart := chart_of(run[0].part)) else part_alone(run[0].part)

    return "\n\n".join(map(written, runs_in(spans)))


def _captioned(table: Table) -> str:
    return f"**{escape(table.caption, ' ')}**\n\n" * bool(table.caption.strip()) + _table(table)


def _quiz(questions: Sequence[Question], first: int) -> Iterator[str]:
    lines = []
    for number, question in enumerate(questions, first):
        lines.append(f"{number}. {escape(question.question, ' ')}")
        options = zip(ascii_uppercase, question.options, strict=False)
        lines += [f"{' ' * len(str(number))}  - {letter}. {escape(option, ' ')}" for letter, option in options]
    yield "\n".join(lines)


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
        return [fenced(passage.text)]
    return [f"> {_placed(passage)}"] if passage.kind == "notes" else paragraphs(passage.text)


def _placed(passage: Passage) -> str:
    return (f"**{escape(passage.place, ' ')}** " if passage.place.strip() else "") + escape(passage.attributed, " ")


def _speech(passages: Sequence[Passage]) -> Iterator[str]:
    numbers, letters, end = [0], 0, passages[0].start or 0.0
    for before, passage in zip([passages[0], *passages], passages, strict=False):
        fresh = letters > PARAGRAPH_LETTERS or (passage.start or 0) - end > PAUSE_SECONDS
        fresh = fresh or passage.speaker != before.speaker
        numbers.append(numbers[-1] + fresh)
        letters, end = (0 if fresh else letters) + len(passage.text), passage.end or passage.start or 0
    for _, group in groupby(zip(numbers[1:], passages, strict=True), key=lambda pair: pair[0]):
        said = [passage for _, passage in group]
        yield _placed(said[0].model_copy(update={"text": " ".join(passage.text.strip() for passage in said)}))
