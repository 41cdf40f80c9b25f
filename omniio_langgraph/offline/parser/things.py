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
_QUALITY = re.compile(r".*(?:[^e]ed|able|ible|ive|less|-res|-free|[rl]ier|ller|ger)|3d|hd|\d+(?!st|nd|rd|th)[a-z]+")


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
        is_direct = skill.level == "atomic" and not skill.assembles and self.meaning.type != "text"
        return skill.words.prompt == "phrase" or (skill.words.prompt == "request" and is_direct)

    @property
    def is_a_chart(self) -> bool:
        content = self.meaning.skill.content
        return bool(content and "chart" in content.forms)

    @property
    def is_a_set(self) -> bool:
        """One task makes all of them, as with cards, and not one take each."""
        return "count" in self.meaning.skill.params and self.has_wording and self.meaning.type != "audio"

    @property
    def is_described(self) -> bool:
        """More than a word that might be wording, as "Music" is in "Music, supper and a walk", or "Quiz night"."""
        is_set = any(one.params.keys() != {"style"} for one in self.values)
        is_said_more = is_set or self.references or (self.topics and self.count)
        return bool(is_said_more) and not (self.unread or self.body)

    @property
    def has_subject(self) -> bool:
        return bool(self.topics or self.label or self.body or self.items)


def noun_phrase(tokens: Tokens, span: range, *, answering: bool) -> tuple[Thing, range] | None:
    """The thing that the stretch opens with, and the words after its name."""
    names, occasions = _names_at_start(tokens, span, *NOUNS), _names_at_start(tokens, span, "occasion")[-1:]
    # To make an Instagram post is to make its picture too. To write one is not.
    is_text = names and names[-1].meaning.type == "text" and tokens[span.start - 1] not in ("write", "draft")
    if not names or (is_text and occasions and occasions[0].stop >= names[-1].stop):
        names = occasions
    if not names:
        return None
    end, meaning = names[-1].stop, _head(tokens, names, answering)
    while names[-1].meaning.ask.qualifies and end < span.stop and not _ends_name(tokens, end):
        end += 1  # "a PDF itinerary"
    is_value = any(end in value.words for value in values_in(tokens, span, meaning.skill))
    if end < span.stop and not (_ends_name(tokens, end) or is_value):
        return None  # "a music festival"
    article = (
        "a" if tokens[span.start] in grammar.INDEFINITE else "the" if tokens[span.start] in grammar.POINTING else ""
    )
    thing = Thing(meaning, span, tokens[end - 1], article)
    for name in (name for name in names if name.meaning.ask.role == "format"):
        recast(tokens, thing, name)
    _read_modifiers(tokens, thing, range(span.start, end), names)
    return thing, range(end, span.stop)


def recast(tokens: Tokens, thing: Thing, name: Name) -> bool:
    """ "A poster as a PDF" has a parameter, and "a summary as a PDF" is a document. False if it is neither."""
    old, new, word = thing.meaning, name.meaning, tokens[name.words[-1]].removesuffix("s")
    is_flowing = old.type == new.type and old.skill.content and "document" in old.skill.content.forms
    if word in formats_of(old.skill):
        thing.values.append(Value(name.words, {"format": word}, EXACT))
    elif any(one.skill is old.skill or (one.ask.role == "kind" and one.type == old.type) for one in name.meanings):
        thing.meaning = old.with_params(new.ask.params if new.skill is old.skill else {})
    elif (old.type == "text" and not old.ask.beyond_stand_in and not new.skill.needs) or is_flowing:
        thing.meaning = new.with_params({key: one for key, one in old.ask.params.items() if key in new.skill.params})
        before = values_in(tokens, range(thing.span.start, max(name.words[0], thing.span.start)), new.skill)
        thing.values += (one for one in before if one.params.keys() & {"pages", "slides"})  # "a one-page summary"
    elif new.ask.role == "format":
        thing.values.append(Value(name.words, {"format": word}, EXACT))
    else:
        return False
    return True


