"""Telling orders from questions and statements by their shape, so that their verbs need not be known."""

import re
from collections.abc import Iterator

from omniio_langgraph.offline.rules import grammar
from omniio_langgraph.offline.rules.request import Request, Sentence
from omniio_langgraph.text.phrases import ADDRESS, FILE, pattern_of

_MARKS = grammar.JOINING | {":", "-", "–", "—", "so", "but"}
_OBJECTS = grammar.DETERMINERS | {"me", "us", "it", "them", "everything", "up", "out", "off", "down", "together"}
_SUBJECTS = ("the", "this", "these", "it", "my", "our")
_NO_VERBS = (
    grammar.BOUNDARIES
    | grammar.DETERMINERS
    | grammar.COURTESY
    | grammar.QUESTIONING
    | grammar.PARTICLES
    | grammar.ADVERBS
    | grammar.NOT_ASKING
    | {"whether"}
)
_LATE_PLEA = pattern_of(f"(can|could|would) you [also|please] ({'|'.join(sorted(grammar.VERBS))})")
_WISHES_A_CHANGE = pattern_of(
    "(can|could) (it|this|that|these|they|<file>|(the|this|these|my|our) <word>) "
    " (have|include|say|use|become|get|run|last),"
    " (can|could) (it|this|that|these|they|(the|this|these|my|our) <word>) be (more|less|a bit|a little|made|turned"
    f"|converted|in|<length>|longer|shorter|darker|lighter|brighter|faster|slower|louder|{'|'.join(grammar.SHAPES)})"
)


def is_order(request: Request, sentence: Sentence, index: int) -> bool:
    """A word that opens a clause is an order if it is a known verb or takes an object: "boil this down"."""
    word, after = request.word(index), request.word(index + 1)
    if not opens_clause(request, sentence, index):
        return False
    if request.word(index - 1) in grammar.BEFORE_GERUNDS and word.endswith("ing"):
        return True
    if request.word(index - 1) in ("i", "we") and word not in grammar.WANTING:
        return request.word(index - 2) in ("can", "could", "may")
    is_plain = word.isalpha() and word not in _NO_VERBS and not re.search(r"(?:[^e]ed|..ing|ly|[^s]s)$", word)
    return word in grammar.VERBS or (is_plain and (after in _OBJECTS or after[0] in (FILE, ADDRESS)))


def opens_clause(request: Request, sentence: Sentence, index: int) -> bool:
    marks = (at + 1 for at in range(max(sentence.first, index - 12), index) if request.word(at) in _MARKS)
    return any(request.past_courtesies(at, sentence.last) == index for at in (sentence.first, *marks))


def clauses_of(request: Request, sentence: Sentence) -> Iterator[tuple[int, int]]:
    """Each order in it, from its verb up to the next."""
    verbs = [index for index in range(sentence.first, sentence.last) if is_order(request, sentence, index)]
    yield from zip(verbs, [*verbs[1:], sentence.last], strict=False)


def is_question(request: Request, sentence: Sentence) -> bool:
    opening = request.opening(sentence)
    word, first = request.word(opening), request.word(sentence.first)
    is_aside = sentence.asks and word in grammar.AUXILIARIES | {"looking"}
    if (word in grammar.VERBS and not is_aside) or _wishes(request, sentence):
        return False
    if opening == sentence.last:
        return False  # "Can you help?"
    if word in ("how", "what") and request.word(opening + 1) == "about":
        return request.word(opening + 2) not in grammar.INDEFINITE
    if word == "what" and request.word(opening + 1) in ("i", "we", "i'd", "we'd", "i'm", "we're"):
        return sentence.asks  # "What I need is a poster"
    if opening > sentence.first and first in ("can", "could", "would") and is_order(request, sentence, opening):
        return word in ("see", "hear", "spot", "tell", "confirm")
    if word not in grammar.QUESTIONING | grammar.AUXILIARIES and _LATE_PLEA.search(
        request.text, *request.span(opening, sentence.last)
    ):
        return False
    is_inverted = first in ("is", "are", "does", "did", "was") and word not in grammar.VERBS
    is_inverted |= first in ("will", "would", "should", "has") and request.word(sentence.first + 1) in _SUBJECTS
    return sentence.asks or word in grammar.QUESTIONING or is_inverted


def _wishes(request: Request, sentence: Sentence) -> bool:
    start = request.span(sentence.first, min(request.opening(sentence) + 6, sentence.last))
    return bool(_WISHES_A_CHANGE.search(request.text, *start))


def instructs(request: Request, sentence: Sentence) -> bool:
    """ "Make it square" and "It should be short" do; "It boils in 90 seconds" does not."""
    opening = request.opening(sentence)
    words = [request.word(index) for index in range(opening, min(sentence.last, opening + 5))]
    wants = any(request.word(index) in grammar.WANTING for index in range(sentence.first, opening))
    return bool(words) and (
        words[0] in grammar.VERBS | grammar.NEGATING
        or not grammar.OBLIGING.isdisjoint(words)
        or wants
        or _wishes(request, sentence)
    )


def is_imperative(request: Request, sentence: Sentence, verb: int) -> bool:
    """ "Please make" and "I need" ask for something. "It makes", "we design" and "how do I make" do not."""
    words = (request.word(index) for index in range(max(sentence.first, verb - 7), verb))
    before = [
        word for word in words if word not in grammar.HEDGES | {"also", "just", "really", "still", "please", "then"}
    ]
    last, opening = before[-1] if before else "", request.opening(sentence)
    if "whether" in before or (request.word(verb) == "need" and before[-2:] in (["do", "i"], ["if", "i"])):
        return False
    if request.word(verb) in grammar.WANTING:
        return last not in ("they", "it", "that", "who") and (last != "you" or before[-2:-1] in (["would"], ["could"]))
    if last in ("i", "we"):
        return before[-2:-1] in (["can"], ["could"], ["may"])
    if last in grammar.OBLIGING:
        return not {"answer", "reply", "response"}.isdisjoint(before) or before[-2:-1] in (["i"], ["we"], ["you"])
    if last == "to":
        is_purpose = request.word(opening) in ("use", "take", "combine", "pair", "merge", "mix") and "how" not in before
        return is_purpose or not (grammar.WANTING | grammar.BEFORE_TO).isdisjoint(before[-3:])
    if last in ("can", "will", "could", "would"):
        return before[-2:-1] == ["you"]
    return (
        not before
        or last in grammar.COURTESY | _MARKS
        or verb == opening
        or not grammar.OPENING_AN_ASIDE.isdisjoint((before[0], request.word(sentence.first)))
    )


def bare_forms(request: Request, sentence: Sentence, index: int) -> list[str]:
    """What the verb may be in "would you mind cropping it" and "I need this trimmed"."""
    word = request.word(index)
    before = [request.word(at) for at in range(max(sentence.first, index - 6), index)]
    is_gerund = word.endswith("ing") and bool(before) and before[-1] in grammar.BEFORE_GERUNDS
    is_wished = not (grammar.WANTING | {"get", "could", "can"}).isdisjoint(before[:-1]) and (
        not {"it", "this", "these", "them", "the", "my"}.isdisjoint(before[-3:]) or before[-1][0] == FILE
    )
    is_wished &= (grammar.INDEFINITE | grammar.QUESTIONING).isdisjoint(before) and before[-1:] != ["the"]
    if not (is_gerund or (word.endswith("ed") and is_wished)):
        return []
    stem = word.removesuffix("ing" if is_gerund else "ed")
    return [stem, f"{stem}e", stem[:-1]]
