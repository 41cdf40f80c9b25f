"""A set of cards of any kind."""

import re
from collections.abc import Callable
from itertools import groupby

from omniio_langgraph.errors import ProviderError, suggestion
from omniio_langgraph.media.content import Cards, Storyboard
from omniio_langgraph.media.content.base import Mark, Table
from omniio_langgraph.media.content.cards import Card, Item
from omniio_langgraph.offline.writer import lists
from omniio_langgraph.offline.writer.chart import write_chart
from omniio_langgraph.offline.writer.material import Line, Material
from omniio_langgraph.offline.writer.quiz import NEEDS_QUESTIONS, typed_questions
from omniio_langgraph.offline.writer.storyboard import write_storyboard
from omniio_langgraph.offline.writer.topics import heading_for, stretched
from omniio_langgraph.offline.writer.typed_tables import typed_table
from omniio_langgraph.text.sentences import as_sentence, clipped, listed, shared_out, word_count

TITLE_WORDS = 12  # a statement this short is the card's headline, and needs no other
STATEMENT_WORDS = 18  # or this short, if all are
SECTION_WORDS = 40  # on a card that stands for a section
USUAL_FACTS = 3
USUAL_ITEMS = 6
TABLE_ROWS = 8
LABEL_WORDS = 5


def write_cards(material: Material) -> Cards:
    spec = material.spec
    kind = spec.kind or ("step" if material.brief.steps else "fact")
    if kind not in _WRITERS:
        raise ProviderError(f"There is no kind of card called {kind!r}. {suggestion(kind, _WRITERS)}")
    cards = _WRITERS[kind](material)
    if not cards:
        raise material.too_little(f"{kind} cards")
    if spec.count and len(cards) < spec.count:
        material.fall_short(len(cards), spec.count, "cards")
    pictures = len(spec.pictures)
    for at, card in enumerate(cards):
        if pictures and card.picture is None and kind in ("fact", "step", "steps", "annotated"):
            card.picture = at % pictures
    return Cards(title="" if all(card.title == material.title for card in cards) else material.title, cards=cards)


def _statement_cards(material: Material, groups: list[list[Line]], kind: str) -> list[Card]:
    taken, cards = [material.title], []
    are_short = all(len(group) == 1 and word_count(group[0].text) <= STATEMENT_WORDS for group in groups)
    for group in groups:
        if are_short or (kind == "step" and word_count(group[0].text) <= TITLE_WORDS):
            title, body = material.phrase(group[0]), group[1:]
        else:
            title, body = heading_for(group, material, taken), group
        text = " ".join(line.text if line.text in material.brief.quoted else as_sentence(line.text) for line in body)
        cards.append(Card.model_validate({"kind": kind, "title": title, "body": text}))
    return cards


def _facts(material: Material) -> list[Card]:
    count = material.spec.count
    own = lists.own_facts(material, count)
    wanted = count or len(own) or USUAL_FACTS
    if len(own) >= wanted:
        return _statement_cards(material, shared_out(own, wanted), "fact")
    sections = [list(run) for name, run in groupby(material.found_lines, lambda line: line.section) if name]
    if not own and len(sections) == wanted > 1:
        chosen = (material.within(SECTION_WORDS, run) or material.best(1, run) for run in sections)
        return [Card(title=run[0].section, body=" ".join(as_sentence(line.text) for line in run)) for run in chosen]
    lines = [*own, *material.best(wanted - len(own), material.found_lines, longest=28)]
    lines += lists.row_facts(material)[: wanted - len(lines)]
    lines = stretched(lines, count or 0)
    lines += material.captions[: wanted - len(lines)]
    if not lines and material.brief.title_is_given:
        return [Card(title=material.title)]
    return _statement_cards(material, [[line] for line in lines], "fact")


def _one_step_each(material: Material) -> list[Card]:
    count = material.spec.count
    return _statement_cards(material, lists.steps_of(material, count, USUAL_ITEMS), "step")


def _sheets(material: Material, kind: str, items: list[Item], name: str) -> list[Card]:
    """The items, shared among as many cards as were asked for."""
    spec = material.spec
    if items and spec.items and len(items) < spec.items * (spec.count or 1):
        material.fall_short(len(items), spec.items * (spec.count or 1), "items")
    runs = shared_out(items, min(spec.count or 1, len(items))) if items else []
    return [Card.model_validate({"kind": kind, "title": material.title or name, "items": run}) for run in runs]


def _wanted(material: Material) -> int | None:
    spec = material.spec
    return spec.items and spec.items * (spec.count or 1)


def _list(kind: str, name: str) -> Callable[[Material], list[Card]]:
    def write(material: Material) -> list[Card]:
        groups = lists.steps_of(material, _wanted(material), USUAL_ITEMS)
        texts = [
            material.phrase(g[0]) if len(g) == 1 else " ".join(as_sentence(line.text) for line in g) for g in groups
        ]
        return _sheets(material, kind, [Item(text=text) for text in texts], name)

    return write


