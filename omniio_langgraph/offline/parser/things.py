"""A deliverable that a request names: its number, what describes it, and what it is about."""

import re
from dataclasses import dataclass, field

from omniio_langgraph.offline.parser import grammar
from omniio_langgraph.offline.parser.names import NOUNS, Meaning, Name, Reference, names_in
from omniio_langgraph.offline.parser.tokens import Tokens
from omniio_langgraph.offline.parser.values import EXACT, IMPLIED, Value, formats_of, left_over, values_in
from omniio_langgraph.text.masking import FILE, MASKED
from omniio_langgraph.text.numbers import NUMBER, number_of
from omniio_langgraph.text.phrases import pattern_of

LONGEST_LABEL = 4  # words before its noun that say what it is about: "a lost cat poster"

_AMOUNT_OF = pattern_of(f"<length> of, ({'|'.join(sorted(grammar.MEASURES))}) of")
# A word of such a shape says how the thing is to be made, not what it is about: "animated", "two-sided", "smaller".
_QUALITY = re.compile(r".*(?:[^e]ed|able|ible|ive|less|-res|-free|[rl]ier|ller|ger)|3d|hd|\d+[a-z]+")


@dataclass
class Thing:
    meaning: Meaning
    span: range  # from its verb to its last word
    noun: str  # the last word of its name
    article: str = ""  # "a", "the", or none
    count: int | None = None
    values: list[Value] = field(default_factory=list)
    label: list[int] = field(default_factory=list)
    topics: list[range] = field(default_factory=list)  # what it is about or is to say, each with its "for" or "called"
    body: range = range(0)  # after its colon
    items: list[range] = field(default_factory=list)  # of "one each for sun and rain"
    references: list[Reference] = field(default_factory=list)
    unread: list[int] = field(default_factory=list)
    is_for_each: bool = False  # of the files
    is_bare: bool = False  # no verb asked for it
    is_bundle: bool = False  # "a kit", which only a list can fill
    is_tally: bool = False
    is_of_the_answer: bool = False

    @property
    def is_verb(self) -> bool:
        return self.meaning.ask.role == "verb"

    @property
    def has_wording(self) -> bool:
        """Edits, music and the like print and say nothing."""
        return self.meaning.skill.words.prompt in ("request", "wording")

    @property
    def takes_any_words(self) -> bool:
        """Its provider is given the words themselves, as for music or code, and answers for what it makes of them."""
        skill = self.meaning.skill
        is_direct = skill.level == "atomic" and not skill.content and self.meaning.type != "text"
        return skill.words.prompt == "phrase" or (skill.words.prompt == "request" and is_direct)

    @property
    def is_described(self) -> bool:
        """More than a word that might be wording, as "Music" is in "Music, supper and a walk"."""
        is_said_more = self.values or self.references or (self.topics and self.count)
        return bool(is_said_more) and not (self.unread or self.body)

    @property
    def has_subject(self) -> bool:
        return bool(self.topics or self.label or self.body or self.items)


def noun_phrase(tokens: Tokens, span: range, *, answering: bool = False) -> tuple[Thing, range] | None:
    """The thing that the stretch opens with, and the words after its name."""
    names, occasions = (_run_of(tokens, span, names_in(tokens, span, *roles)) for roles in (NOUNS, ["occasion"]))
    is_post = (
        names and occasions and names[-1].meanings[0].type == "text" and occasions[-1].words[-1] >= names[-1].words[-1]
    )
    if not names or (is_post and tokens[span.start - 1] not in ("write", "draft")):
        names = occasions[-1:]  # to make an Instagram post is to make its picture too
    if not names:
        return None
    end = names[-1].words[-1] + 1
    while names[-1].meanings[0].ask.qualifies and end < span.stop and not _ends_name(tokens, end):
        end += 1  # "a PDF itinerary"
    meaning = _head(tokens, names, answering)
    before, after = range(span.start, end), range(end, span.stop)
    values = values_in(tokens, span, meaning.skill)
    if after and not _ends_name(tokens, end) and not any(end in value.words for value in values):
        return None  # "a music festival"
    first = tokens[span.start]
    article = "a" if first in grammar.INDEFINITE else "the" if first in grammar.POINTING else ""
    thing = Thing(meaning, span, tokens[end - 1], article)
    for name in names:
        if name.meanings[0].ask.role == "format":
            recast(tokens, thing, name)
    own = {at for name in names[-1:] for at in name.words}
    values = values_in(tokens, before, thing.meaning.skill)
    thing.values += [
        one
        for one in values
        if not (one.rank == IMPLIED and {*one.params} & {"style", "aspect_ratio"} and own & {*one.words})
    ]
    _read_modifiers(tokens, thing, before, names)
    return thing, after


