"""Finding the skills' own words in a request."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import groupby

from omniio_langgraph.media.formats.modality import Modality
from omniio_langgraph.offline.rules import grammar
from omniio_langgraph.offline.rules.clauses import bare_forms
from omniio_langgraph.offline.rules.request import Request
from omniio_langgraph.planning.skills.catalogue import Catalogue
from omniio_langgraph.planning.skills.skill import Skill
from omniio_langgraph.planning.skills.words import Ask, Words
from omniio_langgraph.text.phrases import NUMBER, pattern_of

PLURAL = "(?:s|es|zes)?"


@dataclass(frozen=True)
class Meaning:
    skill: Skill
    ask: Ask

    @property
    def type(self) -> Modality | None:
        return self.skill.output_for(self.ask.params)[0] if self.skill.output else None


@dataclass(frozen=True)
class Term:
    """Some words that call for a skill, and all that they may mean, the likeliest first."""

    first: int
    last: int
    meanings: tuple[Meaning, ...]


def terms_in(request: Request, catalogue: Catalogue, roles: Collection[str], given: Collection[str]) -> list[Term]:
    """In order. Of two that overlap, the longer is kept."""
    found = sorted(_matches(request, catalogue, roles, given), key=lambda one: (one[0] - one[1], one[0]))
    taken: set[int] = set()
    terms = []
    for (first, last), alike in groupby(found, key=lambda one: one[:2]):
        if taken.isdisjoint(range(first, last)):
            taken.update(range(first, last))
            # A meaning with a condition is the closer one, and a skill that the user added comes before ours.
            latest_first = [one[2] for one in alike][::-1]
            meanings = sorted(latest_first, key=lambda meaning: not meaning.ask.given)
            terms.append(Term(first, last, tuple(meanings)))
    return sorted(terms, key=lambda term: term.first)


def asks_of(skill: Skill) -> tuple[Ask, ...]:
    """A skill with no words of its own answers to its name."""
    if skill.words != Words():
        return skill.words.asks
    return (Ask(say=skill.name.replace("-", " "), role="occasion" if skill.level == "scenario" else "noun"),)


def _matches(
    request: Request, catalogue: Catalogue, roles: Collection[str], given: Collection[str]
) -> Iterator[tuple[int, int, Meaning]]:
    inflected = [
        (index, form)
        for sentence in request.sentences
        for index in range(sentence.first, sentence.last)
        for form in bare_forms(request, sentence, index)
    ]
    for skill in catalogue.values():
        others = {
            index
            for match in pattern_of(f"{skill.words.unless},{skill.words.lacks}", PLURAL).finditer(request.text)
            for index in range(request.index_at(match.start()), request.index_at(match.end()))
        }
        for ask in asks_of(skill):
            if ask.role in roles and (not ask.given or any(modality in given for modality in ask.given)):
                yield from ((*place, Meaning(skill, ask)) for place in _places(request, ask) if place[0] not in others)
                for index, form in inflected if ask.role == "verb" else ():
                    if pattern_of(ask.say).fullmatch(form):
                        yield index, index + 1, Meaning(skill, ask)


def _places(request: Request, ask: Ask) -> Iterator[tuple[int, int]]:
    """Whole words only: neither "slide" in "5-slide", nor "word" in "100 word summary"."""
    pattern, position = pattern_of(ask.say, "" if ask.role in ("verb", "format") else PLURAL), 0
    while match := pattern.search(request.text, position):
        first, last = request.index_at(match.start()), request.index_at(match.end())
        is_unit = match[0] == "word" and request.word(first - 1).isdecimal()
        is_unit |= match[0] in grammar.UNITS and bool(re.fullmatch(NUMBER, request.word(first - 1)))
        start, end = request.span(first, last)
        is_whole = start == match.start() and (end == match.end() or request.text[match.end() :][:1] == "/")
        if is_whole and not is_unit:
            yield first, last
        position = match.start() + 1