def _timeline(material: Material) -> list[Card]:
    return _sheets(material, "timeline", lists.events_of(material, _wanted(material), TABLE_ROWS), "Timeline")


def _frames(material: Material) -> list[Card]:
    earlier = (source.content for source in material.spec.sources if isinstance(source.content, Storyboard))
    wanted, pictures = _wanted(material), len(material.spec.pictures)
    if (storyboard := next(earlier, None)) is None and (material.brief.steps or material.brief.items):
        items = [Item(text=text) for text in material.brief.steps or material.brief.items]
    else:
        scenes = (storyboard or write_storyboard(material, wanted or USUAL_FACTS)).scenes
        items = [Item(label=scene.title, text=scene.caption or scene.narration) for scene in scenes]
    if wanted and len(items) > wanted:
        items = [items[round(at * (len(items) - 1) / max(wanted - 1, 1))] for at in range(wanted)]
    for at, item in enumerate(items):
        item.picture = at * pictures // len(items) if pictures else None
    return _sheets(material, "storyboard", items, "Storyboard")


def _quiz(material: Material) -> list[Card]:
    spec = material.spec
    if not (questions := typed_questions(material.job.prompt)[: _wanted(material)]):
        raise ProviderError(NEEDS_QUESTIONS)
    if (wanted := _wanted(material)) and len(questions) < wanted:
        material.fall_short(len(questions), wanted, "questions")
    runs = shared_out(questions, min(spec.count or 1, len(questions)))
    return [Card(kind="quiz", title=material.title or "Quiz", questions=run) for run in runs]


def _comparison(material: Material) -> list[Card]:
    typed = typed_table(material.job.prompt)
    found = [table for table in [lists.sides_of(material), typed, *material.tables] if table and table.rows]
    cards = []
    for table in found[: material.spec.count or 1]:
        most = material.spec.items or TABLE_ROWS
        if len(table.rows) > most:
            material.job.notice(f"The card shows the first {most} of the table's {len(table.rows)} rows.")
        title = material.title or table.title or listed(filter(None, table.header))
        cards.append(Card(kind="comparison", title=title, table=Table(header=table.header, rows=table.rows[:most])))
    if not cards and (cards := _list("checklist", "Key points")(material)):
        material.job.notice(
            "Nothing was found to set side by side, so the card lists key points. A model (--model) can compare."
        )
    return cards


def _annotated(material: Material) -> list[Card]:
    """Only lettering has a known place in a picture. Other labels are left for the card to arrange."""
    spec, brief = material.spec, material.brief
    count, labels = spec.count or max(len(spec.pictures), 1), lists.labels_of(material)
    told = stretched(material.best(count, material.found_lines, longest=28), count)
    cards, taken = [], [material.title]
    for at in range(count):
        picture = at * len(spec.pictures) // count if len(spec.pictures) >= count else at % max(len(spec.pictures), 1)
        passages = spec.pictures[picture].notes.passages if spec.pictures else []
        boxes = {passage.text: passage.box for passage in passages if passage.box and passage.kind == "lettering"}
        mine = shared_out(labels, count)[at] or [text for text in boxes if re.search(r"[^\W\d]{3}", text)]
        marks = [_mark(label, boxes) for label in mine[: spec.items or max(USUAL_ITEMS, len(labels))]]
        title = heading_for(told[at : at + 1], material, taken) if count > 1 and told[at:] else material.title
        body = as_sentence(told[at].text) if told[at:] else " ".join(brief.statements if not labels else [])
        cards.append(
            Card(kind="annotated", title=title, body=body, marks=marks, picture=picture if spec.pictures else None)
        )
    if not any(mark.x is not None for card in cards for mark in card.marks):
        material.job.notice(
            "Labels were not tied to places in the picture: finding those needs a model that can see (--model)."
        )
    return cards


def _mark(label: str, boxes: dict[str, tuple[float, float, float, float]]) -> Mark:
    box = next((box for text, box in boxes.items() if label.casefold() in text.casefold()), None)
    x, y = (min(max((box[axis] + box[axis + 2]) / 2, 0), 1) for axis in (0, 1)) if box else (None, None)
    return Mark(label=clipped(label, LABEL_WORDS) if label in boxes else label, x=x, y=y)


def _chart(material: Material) -> list[Card]:
    chart = write_chart(material)
    return [Card(kind="chart", title=chart.title or material.title, chart=chart)]


_WRITERS: dict[str, Callable[[Material], list[Card]]] = {
    "fact": _facts,
    "step": _one_step_each,
    "steps": _list("steps", "Step by step"),
    "checklist": _list("checklist", "Checklist"),
    "comparison": _comparison,
    "timeline": _timeline,
    "quiz": _quiz,
    "storyboard": _frames,
    "annotated": _annotated,
    "chart": _chart,
}
