"""Whether a request is about earlier work, and which."""

from omniio_langgraph.offline.rules import grammar
from omniio_langgraph.offline.rules.amendment import AGAIN, ANOTHER, WHOLE, Amendment
from omniio_langgraph.offline.rules.earlier import last_work, made_before
from omniio_langgraph.offline.rules.prompts import has_subject
from omniio_langgraph.offline.rules.reading import Reading
from omniio_langgraph.offline.rules.wants import Want
from omniio_langgraph.planning.situation import EarlierTurn, Selection, Situation
from omniio_langgraph.text.phrases import pattern_of

_INSTEAD = pattern_of("instead, (replace|swap|change) the (photo|picture|image|logo|clip|footage|music|file)")


def revision(reading: Reading, situation: Situation) -> Selection | None:
    """None when the request is not about earlier work."""
    request, orders = reading.request, reading.orders
    if not (turn := _turn_meant(reading, situation)):
        return None
    amendment = Amendment(reading, situation, turn)
    again = bool(AGAIN.search(request.text) or WHOLE.search(request.text))
    new = []
    for want in (want for want in reading.wants if not want.mention.is_verb):
        is_redone = again or ANOTHER.search(request.text, *want.spans[0])
        if not (amendment.takes_in(want) or (is_redone and amendment.name(want.mention, deliver=True))):
            new.append(want)
    for mention in orders.earlier:
        if mention.tail != (0, 0) or mention.lead not in grammar.TOPICAL | {"from", "using"} or not new:
            amendment.name(mention, deliver=again)
    if new and _is_new_subject(new, reading):
        return None
    return amendment.finish(new)


def _turn_meant(reading: Reading, situation: Situation) -> EarlierTurn | None:
    request, orders = reading.request, reading.orders
    if situation.attached and not _INSTEAD.search(request.text):
        return None
    named = (made_before(mention, situation) for mention in [*orders.earlier, *orders.refused] if mention.article)
    turn = next((found[0] for found in named if found), None)
    uploads = [source for source in reading.sources if source.upload]
    if not turn and uploads and not situation.attached and not AGAIN.search(request.text):
        return None  # it points at a file of the user's, and so at no work of ours
    return turn or last_work(situation)


def _is_new_subject(new: list[Want], reading: Reading) -> bool:
    def is_about_something(want: Want) -> bool:
        tail = [word.text for word in reading.request.words_in(want.mention.tail)]
        refers_back = not {"it", "them", "same", "too", "match", "matching", "both"}.isdisjoint(tail)
        is_topical = not (grammar.TOPICAL | {":"}).isdisjoint(tail[:1]) and bool(want.own.unread or tail == [":"])
        return not refers_back and (has_subject(want, reading.request) or is_topical)

    return any(map(is_about_something, new)) or (
        bool(reading.orders.statements) and not AGAIN.search(reading.request.text)
    )
