"""The skills' own words in a request: those that call for a skill, and those that point at a file or a result."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import groupby

from omniio_langgraph.media.formats.modality import Modality
from omniio_langgraph.offline.parser import grammar
from omniio_langgraph.offline.parser.tokens import Tokens
from omniio_langgraph.planning.skills.skill import Skill
from omniio_langgraph.planning.skills.words import Ask, Words
from omniio_langgraph.text.masking import FILE
from omniio_langgraph.text.numbers import NUMBER
from omniio_langgraph.text.phrases import pattern_of

PLURAL = "(?:s|es|zes)?"
NOUNS = ("noun", "kind", "format")
LONGEST_REFERENCE = 5  # words: "the old Morning Ritual page"

_NO_WORDS = Words()
_ANY_FILE = pattern_of("file, attachment, upload, one", "s?")


@dataclass(frozen=True)
class Meaning:
    skill: Skill
    ask: Ask

    @property
    def type(self) -> Modality | None:
        return self.skill.output_for(self.ask.params)[0] if self.skill.output else None

    @property
    def is_answer(self) -> bool:
        return (
            self.type == "text"
            and self.skill.output_for(self.ask.params)[1] == "answer"
            and not self.ask.beyond_stand_in
        )

    def with_params(self, params: dict[str, object]) -> "Meaning":
        return replace(self, ask=self.ask.model_copy(update={"params": params | self.ask.params}))


@dataclass(frozen=True)
class Name:
    """Some words that call for a skill, and all that they may mean, the likeliest first."""

    words: tuple[int, ...]
    meanings: tuple[Meaning, ...]

    @property
    def meaning(self) -> Meaning:
        return self.meanings[0]

    @property
    def stop(self) -> int:
        return self.words[-1] + 1


@dataclass
class Reference:
    """Words such as "it", "this photo", "the Everlasting page" or a file's name."""

    span: range
    file_name: str = ""
    types: set[str] = field(default_factory=set)  # of the files that its noun can mean
    name: Name | None = None  # its noun, as the name of a deliverable
    qualifiers: list[int] = field(default_factory=list)

    @property
    def is_bare(self) -> bool:
        return not (self.file_name or self.types or self.name)


def is_editor(skill: Skill) -> bool:
    """It gives the kind of file that it takes, changed."""
    return skill.level == "atomic" and bool(skill.output and skill.output.type in skill.needs)


def asks_of(skill: Skill) -> tuple[Ask, ...]:
    """A skill with no words of its own answers to its name."""
    if skill.words.asks or skill.words != _NO_WORDS:
        return skill.words.asks
    return (Ask(say=skill.name.replace("-", " "), role="occasion" if skill.level == "scenario" else "noun"),)


def names_in(tokens: Tokens, span: range, *roles: str) -> list[Name]:
    """In order. Of two that overlap, the longer is kept."""
    taken, names = set[int](), []
    found = sorted(_matches(tokens, span, roles), key=lambda one: (-len(one[0]), one[0]))
    for words, alike in groupby(found, key=lambda one: one[0]):
        if taken.isdisjoint(words):
            taken.update(words)
            # A meaning with a condition is the closer one, and a skill that the user added comes before ours.
            latest_first = [one for _, one in alike][::-1]
            meanings = sorted(latest_first, key=lambda one: (one.ask.answering, not one.ask.given))
            names.append(Name(words, tuple(meanings)))
    return sorted(names, key=lambda name: name.words)


def _matches(tokens: Tokens, span: range, roles: tuple[str, ...]) -> Iterator[tuple[tuple[int, ...], Meaning]]:
    for skill, ask, pattern in _asks_in(tokens):
        for words, _ in tokens.find(pattern, span) if ask.role in roles else ():
            is_unit = tokens[words[0]] in ("word", "words", "page", "pages") and tokens[words[0] - 1].isdigit()
            others = pattern_of(f"{skill.words.unless},{skill.words.lacks}", PLURAL)
            if not is_unit and words[0] not in tokens.covered(others, span):
                yield tuple(words), Meaning(skill, ask)


@lru_cache(8)
def _asks_in(tokens: Tokens) -> list[tuple[Skill, Ask, re.Pattern[str]]]:
    """Those that occur anywhere in the request. Each of its clauses is searched several times, so only for these."""
    whole = range(len(tokens.words))
    return [
        (skill, ask, pattern)
        for skill in tokens.catalogue.values()
        for ask in asks_of(skill)
        if not ask.given or any(modality in tokens.given for modality in ask.given)
        if any(tokens.find(pattern := pattern_of(ask.say, "" if ask.role == "verb" else PLURAL), whole))
    ]


def counts_a_thing(tokens: Tokens, span: range) -> bool:
    """Somewhere in it is "a rotating video" or "2 images"."""
    names = (one for one in names_in(tokens, span, *NOUNS) if not one.meaning.is_answer)
    before = (word for one in names for word in tokens.of(range(span.start, one.words[0]))[-3:])
    return any(word in grammar.INDEFINITE or re.fullmatch(NUMBER, word) for word in before)


def references_in(tokens: Tokens, span: range) -> list[Reference]:
    found: list[Reference] = []
    for at in span:
        if found and at < found[-1].span.stop:
            continue
        if re.fullmatch(FILE, tokens[at]):
            found.append(Reference(range(at, at + 1), tokens.masks.restore(tokens[at])))
        elif tokens[at] in grammar.POINTING and (named := _pointed_at(tokens, range(at, span.stop))):
            found.append(named)
        elif tokens[at] in grammar.PRONOUNS:
            found.append(Reference(range(at, at + 1)))
    return found


def _pointed_at(tokens: Tokens, span: range) -> Reference | None:
    """From a word such as "the" to the last noun before the phrase ends."""
    first = next((at for at in span if tokens[at] not in grammar.POINTING), span.stop)
    stop = first
    while (
        stop < min(span.stop, first + LONGEST_REFERENCE) and tokens[stop] not in grammar.BOUNDARIES | grammar.INDEFINITE
    ):
        if re.fullmatch(FILE, tokens[stop]):  # "my notes brewing.md"
            return Reference(range(span.start, stop + 1), tokens.masks.restore(tokens[stop]))
        stop += 1
    phrase = range(first, stop)
    nouns = [(words, set[str]()) for words, _ in tokens.find(_ANY_FILE, phrase)]
    for skill in (skill for skill in tokens.catalogue.values() if skill.words.files):
        nouns += [(words, {*skill.needs}) for words, _ in tokens.find(pattern_of(skill.words.files, "s?"), phrase)]
    names = names_in(tokens, phrase, *NOUNS)
    places = [*(words for words, _ in nouns), *(list(name.words) for name in names)]
    if not places:
        return None
    end = min(words[-1] for words in places)
    while later := [words[-1] for words in places if words[0] <= end + 1 <= words[-1]]:
        end = max(later)
    name = next((name for name in reversed(names) if name.words[-1] == end), None)
    types = {modality for words, needs in nouns if words[-1] == end for modality in needs}
    noun = min(words[0] for words in places)
    return Reference(range(span.start, end + 1), "", types, name, list(range(first, noun)))
