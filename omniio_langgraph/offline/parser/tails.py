"""What follows a deliverable's name: values, parts, sources, its form, and its subject."""

import re
from itertools import pairwise
from typing import NamedTuple

from omniio_langgraph.offline.parser import grammar
from omniio_langgraph.offline.parser.names import NOUNS, Name, Reference, names_in, references_in
from omniio_langgraph.offline.parser.things import Thing, recast
from omniio_langgraph.offline.parser.tokens import Tokens
from omniio_langgraph.offline.parser.values import EXACT, Value, left_over, values_in
from omniio_langgraph.text.masking import LINK, MASKED, QUOTE
from omniio_langgraph.text.phrases import pattern_of

_ROLE = "|".join(grammar.ROLES.values())
_WORDING = re.compile(
    rf"(?:(?:with|and|that|which|plus|add|include|use|put) )?(?:(?:the|an?|its|these) )?(?:{QUOTE}|(?:{_ROLE})"
    rf"(?: \S+){{0,2}} {QUOTE}|(?:call it|(?:headline|title)(?! (?:at|in|on|to|big)|$)|columns?|headers|rows?)\b|(?:one|two|three|\d+) rows?\b)"
)
_FOR_EACH_FILE = pattern_of(
    "(for|of|from) each [one|file|photo|picture|image|document|recording|clip|of these|of them], each,"
    " one (per|for each) (file|photo|picture|image|document|recording|clip)"
)
FOR_EACH = pattern_of("one [<word>] (per|for each|for every|on each), for (each|every), per")
_EACH_FOR = pattern_of("each for, for each of")
_LINKING = pattern_of(
    "based on, out of, shows, showing, featuring, including, includes, uses, using, to (match|go with)"
)


class Settings(NamedTuple):
    values: list[Value]
    references: list[Reference]
    forms: list[Name]  # "as a PDF"


def is_wording(tokens: Tokens, span: range) -> bool:
    """It gives words to be shown or said: `with the tagline "X"`, `that says X`."""
    return bool(_WORDING.match(" ".join(tokens.of(span))) or tokens.past(grammar.SAYING, span) != span)


def read_tail(tokens: Tokens, thing: Thing, span: range, *, is_topic: bool = False) -> None:
    """Each phrase of it ends up in one of the thing's fields, or among its `unread` words."""
    if _read_each(tokens, thing, span):
        return
    if len(span) >= 2 and tokens.of(span[-3:])[0::2] in (["to", "from"], ["to", "with"]):
        span = span[:-3]  # "to practise from"
    thing.unread += (at for one in tokens.catalogue.values() for at in _lacking(tokens, span, one.words.lacks, thing))
    phrases = _phrases(tokens, span, values_in(tokens, span, thing.meaning.skill))
    for phrase in phrases:
        is_topic = is_topic or _continues_topic(thing, phrase)
        if thing.has_wording and is_wording(tokens, range(phrase.start, span.stop)):
            thing.values += (one for one in values_in(tokens, phrase, thing.meaning.skill) if "headline" in one.params)
            _add_topic(thing, phrase)
        elif _read_settings(tokens, thing, phrase, is_topic):
            is_topic = False
        elif tokens.past(grammar.REASON, phrase) != phrase and not re.search(
            r"\d", tokens.shown(range(phrase.start, span.stop))
        ):
            return
        elif _is_subject(tokens, thing, phrase, is_topic):
            _add_topic(thing, _without_last_values(tokens, thing, phrase))
            thing.references += (one for one in references_in(tokens, phrase) if one.file_name or one.types)
        else:
            thing.unread += phrase


def settings_of(tokens: Tokens, thing: Thing, span: range) -> Settings | None:
    """Its values, what it points at and the forms that it names, if there is nothing else in it."""
    skill = thing.meaning.skill
    values = values_in(tokens, span, skill)
    references = references_in(tokens, span[tokens[span.start] == "that" :])
    if tokens[span.start] not in ("from", "using", "based", "of", "out"):
        references = [one for one in references if not one.qualifiers or len(one.qualifiers) < 2]
    pointed = {at for one in references for at in one.span}
    values = [one for one in values if not (pointed >= {*one.words})]
    valued = pointed | {at for value in values for at in value.words}
    names = [name for name in names_in(tokens, span, *NOUNS) if not valued >= {*name.words}]
    is_form = tokens[span.start] in grammar.BECOMING or all(one.meanings[0].ask.role == "format" for one in names)
    parts = [name for name in names if name.meanings[0].skill.name in skill.words.holds and not is_form]
    forms = names if is_form else []
    known = [*pointed, *(at for name in [*parts, *forms] for at in name.words), *tokens.covered(_LINKING, span)]
    known += (
        at
        for at in span
        if tokens[at] in grammar.AFTER_A_NAME - {"each"} or (tokens[at] == "from" and re.match(LINK, tokens[at + 1]))
    )
    is_read = not left_over(tokens, span, values, known) and not tokens.covered(grammar.PART_OF_A_FILE, span)
    is_vague = not values and not grammar.DESIGN.isdisjoint(tokens.of(span))  # "with a background"
    return Settings(values, references, forms) if is_read and not is_vague else None