def _names_at_start(tokens: Tokens, span: range, *roles: str) -> list[Name]:
    """Those before the phrase ends. A comma or "and" between its adjectives does not end it."""
    names = names_in(tokens, span, *roles)
    inside = {*tokens.covered(_AMOUNT_OF, span), *(at for name in names for at in range(name.words[0], name.stop))}
    for at in (at for at in span[tokens[span.start] in grammar.POINTING :] if at not in inside and names):
        if names[0].stop <= at:
            is_end = _ends_name(tokens, at)
        else:
            is_another = at > span.start and tokens[at] in grammar.INDEFINITE and tokens[at - 1] != "of"
            is_end = is_another or tokens[at] in grammar.BOUNDARIES - {",", "and", "&", "but"}
        if is_end:
            return [name for name in names if name.stop <= at]
    return names


def _ends_name(tokens: Tokens, at: int) -> bool:
    is_known = tokens[at] in grammar.BOUNDARIES | grammar.AFTER_A_NAME | grammar.INDEFINITE
    return is_known or bool(re.fullmatch(rf"\w{{3,}}ing|{MASKED}|\d.*", tokens[at])) or tokens.is_name(at)


def _head(tokens: Tokens, names: list[Name], answering: bool) -> Meaning:
    """A "music video" is a video, a "quiz image" a quiz, and an "audio recap" is audio."""
    *others, head = [name for name in names if name.meaning.ask.role != "format"] or names[:1]
    for name in reversed(others):
        left, right = name.meaning, head.meaning
        is_narrower = left.type == right.type and (
            right.ask.role == "kind" or (left.ask.params and not right.ask.params)
        )
        is_played = left.type in ("audio", "video") and (left.ask.qualifies or right.type in ("document", "text"))
        head = name if is_narrower or is_played else head
    # Beside a file that has words, "two images" with no subject of their own are pictures of those words.
    joint, subject = tokens[names[-1].stop], tokens[names[-1].stop + 1]
    has_subject = joint in ("of", "showing") and subject not in grammar.POINTING and not re.match(FILE, subject)
    is_of_files = head.meaning.type == "image" and not has_subject and {"document", "audio"} & {*tokens.given}
    is_answering = (answering or is_of_files) and not head.meaning.ask.given
    return next((one for one in head.meanings if one.ask.answering and is_answering), head.meaning)


def _read_modifiers(tokens: Tokens, thing: Thing, span: range, names: list[Name]) -> None:
    """Only a number that opens the phrase counts it, so "a Windows 11 banner" is one banner."""
    for value in values_in(tokens, span, thing.meaning.skill):
        is_its_name = value.rank == IMPLIED and value.params.keys() & {"style", "aspect_ratio"}
        thing.values += () if is_its_name and {*value.words} & {*names[-1].words} else [value]
    own = [one for one in names[:-1] if one.meaning.ask.role != "noun" or one.meaning.skill is thing.meaning.skill]
    known = {at for one in [*own, names[-1]] for at in one.words} | {at for one in thing.values for at in one.words}
    number = next((at for at in span if at not in known and re.fullmatch(NUMBER, tokens[at])), span.stop)
    is_plural = any(word.endswith("s") for word in tokens.of(span[1:])) or thing.meaning.ask.role == "kind"
    opens = number in span and (grammar.FILLER | grammar.MEASURES).issuperset(tokens.of(range(span.start, number)))
    if opens and (count := number_of(tokens[number])) % 1 == 0 and (is_plural or count == 1):
        thing.count, known = int(count), known | {number}
    elif thing.article == "a" and not thing.noun.endswith("s"):
        thing.count = 1
    rest = left_over(tokens, span, [], [*known, *tokens.covered(_AMOUNT_OF, span)])
    joints = grammar.SEPARATORS.intersection(tokens.of(range(min(rest, default=span.stop), span.stop)))
    if thing.takes_any_words and joints <= {","}:
        thing.label = rest
    elif thing.has_wording and not joints and len(rest) <= LONGEST_LABEL:
        thing.label = rest
        thing.unread += (at for at in rest if _is_a_quality(tokens, at))
    else:
        thing.unread += rest


def _is_a_quality(tokens: Tokens, at: int) -> bool:
    is_shaped_so = _QUALITY.fullmatch(tokens[at]) and not tokens.is_name(at)
    return bool(is_shaped_so) or tokens[at] in grammar.FEATURES | grammar.LANGUAGES
