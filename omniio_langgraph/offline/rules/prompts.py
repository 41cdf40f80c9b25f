"""Each task's prompt: the user's words that concern it."""

import re

from omniio_langgraph.offline.rules import grammar
from omniio_langgraph.offline.rules.request import Request, Span
from omniio_langgraph.offline.rules.wants import Want
from omniio_langgraph.text.phrases import QUOTE

_LOOKS = {"aspect_ratio", "shape", "duration_seconds"}  # a change to these should not rewrite the words


def prompt_for(want: Want, wants: list[Want], request: Request) -> str:
    match want.skill.words.prompt:
        case "none":
            return ""
        case "phrase" if want.own.unread or want.meaning.type == "audio" or len(wants) == 1:
            if want.others:
                return request.without(
                    [(0, want.spans[0][0]), *want.others, (want.mention.tail[1], len(request.typed))]
                )
            return ". ".join(_trimmed(request, span) for span in _stretches(want))
        case "wording":
            return wording_for(want, request)
    subjects = [other for other in wants if has_subject(other, request)]
    apart = [
        other for other in subjects if other is not want and (want in subjects or other.skill.words.prompt != "request")
    ]
    cuts = [
        span
        for other in apart
        if other.skill.words.prompt != "request" or _differ(want, other, request)
        for span in _with_lead(other, request)
    ]
    for other in wants:  # a transcript is no summary, though one request asks for both in Word
        if other.skill is want.skill and other.meaning.type == "document" and other.mention.word != want.mention.word:
            cuts.append(request.span(other.mention.start, other.mention.end))
    for other in (other for other in wants if other.skill.words.prompt == "request"):
        name_end = request.words[other.mention.end - 1].end
        cuts += (v.span for v in other.own.found if v.span[1] < name_end and v.params and v.params.keys() <= _LOOKS)
    return request.without([*cuts, *want.others])


def wording_for(want: Want, request: Request) -> str:
    """What is quoted in its words, or follows their colon."""
    end = max(span[1] for span in want.spans)
    words = [word for span in want.spans for word in request.words_in(span)]
    colon = next((word for word in words if word.text == ":"), None)
    if colon and not re.fullmatch(rf"\s*{QUOTE}+\W*", request.text[colon.end : max(end, colon.end)] or "x"):
        rest = request.typed[colon.end :].strip()
        return rest[1:-1] if set(request.text[colon.end :].strip()) == {QUOTE} else rest
    quotes = [quote for span in want.spans for quote in request.masked(QUOTE, span)]
    if said := re.search(
        r"\b(?:says?|saying|reads|reading|announcing) (?:that )?(?=\w)", request.text[slice(*want.mention.tail)]
    ):
        quotes = quotes or [request.shown((want.mention.tail[0] + said.end(), want.mention.tail[1]))]
    return " ".join(quotes)


def has_subject(want: Want, request: Request) -> bool:
    """Whether its own words say what it is about."""
    words = [word.text for word in request.words_in(want.mention.tail)]
    return any(word[0] == QUOTE for word in words) or ("about" in words[:2] and bool(want.own.unread))


def _differ(want: Want, other: Want, request: Request) -> bool:
    """ "A poster about owls and a video about them" are on one subject."""
    tails = ([word.text for word in request.words_in(one.mention.tail)] for one in (want, other))
    return all({"it", "them", "same"}.isdisjoint(tail[:4]) for tail in tails)


def _stretches(want: Want) -> list[Span]:
    first = (want.spans[0][0], max(want.spans[0][1], want.mention.tail[1]))
    return [first, *(span for span in want.spans if not first[0] <= span[0] < first[1])]


def _trimmed(request: Request, span: Span) -> str:
    words = request.words_in(span)
    while len(words) > 1 and words[-1].text in grammar.JOINING | grammar.COURTESY | grammar.MAKING - {"loop"}:
        words.pop()
    return request.shown((span[0], words[-1].end))


def _with_lead(want: Want, request: Request) -> list[Span]:
    """Its words, with the "and" before them if it is the last of a list."""
    first, *more = _stretches(want)
    start = want.mention.start
    if request.word(request.index_at(first[1]) - 1) not in grammar.JOINING:
        while request.word(start - 1) in grammar.JOINING:
            start -= 1
    return [(request.words[start].start, first[1]), *more]
