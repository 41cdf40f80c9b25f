"""Reading a request sentence by sentence, and telling what is said to us from what was pasted or is to be printed."""

import re
from collections.abc import Collection, Iterable

from omniio_langgraph.offline.parser import grammar
from omniio_langgraph.offline.parser.clauses import ClauseReader
from omniio_langgraph.offline.parser.commands import thing_in
from omniio_langgraph.offline.parser.pieces import pieces_of
from omniio_langgraph.offline.parser.request import Clause, Request
from omniio_langgraph.offline.parser.statements import settle
from omniio_langgraph.offline.parser.tails import settings_of
from omniio_langgraph.offline.parser.things import Thing
from omniio_langgraph.offline.parser.tokens import Sentence, Tokens
from omniio_langgraph.planning.skills.catalogue import Catalogue
from omniio_langgraph.text.masking import QUOTE
from omniio_langgraph.text.phrases import pattern_of

PASTED_WORDS = 45  # more than anyone says about what they want in one go
ANNOUNCED_WORDS = 12  # enough, after "summarise this"

_ANNOUNCING = pattern_of("this, these, following, below, above")


def parse(typed: str, catalogue: Catalogue, given: Collection[str] = (), file_names: Iterable[str] = ()) -> Request:
    """`given` are the types of the files at hand."""
    tokens = Tokens(typed, catalogue, given, file_names)
    sentences = list(tokens.sentences())
    is_long = sentences[1:] and sentences[-1].span.start > PASTED_WORDS
    request = _read(tokens, sentences[-1:] if is_long else [])
    if _announces(request) and _read(tokens, sentences[:1]).kinds.isdisjoint(("thing", "question")):
        request.pasted = range(sentences[-1].span.start)  # the text came first, and then "Summarise this."
    else:
        request = _read(tokens, sentences)
    settle(request)
    return request


def _read(tokens: Tokens, sentences: list[Sentence]) -> Request:
    request, mode = Request(tokens), ""  # "list" after "I need:", and "wording" after a thing's own colon
    for sentence in sentences:
        span, known = sentence.span, len(request.clauses)
        is_listed = sentence.is_item and (mode == "list" or not known)
        if (sentence.is_item and not is_listed) or (mode == "wording" and not _resumes(tokens, span)):
            request.clauses.append(Clause("statement", span, is_wording=True))
            continue
        reader, rest = ClauseReader(request, is_listed=is_listed), range(span.stop, len(tokens.words))
        colon = next((at for at in span if tokens[at] == ":"), span.stop)
        reader.read(range(span.start, colon))
        mode = _read_body(reader, range(colon + 1, span.stop), known) if colon < span.stop else ""
        mode = mode or ("list" if is_listed else "")
        if colon == span.stop and len(rest) >= ANNOUNCED_WORDS and _announces(request):
            is_set_apart = tokens.masked(span).rstrip(" \r").endswith("\n") and len(rest) >= PASTED_WORDS
            request.pasted = rest if is_set_apart or not _resumes(tokens, rest) else range(0)
        if request.pasted:
            break
        is_plain = {one.kind for one in request.clauses[known:]} - {"aside"} == {"statement"}
        if sentence.has_question_mark and is_plain and not tokens.covered(grammar.WISHING, span):
            request.clauses[known:] = [Clause("question", span)]
    return request


def _read_body(reader: ClauseReader, body: range, known: int) -> str:
    """What follows a colon, to the end of its sentence. Gives the mode for the next sentences."""
    request, tokens, last = reader.request, reader.tokens, reader.last
    rest, thing = range(body.start, len(tokens.words)), last.thing if last and last.kind == "thing" else None
    first = _first_thing(tokens, body or rest)
    is_a_list = bool(first and not first.unread)
    if not last or last.kind == "aside":
        is_listed = True
    elif thing:
        is_listed = thing.is_tally or thing.is_bundle or (is_a_list and not thing.meaning.skill.output)
    else:
        is_listed = last.kind == "question" and bool(tokens.given) and (is_a_list or len(rest) < ANNOUNCED_WORDS)
    if is_listed or not last:
        ClauseReader(request, is_listed=True).read(body)
        return "list"
    if last.kind == "change" or (
        thing and body and all(settings_of(tokens, thing, one) for one in pieces_of(tokens, body))
    ):
        reader.read(body)
    elif last.kind == "statement":
        request.clauses[known:] = [Clause("statement", range(request.clauses[known].span.start, body.stop))]
    elif not thing:
        request.pasted = rest
    elif not thing.has_wording:
        thing.body, last.span = body, range(last.span.start, body.stop)
        thing.span = last.span
    elif (is_quoted := len(body) == 1 and re.match(QUOTE, tokens[body.start])) or not _is_pasted(tokens, thing, body):
        thing.body = body or rest
        reader.add(Clause("statement", body, is_wording=True))
        return "" if is_quoted else "wording"
    else:
        thing.body = request.pasted = rest
    return ""


def _is_pasted(tokens: Tokens, thing: Thing, body: range) -> bool:
    """Whether all the rest of the request is its material, whatever that seems to order."""
    rest = range(body.start, len(tokens.words))
    if thing.meaning.skill.words.prompt == "wording" or tokens.covered(_ANNOUNCING, thing.span):
        return thing.meaning.type == "audio" or len(rest) >= ANNOUNCED_WORDS
    following = range(body.stop, rest.stop)
    return len(rest) >= PASTED_WORDS and not (body and following and _resumes(tokens, following))


def _announces(request: Request) -> bool:
    """Its last order is about "this", and there is no file for that to be."""
    if request.tokens.given or not request.clauses:
        return False
    last = request.clauses[-1]
    takes_text = last.thing and last.thing.has_wording and last.thing.meaning.type and not last.thing.topics
    return bool((last.kind == "question" or takes_text) and request.tokens.covered(_ANNOUNCING, last.span))


def _resumes(tokens: Tokens, span: range) -> bool:
    """Whether, after some wording, the user is speaking to us again."""
    span = span[:ANNOUNCED_WORDS]
    rest = tokens.past(grammar.COURTESY, span)
    is_order, (verb, after) = tokens.opens(grammar.ORDERING, rest), (tokens[rest.start], tokens[rest.start + 1])
    if not rest or verb in ("use", "no") or ((is_order or verb == "keep") and after in ("it", "them")):
        return True
    return bool((is_order or rest != span) and _first_thing(tokens, span)) or tokens.opens(grammar.WISHING, rest)


def _first_thing(tokens: Tokens, span: range) -> Thing | None:
    pieces = pieces_of(tokens, span[:ANNOUNCED_WORDS])
    return thing_in(tokens, pieces[0], may_be_any_verb=False, answering=False) if pieces else None
