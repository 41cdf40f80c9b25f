"""What each mention of a deliverable is doing in its sentence: asking for it, ruling it out, or pointing at one."""

import re
from dataclasses import dataclass, field
from typing import Literal

from omniio_langgraph.offline.rules import grammar
from omniio_langgraph.offline.rules.clauses import is_order
from omniio_langgraph.offline.rules.compounds import compounds_in, ends_here, head_of
from omniio_langgraph.offline.rules.lexicon import Meaning, Term
from omniio_langgraph.offline.rules.request import Request, Sentence, Span
from omniio_langgraph.text.phrases import ADDRESS, FILE, LENGTH, NUMBER, QUOTE, pattern_of

LONGEST_NAME = 9  # words before the noun: "a short, dark, 10-second vertical teaser video"
_ENDS_IN_LENGTH = re.compile(rf"(?<!\w)(?:{LENGTH}) *$")
_NUMBERED = re.compile(r"(?:pages|slides) \d+ ?(?:[-–,]|to|and) ?\d")
_LEADS = {  # phrases that do the work of one word
    "and": pattern_of("(along|together) with, as well as, followed by, alongside, accompanied by, not (just|only)"),
    "want": pattern_of(
        "(looking|ask|asked|asking|hoping|go) for, (up|reply|answer|respond|do|go) with, (i'm|we're|am|are) after,"
        " (need|want|like|love|lack|after|missing|for|deliverable|deliverables|outputs) (is|are), (chance|need) of,"
        " (need|want|like) (from|out of|back from) (it|this|these|them|you) (is|are),"
        " (could|can) [really] use, help [me|us] with, (great|good|nice|lovely|handy|useful|helpful) to (have|get),"
        " (grateful|thankful|glad) (for|of), deserves, (calls|crying out) for, time (i|we) had,"
        " (i'm|we're|am|we are) [still] missing"
    ),
    "into": pattern_of(
        "make (it|this|them), become, onto, along, in the (form|shape) of,"
        f" only ({'|'.join(sorted(grammar.ACCEPTING))})"
    ),
    "add": pattern_of("give (it|them|this)"),
    "with": pattern_of(
        "set to, by (means|way) of, (that|which) (includes|include|has|have|contains|shows|features|uses)"
    ),
    "include": pattern_of(
        "(it|they|each) (needs|need), (it|they|each) (should|must|needs to) (have|include|contain),"
        " sure (there's|there is|it has)"
    ),
}


@dataclass(eq=False)
class Mention:
    meanings: tuple[Meaning, ...]
    start: int  # word indices: of its determiner, its first noun, and just after its last
    noun: int
    end: int
    article: Literal["a", "the", "this", ""]
    word: str  # its last noun, or its verb
    lead: str  # the word that brings it in: a verb, a preposition, "and"; empty at the start of a sentence
    negated: bool = False
    is_label: bool = False  # it heads a line, as in "Video: ten seconds"
    names: list[Span] = field(default_factory=list)  # later mentions of it
    more: list[Span] = field(default_factory=list)  # other stretches that are about it
    tail: Span = (0, 0)

    @property
    def meaning(self) -> Meaning:
        return self.meanings[0]

    @property
    def is_verb(self) -> bool:
        return self.meaning.ask.role == "verb"

    @property
    def has_wording(self) -> bool:
        """Edits, music and sound effects have none, so what follows their colon is not to be printed or spoken."""
        prompt = self.meaning.skill.words.prompt
        return prompt != "none" and (prompt, self.meaning.type) != ("phrase", "audio")


