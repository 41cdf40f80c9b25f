"""Reading a request from start to end, to learn what it orders and which of its words concern what."""

from bisect import bisect_left
from collections.abc import Callable

from omniio_langgraph.offline.rules import grammar
from omniio_langgraph.offline.rules.clauses import instructs, is_question
from omniio_langgraph.offline.rules.lexicon import Term
from omniio_langgraph.offline.rules.mentions import Mention, mentions_in
from omniio_langgraph.offline.rules.orders import Orders
from omniio_langgraph.offline.rules.placing import Placing
from omniio_langgraph.offline.rules.request import Request, Sentence
from omniio_langgraph.text.phrases import pattern_of

_TO_BE_TOLD = pattern_of("(give me|give us|get me|need|want) (the|its|their|all)")


def read_orders(request: Request, terms: list[Term], exists: Callable[[Mention], bool]) -> Orders:
    """`exists` says whether "the poster" is one that the thread has."""
    orders = Orders()
    firsts = [term.first for term in terms]
    listing = quoting = False
    for sentence in request.sentences:
        span = request.span(sentence.first, sentence.last)
        inside = terms[bisect_left(firsts, sentence.first) : bisect_left(firsts, sentence.last)]
        mentions = mentions_in(request, sentence, [term for term in inside if term.last <= sentence.last])
        is_quoted = quoting and not (_resumes(request, sentence, mentions) or any(map(orders.is_next_label, mentions)))
        if is_quoted or (sentence.is_item and not listing and orders.wanted):
            orders.statements.append(span)
            continue
        placed = Placing(request, sentence, orders, exists).place(mentions)
        colon = next((at for at in range(sentence.first, sentence.last) if request.word(at) == ":"), None)
        quoting = colon is not None and any(
            mention.end <= colon and mention not in orders.earlier and mention.has_wording for mention in placed[-1:]
        )
        quoting &= not sentence.is_item
        listing = sentence.is_item or (colon == sentence.last - 1 and not quoting)
        if placed or instructs(request, sentence):
            orders.sentences.append((sentence, placed))
            orders.general.append(request.span(sentence.first, placed[0].start if placed else sentence.last))
        is_ordered = any(mention in orders.wanted for mention in placed[:1] if mention.lead != ",")
        if is_question(request, sentence) and (not is_ordered or _asks_first(request, sentence, placed[0])):
            orders.questions.append(span)
        elif placed and placed[0] is mentions[0] and _asks_for_a_fact(request, sentence, placed[0]):
            orders.questions.append(request.span(sentence.first, placed[0].start))
        elif not placed and not instructs(request, sentence):
            orders.statements.append(span)
    if kept := [want for want in orders.wanted if not _only_peruses(request, want)]:
        orders.wanted = kept
    return orders


def _asks_first(request: Request, sentence: Sentence, order: Mention) -> bool:
    """As in "which sold most, and can you chart it?"."""
    opens = request.word(request.opening(sentence)) in grammar.QUESTIONING | grammar.AUXILIARIES
    return opens and any(request.word(index) in grammar.JOINING for index in range(sentence.first + 2, order.start))


def _asks_for_a_fact(request: Request, sentence: Sentence, order: Mention) -> bool:
    """As in "I need the decisions, plus a spreadsheet"."""
    is_told = _TO_BE_TOLD.match(request.text, request.words[request.opening(sentence)].start)
    return bool(is_told) and order.lead in grammar.JOINING and order.article != "the"


def _only_peruses(request: Request, want: Mention) -> bool:
    """ "Read this and make a poster" asks for no answer."""
    words = [word.text for word in request.words_in(want.tail)]
    if want.word not in grammar.PERUSING or not want.is_verb or want.meaning.type != "text" or want.more:
        return False
    until = next((at for at, word in enumerate(words) if word in grammar.JOINING), len(words))
    return until <= 3 and (grammar.QUESTIONING | {"if", "whether", "for"}).isdisjoint(words[:until])


def _resumes(request: Request, sentence: Sentence, mentions: list[Mention]) -> bool:
    """Whether, after the wording that a colon brought in, the user is speaking to us again."""
    opening = request.opening(sentence)
    is_courteous, word = opening > sentence.first, request.word(opening)
    names = any(mention.start <= opening + 3 and not mention.is_verb for mention in mentions)
    if word in grammar.CREATING | grammar.WANTING:
        return not sentence.is_item and (is_courteous or names)
    if word in grammar.MAKING and names and any(mention.lead in grammar.JOINING for mention in mentions):
        return not sentence.is_item  # "Include one chart and one spreadsheet"
    is_further = request.word(sentence.first) in ("also", "and", "plus", "then", "can", "could", "please")
    return not sentence.is_item and names and is_further
