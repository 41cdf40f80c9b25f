"""Typed content as Markdown that a person, or a model, can read."""

from collections.abc import Iterable, Iterator, Sequence
from functools import singledispatch
from typing import Any, TypeVar

from omniio_langgraph.media.content.base import Content, Question, Table
from omniio_langgraph.media.content.cards import Card, Cards
from omniio_langgraph.media.content.chart import Chart
from omniio_langgraph.media.content.copy import Copy
from omniio_langgraph.media.content.deck import Deck, Slide
from omniio_langgraph.media.content.dialogue import Dialogue
from omniio_langgraph.media.content.document import Block, Document
from omniio_langgraph.media.content.highlights import Highlights
from omniio_langgraph.media.content.markup import charts_in, visible_text
from omniio_langgraph.media.content.notes import FoundTable, Notes, Passage
from omniio_langgraph.media.content.page import Page
from omniio_langgraph.media.content.review import Review
from omniio_langgraph.media.content.storyboard import Storyboard
from omniio_langgraph.media.content.workbook import Formula, Workbook

C = TypeVar("C", bound=Content)

_PASSAGE_LABELS = {
    "caption": "Shows",
    "answer": "Answer",
    "lettering": "Lettering",
    "comment": "Comment",
    "notes": "Speaker notes",
}


def as_markdown(content: Content) -> str:
    """Everything in the content that is meant to be read. The words are not escaped."""
    parts = [*_written(content), *_parts(content)]
    return "\n\n".join(filter(None, (as_markdown(part) if isinstance(part, Content) else part for part in parts)))


def parts_in(content: Content, kind: type[C]) -> Iterator[C]:
    """Every part of this kind, however deep, the content itself included."""
    if isinstance(content, kind):
        yield content
    if markup := getattr(content, "html", ""):
        yield from (part for chart in charts_in(markup) for part in parts_in(chart, kind))
    for _, value in content:
        for part in value if isinstance(value, list) else [value]:
            yield from parts_in(part, kind) if isinstance(part, Content) else ()