def mentions_in(request: Request, sentence: Sentence, terms: list[Term]) -> list[Mention]:
    """`terms` are those of this sentence."""
    mentions: list[Mention] = []
    for run in compounds_in(request, sentence, terms):
        floor = mentions[-1].end if mentions else sentence.first
        if run[0].meanings[0].ask.role == "verb":
            negated = request.word(run[0].first - 1) in grammar.NEGATING
            mentions.append(
                Mention(
                    run[0].meanings,
                    run[0].first,
                    run[0].first,
                    run[0].last,
                    "",
                    request.word(run[0].first),
                    "",
                    negated,
                )
            )
        elif mention := _noun_phrase(request, sentence, run, floor):
            mention.is_label = mention.start == sentence.first and request.word(mention.end) in (":", "-", "–", "—")
            if (
                mentions
                and mentions[-1].is_verb
                and (
                    mention.article in ("a", "")
                    or mention.meaning.skill.name == mentions[-1].meaning.skill.name != "write"
                )
                and _is_its_object(request, mentions[-1], mention)
            ):
                mentions.pop()
            mentions.append(mention)
    return mentions


def _is_its_object(request: Request, verb: Mention, noun: Mention) -> bool:
    """In "draw me a chart" and "extract three frames" the noun says what is wanted, and the verb only asks."""
    between = {word.text for word in request.words[verb.end : noun.start]}
    if between <= grammar.PARTICLES and (request.word(verb.start) in grammar.MAKING or noun.meaning.ask.given):
        noun.lead = "make"
        return True
    return False


def _noun_phrase(request: Request, sentence: Sentence, run: list[Term], floor: int) -> Mention | None:
    start = _start_of(request, run[0].first, floor, request.opening(sentence))
    opener = request.word(start) if request.word(start) != "all" else request.word(start + 1)
    article: Literal["a", "the", "this", ""] = (
        "a"
        if opener in grammar.INDEFINITE
        else "the"
        if opener in grammar.DEFINITE
        else "this"
        if opener in grammar.POINTING
        else ""
    )
    qualifies = run[-1].meanings[0].ask.qualifies and article == "a"
    is_adjective = run[-1].meanings[0].ask.qualifies and request.word(run[-1].first) in grammar.AFTER_A_NAME  # "spoken"
    if not qualifies and (is_adjective or (article in ("a", "") and not ends_here(request, run[-1].last))):
        return None
    is_numbered = start == run[0].first and _NUMBERED.match(request.text, request.words[start].start)
    if is_numbered or _is_a_verb(request, start, run[-1].last):
        return None
    lead = start - 1
    passed = grammar.PARTICLES - {"for", "with"} | grammar.HEDGES | {"separately"}
    passed |= {"him", "her"} if article == "a" else set()
    if re.fullmatch(NUMBER, request.word(start)) and request.word(start - 2) in grammar.MAKING | grammar.PARTICLES:
        passed |= {"about", "around", "roughly", "approximately"}
    while lead >= sentence.first and request.word(lead) in passed:
        lead -= 1
    before = [request.word(index) for index in range(max(sentence.first, lead - 3), lead + 1)]
    word = before[-1] if before and lead >= sentence.first else ""
    is_new = article != "the" or run[-1].meanings[0].ask.role == "noun"
    if phrase := _lead_phrase(request, sentence, start - (request.word(start - 1) == "both")):
        word = phrase
    elif word == "and" and before[-2:-1] == [","]:
        word = ","
    elif lead >= floor and word not in grammar.VERBS and is_new and is_order(request, sentence, lead):
        word = "want"  # "rustle up a poster"
    if word not in grammar.CREATING and _is_a_file(request, run[-1], article, word):
        article = "this"
    negated = word in grammar.NEGATING or (
        word in grammar.VERBS | {"for", "of", "than", "with"}
        and bool({"don't", "dont", "not", "no", "instead", "rather", "rid"}.intersection(before[-3:]))
        and (word != "with" or before[-2:-1] == ["bother"])
        and "forget" not in before
    )
    return Mention(
        head_of(request, run), start, run[0].first, run[-1].last, article, request.word(run[-1].last - 1), word, negated
    )


def _is_a_file(request: Request, noun: Term, article: str, lead: str) -> bool:
    """ "A survey sheet otters.csv", "the game in rules.md" and "Two photos: a.jpg and b.jpg" are attached."""
    after, is_kind = request.word(noun.last), noun.meanings[0].ask.role == "kind"
    brings_it_in = (after == "in" and article == "the" and lead == "want") or (after in ",:(" and is_kind and not lead)
    return request.word(noun.last + brings_it_in)[0] == FILE