def _read_settings(tokens: Tokens, thing: Thing, phrase: range, is_topic: bool) -> bool:
    if not (found := settings_of(tokens, thing, phrase)):
        return False
    values, references, forms = found
    opener, stated = tokens[phrase.start], {name for value in values for name in value.params}
    # "About spring" and "about Instagram" are subjects, as is the time in "on boiling an egg in 5 minutes".
    is_subject = opener in grammar.TOPICAL and "style" in stated
    is_subject |= opener in ("about", "of") and any(value.rank != EXACT for value in values) and thing.has_wording
    is_subject |= is_topic and opener in ("in", "for", "at") and "duration_seconds" in stated
    is_subject |= (
        is_topic
        and not (values or forms or references)
        and opener in grammar.PREPOSITIONS
        and not tokens.covered(grammar.PURPOSE, phrase)
    )
    is_subject |= (
        opener in ("for", "about", "on")
        and any(one.qualifiers or (one.name and not one.types) for one in references)
        and not tokens.covered(grammar.PURPOSE, phrase)
    )
    if is_subject or not all(recast(tokens, thing, name) for name in forms):
        return False
    thing.values += values
    thing.references += references
    return True


def _is_subject(tokens: Tokens, thing: Thing, phrase: range, is_topic: bool) -> bool:
    """A prompt for music or a picture takes any words. Words that will be printed must not be about the thing itself."""
    words, prompt = tokens.of(phrase), thing.meaning.skill.words.prompt
    if thing.takes_any_words:  # but not "a tune under it"
        return (
            thing.has_wording
            or words[0] in ("for", "about")
            or not any(one.is_bare or one.file_name for one in references_in(tokens, phrase[1:]))
        )
    is_negated = words[0] in grammar.NEGATING and "style" in thing.meaning.skill.parameters
    if prompt == "none" or not grammar.FEATURES.isdisjoint(words) or is_negated:
        return False
    if words[0] in ("as", "into") and names_in(tokens, phrase, *NOUNS):
        return False
    if words[0] in ("in", "into") and not grammar.LANGUAGES.isdisjoint(words[1:2]):
        return False
    if {"document", "audio", "video"} & {*tokens.given} and tokens.covered(grammar.PART_OF_A_FILE, phrase):
        return False
    if words[0] in grammar.ACCOMPANYING:  # "with a picture of a dog", "with a dragon on it"
        is_picture = any(one.meanings[0].type == "image" for one in names_in(tokens, phrase, *NOUNS))
        return (is_topic or words[0] == "showing") and not is_picture and tokens[phrase.stop + 1] not in ("it", "top")
    is_opened = words[0] in grammar.TOPICAL or re.fullmatch(r"[a-z]{3,}ing", words[0]) or re.match(MASKED, words[0])
    is_opened = (
        is_opened or tokens.is_name(phrase.start) or (words[0] == "from" and re.match(LINK, tokens[phrase.start + 1]))
    )
    return bool(is_topic or is_opened or (words[0] == "to" and (thing.noun.startswith("invit") or len(words) > 2)))


def _phrases(tokens: Tokens, span: range, values: list[Value]) -> list[range]:
    inside = {at for value in values for at in range(value.words[0] + 1, value.words[-1] + 1)}
    inside |= {
        words[-1] for pattern in (_LINKING, grammar.PURPOSE) for words, _ in tokens.find(pattern, span) if words[1:]
    }
    openers = grammar.PREPOSITIONS | {"no", "so", "because"}
    edges = [at for at in span[1:] if tokens[at] in openers and at not in inside and tokens[at - 1] not in openers]
    return [range(start, stop) for start, stop in pairwise([span.start, *edges, span.stop]) if start < stop]


def _continues_topic(thing: Thing, phrase: range) -> bool:
    return bool(thing.topics) and phrase.start - thing.topics[-1].stop <= 2


def _add_topic(thing: Thing, phrase: range) -> None:
    start = thing.topics.pop().start if _continues_topic(thing, phrase) else phrase.start
    thing.topics.append(range(start, phrase.stop))


def _without_last_values(tokens: Tokens, thing: Thing, phrase: range) -> range:
    """People run them on: "for my bakery 10 seconds vertical"."""
    values = values_in(tokens, phrase, thing.meaning.skill)
    while tokens[phrase[-1]] in grammar.PLEAS and len(phrase) > 1:
        phrase = phrase[:-1]
    while values and values[-1].words[-1] == phrase[-1] and values[-1].words[0] > phrase.start + 1:
        value = values.pop()
        if not value.params.keys() & {"aspect_ratio", "duration_seconds", "format", "slides", "pages"}:
            break
        if tokens[value.words[0]] == "square" or tokens[value.words[0] - 1] in grammar.INDEFINITE | grammar.POINTING:
            thing.unread += value.words if tokens[value.words[0] - 2] not in ("the", "in", "at") else ()
            break
        thing.values.append(value)
        phrase = range(phrase.start, value.words[0])
    return phrase


def _read_each(tokens: Tokens, thing: Thing, span: range) -> bool:
    """One for each listed thing, for each file, or for each part of its material."""
    is_set = (
        bool(thing.meaning.skill.content or thing.meaning.skill.level == "expert")
        and "count" in thing.meaning.skill.params
    )
    if (items := tokens.past(_EACH_FOR, span)) != span and tokens[items.start] not in grammar.POINTING - {"the"}:
        thing.items.append(items)
    elif (rest := tokens.past(_FOR_EACH_FILE, span)) != span and (
        not rest or tokens[rest.start] in grammar.PREPOSITIONS - {"of"}
    ):
        thing.is_for_each = True
        read_tail(tokens, thing, rest)
    elif tokens.past(FOR_EACH, span) != span:
        is_counted = (thing.count or 0) > 1 or tokens[span.stop] == ":"
        thing.unread += () if is_set and is_counted else span
        thing.count = thing.count if (thing.count or 0) > 1 else None
    else:
        return False
    return True


def _lacking(tokens: Tokens, span: range, lacks: str, thing: Thing) -> list[int]:
    found = tokens.covered(pattern_of(lacks, "s?"), span)
    return [] if not found or tokens[found[0] - 1] in ("about", "on") else found
