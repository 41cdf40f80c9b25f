"""The lists that a card can hold, found in the request or the notes: facts, steps, events, questions and two sides."""

import re
from dataclasses import replace
from itertools import zip_longest

from omniio_langgraph.media.content.base import Question
from omniio_langgraph.media.content.cards import Item
from omniio_langgraph.media.content.notes import FoundTable
from omniio_langgraph.media.tables.summaries import dated_rows
from omniio_langgraph.offline.writer.material import Line, Material
from omniio_langgraph.offline.writer.topics import stretched
from omniio_langgraph.providers.shared.markup import without_bullet
from omniio_langgraph.text.lists import IN_SEQUENCE, split_list, split_numbered, split_steps
from omniio_langgraph.text.masking import PATTERNS
from omniio_langgraph.text.sentences import as_phrase, shared_out, split_sentences, terms

USUAL_ITEMS, USUAL_EVENTS = 6, 8
NEEDS_QUESTIONS = "Setting questions needs a model (--model). Or type them, each with its answer in brackets."
_QUESTION = re.compile(r"(?:Q\d*[:.] )?(\w(?:[^.:?\n]|\.\d)*\?)[\"”]?\s*(?:\(([^)\n]+)\)|A(?:nswer)?: ([^.\n]+))?")
_YEAR = re.compile(r"\b(?:1\d{3}|20\d\d)s?\b(?![,.]\d)|\b\d{1,4} ?(?:BCE?|AD)\b")


def own_facts(material: Material, count: int | None) -> list[Line]:
    """The request's sentences, or its separate points where there are too few sentences."""
    points = [Line(text) for text in material.brief.unsaid()]
    return material.own_lines if len(material.own_lines) >= min(count or 1, len(points)) else points


def typed_list(material: Material) -> list[str]:
    """Numbered, under bullets, or in one sentence with commas."""
    brief, sentences = material.brief, split_sentences(material.wording)
    inline = split_list(sentences[0].rpartition(": ")[2]) if len(sentences) == 1 and not brief.quoted else []
    return brief.steps or brief.items or [as_phrase(part) for part in inline if len(inline) > 1]


def steps_of(material: Material, count: int | None, usual: int = USUAL_ITEMS) -> list[list[Line]]:
    """The lines of each step. None of the user's own is dropped: with too few places, they share."""
    listed = typed_list(material) if material.spec.form != "answer" else []
    typed = listed or [line.text for line in own_facts(material, count)]
    if listed or (typed and not material.found_lines) or len(typed) >= (count or 2):
        quoted = material.brief.quoted
        groups = [[Line(text) for text in ([step] if step in quoted else split_sentences(step))] for step in typed]
        if count and count > len(groups):
            groups = [[line] for line in stretched([line for group in groups for line in group], count)]
        return [[line for group in run for line in group] for run in shared_out(groups, count or len(groups)) if run]
    passages = (passage for source in material.spec.sources for passage in source.notes.passages)
    _, numbered = split_numbered("\n".join(passage.text for passage in passages if passage.kind != "heading"))
    wanted = count or usual
    if max(count or 0, 2) <= len(numbered) <= 2 * wanted:
        return shared_out([Line(text) for text in numbered], count or len(numbered))
    lines = [replace(line, text=text) for line in material.found_lines for text in split_steps(line.text)]
    among = in_turn if len(in_turn := [line for line in lines if IN_SEQUENCE.match(line.text)]) >= wanted else lines
    # One from each stretch, so that no stage is skipped.
    runs = shared_out(among, min(wanted, len(among))) if among else []
    return [[line] for line in stretched([material.best(1, run, longest=24)[0] for run in runs], count or 0)]


def events_of(material: Material) -> list[Item]:
    """Whatever has a date, a year or a time, with that as its label. All of the user's own are kept."""
    count = material.items_wanted or USUAL_EVENTS
    typed = re.split(r"[;\n]|\. |(?<=[a-z]): |, (?!\d{4}(?:[.,;:]|$))(?=[^,]*\d)", material.wording)
    events = [item for text in typed if (item := _event(text)) and item.text]
    if len(events) < 2 and (rows := next(filter(None, map(dated_rows, material.tables)), None)):
        return [Item(label=when, text=what) for when, what in rows[:count]]
    if len(events) < 2:
        dated = [line for line in material.lines if _event(line.text)]
        events = [item for line in material.best(count, dated) if (item := _event(line.text))]
    years = {event.label: year[0] for event in events if (year := re.search(r"\b\d{4}(?! ?BC)", event.label))}
    return sorted(events, key=lambda one: years[one.label]) if all(one.label in years for one in events) else events


def _event(text: str) -> Item | None:
    when = PATTERNS["date"].search(text) or _YEAR.search(text) or PATTERNS["time"].search(text)
    if not when:
        return None
    before, after = re.sub(r"(?i)(?:\b(?:in|on|at|by|and) )+$|^[-*•] ", "", text[: when.start()]), text[when.end() :]
    at_an_end = not before.strip() or not after.strip(" .")
    return Item(label=when[0], text=as_phrase(f"{before}{after}".strip(" .,:-–—") if at_an_end else text))


def questions_of(material: Material) -> list[Question]:
    """Those that the user typed. Setting fair ones on a text takes a model."""
    found = _QUESTION.findall(material.wording)
    return [Question(question=without_bullet(text), answer=(one or other).strip()) for text, one, other in found]


def sides_of(material: Material) -> FoundTable | None:
    """Two or more things and what is said of each, from "Tea: light, cheap. Coffee: strong" or "X vs Y"."""
    typed = re.findall(r"([A-Z][\w ]{0,24}): ([^.;:\n]+)(?=[.;\n]|$)", material.wording)
    sides = {name: [as_phrase(part) for part in split_list(said)] for name, said in typed}
    pair = re.search(r"(?i)(\w+) (?:vs\.?|versus) (\w+)|compar\w+ (?:of )?(\w+) (?:and|with|to) (\w+)", material.order)
    if len(sides) < 2 and pair:
        names, sides = {name: set(terms(name)) for name in pair.groups() if name}, {}
        for name in names:
            lines = [one for one in material.lines if [n for n in names if names[n] & {*terms(one.text)}] == [name]]
            sides[as_phrase(name)] = [material.phrase(line) for line in material.best(4, lines, longest=18)]
    if len(sides) < 2 or not all(sides.values()):
        return None
    return FoundTable(header=list(sides), rows=[list(row) for row in zip_longest(*sides.values(), fillvalue="")])
