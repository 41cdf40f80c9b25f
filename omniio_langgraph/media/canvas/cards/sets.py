"""A set of cards in one style: what each one's preset is told."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import count
from statistics import median
from string import ascii_uppercase
from typing import Any

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.canvas.cards.callouts import callouts, close_ups
from omniio_langgraph.media.canvas.cards.choice import motif_for
from omniio_langgraph.media.canvas.cards.gallery import Gallery
from omniio_langgraph.media.canvas.cards.grids import columns_for, frames_for, table_of
from omniio_langgraph.media.canvas.cards.look import Look
from omniio_langgraph.media.canvas.cards.output import Drawn
from omniio_langgraph.media.canvas.cards.photos import Photo
from omniio_langgraph.media.canvas.layout.page_rules import stated_size
from omniio_langgraph.media.canvas.layout.sanitise import sanitised
from omniio_langgraph.media.canvas.theme import reversed_theme
from omniio_langgraph.media.content.cards import Card, Cards, Item
from omniio_langgraph.media.content.page_sizes import read_size
from omniio_langgraph.media.image.finishing import WRITTEN

_LOGO = re.compile(r"""src\s*=\s*["']?logo(?:-white|-black)?["'\s>]""")
_LISTS = ("steps", "checklist", "timeline", "storyboard")


def draw_cards(
    cards: Cards, photos: Sequence[Photo], look: Look, preset: str = "", is_first: bool = True
) -> Iterator[tuple[int, Drawn]]:
    """By number, from 1. A card that has a size of its own is drawn only the first time.

    Each `picture` is an index into `photos`. Later takes mirror the presets, and change their shapes and ground.
    """
    if look.take % 2 == 0 and not look.keep_background and not any(card.html for card in cards.cards):
        look = replace(look, theme=reversed_theme(look.theme))
    steps, questions = count(1), count(1)
    shown = [_prepared(card, photos, look, steps, questions) for card in cards.cards]
    wants_logo = not any(_LOGO.search(card.html) for card in cards.cards)  # or its designer has chosen where it goes
    for number, (card, record) in enumerate(zip(cards.cards, shown, strict=True), 1):
        if card.size and not is_first:
            continue
        try:
            stated = stated_size(sanitised(card.html, cards.css).rules) if card.html else None
            size = read_size(card.size) if card.size else None if look.finish.is_stated else stated
            own = replace(look, finish=replace(look.finish, size=size, is_stated=True)) if size else look
            if card.html:
                sheet = own.written(card.html, cards.css, number, stated, wants_logo=wants_logo)
                drawn = Drawn(WRITTEN, sheet, own.finish, page_rule=stated)
            else:
                data = {"card": record, "cards": shown, "number": number, "title": cards.title.strip()}
                data["motif"] = motif_for(cards.title or cards.cards[0].title, look)
                drawn = _typed(card, photos, own, card.preset or preset or record["kind"], data)
        except MediaError as error:
            raise MediaError(f"Card {number}: {error}") from None
        yield number, drawn


def _typed(card: Card, photos: Sequence[Photo], look: Look, name: str, data: dict[str, Any]) -> Drawn:
    gallery = Gallery(photos, look.detail)
    data |= {"frames": frames_for, "columns": partial(columns_for, look.theme.body_font)}
    if card.picture is not None:
        gallery.extras = close_ups(card.marks, photos[card.picture])
        data["callouts"] = partial(callouts, card.marks, photos[card.picture])
    return Drawn(name, look.preset(name, gallery, data["number"] * 7 + look.take, data), look.finish)


def kind_shown(card: Card) -> str:
    """The card's own kind if it has the content for it, or else the kind that shows the content it does have."""
    holds = {
        **dict.fromkeys(_LISTS, card.items),
        "comparison": card.table and (any(card.table.rows) or any(card.table.header)),
        "quiz": card.questions,
        "annotated": card.marks,
        "chart": card.chart,
    }
    if card.html or holds.get(card.kind):
        return WRITTEN if card.html else card.kind
    others = (kind for kind in ("chart", "comparison", "quiz", "annotated", "checklist") if holds[kind])
    return next(others, "step" if card.kind == "step" else "fact")


def answers_to(cards: Cards) -> list[str]:
    """Numbered as the cards number their questions."""
    questions, answers = [one for card in cards.cards if kind_shown(card) == "quiz" for one in card.questions], []
    for number, question in enumerate(questions, 1):
        letters = dict(zip((one.strip().casefold() for one in question.options), ascii_uppercase, strict=False))
        if answer := question.answer.strip():
            letter = letters.get(answer.casefold())
            answers.append(f"{number}. {letter} ({answer})" if letter else f"{number}. {answer}")
    return answers


def _prepared(
    card: Card, photos: Sequence[Photo], look: Look, steps: Iterator[int], questions: Iterator[int]
) -> dict[str, Any]:
    kind, items = "points" if kind_shown(card) == "checklist" != card.kind else kind_shown(card), card.items
    if kind == "annotated" and card.picture is None:
        kind, items = "points", [Item(text=mark.label) for mark in card.marks]
    title, body, chart = card.title.strip() or (card.chart.title if card.chart else ""), card.body.strip(), card.chart
    if not title and kind in ("fact", "step"):
        title, body = body, ""
    chart = chart.model_copy(update={"title": ""}) if chart and chart.title == title else chart
    ratios = [photos[item.picture].ratio for item in items if item.picture is not None]
    return {
        "kind": kind,
        "title": title,
        "body": body,
        "picture": card.picture,
        "step": next(steps) if card.kind == "step" else 0,
        "entries": [item.model_dump(exclude={"second"}) for item in items],
        "frame": min(max(median(ratios), 0.56), 1.9) if ratios else 1.5,
        "table": table_of(card.table, look.theme.body_font) if card.table else None,
        "questions": [one.model_dump() | {"number": next(questions)} for one in card.questions if kind == "quiz"],
        "chart": chart.model_dump_json(exclude_defaults=True) if chart else "",
    }
