"""What follows a deliverable's name: values, parts, sources, its form, and its subject."""

import re
from itertools import pairwise
from typing import NamedTuple

from omniio_langgraph.offline.parser import grammar
from omniio_langgraph.offline.parser.names import NOUNS, Name, Reference, names_in, references_in
from omniio_langgraph.offline.parser.things import Thing, recast
from omniio_langgraph.offline.parser.tokens import Tokens
from omniio_langgraph.offline.parser.values import EXACT, Value, is_reason, left_over, values_in
from omniio_langgraph.text.masking import LINK, MASKED, QUOTE
from omniio_langgraph.text.phrases import pattern_of

_WORDING = re.compile(
    rf"(?:(?:with|and|that|which|plus|add|include|use|put) )?(?:(?:the|an?|its|these) )?"
    rf"(?:{QUOTE}|(?:{'|'.join(grammar.ROLES.values())})(?: \S+){{0,2}} {QUOTE}|call it\b"
    r"|(?:headline|title) (?!(?:at|in|on|to|big\w*|small\w*)\b)|(?:columns?|headers|(?:\w+ )?rows?)\b)"
)
_FILE = "(one|file|photo|picture|image|document|recording|clip)"
_FOR_EACH_FILE = pattern_of(f"(for|of|from) each [of these|of them], [one] (for|of|from) each {_FILE}, one per {_FILE}")
_EACH_FOR = pattern_of("each for, for each of")
FOR_EACH = pattern_of("one [<word>] (per|for each|for every|on each), for (each|every), per")
_LINKING = pattern_of("based on, out of, shows, showing, featuring, including, includes, uses, using")
_RUN_ON = {"aspect_ratio", "duration_seconds", "format", "slides", "pages"}


class Settings(NamedTuple):
    values: list[Value]
    references: list[Reference]
    forms: list[Name]  # "as a PDF"


def is_wording(tokens: Tokens, span: range) -> bool:
    """It gives words to be shown or said: `with the tagline "X"`, `that says X`."""
    return bool(_WORDING.match(" ".join(tokens.of(span[:8])))) or tokens.opens(grammar.SAYING, span)


def read_tail(tokens: Tokens, thing: Thing, span: range, *, is_topic: bool = False) -> None:
    """Each phrase of it ends up in one of the thing's fields, or among its `unread` words."""
    if _read_each(tokens, thing, span):
        return
    lacked = tokens.covered(pattern_of(",".join(one.words.lacks for one in tokens.catalogue.values()), "s?"), span)
    thing.unread += lacked if lacked and tokens[lacked[0] - 1] not in ("about", "on") else ()
    for phrase in _phrases(tokens, span, values_in(tokens, span, thing.meaning.skill)):
        rest, is_topic = range(phrase.start, span.stop), is_topic or _continues_topic(thing, phrase)
        if thing.has_wording and is_wording(tokens, rest):
            thing.values += (one for one in values_in(tokens, phrase, thing.meaning.skill) if "headline" in one.params)
            _add_topic(thing, phrase)
        elif _read_settings(tokens, thing, phrase, is_topic):
            is_topic = False
        elif is_reason(tokens, rest):
            return
        elif _is_subject(tokens, thing, phrase, is_topic):
            _add_topic(thing, _without_last_values(tokens, thing, phrase))
            is_source = tokens[phrase.start] in ("of", "from", "in")  # "for our quiz" points at no file
            for one in (one for one in references_in(tokens, phrase) if not one.is_bare):
                thing.references += (
                    [one] if is_source or one.file_name or tokens[one.span.start] in ("this", "these") else []
                )
        else:
            thing.unread += phrase


def settings_of(tokens: Tokens, thing: Thing, span: range) -> Settings | None:
    """Its values, what it points at and the forms that it names, if there is nothing else in it."""
    skill, opener = thing.meaning.skill, tokens[span.start]
    references = references_in(tokens, span[1:] if opener == "that" else span)
    references = [one for one in references if opener in ("from", "using", "based", "of") or not one.qualifiers[1:]]
    known = {at for one in references for at in one.span}
    values = [one for one in values_in(tokens, span, skill) if not known.issuperset(one.words)]
    known |= {at for value in values for at in value.words}
    names = [name for name in names_in(tokens, span, *NOUNS) if not known.issuperset(name.words)]
    is_form = opener in grammar.BECOMING or all(one.meaning.ask.role == "format" for one in names)
    known |= {at for name in names if is_form or name.meaning.skill.name in skill.words.holds for at in name.words}
    known |= {*tokens.covered(_LINKING, span), *(at for at in span if tokens[at] in grammar.AFTER_A_NAME - {"each"})}
    is_vague = not values and tokens.has(span, grammar.DESIGN)  # "with a background"
    if is_vague or left_over(tokens, span, [], known) or tokens.covered(grammar.PART_OF_A_FILE, span):
        return None
    return Settings(values, references, names if is_form else [])


def _read_settings(tokens: Tokens, thing: Thing, phrase: range, is_topic: bool) -> bool:
    found = settings_of(tokens, thing, phrase)
    if not found or _only_looks_like_settings(tokens, found, phrase, is_topic):
        return False
    thing.values += found.values
    thing.references += found.references
    return all(recast(tokens, thing, name) for name in found.forms)


