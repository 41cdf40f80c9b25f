"""Edits that are known by their values alone: "make it black and white", "chop off the first five seconds"."""

from collections.abc import Collection, Iterator

from omniio_langgraph.planning.by_rules import grammar
from omniio_langgraph.planning.by_rules.clauses import clauses_of
from omniio_langgraph.planning.by_rules.lexicon import Meaning, Term
from omniio_langgraph.planning.by_rules.request import Request
from omniio_langgraph.planning.by_rules.values import Values, read_values
from omniio_langgraph.planning.catalogue import Catalogue
from omniio_langgraph.planning.phrases import FILE
from omniio_langgraph.planning.skill import Skill
from omniio_langgraph.planning.words import Ask


def editors(catalogue: Catalogue, given: Collection[str]) -> list[Skill]:
    """The skills that change a file of such a type. Sound beside a video is for that video."""
    found = (skill for skill in catalogue.values() if skill.output and skill.output.type in set(skill.needs) & {*given})
    return sorted(found, key=lambda skill: "video" not in skill.needs or "audio" in skill.needs)


def implied_edits(request: Request, catalogue: Catalogue, given: Collection[str], terms: list[Term]) -> Iterator[Term]:
    """Only until something else is named, for after that "it" may be the new thing."""
    verbs = [term for term in terms if any(meaning.ask.role == "verb" for meaning in term.meanings)]
    nouns = [term for term in terms if term not in verbs and request.word(term.first - 1) != "for"]
    pointed = [term for term in nouns if request.word(term.first - 1) in grammar.DEFINITE | grammar.POINTING]
    named = next((term.first for term in nouns if term not in pointed), len(request.words))
    known = {request.word(index) for term in pointed for index in range(term.first, term.last)}
    for first, last in (clause for sentence in request.sentences for clause in clauses_of(request, sentence)):
        if last > named:
            return
        if request.word(first + 1) in grammar.INDEFINITE or any(first <= term.first < last for term in verbs):
            continue
        for skill in editors(catalogue, given):
            values = read_values(request, request.span(first, last), skill, catalogue, sure=True)
            unread = {word for word in values.unread if word[0] != FILE} - known - {request.word(first)}
            if not unread and _changes_it(values, skill):
                yield Term(first, first + 1, (Meaning(skill, Ask(say=request.word(first), role="verb")),))
                break


def _changes_it(values: Values, skill: Skill) -> bool:
    """A platform's name alone does not: "put this on Instagram" asks for a post."""
    return any(
        name in skill.parameters and (name != "aspect_ratio" or value.outright or "shape" in value.params)
        for value in values.found
        for name in value.params
    )
