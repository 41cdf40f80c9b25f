"""All that the rules make of one request, before any task is planned."""

import re
from dataclasses import dataclass, replace

from omniio_langgraph.offline.rules import files, grammar
from omniio_langgraph.offline.rules.earlier import made_before
from omniio_langgraph.offline.rules.edits import implied_copies, implied_edits
from omniio_langgraph.offline.rules.lexicon import Term, terms_in
from omniio_langgraph.offline.rules.mentions import Mention
from omniio_langgraph.offline.rules.multiples import multiplied
from omniio_langgraph.offline.rules.orders import Orders
from omniio_langgraph.offline.rules.request import Request
from omniio_langgraph.offline.rules.sentences import read_orders
from omniio_langgraph.offline.rules.totals import without_totals
from omniio_langgraph.offline.rules.values import Value, read_values
from omniio_langgraph.offline.rules.wants import Want, share_values, wants_of
from omniio_langgraph.planning.situation import Situation, Source
from omniio_langgraph.planning.skills.skill import Skill
from omniio_langgraph.text.phrases import FILE, NUMBER, number_of, pattern_of

LONGEST_REQUEST = 50_000  # characters, about twenty pages. Anything longer is a document, and should be attached
_PLAIN_PICTURES = ("image", "images", "picture", "pictures", "visual", "visuals")
_HAS_A_SUBJECT = re.compile(
    rf"(?:of|showing) (?!{FILE}|(?:this|it|these|them|each)\b"
    r"|the (?:\w+ )?(?:points|facts|figures|steps|findings|results)\b)"
)
_ROLES = ("noun", "kind", "format", "verb")
_SHAPES_THE_ANSWER = pattern_of("(answer|reply|response) (should|must|needs to|has to) (contain|include|have|hold)")


@dataclass
class Reading:
    request: Request
    orders: Orders
    sources: list[Source]  # attached now, or pointed at
    wants: list[Want]
    scenario: Skill | None
    asks_for_answer: bool
    in_occasion: list[Value]  # stated where the scenario is named: "a square Instagram post"


def read_request(text: str, situation: Situation) -> Reading:
    known = files.at_hand(situation)
    request = Request(text, (source.name for source in [*known, *files.attached(situation)]))
    sources = files.attached(situation) or files.pointed_at(request, situation)

    def exists(mention: Mention) -> bool:
        name = request.span(mention.start, mention.end)
        types = files.types_pointed_at(request, name, situation.catalogue)
        return any(source.type in types for source in [*sources, *known]) or bool(made_before(mention, situation))

    given = {source.type for source in sources or files.latest(known)}
    terms = [_for_its_file(term, request, situation) for term in terms_in(request, situation.catalogue, _ROLES, given)]
    implied = (implied_edits, implied_copies) if situation.attached else ()
    edits = [term for find in implied for term in find(request, situation.catalogue, given, terms)]
    orders = read_orders(request, sorted([*terms, *edits], key=lambda term: term.first), exists)
    if made := next((want for want in orders.wanted if _is_worked_on(want, situation)), None):
        later = terms_in(request, situation.catalogue, _ROLES, {*given, str(made.meaning.type)})
        terms = [term for term in terms if term.first < made.end] + [term for term in later if term.first >= made.end]
        orders = read_orders(request, terms, exists)
    answers = [mention for mention in orders.wanted if is_answer(mention)]
    if (answers or orders.questions) and orders.wanted and _introduces_the_files(orders.wanted[0], request, situation):
        del orders.wanted[0]
    answering = bool(orders.questions or answers or _SHAPES_THE_ANSWER.search(request.text))
    only_kinds = all(_names_only_a_kind(mention) for mention in orders.wanted if mention not in answers)
    for mention in orders.wanted:
        if _is_of_the_files(mention, request, situation, sources):
            mention.meanings = tuple(meaning for meaning in mention.meanings if meaning.ask.answering)
    wants = wants_of(request, orders.wanted, situation.catalogue, answering and (only_kinds or bool(orders.questions)))
    wants = without_totals(multiplied(wants, request, situation.catalogue, sources), request)
    share_values(wants, request, orders, situation.catalogue)
    occasions = terms_in(request, situation.catalogue, ("occasion",), given)
    scenario, values = None, []
    if occasion := max(occasions, key=lambda term: term.last - term.first, default=None):
        scenario, name = occasion.meanings[0].skill, request.span(occasion.first, occasion.last)
        values = read_values(request, name, scenario, situation.catalogue, sure=True).found
    if len(wants) == 1 and _names_the_occasion(wants[0].mention, occasions):
        values += wants.pop().own.found
    stated = [value for value in values if value.outright or "shape" in value.params]
    return Reading(request, orders, sources, wants, scenario, answering, stated)


def _for_its_file(term: Term, request: Request, situation: Situation) -> Term:
    """With files of several types attached, "convert" means what suits the one that is named next."""
    named = files.named(request, request.span(term.last, min(term.last + 3, len(request.words))), situation)
    if not named or term.meanings[0].ask.role != "verb":
        return term
    return replace(term, meanings=tuple(sorted(term.meanings, key=lambda one: named[0].type not in one.ask.given)))


def _introduces_the_files(mention: Mention, request: Request, situation: Situation) -> bool:
    """Before a question, "Two posters from the 1930s." says what the two attached pictures are."""
    number = number_of(request.word(0)) if re.fullmatch(NUMBER, request.word(0)) else mention.article == "a"
    alike = sum(source.type == mention.meaning.type for source in files.attached(situation))
    tail = [word.text for word in request.words_in(mention.tail)]
    is_bare = mention.start == 0 and tail[:1] in (["of"], ["from"]) and "please" not in tail
    return is_bare and number == alike > 0 and grammar.POINTING.isdisjoint(tail[:2]) and tail[1:2] != ["it"]


def _names_only_a_kind(mention: Mention) -> bool:
    is_loose = mention.meaning.ask.role in ("kind", "format") or mention.meaning.skill.fresh
    return is_loose or any(meaning.ask.answering for meaning in mention.meanings)


def _is_of_the_files(mention: Mention, request: Request, situation: Situation, sources: list[Source]) -> bool:
    """With nothing to draw pictures, "an image of report.pdf" is a card of it. "An image of a heron" is not."""
    is_undrawn = mention.meaning.skill.name == "generate-image" and "generate-image" not in situation.served
    if not is_undrawn or not any(meaning.ask.answering for meaning in mention.meanings):
        return False
    has_words = any(source.type in ("document", "audio", "video") for source in sources)
    return has_words and mention.word in _PLAIN_PICTURES and not _HAS_A_SUBJECT.match(request.text, *mention.tail)


def _is_worked_on(want: Mention, situation: Situation) -> bool:
    """A model that is yet to be made can be rendered or converted, like one that was attached."""
    name = want.meaning.skill.name
    return not want.meaning.skill.needs and any(s.needs and name in s.words.uses for s in situation.catalogue.values())


def _names_the_occasion(mention: Mention, occasions: list[Term]) -> bool:
    """To make an Instagram post is to make its picture too. To write one is not."""
    is_inside = any(term.first < mention.end <= term.last for term in occasions)
    return is_inside and mention.meaning.type == "text" and mention.lead not in ("write", "draft")


def is_answer(mention: Mention) -> bool:
    meaning = mention.meaning
    return (
        meaning.skill.name == "write"
        and meaning.ask.params.get("form", "answer") == "answer"
        and not meaning.ask.beyond_stand_in
    )
