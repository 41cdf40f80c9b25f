"""A set of cards in one style."""

from collections.abc import Sequence
from statistics import median
from typing import Any

from omniio_langgraph.media.canvas.cards.page import LEGIBLE, Page, Rendered, render, strings_in, without_boxes
from omniio_langgraph.media.canvas.cards.photos import Photo, embed
from omniio_langgraph.media.canvas.charts.drawing import draw_chart
from omniio_langgraph.media.canvas.colour import contrast
from omniio_langgraph.media.canvas.fonts import missing_glyphs
from omniio_langgraph.media.canvas.theme import Theme, reversed_theme
from omniio_langgraph.media.canvas.typeset import Format
from omniio_langgraph.media.canvas.wrapping import Face, pieces_of
from omniio_langgraph.media.content.base import Question, Table
from omniio_langgraph.media.content.cards import Card, Cards
from omniio_langgraph.media.image.finishing import LayoutFacts

_LISTS = ("steps", "checklist", "timeline", "storyboard")
_LONGEST_WORD = 15.0  # ems; base.typ lets anything longer break
_CHART_CHROME = 17  # units of a card's height taken by the heading above a chart


def draw_cards(
    cards: Cards,
    photos: Sequence[Photo],
    page: Page,
    theme: Theme,
    *,
    take: int = 1,
    keep_background: bool = False,
    format: Format = "png",
) -> Rendered:
    """Each `picture` is an index into `photos`. Later takes mirror the layout, and change its shapes and ground."""
    theme = reversed_theme(theme) if take % 2 == 0 and not keep_background else theme
    records, files = embed(photos, page, theme)
    shown, steps = [], 0
    for number, card in enumerate(cards.cards):
        steps += card.kind == "step"
        shown.append({**_prepared(card, photos, Face(theme.body_font)), "step": steps})
        if card.chart and shown[-1]["kind"] == "chart":
            chart = card.chart.model_copy(update={"title": ""}) if card.title in ("", card.chart.title) else card.chart
            room = page.rect.inset(
                page.margin, page.margin + _CHART_CHROME + 8 * bool(card.body), page.margin, page.margin
            )
            size = round(room.width * page.unit), round(max(room.height, page.rect.height / 2) * page.unit)
            files[f"chart-{number}"] = draw_chart(chart, theme, size, margin=0.5, zoom=1.35)
    title = without_boxes(cards.title)
    words = [[text for text in _words(card) if text] for card in shown]
    text = " ".join([title, *(word for card in words for word in card)])
    data = {"title": title, "cards": shown, "photos": records, "take": take}
    pages, measured = render("cards.typ", page, theme, text, data, files, format)
    facts = [
        LayoutFacts(
            layout=drawn["kind"],
            words=[title, *said],
            legible=fit["fits"] and fit["smallest"] >= LEGIBLE,
            contrast=round(contrast(theme.accent, theme.surface), 2),
            missing=missing_glyphs(" ".join([cards.title, *strings_in(card.model_dump())])),
        )
        for card, drawn, said, fit in zip(cards.cards, shown, words, measured, strict=True)
    ]
    return Rendered(pages, facts)


def kind_shown(card: Card) -> str:
    """The card's own kind if it has the content for it, or else the kind that shows the content it does have."""
    holds = {
        **dict.fromkeys(_LISTS, card.items),
        "comparison": card.table and (card.table.rows or card.table.header),
        "quiz": card.questions,
        "annotated": card.marks,
        "chart": card.chart,
    }
    if holds.get(card.kind):
        return card.kind
    others = (kind for kind in ("chart", "comparison", "quiz", "annotated", "checklist") if holds[kind])
    return next(others, "step" if card.kind == "step" else "fact")


def _prepared(card: Card, photos: Sequence[Photo], face: Face) -> dict[str, Any]:
    shown: dict[str, Any] = without_boxes(card.model_dump(exclude={"chart", "table"}))
    shown["kind"] = "points" if kind_shown(card) == "checklist" != card.kind else kind_shown(card)
    shown["title"] = shown["title"] or (without_boxes(card.chart.title) if card.chart else "")
    if not shown["title"] and shown["kind"] in ("fact", "step"):
        shown["title"], shown["body"] = shown["body"], ""
    if card.marks and card.picture is None and shown["kind"] == "annotated":
        shown["kind"], shown["items"] = (
            "points",
            [{"label": "", "text": m["label"], "picture": None} for m in shown["marks"]],
        )
    shown["table"] = _table(card.table, face) if card.table else None
    for question, asked in zip(shown["questions"], card.questions, strict=True):
        question["key"] = _answer_letter(asked)
    ratios = [photos[item.picture].ratio for item in card.items if item.picture is not None]
    shown["frame"] = min(max(median(ratios), 0.56), 1.9) if ratios else 1.5
    shown["longest"] = {
        "title": _longest([shown["title"]], face),
        "rest": _longest(_words({**shown, "title": ""}), face),
    }
    return shown


def _table(table: Table, face: Face) -> dict[str, Any]:
    """Rows of equal length, and for each column its longest word and its fair share of the width."""
    count = max(map(len, [table.header, *table.rows]), default=0)
    header, *rows = (without_boxes(row) + [""] * (count - len(row)) for row in [table.header, *table.rows])
    columns = list(zip(header, *rows, strict=True))
    least = [_longest(column, face) + 1.4 for column in columns]
    shares = [word + max(map(face.width, column)) ** 0.6 for word, column in zip(least, columns, strict=True)]
    needs = max((word * sum(shares) / share for word, share in zip(least, shares, strict=True)), default=0)
    return {"header": header, "rows": rows, "caption": without_boxes(table.caption), "shares": shares, "needs": needs}


def _longest(texts: Sequence[str], face: Face) -> float:
    """In ems, with an allowance for bold."""
    widths = (face.width(piece.strip()) * 1.1 for text in texts for piece in pieces_of(text))
    return min(max(widths, default=0), _LONGEST_WORD)


def _answer_letter(question: Question) -> int | None:
    options = [option.strip().casefold() for option in question.options]
    return options.index(answer) if (answer := question.answer.strip().casefold()) in options else None


def _words(card: dict[str, Any]) -> list[str]:
    part = {"comparison": "table", "quiz": "questions", "annotated": "marks"}.get(card["kind"], "items")
    return list(strings_in([card["title"], card["body"], card[part]]))
