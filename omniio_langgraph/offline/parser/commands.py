"""The shapes of a clause that asks for a deliverable, an edit or an answer."""

import re
from collections.abc import Set

from omniio_langgraph.offline.parser import grammar
from omniio_langgraph.offline.parser.names import NOUNS, Meaning, Name, asks_of, is_editor, names_in, references_in
from omniio_langgraph.offline.parser.tails import read_tail
from omniio_langgraph.offline.parser.things import Thing, noun_phrase
from omniio_langgraph.offline.parser.tokens import Tokens
from omniio_langgraph.offline.parser.values import IMPLIED, Value, bare, is_reason, left_over, values_in
from omniio_langgraph.planning.skills.skill import Skill
from omniio_langgraph.text.masking import FILE, LINK, QUOTE
from omniio_langgraph.text.phrases import pattern_of

_PARTICLES = pattern_of("me, us, up, out, together, down, back")
_TO_BE_TOLD = pattern_of("(give|show|get|send) (me|us) (the|its|their|all)")
_MAY_I = pattern_of("(can|may) (i|we) have")
_THE_FILES = pattern_of(
    "(i|we) have, i've got, we've got, <number> (file|recording|clip|video|track)s, these <number>, each"
)


def thing_in(tokens: Tokens, span: range, *, may_be_any_verb: bool, answering: bool) -> Thing | None:
    """What the clause asks to have made. Later in a request an unknown verb is likelier wording: "Win a voucher"."""
    polite = tokens.past(grammar.COURTESY, span)
    rest, is_tally = tokens.past(grammar.TALLYING, bare(tokens, span)), tokens.opens(grammar.TALLYING, polite)
    verb, after, named = tokens[rest.start], tokens.past(_PARTICLES, rest[1:]), _verb_at(tokens, rest, rest.start)
    is_unknown = verb.isalpha() and verb not in grammar.NOT_MAKING | grammar.BOUNDARIES | grammar.FILLER and not named
    is_unknown &= may_be_any_verb or polite != span
    has_object = after.start > rest.start + 1 or tokens[after.start] in grammar.INDEFINITE
    is_making = (
        verb in grammar.MAKING | grammar.ADDING
        or (is_unknown and has_object)
        or tokens.of(rest[:2]) == ["put", "together"]
    )
    thing = _by_verb(tokens, rest, named, answering) if named and named.words[2:] else None
    thing = thing or (_named(tokens, after, answering or is_tally) if is_making else None)
    # An unknown verb may well change a document in a way that making it anew would not: "encrypt this as a PDF".
    if (verb in grammar.CONVERTING or (is_unknown and "document" not in tokens.given)) and (
        not thing or thing.article == "the"
    ):
        thing = _converted(tokens, after, answering) or thing
    if not thing and verb == "use":
        thing = _converted(tokens, after, answering, {"for", "as", "in"})
    if not thing and rest != polite:
        thing = _named(tokens, rest, answering or is_tally) or _converted(tokens, rest, answering)
    if not thing and (named := named or _occasion(tokens, rest)):
        thing = _by_verb(tokens, rest, named, answering)
    opens_a_name = any(one.words[:2] == (rest.start, rest.start + 1) for one in names_in(tokens, rest, *NOUNS))
    if not thing and (opens_a_name or not is_making) and (thing := _named(tokens, rest, answering)):
        thing.is_bare = True
    if thing:
        thing.span, thing.is_tally = span, is_tally
    return thing


