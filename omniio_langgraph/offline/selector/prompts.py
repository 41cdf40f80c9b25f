"""Each task's prompt: the user's words that concern it, as its skill's words.yaml wants them."""

import re

from omniio_langgraph.offline.parser.request import Request
from omniio_langgraph.offline.parser.things import Thing
from omniio_langgraph.offline.parser.tokens import Tokens
from omniio_langgraph.offline.parser.values import bare
from omniio_langgraph.text.masking import QUOTE
from omniio_langgraph.text.phrases import pattern_of

_MAKING = pattern_of("(make|create|generate|give|get|compose) [me|us]")
_SEARCHING = pattern_of("out, for, about, on, the web, online")
_SAYING = pattern_of("saying [that], (that|which) (says|reads), announcing [that]")


def prompt_for(request: Request, thing: Thing, item: range) -> str:
    """`item` is its own entry, where it is one of a list."""
    match thing.meaning.skill.words.prompt:
        case "request":
            return whole_prompt(request, thing, item)
        case "phrase":
            return _phrase(request.tokens, thing, item)
        case "wording":
            return _wording(request.tokens, thing)
    return ""


def whole_prompt(request: Request, thing: Thing, item: range) -> str:
    """The request, less what has become a parameter or is about another subject."""
    cuts = [clause.span for clause in request.of_kind("change", "question") if clause.thing is not thing]
    for other in (one for one in request.things if one is not thing and one.has_wording and not one.is_tally):
        # A transcript is no summary, though one request asks for both in Word.
        is_alike = other.meaning.skill is thing.meaning.skill and thing.meaning.type == "document"
        if other.meaning.type and (is_alike or (thing.has_subject and other.has_subject)):
            cuts += filter(None, [other.span, other.body])
    return request.without([*cuts, *(one for one in thing.items if one != item)])


def _phrase(tokens: Tokens, thing: Thing, item: range) -> str:
    if thing.meaning.skill.fresh and thing.topics:
        return tokens.shown(tokens.past(_SEARCHING, thing.topics[0]))
    stop = min(one.start for one in [*thing.items, thing.body] if one) if item else thing.span.stop
    named = tokens.past(_MAKING, bare(tokens, range(thing.span.start, stop)))
    return f"{tokens.shown(named)} {tokens.shown(item)}".strip()


def _wording(tokens: Tokens, thing: Thing) -> str:
    """What follows its colon or its "saying", or is quoted. With none, it is read from the files."""
    told = [one for one in thing.topics if tokens.opens(_SAYING, one) or thing.noun == "say"]
    said = thing.body or (tokens.past(_SAYING, told[0]) if told else range(0))
    quotes = [at for at in said or thing.span if re.match(QUOTE, tokens[at])]
    if quotes and len(said) <= len(quotes) + 1:
        return " ".join(tokens.masks.restore(tokens[at]) for at in quotes)
    return tokens.typed(said).strip()