def _only_looks_like_settings(tokens: Tokens, found: Settings, phrase: range, is_topic: bool) -> bool:
    """ "About spring" and "for our quiz" are subjects, as is the time in "on boiling an egg in 5 minutes"."""
    opener, stated = tokens[phrase.start], {name for value in found.values for name in value.params}
    if tokens.covered(grammar.PURPOSE, phrase):
        return False
    if is_topic and (not any(found) or (opener in ("in", "for", "at") and "duration_seconds" in stated)):
        return opener in grammar.PREPOSITIONS
    if opener in ("about", "of") and any(value.rank != EXACT for value in found.values):
        return True
    is_of_no_file = any(one.qualifiers or (one.name and not one.types) for one in found.references)
    return (opener in grammar.TOPICAL and "style" in stated) or (opener in ("for", "about", "on") and is_of_no_file)


def _is_subject(tokens: Tokens, thing: Thing, phrase: range, is_topic: bool) -> bool:
    """A prompt for music or a picture takes any words. Words to be printed must not be about the thing itself."""
    opener, names = tokens[phrase.start], names_in(tokens, phrase, *NOUNS)
    if thing.takes_any_words:  # but not "a tune under it"
        is_placed = any(one.is_bare or one.file_name for one in references_in(tokens, phrase[1:]))
        return thing.has_wording or opener in ("for", "about") or not (is_placed or opener == "each")
    is_a_form = (opener in ("as", "into") and names) or (
        opener in ("in", "into") and tokens.has(phrase[1:2], grammar.LANGUAGES)
    )
    is_a_part = {*tokens.given} - {"image"} and tokens.covered(grammar.PART_OF_A_FILE, phrase)
    is_a_form = is_a_form or (
        opener == "in" and any("style" in one.params for one in values_in(tokens, phrase, thing.meaning.skill))
    )
    if not thing.has_wording or is_a_form or is_a_part or tokens.has(phrase, grammar.FEATURES) or opener == "without":
        return False
    if opener in grammar.ACCOMPANYING:  # "with a picture of a dog", "with a dragon on it"
        is_picture = any(one.meaning.type == "image" for one in names) or tokens[phrase.stop + 1] in ("it", "top")
        return (is_topic or opener == "showing") and not is_picture
    if opener in ("to", "from"):  # "to promote our bakery", "from https://...", "from our vote: ..."
        is_given = tokens[phrase.stop] == ":" or re.match(LINK, tokens[phrase.start + 1])
        return is_topic or (len(phrase) > 2 if opener == "to" else bool(is_given))
    is_opened = opener in grammar.TOPICAL or re.fullmatch(rf"[a-z]{{3,}}ing|{MASKED}", opener)
    return bool(is_topic or is_opened or tokens.is_name(phrase.start))


def _phrases(tokens: Tokens, span: range, values: list[Value]) -> list[range]:
    """Each opens with a preposition."""
    inside = {at for value in values for at in range(value.words[0] + 1, value.words[-1] + 1)}
    openers = grammar.PREPOSITIONS | {"no", "so", "because", "out"}
    edges = [at for at in span[1:] if tokens[at] in openers and at not in inside and tokens[at - 1] not in openers]
    return [range(start, stop) for start, stop in pairwise([span.start, *edges, span.stop]) if start < stop]


def _continues_topic(thing: Thing, phrase: range) -> bool:
    return bool(thing.topics) and phrase.start - thing.topics[-1].stop <= 2


def _add_topic(thing: Thing, phrase: range) -> None:
    start = thing.topics.pop().start if _continues_topic(thing, phrase) else phrase.start
    thing.topics.append(range(start, phrase.stop))


def _without_last_values(tokens: Tokens, thing: Thing, phrase: range) -> range:
    """People run them on: "for my bakery 10 seconds vertical". A last "square" could be a shape or a place."""
    while tokens[phrase[-1]] in grammar.PLEAS and len(phrase) > 1:
        phrase = phrase[:-1]
    for value in reversed(values_in(tokens, phrase, thing.meaning.skill)):
        first = value.words[0]
        if value.words[-1] != phrase[-1] or first <= phrase.start + 1 or _RUN_ON.isdisjoint(value.params):
            break
        if tokens[first] == "square" or tokens[first - 1] in grammar.INDEFINITE | grammar.POINTING:
            thing.unread += () if tokens[first - 2] in ("the", "in", "at") else value.words
            break
        thing.values.append(value)
        phrase = range(phrase.start, first)
    return phrase


def _read_each(tokens: Tokens, thing: Thing, span: range) -> bool:
    """One for each file, for each listed thing, or for each part of its material."""
    rest, items = tokens.past(_FOR_EACH_FILE, span), tokens.past(_EACH_FOR, span)
    if rest != span and (not rest or tokens[rest.start] in grammar.PREPOSITIONS - {"of"}):
        thing.is_for_each = True
        read_tail(tokens, thing, rest)
    elif items != span:
        thing.items.append(items)
    elif tokens.opens(FOR_EACH, span):
        thing.count = thing.count if thing.count != 1 else None
        thing.unread += () if thing.is_a_set and (thing.count or tokens[span.stop] == ":") else span
    else:
        return False
    return True