def is_question(tokens: Tokens, span: range) -> bool:
    """It opens as one does, or with a verb such as "summarise"."""
    rest, is_wanted = bare(tokens, span), bare(tokens, span) != tokens.past(grammar.COURTESY, span)
    rest = rest[
        bool(re.match(f"{FILE}|{LINK}", tokens[rest.start])) and tokens[rest.start + 1] in grammar.QUESTIONING :
    ]
    opening = " ".join(tokens.of(rest[:2]))
    if not tokens.given and re.fullmatch(r"(?:who|what|how|where|when) (?:to|we|you)", opening):
        return False  # an entry in a list: "who to call"
    if "document" in tokens.given and tokens.opens(_MAY_I, tokens.past(grammar.COURTESY, span)):
        return not (references_in(tokens, rest) or names_in(tokens, rest, *NOUNS))  # "Can I have a dog?"
    if tokens[rest.start] in grammar.QUESTIONING | grammar.AUXILIARIES:
        is_order = re.fullmatch(
            r"(?:do|have) (?:an?|some|it|not)|what (?:i|we)(?:'d)?|(?:doesn't|won't).*|should be", opening
        )
        return not is_order and not tokens.opens(grammar.WISHING, rest)
    objects = [one.span.stop for one in references_in(tokens, rest) if is_wanted and one.span.start == rest.start]
    verb, nouns = _verb_at(tokens, rest, max([rest.start, *objects])), names_in(tokens, rest, *NOUNS)
    if verb and any(one.is_answer for one in verb.meanings):  # but not "find me pictures", or "list them as a chart"
        leads = {
            tokens[one.words[0] - 1] for one in nouns if one.words[0] > verb.words[-1] and not one.meaning.is_answer
        }
        return leads.isdisjoint(grammar.INDEFINITE | {"me", "us", "as", "into"}) and not any(map(str.isdigit, leads))
    is_told = tokens.opens(_TO_BE_TOLD, rest) or (is_wanted and tokens[rest.start] == "the")
    is_a_change = names_in(tokens, rest, "verb") or re.search(r"(?:ed|er|out|off|gone)$", tokens[span[-1]])
    is_a_thing = any(tokens[one.words[0] - 1] not in grammar.POINTING - {"the"} for one in nouns)
    return is_told and not (is_a_change or is_a_thing) and bool({*tokens.given} - {"image", "video"})


def editors(tokens: Tokens) -> list[Skill]:
    """Those of the files at hand. Sound beside a video is for that video."""
    found = (one for one in tokens.catalogue.values() if is_editor(one) and {*one.needs} & {*tokens.given})
    return sorted(found, key=lambda one: (one.needs[0] not in tokens.given, one.needs[0] != "video"))


def is_edit(tokens: Tokens, span: range) -> bool:
    return any(edit_values(tokens, span, skill) for skill in editors(tokens))


def edit_values(tokens: Tokens, span: range, skill: Skill) -> list[Value]:
    """Nothing, unless every word is a value, names a file that the skill takes, or says what the edit is for."""
    if not (values := values_in(tokens, span, skill)):
        return []
    known = [*tokens.covered(_THE_FILES, span), *(at for at in span[:1] if tokens[at] in ("can", "could"))]
    if values[1:] and all("format" in one.params for one in values[:2]) and tokens[values[0].words[-1] + 1] == "to":
        known += values.pop(0).words  # "jpg to webp"
    for one in references_in(tokens, span):
        if one.file_name or one.is_bare or (one.types & {*skill.inputs} & {*tokens.given} and not one.qualifiers):
            known += one.span
    rests = (range(at, span.stop) for at in range(values[-1].words[-1] + 1, span.stop))
    known += next((rest for rest in rests if is_reason(tokens, rest, "for")), ())
    others = {tokens[at] for at in span if at not in known and all(at not in one.words for one in values)}
    is_by_degree = others & {"bit", "little", "slightly"} and any(
        "speed" in one.params and one.rank == IMPLIED for one in values
    )
    return [] if left_over(tokens, span, values, known) or others & grammar.DESIGN or is_by_degree else values


def _verb_at(tokens: Tokens, span: range, at: int) -> Name | None:
    return next((one for one in names_in(tokens, span, "verb") if one.words[0] == at), None)


def _named(tokens: Tokens, span: range, answering: bool) -> Thing | None:
    if not span or not (found := noun_phrase(tokens, span, answering=answering) or _bundle(tokens, span)):
        return None
    thing, tail = found
    if tail and tokens[tail.start] in grammar.AUXILIARIES and not tokens.opens(grammar.WELCOMING, tail):
        return None  # "Live music is at eight"
    read_tail(tokens, thing, tail)
    return thing


