"""A deliverable to plan, with its parameters settled. One name in a request may stand for several."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from omniio_langgraph.offline.parser.names import Meaning
from omniio_langgraph.offline.parser.things import Thing
from omniio_langgraph.offline.parser.tokens import Tokens
from omniio_langgraph.offline.parser.values import Value, formats_of, left_over, values_in, variants
from omniio_langgraph.offline.selector.declining import Declined
from omniio_langgraph.offline.selector.files import takes_tables
from omniio_langgraph.planning.situation import Source
from omniio_langgraph.planning.skills.skill import Skill
from omniio_langgraph.text.masking import QUOTE


@dataclass
class Want:
    meaning: Meaning
    span: range
    params: dict[str, Any]
    sources: list[Source]
    thing: Thing | None = None  # an edit has none
    item: range = range(0)  # where it is one of a list, its own words there
    format: str = ""  # one that its skill cannot write, so that it is converted

    @property
    def skill(self) -> Skill:
        return self.meaning.skill


def wants_of(tokens: Tokens, thing: Thing, more: list[Value], sources: list[Source]) -> list[Want]:
    """`more` is what its occasion gives it."""
    skill, ask = thing.meaning.skill, thing.meaning.ask
    in_prompt = thing.span if skill.words.prompt == "phrase" else ()  # "calm music" needs no `style` as well
    own = [one for one in thing.values if not ("style" in one.params and one.words[0] in in_prompt)]
    found = [ask.params | params for params in variants([*own, *more])]
    if unread := thing.unread or _beside_a_quotation(tokens, thing):
        raise Declined(tokens.shown(range(min(unread), max(unread) + 1)), skill, found[0])
    is_untimed = "duration_seconds" not in found[0] and in_prompt and not (thing.body or thing.items)
    if is_untimed and any("duration_seconds" in one.params for one in values_in(tokens, thing.span, skill)):
        raise Declined(tokens.shown(thing.span), skill, found[0], "does not make clear how long it is to be")
    wants = [Want(thing.meaning, thing.span, params, sources, thing) for params in found]
    for want in (one for one in wants if one.params.get("format") not in (None, *formats_of(skill))):
        want.format = want.params.pop("format")
    items = thing.items or _listed(tokens, thing)
    is_picked = thing.has_wording and not takes_tables(skill) and any(one.type != "image" for one in sources)
    if items and (thing.is_a_set or len(items) < 2 or is_picked):
        raise Declined(tokens.shown(thing.span), skill, reason="needs a model to find what belongs on each")
    if items:
        wants = [
            replace(one, item=item, params=one.params | _own(tokens, item, skill)) for one in wants for item in items
        ]
    if thing.is_for_each and len(sources) < 2:
        raise Declined(tokens.shown(thing.span), skill, reason="needs the files that it is for")
    if thing.is_for_each and not skill.each:
        wants = [replace(one, sources=[source]) for one in wants for source in sources]
    if len(wants) > 1 and thing.count not in (None, 1, len(wants)):
        raise Declined(tokens.shown(thing.span), skill, reason="does not make clear how many are wanted")
    count = thing.count if len(wants) == 1 else min(thing.count or 0, 1)
    if count is None and thing.noun.endswith("s") and skill.repeatable and skill.words.prompt == "request":
        raise Declined(tokens.shown(thing.span), skill, reason="does not say how many are wanted")
    if count == 0 == thing.count or (count and count > 1 and (ask.counts not in skill.parameters or not skill.output)):
        raise Declined(tokens.shown(thing.span), skill, reason="does not say how they are to differ")
    # Left unset, a count is one, except where the writer would choose it.
    if count and (count > 1 or (skill.has_content_written and ask.counts in skill.params)):
        for want in wants:
            want.params.setdefault(ask.counts, count)
    return wants


def _beside_a_quotation(tokens: Tokens, thing: Thing) -> list[int]:
    """Where a quotation is all that will be said, the words after it would be lost."""
    spans = thing.topics if thing.meaning.skill.words.prompt == "wording" else []
    quotes = [at for span in spans for at in span if re.match(QUOTE, tokens[at])]
    return [at for span in spans for at in left_over(tokens, span, [], quotes) if quotes and at > quotes[0]]


def _listed(tokens: Tokens, thing: Thing) -> list[range]:
    """ "Two sounds: a slam and a click" are two things, and not two takes of one."""
    if not (thing.body and thing.meaning.skill.words.prompt == "phrase" and thing.noun.endswith("s")):
        return []
    edges = [thing.body.start - 1, *(at for at in thing.body if tokens[at] in (",", "and")), thing.body.stop]
    return [range(start + 1, stop) for start, stop in pairwise(edges) if stop > start + 1]


def _own(tokens: Tokens, item: range, skill: Skill) -> dict[str, Any]:
    return variants(values_in(tokens, item, skill))[0] if skill.words.prompt == "phrase" else {}


def without_tallies(tokens: Tokens, things: list[Thing]) -> list[Thing]:
    """ "That is 3 images and 1 audio" asks for nothing new, unless it has a kind of file that was not named before."""
    named, is_tally = list[Thing](), False
    for thing in things:
        is_tally = thing.is_tally = thing.is_tally or (is_tally and not thing.has_subject)
        alike = [one for one in named if one.meaning.type == thing.meaning.type]
        counts = [(one.count or 1) if one.meaning.ask.counts == "count" else 1 for one in alike]
        if not (is_tally and alike):
            if alike and alike[0].count == len(alike) > 1 and thing.count == 1:  # "Two sounds, a ding and a buzzer"
                named.remove(alike[0])
            named.append(thing)
        elif len(alike) == 1 and alike[0].count is None and alike[0].meaning.ask.counts == "count":
            alike[0].count = thing.count
        elif sum(counts) != (thing.count or 1):
            raise Declined(tokens.shown(thing.span), reason="does not agree with what was asked for")
    return named
