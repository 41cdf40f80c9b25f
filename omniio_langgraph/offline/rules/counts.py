"""How many of a thing are asked for, by a number or by a list."""

import re

from omniio_langgraph.offline.rules import grammar
from omniio_langgraph.offline.rules.mentions import Mention
from omniio_langgraph.offline.rules.request import Request, Span
from omniio_langgraph.offline.rules.values import Value, Values
from omniio_langgraph.text.phrases import NUMBER, number_of

_FOR_EACH = re.compile(r"(?:for (?:each|every)|per|each for)\b")
_EACH_OF = re.compile(rf"\beach of (?:the|these|those|my|our) ({NUMBER})\b")
_ITEM = rf"[\w-]+(?: (?!(?:and|using|based|{'|'.join(sorted(grammar.PREPOSITIONS - {'of'}))})\b)[\w-]+){{0,2}}"
_LIST = rf"((?:{_ITEM}, ){{0,30}}{_ITEM},? and {_ITEM})"
LIST_AFTER = re.compile(rf"(?:each for|for each of|for each \w+:) {_LIST}")
_LIST_BEFORE = re.compile(rf"(?={_ITEM}, ){_LIST}:$")
_FOR_EACH_OF = re.compile(rf"(?:\w+ )?(?:for|of) {_EACH_OF.pattern}")
_ANY_ITEM = re.compile(r"\b(?!and\b)\w(?:(?! and )[^,;])*")


def items_in(request: Request, span: Span) -> list[Span]:
    return [item.span() for item in _ANY_ITEM.finditer(request.text, *span)]


def _stated(number: re.Match[str]) -> Value:
    return Value(number.span(), {"count": max(1, int(number_of(number[1])))}, outright=True)


def _is_one_for_each(request: Request, mention: Mention) -> bool:
    """ "A card for each tip", "one card per date", "each with its own card"."""
    is_card = mention.meaning.ask.counts == "count" and "count" in mention.meaning.skill.params
    is_own = request.word(mention.start + 1) == "own" or _FOR_EACH.match(request.text, *mention.tail)
    return is_card and bool(is_own) and not mention.word.endswith("s")


def _listed(request: Request, mention: Mention) -> Value | None:
    """How many things its sentence numbers or lists. With neither, the writer counts them."""
    sentence = next(one for one in request.sentences if one.first <= mention.start < one.last)
    before = request.span(sentence.first, mention.start)
    if each := _EACH_OF.search(request.text, *before):
        return _stated(each)
    found = LIST_AFTER.match(request.text, *mention.tail) or _LIST_BEFORE.search(request.text, *before)
    return found and Value(found.span(1), {"count": len(items_in(request, found.span(1)))})


def count_of(request: Request, mention: Mention, own: Values) -> Value | None:
    """The number before a noun, unless it belongs to another value. "A card" is one, and "cards" are not counted."""
    if mention.is_verb:
        return None
    if each := _FOR_EACH_OF.match(request.text, *mention.tail):
        return _stated(each)
    if mention.meaning.skill.content and _is_one_for_each(request, mention):
        return _listed(request, mention)
    spoken_for = {word for value in own.found for word in request.words_in(value.span)}
    words = [word for word in request.words[mention.start : mention.noun] if word not in spoken_for]
    is_plural = any(word.text.endswith("s") for word in request.words[mention.start : mention.end])
    for word in words:
        number = number_of(word.text) if re.fullmatch(NUMBER, word.text) else 0
        if (
            number >= 1
            and number % 1 == 0
            and (number == 1 or ((is_plural or mention.article != "a") and number < 1900))
        ):
            return Value(
                (word.start, request.words[mention.end - 1].end),
                {"count": int(number)},
                word.text not in ("few", "several"),
            )
    if later := re.compile(rf"\b({NUMBER}) (?:of them|in all|in total)\b").search(request.text, *mention.tail):
        return _stated(later)
    is_one = (
        mention.article == "a"
        and not request.word(mention.end - 1).endswith("s")
        and mention.meaning.ask.counts == "count"
    )
    return Value(request.span(mention.start, mention.end), {"count": 1}) if is_one else None
