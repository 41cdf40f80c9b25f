"""Which of the skills' words belong to one name, and what such a name means."""

import re

from omniio_langgraph.offline.rules import grammar
from omniio_langgraph.offline.rules.clauses import bare_forms, opens_clause
from omniio_langgraph.offline.rules.lexicon import Meaning, Term
from omniio_langgraph.offline.rules.request import Request, Sentence
from omniio_langgraph.text.phrases import NUMBER


def compounds_in(request: Request, sentence: Sentence, terms: list[Term]) -> list[list[Term]]:
    """Nouns side by side name one thing. A word that can be either is a verb only where an order can begin."""
    runs: list[list[Term]] = []
    opening = request.opening(sentence)
    for term in terms:
        before, after = request.word(term.first - 1), request.word(term.last)
        may_order = term.first <= opening or before in grammar.JOINING | grammar.NEGATING | {"please", "but"}
        may_order |= before == "you" and request.word(term.first - 2) in grammar.AUXILIARIES
        may_order |= opens_clause(request, sentence, term.first) or bool(bare_forms(request, sentence, term.first))
        may_order |= before == "to" and request.word(term.first - 2) in ("someone", "you")
        may_order |= before == "rather"
        may_order &= not _is_the_users_own(request, term.first)
        verbs = tuple(meaning for meaning in term.meanings if meaning.ask.role == "verb" and may_order)
        nouns = tuple(meaning for meaning in term.meanings if meaning.ask.role != "verb")
        takes_object = after in grammar.DETERMINERS | {"me", "us", "it", "them", "up"}
        if verbs and (not nouns or takes_object or term.first <= opening):
            runs.append([Term(term.first, term.last, verbs)])
        elif not nouns or (
            may_order
            and takes_object
            and (request.word(term.first) in grammar.VERBS or after in ("it", "them") or before == "to")
        ):
            continue
        elif runs and _runs_on(request, runs[-1][-1], term):
            runs[-1].append(Term(term.first, term.last, nouns))
        else:
            runs.append([Term(term.first, term.last, nouns)])
    return runs


def _is_the_users_own(request: Request, verb: int) -> bool:
    """ "I'll fix it myself" orders nothing."""
    before = request.word(verb - 2), request.word(verb - 1)
    return before[1] in ("i'll", "we'll") or before in (("i", "will"), ("we", "will"))


def _runs_on(request: Request, left: Term, right: Term) -> bool:
    """A format may stand a word or two before its noun: "a PDF safety report"."""
    ask, between = left.meanings[0].ask, request.words[left.last : right.first]
    is_plain = all(word.text.isalpha() and word.text not in grammar.FILLER | grammar.AFTER_A_NAME for word in between)
    is_near = (
        (ask.role == "format" or ask.qualifies) and len(between) <= 2 and is_plain and not ends_here(request, left.last)
    )
    return ask.role != "verb" and (not between or is_near)


def head_of(request: Request, run: list[Term]) -> tuple[Meaning, ...]:
    """A "music video" is a video, a "quiz image" a quiz, an "audio recap" audio and a "PDF poster" a poster."""
    head = run[-1].meanings
    for term in reversed(run[:-1]):
        left, right = term.meanings[0], head[0]
        if left.ask.role == "format" and right.ask.role != "format":
            head = head if takes_format(head, request.word(term.first)) else term.meanings
        elif right.ask.role == "format":
            head = term.meanings if takes_format(term.meanings, request.word(term.last)) else head
        elif (
            _is_narrower(left, right)
            or (left.type in ("audio", "video") and right.type == "document")
            or (left.type == "audio" and (left.ask.qualifies or request.word(run[-1].first) == "track"))
        ):
            head = term.meanings
    return head


def _is_narrower(left: Meaning, right: Meaning) -> bool:
    """As in "quiz image" and "checklist card"."""
    if right.ask.role == "kind" and left.type == right.type and left.ask.role != "kind":
        return True
    return left.skill is right.skill and bool(left.ask.params) and not right.ask.params


def takes_format(meanings: tuple[Meaning, ...], word: str) -> bool:
    choices = getattr(meanings[0].skill.params.get("format"), "choices", ())
    return word.removesuffix("s").replace("jpeg", "jpg") in choices


def ends_here(request: Request, after: int) -> bool:
    """In "a music festival" and "a video game" no music or video is meant."""
    word = request.word(after)
    if word in ("themed", "inspired", "related"):
        return False
    return (
        not word[0].isalpha()
        or word
        in grammar.BOUNDARIES | grammar.DETERMINERS | grammar.AFTER_A_NAME | grammar.COURTESY | grammar.QUESTIONING
        or word in grammar.SHAPES
        or word in grammar.ADVERBS
        or bool(re.fullmatch(rf"\w{{3,}}(?:ed|ly|able)|\w+ing|{NUMBER}|\w+-[\w-]+", word))
    )