def _lead_phrase(request: Request, sentence: Sentence, start: int) -> str:
    begin, end = request.span(max(sentence.first, start - 5), start)
    found = (
        lead for lead, says in _LEADS.items() for one in says.finditer(request.text, begin, end) if one.end() == end
    )
    return next(found, "")


def _is_a_verb(request: Request, start: int, end: int) -> bool:
    """ "One tin covers 5 metres": no plural noun follows "one", and no noun takes an object."""
    first, *rest = (word.text for word in request.words[start:end])
    is_singular = first in ("one", "a", "an", "each") and not any(re.fullmatch(f"of|{NUMBER}", word) for word in rest)
    has_object = request.word(end) in grammar.DETERMINERS or bool(re.fullmatch(NUMBER, request.word(end)))
    return is_singular and request.word(end - 1).endswith("s") and has_object


def _start_of(request: Request, noun: int, floor: int, opening: int) -> int:
    start = noun
    while start > max(floor, noun - LONGEST_NAME - 4):
        word, earlier = request.word(start - 1), request.word(start - 2)
        end = request.words[start - 1].start
        length = _ENDS_IN_LENGTH.search(request.text, max(0, end - 40), end) if word == "of" else None
        measured = length or earlier in grammar.MEASURES
        if word == "of" and measured and start - 2 >= floor and request.word(start) not in grammar.POINTING:
            start = max(floor, request.index_at(length.start())) if length else start - 2
        elif request.word(start) in grammar.DETERMINERS and start < noun:
            break
        elif (
            word in (",", "and", "&", "but", "yet")
            and start < noun
            and _is_between_adjectives(request, start - 1, floor)
        ):
            start -= 1
        elif (
            word in grammar.BOUNDARIES
            or word in grammar.HEDGES | {"me", "us", "please", "just", "only", "alongside", "missing"}
            or (earlier == "only" and word in grammar.ACCEPTING)
            or word[0] in (ADDRESS, FILE)
            or (
                word in grammar.VERBS | grammar.PARTICLES
                and (start - 1 <= opening or not _is_in_name(request, start - 2, floor))
                and not (earlier in grammar.WANTING and word in grammar.VERBS)  # "I need hold music"
            )
        ):
            break
        else:
            start -= 1
    return start


def _is_in_name(request: Request, index: int, floor: int) -> bool:
    """Whether the word after this one is a noun, as "set" and "title" are in "a set" and "a bold title card"."""
    word = request.word(index)
    return (
        index >= floor
        and not word.endswith(("n't", "cannot"))
        and word not in grammar.BOUNDARIES | grammar.COURTESY | grammar.VERBS | grammar.PARTICLES | grammar.OBLIGING
    )


def _is_between_adjectives(request: Request, index: int, floor: int) -> bool:
    """As in "a short, calm and simple video": an article lies a few plain words back, and no other noun."""
    if re.fullmatch(NUMBER, request.word(index + 1)) and not re.match(
        rf"(?:{LENGTH})\b(?! of)", request.text[request.words[index + 1].start :][:40]
    ):
        return False
    floor -= request.word(floor - 1) in grammar.MAKING  # "render" is a mention of its own
    for earlier in range(index - 1, max(floor, index - 5) - 1, -1):
        word = request.word(earlier)
        if word in grammar.INDEFINITE | {"the"} or re.fullmatch(NUMBER, word):
            return earlier < index - 1 and request.word(earlier - 1) not in grammar.PREPOSITIONS - grammar.BECOMING
        if word in grammar.MAKING | {"me", "us"} and request.word(index + 1) not in grammar.DETERMINERS:
            return earlier < index - 1  # "show front and top views"
        if word[0] == QUOTE or word in grammar.BOUNDARIES - {",", "and"}:
            return False
    opening = {request.word(at) for at in range(floor, index + 2)} - {",", "and"}  # "Front, side and top views"
    return request.word(floor - 1) in grammar.STOPS and index - floor <= 5 and opening.isdisjoint(grammar.FILLER)
