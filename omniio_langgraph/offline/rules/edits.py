"""Edits that are known by their values alone: "make it black and white", "a slower copy"."""

from collections.abc import Collection, Iterator

from omniio_langgraph.offline.rules import grammar
from omniio_langgraph.offline.rules.clauses import clauses_of
from omniio_langgraph.offline.rules.files import types_pointed_at
from omniio_langgraph.offline.rules.lexicon import Meaning, Term
from omniio_langgraph.offline.rules.request import Request, Sentence
from omniio_langgraph.offline.rules.values import Values, read_values
from omniio_langgraph.offline.rules.wants import Want
from omniio_langgraph.planning.skills.catalogue import Catalogue
from omniio_langgraph.planning.skills.skill import Skill
from omniio_langgraph.planning.skills.words import Ask
from omniio_langgraph.text.phrases import FILE

_COPIES = ("copy", "copies", "version", "versions")
_NEAR = 7  # words on either side of "copy" that may say how it differs
_DEGREES = {"gentle", "slight", "soft", "quick", "smooth", "nice"}
_REMARKING = grammar.PRONOUNS | {"that's", "they're", "there's", "i'm", "we're", "nothing", "as"}


def editors(catalogue: Catalogue, given: Collection[str]) -> list[Skill]:
    """The skills that change a file of such a type. Sound beside a video is for that video."""
    found = (skill for skill in catalogue.values() if skill.output and skill.output.type in set(skill.needs) & {*given})
    return sorted(found, key=lambda skill: "video" not in skill.needs or "audio" in skill.needs)


def converter_for(want: Want, catalogue: Catalogue) -> Skill | None:
    """The skill that turns what is made into a format that its own skill cannot write."""
    name, made = want.foreign_format, want.meaning.type
    if name == {"video": "mp4"}.get(str(made)):
        return None
    for skill in editors(catalogue, [str(made)]):
        is_choice = name in getattr(skill.params.get("format"), "choices", ())
        if is_choice and (name == "gif" or skill.output_for({"format": name})[0] == made):
            return skill
    return None


def implied_edits(request: Request, catalogue: Catalogue, given: Collection[str], terms: list[Term]) -> Iterator[Term]:
    """Once something else is named, "it" may be the new thing, so an edit must then say which file it is of."""
    pointed = [term for term in terms if _is_pointed_at(request, term)]
    rest = [term for term in terms if term not in pointed]
    verbs = [term for term in rest if any(meaning.ask.role == "verb" for meaning in term.meanings)]
    nouns = [term for term in rest if term not in verbs and request.word(term.first - 1) != "for"]
    named = nouns[0].first if nouns else len(request.words)
    made = {term.meanings[0].type for term in nouns}
    others = {term.first for term in [*nouns, *verbs]}
    known = {request.word(index) for term in pointed for index in range(term.first, term.last)}
    for first, last in (clause for sentence in request.sentences for clause in _parts_of(request, sentence)):
        last = next((at for at in range(first + 2, last) if _ends_the_edit(request, at)), last)
        if request.word(first + 1) in grammar.INDEFINITE or not others.isdisjoint(range(first, last)):
            continue
        meant = types_pointed_at(request, request.span(first, last), catalogue) - made if last > named else given
        for skill in editors(catalogue, [name for name in given if name in meant]):
            values = read_values(request, request.span(first, last), skill, catalogue, sure=True)
            unread = {word for word in values.unread if word[0] != FILE} - known - _DEGREES - {request.word(first)}
            if not unread and _changes_it(values, skill):
                yield Term(first, first + 1, (Meaning(skill, Ask(say=request.word(first), role="verb")),))
                break


def _parts_of(request: Request, sentence: Sentence) -> list[tuple[int, int]]:
    """Its orders, and what may be an edit in a list of things: "a card, and the clip at half speed"."""
    listed = (at for at in range(sentence.first + 2, sentence.last) if request.word(at - 1) in (",", "and"))
    items = [(at, min(at + 2 * _NEAR, sentence.last)) for at in listed if request.word(at) == "the"]
    return [*clauses_of(request, sentence), *items]


def implied_copies(request: Request, catalogue: Catalogue, given: Collection[str], terms: list[Term]) -> Iterator[Term]:
    """Unless it may be a version of something named before it: "make a poster, and a square version too"."""
    taken = {index for term in terms for index in range(term.first, term.last)}
    named = {term.meanings[0].skill.name: term for term in reversed(terms) if not _is_pointed_at(request, term)}
    for index in (at for at, word in enumerate(request.words) if word.text in _COPIES and not taken & {at - 1, at}):
        first = next((at + 1 for at in range(index, index - _NEAR, -1) if _parts(request, at)), index - _NEAR)
        last = next((at for at in range(index, index + _NEAR) if _parts(request, at)), index + _NEAR)
        span = request.span(max(first, 0), min(last, len(request.words)))
        earlier = [term.meanings[0].skill for term in named.values() if term.last <= first]
        for skill in editors(catalogue, given):
            values = read_values(request, span, skill, catalogue, sure=True)
            stated = values.params(skill).keys()
            if _changes_it(values, skill) and all(one.needs or stated.isdisjoint(one.parameters) for one in earlier):
                yield Term(index, index + 1, (Meaning(skill, Ask(say=request.word(index))),))
                break


def _parts(request: Request, index: int) -> bool:
    """The "and" of "black and white" parts nothing."""
    word, after = request.word(index), request.word(index + 1)
    return word in grammar.STOPS or (word in grammar.JOINING and (after in grammar.FILLER or after.isdecimal()))


def _is_pointed_at(request: Request, term: Term) -> bool:
    return request.word(term.first - 1) in grammar.DEFINITE | grammar.POINTING


def _ends_the_edit(request: Request, index: int) -> bool:
    """A remark does, as in "lose the first ten seconds, it's only coughing", and so does the next thing asked for."""
    word, after = request.word(index), request.word(index + 1)
    is_next = word in (",", "and") and after in grammar.INDEFINITE | {"and"}
    return is_next or word in ("because", "so", "since") or (word in (",", "-", "–", "—") and after in _REMARKING)


def _changes_it(values: Values, skill: Skill) -> bool:
    """A platform's name alone does not: "put this on Instagram" asks for a post."""
    return any(
        name in skill.parameters and (name != "aspect_ratio" or value.outright or "shape" in value.params)
        for value in values.found
        for name in value.params
        if name != "format" or value.params[name] in getattr(skill.params.get(name), "choices", ())
    )
