"""How much typed content may ask for: what the skills' own parameters allow.

These are not constraints of the models, so that content which was stored before them can still be read.
"""

import re
from collections.abc import Iterator

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.content import Cards, Chart, Content, Copy, Deck, Document, Storyboard, Workbook
from omniio_langgraph.media.content.base import Table
from omniio_langgraph.media.content.document import Block
from omniio_langgraph.media.content.markup import visible_text
from omniio_langgraph.media.content.workbook import Sheet

MOST_SLIDES = MOST_SCENES = 100
MOST_CARDS = MOST_ITEMS = 50
MOST_PAGES = 500
MOST_PIECES = 1000  # cards, times rows, times sizes
MOST_VALUES, MOST_SERIES = 100_000, 1000  # in a chart
MOST_SHEETS, MOST_CELLS = 255, 20_000_000  # twice the cells of the largest CSV that is read
LONGEST_VIDEO = 3600  # seconds, of one that is composed
MOST_SPOKEN = 350_000  # characters, about six hours
SLIDE_LINES, PAGE_LINES, LINE_LETTERS, FIGURE_LINES = 30, 38, 105, 10  # as the plainest layouts hold
_FIGURE = re.compile("<x-(?:chart|diagram|qr)", re.IGNORECASE)


def size_problems(content: Content) -> list[str]:
    problems = (too_many(what, count, most) for what, count, most in _counts(content) if count > most)
    return list(dict.fromkeys(problems))[:5]


def check_size(what: str, count: float, most: float) -> None:
    if count > most:
        raise MediaError(too_many(what, count, most))


def too_many(what: str, count: float, most: float) -> str:
    return f"That comes to {count:,.0f} {what}, and the limit is {most:,.0f}. Ask for less, or divide it among tasks."


def estimated_pages(document: Document) -> int:
    return int(sum(map(_lines, document.blocks)) / PAGE_LINES)


def _counts(content: Content) -> Iterator[tuple[str, int, int]]:
    charts: list[Chart | None] = []
    match content:
        case Deck(slides=slides):
            lines = sum(len(one.bullets) + len(one.items) + _rows(one.table) for one in slides)
            yield "slides", len(slides), MOST_SLIDES
            yield "bullets and rows on slides", lines, MOST_SLIDES * SLIDE_LINES
            charts = [one.chart for one in slides]
        case Storyboard(scenes=scenes):
            yield "scenes", len(scenes), MOST_SCENES
            yield from (("labels in a diagram", len(one.diagram.labels), MOST_ITEMS) for one in scenes if one.diagram)
        case Cards(cards=cards):
            yield "cards", len(cards), MOST_CARDS
            yield "rows to merge", len(content.rows) - 1, MOST_PIECES
            for card in cards:
                items = max(len(card.items), len(card.questions), len(card.marks), _rows(card.table))
                yield "items on a card", items, MOST_ITEMS
            charts = [one.chart for one in cards]
        case Copy():
            yield "points or details", max(len(content.points), len(content.details)), MOST_ITEMS
        case Workbook(sheets=sheets):
            yield "sheets", len(sheets), MOST_SHEETS
            yield "cells", sum(len(one.rows) * _width(one) for one in sheets), MOST_CELLS
        case Document(blocks=blocks):
            charts = [one.chart for one in blocks]
        case Chart():
            charts = [content]
    for chart in filter(None, charts):
        longest = max([len(chart.labels), *(len(one.values) for one in chart.series)])
        yield "values in a chart", longest * len(chart.series), MOST_VALUES
        yield "series in a chart", len(chart.series), MOST_SERIES


def _width(sheet: Sheet) -> int:
    return max([len(sheet.columns), *map(len, sheet.rows)])


def _rows(table: Table | None) -> int:
    return len(table.rows) if table else 0


def _lines(block: Block) -> float:
    texts = [visible_text(block.html) if block.html else block.text, *block.items]
    texts += [text for one in block.questions for text in (one.question, *one.options)]
    figure = FIGURE_LINES * ((block.kind in ("picture", "chart")) + len(_FIGURE.findall(block.html)))
    room = (
        block.lines * 1.5 + block.space + FIGURE_LINES * bool(block.svg) + PAGE_LINES / 2 * (block.kind == "page-break")
    )
    return max(1, sum(max(1, len(text) / LINE_LETTERS) for text in texts if text) + _rows(block.table) + figure + room)
