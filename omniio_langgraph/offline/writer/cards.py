"""A set of cards of any kind."""

import re
from collections.abc import Callable
from itertools import groupby

from omniio_langgraph.errors import ProviderError, suggestion
from omniio_langgraph.media.content import Cards, Storyboard
from omniio_langgraph.media.content.base import Mark, Question
from omniio_langgraph.media.content.cards import Card, Item
from omniio_langgraph.media.content.notes import Passage
from omniio_langgraph.media.tables.summaries import excerpt, row_text
from omniio_langgraph.offline.writer import lists
from omniio_langgraph.offline.writer.chart import write_chart
from omniio_langgraph.offline.writer.material import Line, Material
from omniio_langgraph.offline.writer.storyboard import write_storyboard
from omniio_langgraph.offline.writer.topics import heading_for, stretched
from omniio_langgraph.offline.writer.typed_tables import typed_table
from omniio_langgraph.text.lists import split_list
from omniio_langgraph.text.quotations import quotations
from omniio_langgraph.text.sentences import as_phrase, as_sentence, listed, shared_out, word_count

TITLE_WORDS = 18  # statements this short are the cards' headlines, and need no other
SECTION_WORDS = 40  # on a card that stands for a section
USUAL_FACTS = 3
TABLE_ROWS = 8
_LABELLING = re.compile(r"(?i)\b(?:labels?|label+ing|annotate|point(?:ing)? (?:out|to|at)):? (?!th(?:is|ese)\b)(.+)")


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
    for at, card in enumerate(cards if spec.pictures and kind in ("fact", "step", "steps", "annotated") else []):
        card.picture = at % len(spec.pictures)
    return Cards(title=material.title if {card.title for card in cards} - {"", material.title} else "", cards=cards)


def _statement_cards(material: Material, groups: list[list[Line]], kind: str) -> list[Card]:
    taken, cards = [material.title], []
    are_short = all(len(group) == 1 and word_count(group[0].text) <= TITLE_WORDS for group in groups)
    for group in groups:
        is_title = are_short or (kind == "step" and word_count(group[0].text) <= TITLE_WORDS)
        title = material.phrase(group[0]) if is_title else heading_for(group, material, taken)
        body = group[1:] if is_title else group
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
    rows = [Line(row_text(one, row), one.place, row[0]) for one in material.tables for row in one.rows[:wanted] if row]
    lines = stretched([*lines, *rows][:wanted], count or 0)
    if not lines and material.brief.title_is_given:
        return [Card(title=material.title)]
    return _statement_cards(material, [[line] for line in lines], "fact")


def _sheets(material: Material, kind: str, name: str, parts: list[Item] | list[Question]) -> list[Card]:
    """The items or questions, shared among as many cards as were asked for."""
    field = "questions" if kind == "quiz" else "items"
    if parts and len(parts) < (wanted := material.items_wanted or 0):
        material.fall_short(len(parts), wanted, field)
    runs = shared_out(parts, min(material.spec.count or 1, len(parts))) if parts else []
    return [Card.model_validate({"kind": kind, "title": material.title or name, field: run}) for run in runs]


def _list(material: Material, kind: str, name: str) -> list[Card]:
    groups = lists.steps_of(material, material.items_wanted)
    texts = [" ".join(as_sentence(one.text) for one in run) if run[1:] else material.phrase(run[0]) for run in groups]
    return _sheets(material, kind, name, [Item(text=text) for text in texts])


def _frames(material: Material) -> list[Card]:
    wanted, pictures = material.items_wanted, len(material.spec.pictures)
    items = [Item(text=text) for text in material.brief.steps or material.brief.items]
    if not items:
        earlier = (source.content for source in material.spec.sources if isinstance(source.content, Storyboard))
        scenes = (next(earlier, None) or write_storyboard(material, wanted or USUAL_FACTS)).scenes
        scenes = [run[0] for run in shared_out(scenes, wanted or len(scenes)) if run]
        items = [Item(label=scene.title, text=scene.caption or scene.narration) for scene in scenes]
    for at, item in enumerate(items):
        item.picture = at * pictures // len(items) if pictures else None
    return _sheets(material, "storyboard", "Storyboard", items)


def _quiz(material: Material) -> list[Card]:
    if not (questions := lists.questions_of(material)):
        raise ProviderError(lists.NEEDS_QUESTIONS)
    return _sheets(material, "quiz", "Quiz", questions)


def _comparison(material: Material) -> list[Card]:
    tables = [lists.sides_of(material), typed_table(material.request), *material.tables]
    if not (found := [table for table in tables if table and table.rows]):
        raise ProviderError(
            "There is nothing to set side by side. Attach a table, type each side (“Tea: light, cheap. Coffee: "
            "strong, dear”), or name a model (--model)."
        )
    cards = []
    for table in found[: material.spec.count or 1]:
        shown = excerpt(table, material.spec.items or TABLE_ROWS)
        material.notices([f"{shown.caption} are on the card."] if shown.caption else [])
        title = material.title or table.title or listed(filter(None, table.header))
        cards.append(Card(kind="comparison", title=title, table=shown))
    return cards


def _annotated(material: Material) -> list[Card]:
    """Only lettering has a known place in a picture. Other labels are listed beside it."""
    spec, cards = material.spec, []
    named = match[1] if (match := _LABELLING.search(material.request)) else ""
    parts = split_list(re.sub(r"\bthe |.*: | (?:on|in) (?:this|the) \w+\.?$", "", named))
    if not (labels := [*quotations(named)] or [*map(as_phrase, parts)] or lists.typed_list(material)):
        raise ProviderError("Finding what to label needs a model that can see (--model). Or name the labels.")
    count = spec.count or max(len(spec.pictures), 1)
    title = material.title if material.brief.title_is_given and material.title not in labels else ""
    told = [as_sentence(line.text) for line in material.best(count, material.found_lines, longest=28)]
    for at, mine in enumerate(shared_out(labels, count)):
        passages = spec.pictures[at % len(spec.pictures)].notes.passages if spec.pictures else []
        marks = [_mark(label, passages) for label in mine]
        cards.append(Card(kind="annotated", title=title, body="".join(told[at : at + 1]), marks=marks))
    if unplaced := listed(f"“{mark.label}”" for card in cards for mark in card.marks if mark.x is None):
        material.job.shortfall(f"Finding the place of {unplaced} in the picture needs a model that can see (--model).")
    return cards


def _mark(label: str, passages: list[Passage]) -> Mark:
    box = next((one.box for one in passages if one.kind == "lettering" and label.lower() in one.text.lower()), None)
    x, y = (min(max((box[axis] + box[axis + 2]) / 2, 0), 1) for axis in (0, 1)) if box else (None, None)
    return Mark(label=label, x=x, y=y)


def _chart(material: Material) -> list[Card]:
    chart = write_chart(material)
    return [Card(kind="chart", title=chart.title or material.title, chart=chart)]


_WRITERS: dict[str, Callable[[Material], list[Card]]] = {
    "fact": _facts,
    "step": lambda material: _statement_cards(material, lists.steps_of(material, material.spec.count), "step"),
    "steps": lambda material: _list(material, "steps", "Step by step"),
    "checklist": lambda material: _list(material, "checklist", "Checklist"),
    "comparison": _comparison,
    "timeline": lambda material: _sheets(material, "timeline", "Timeline", lists.events_of(material)),
    "quiz": _quiz,
    "storyboard": _frames,
    "annotated": _annotated,
    "chart": _chart,
}