def table_markdown(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    width = max(map(len, [header, *rows]))

    def line(cells: Sequence[str]) -> str:
        padded = [*cells, *[""] * (width - len(cells))]
        return "| " + " | ".join(" ".join(cell.split()).replace("|", "\\|") for cell in padded) + " |"

    return "\n".join([line(header), line(["---"] * width), *map(line, rows)]) if width else ""


def fact_text(value: Any) -> str:
    """A measured fact's value in plain words."""
    match value:
        case bool():
            return "yes" if value else "no"
        case float():
            return f"{value:.12g}"
        case dict():
            return "; ".join(f"{key}: {fact_text(item)}" for key, item in value.items()) or "none"
        case list() | tuple():
            nested = any(isinstance(item, dict | list) for item in value)
            return (" / " if nested else ", ").join(map(fact_text, value)) or "none"
        case Formula():
            return value.formula
    return "" if value is None else str(value)


def bullets(items: Iterable[str], numbered: bool = False) -> str:
    return "\n".join(f"{f'{n}.' if numbered else '-'} {item}" for n, item in enumerate(items, 1))


def _heading(level: int, text: str) -> str:
    return text and f"{'#' * level} {text}"


def _labelled(label: str, text: str) -> str:
    return f"{label}: {text}" if label and text else label or text


Parts = Iterator[str | Content | None]


def _written(content: Content) -> Parts:
    if markup := getattr(content, "html", ""):
        yield visible_text(markup)
        yield from charts_in(markup)


@singledispatch
def _parts(content: Content) -> Parts:
    yield bullets(f"{key}: {fact_text(value)}" for key, value in content.model_dump(exclude_defaults=True).items())


@_parts.register
def _page(page: Page) -> Parts:
    yield page.title


@_parts.register
def _notes(notes: Notes) -> Parts:
    yield _heading(2, " · ".join(dict.fromkeys(filter(None, [notes.source, notes.title]))))
    yield notes.summary
    yield bullets(f"{key}: {fact_text(value)}" for key, value in notes.facts.items() if value is not None)
    ends = {passage.place: at for at, passage in enumerate(notes.passages) if passage.place}
    tables: dict[int | None, list[FoundTable]] = {}  # each follows the last passage of its section, page or slide
    for table in notes.tables:
        tables.setdefault(ends.get(table.place, ends.get(table.place.rpartition(", ")[0])), []).append(table)
    place = ""
    for at, passage in enumerate(notes.passages):
        if passage.place not in ("", place):
            yield f"[{passage.place}]"
        place = passage.place
        yield from (passage, *tables.get(at, ()))
    yield from tables.get(None, ())
    yield from (f"Note: {caveat}" for caveat in notes.caveats)


@_parts.register
def _passage(passage: Passage) -> Parts:
    if passage.kind == "code":
        yield f"````\n{passage.text}\n````"
    elif passage.kind == "heading":
        yield _heading(3, passage.text)
    elif passage.kind == "speech":
        said = f"{passage.speaker} said" if passage.speaker else "Said"
        yield _labelled(f"{said} ({passage.span})" if passage.span else said, passage.text)
    else:
        yield _labelled(_PASSAGE_LABELS.get(passage.kind, ""), passage.text)


@_parts.register
def _found_table(table: FoundTable) -> Parts:
    yield " ".join(filter(None, [table.place and f"[{table.place}]", table.title]))
    yield table.doubt and f"(This table is in doubt: {table.doubt}. Where the page's text differs, trust the text.)"
    if table.rows and len(table.row_numbers) == len(table.rows):
        numbered = [[str(number), *row] for number, row in zip(table.row_numbers, table.rows, strict=True)]
        yield table_markdown(["(row)", *table.header], numbered)
    else:
        yield table_markdown(table.header, table.rows)


@_parts.register
def _table(table: Table) -> Parts:
    yield from (table_markdown(table.header, table.rows), table.caption)


@_parts.register
def _chart(chart: Chart) -> Parts:
    columns = [chart.labels, *([fact_text(value) for value in series.values] for series in chart.series)]
    yield chart.title
    yield table_markdown([chart.x_label, *(series.name for series in chart.series)], list(zip(*columns, strict=False)))


@_parts.register
def _question(question: Question) -> Parts:
    yield from (question.question, bullets(question.options), question.answer and f"Answer: {question.answer}")


@_parts.register
def _copy(copy: Copy) -> Parts:
    yield from (copy.eyebrow, _heading(1, copy.headline), copy.subhead, copy.body, bullets(copy.points))
    yield bullets(_labelled(detail.label, detail.value) for detail in copy.details)
    yield _labelled(copy.action, copy.link)


@_parts.register
def _cards(cards: Cards) -> Parts:
    yield _heading(1, cards.title)
    yield from cards.cards


@_parts.register
def _card(card: Card) -> Parts:
    yield from (_heading(2, card.title), card.body)
    yield bullets((_labelled(item.label, item.text) for item in card.items), numbered=card.kind == "steps")
    yield from (bullets(mark.label for mark in card.marks), card.table, card.chart, *card.questions)


@_parts.register
def _storyboard(storyboard: Storyboard) -> Parts:
    yield _heading(1, storyboard.title)
    for number, scene in enumerate(storyboard.scenes, 1):
        yield from (
            _heading(2, _labelled(f"Scene {number}", scene.title)),
            scene.caption,
            scene.narration,
            scene.action,
        )
        yield scene.diagram and bullets(scene.diagram.labels)


@_parts.register
def _dialogue(dialogue: Dialogue) -> Parts:
    yield _heading(1, dialogue.title)
    yield from (_labelled(line.speaker, line.text) for line in dialogue.lines)


@_parts.register
def _highlights(highlights: Highlights) -> Parts:
    yield bullets(clip.headline for clip in highlights.clips)


@_parts.register
def _deck(deck: Deck) -> Parts:
    yield from deck.slides


@_parts.register
def _slide(slide: Slide) -> Parts:
    yield _heading(1 if slide.layout == "title" else 2, slide.title)
    yield from (slide.subtitle, bullets(slide.bullets), slide.table, slide.chart)
    yield from (bullets(_labelled(item.label, item.text) for item in slide.items), slide.footnote)
    yield slide.notes and f"Speaker notes: {slide.notes}"


@_parts.register
def _document(document: Document) -> Parts:
    yield from (_heading(1, document.title), document.subtitle)
    yield from document.blocks


@_parts.register
def _block(block: Block) -> Parts:
    opening = {"heading": "## ", "subheading": "### ", "quote": "> "}.get(block.kind, "")
    yield block.text and opening + block.text + (block.aside and f" ({block.aside})")
    yield from (bullets(block.items, numbered=block.kind == "numbered"), block.table, block.chart, *block.questions)
    yield block.answer_line


@_parts.register
def _workbook(workbook: Workbook) -> Parts:
    yield _heading(1, workbook.title)
    for sheet in workbook.sheets:
        yield _heading(2, sheet.name)
        yield table_markdown([column.name for column in sheet.columns], [list(map(fact_text, r)) for r in sheet.rows])


@_parts.register
def _review(review: Review) -> Parts:
    yield bullets(fault.message for fault in review.faults) or "The review found nothing wrong."