def _bundle(tokens: Tokens, span: range) -> tuple[Thing, range] | None:
    """ "Materials for our wedding" are that occasion's usual set."""
    end = next((at for at in span[1:] if tokens[at] in grammar.BOUNDARIES), span.stop)
    if tokens[end - 1] not in grammar.BUNDLES:
        return None
    occasions = [one.meaning for one in names_in(tokens, span, "occasion")]
    others = (Meaning(one, ask) for one in tokens.catalogue.values() if one.level == "scenario" for ask in asks_of(one))
    return Thing([*occasions, *others][0], span, tokens[end - 1], is_bundle=not occasions), range(end, span.stop)


def _converted(tokens: Tokens, span: range, answering: bool, joining: Set[str] = grammar.BECOMING) -> Thing | None:
    """ "... these notes into a deck". "The deadlines in a spreadsheet" would have to be found first."""
    first = tokens[span.start]
    joints = [(at, at + 1) for at in span if tokens[at] in joining and first not in grammar.INDEFINITE]
    is_direct = first in grammar.PRONOUNS and tokens[span.start + 1] in ("a", "an") and tokens[span.start - 1] == "make"
    for at, start in [(span.start + 1, span.start + 1)] if is_direct else joints:
        source = range(span.start, at)
        references = references_in(tokens, source)
        is_a_file = any(one.file_name or (one.types and not one.qualifiers) for one in references)
        is_the_answer = answering and not is_a_file and (len(source) < 2 or tokens[source[-1]] in ("answer", "result"))
        is_whole = is_a_file or is_the_answer or not source or first in grammar.PRONOUNS | grammar.POINTING - {"the"}
        thing = _named(tokens, range(start, span.stop), answering) if is_whole else None
        if thing and thing.article != "the" and not tokens.covered(grammar.PART_OF_A_FILE, source):
            thing.references += references
            is_each = tokens.has(source, {"both", "each", "all"}) or thing.noun.endswith("s")
            thing.is_for_each |= is_each and not (thing.article or thing.count) and thing.meaning.ask.role == "format"
            thing.is_of_the_answer = is_the_answer
            return thing
    return None


def _occasion(tokens: Tokens, span: range) -> Name | None:
    """ "Launch this kettle". In "Party on Saturday" the word is no verb."""
    for name in names_in(tokens, span, "occasion")[:1]:
        words = tokens.of(range(span.start + 1, min(name.stop + 1, span.stop)))
        has_object = any(
            word in grammar.POINTING | grammar.INDEFINITE | {"it"} or re.match(QUOTE, word) for word in words
        )
        if name.words[0] == span.start and has_object:
            return name
    return None


def _by_verb(tokens: Tokens, span: range, name: Name, answering: bool) -> Thing | None:
    """ "Animate this", "say hello". Its object is a file or its subject."""
    meanings = [one for one in name.meanings if (not is_editor(one.skill) or one.ask.via) and not one.is_answer]
    if not meanings:
        return None
    meaning = next((one for one in meanings if one.ask.answering == answering), meanings[0])
    ends = (at for at in range(name.stop, span.stop) if tokens[at] in grammar.PREPOSITIONS - {"of"})
    phrase, prompt = range(span.start, next(ends, span.stop)), meaning.skill.words.prompt
    thing = Thing(meaning, span, tokens[span.start], references=references_in(tokens, phrase))
    values = values_in(tokens, phrase, meaning.skill)
    rest = left_over(tokens, phrase, values, [*name.words, *(at for one in thing.references for at in one.span)])
    quotes = [at for at in phrase if re.match(QUOTE, tokens[at])]
    if meaning.ask.role == "occasion":
        thing.topics.append(phrase)
    elif not (rest or quotes):
        thing.values = values
    elif (prompt == "none" and not meaning.ask.via) or (prompt == "wording" and not quotes and thing.noun != "say"):
        thing.unread += rest
    else:
        thing.topics.append(range(min(quotes or [at for at in phrase if at not in name.words]), phrase.stop))
    read_tail(tokens, thing, range(phrase.stop, span.stop))
    return thing