def recast(tokens: Tokens, thing: Thing, name: Name) -> bool:
    """ "A poster as a PDF" has a parameter, and "a summary as a PDF" is a document. False if it is neither."""
    old, new, word = thing.meaning, name.meanings[0], tokens[name.words[-1]].removesuffix("s")
    is_flowing = old.type == new.type and old.skill.content and "document" in old.skill.content.forms
    if word in formats_of(old.skill):
        thing.meaning = Meaning(old.skill, old.ask.model_copy(update={"params": old.ask.params | {"format": word}}))
    elif any(one.skill is old.skill or (one.ask.role == "kind" and one.type == old.type) for one in name.meanings):
        thing.meaning = old.with_params(new.ask.params if new.skill is old.skill else {})
    elif (old.type == "text" and not old.ask.beyond_stand_in and not new.skill.needs) or is_flowing:
        thing.meaning = new.with_params({k: v for k, v in old.ask.params.items() if k in new.skill.params})
    elif new.ask.role == "format":
        thing.values.append(Value(name.words, {"format": word}, EXACT))
    else:
        return False
    return True


def _run_of(tokens: Tokens, span: range, names: list[Name]) -> list[Name]:
    """The names before the phrase ends. A comma or "and" between its adjectives does not end it."""
    inside = {at for name in names for at in range(name.words[0], name.words[-1] + 1)}
    inside |= set(tokens.covered(_AMOUNT_OF, span))
    for at in span[1:] if tokens[span.start] in grammar.POINTING else span:
        is_named = bool(names) and names[0].words[-1] < at
        is_joint = tokens[at] in (",", "and", "&", "but") and not is_named
        is_new = at > span.start and tokens[at] in grammar.INDEFINITE and tokens[at - 1] != "of"
        if at not in inside and (
            (tokens[at] in grammar.BOUNDARIES and not is_joint) or is_new or (is_named and _ends_name(tokens, at))
        ):
            return [name for name in names if name.words[-1] < at]
    return names


def _ends_name(tokens: Tokens, at: int) -> bool:
    word = tokens[at]
    is_known = word in grammar.BOUNDARIES | grammar.AFTER_A_NAME | grammar.INDEFINITE | {"needed"}
    return is_known or bool(re.fullmatch(rf"\w{{3,}}ing|{MASKED}|\d.*", word)) or tokens.is_name(at)


def _head(tokens: Tokens, names: list[Name], answering: bool) -> Meaning:
    """A "music video" is a video, a "quiz image" a quiz, and an "audio recap" is audio."""
    nouns = [name for name in names if name.meanings[0].ask.role != "format"] or names[:1]
    head = nouns[-1].meanings
    for name in reversed(nouns[:-1]):
        left, right = name.meanings[0], head[0]
        is_narrower = left.type == right.type and (
            right.ask.role == "kind" or (left.ask.params and not right.ask.params)
        )
        if is_narrower or (
            left.type in ("audio", "video") and (left.ask.qualifies or right.type in ("document", "text"))
        ):
            head = name.meanings
    end = names[-1].words[-1] + 1
    # Beside a file that has words, "two images" with no subject of their own are pictures of those words.
    is_plain = head[0].type == "image" and not (
        tokens[end] in ("of", "showing")
        and tokens[end + 1] not in grammar.POINTING
        and not re.match(FILE, tokens[end + 1])
    )
    is_of_files = is_plain and bool({"document", "audio"} & {*tokens.given}) and not head[0].ask.given
    return next((one for one in head if one.ask.answering and (answering or is_of_files)), head[0])


def _read_modifiers(tokens: Tokens, thing: Thing, span: range, names: list[Name]) -> None:
    """Only a number that opens the phrase counts it, so "a Windows 11 banner" is one banner."""
    known = [at for name in names if name is names[-1] or name.meanings[0].ask.role != "noun" for at in name.words]
    known += (at for name in names if name.meanings[0].skill is thing.meaning.skill for at in name.words)
    rest = left_over(tokens, span, thing.values, [*known, *tokens.covered(_AMOUNT_OF, span)])
    valued = {at for value in thing.values for at in value.words} | set(known)
    numbers = [at for at in span if at not in valued and re.fullmatch(NUMBER, tokens[at])]
    is_plural = any(tokens[at].endswith("s") for at in span[1:]) or thing.meaning.ask.role == "kind"
    for at in numbers[:1]:
        opens = all(word in grammar.FILLER | grammar.MEASURES for word in tokens.of(range(span.start, at)))
        if opens and (number := number_of(tokens[at])) % 1 == 0 and (is_plural or number == 1):
            thing.count, rest = int(number), [other for other in rest if other != at]
    if thing.count is None and thing.article == "a" and not thing.noun.endswith("s"):
        thing.count = 1
    is_free = thing.takes_any_words
    joints = grammar.SEPARATORS.intersection(tokens.of(range(rest[0], span.stop) if rest else ()))
    is_free &= joints <= {","}
    is_label = thing.has_wording and len(rest) <= LONGEST_LABEL and not joints
    doubtful = [at for at in rest if not tokens.is_name(at) and _QUALITY.fullmatch(tokens[at])]
    doubtful += [at for at in rest if tokens[at] in grammar.FEATURES or tokens[at] in grammar.LANGUAGES]
    if is_free or (is_label and not doubtful):
        thing.label = rest
    else:
        thing.unread += doubtful if is_label else rest
