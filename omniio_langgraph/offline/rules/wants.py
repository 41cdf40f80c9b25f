"""A wanted deliverable with all that the request says of it."""

from dataclasses import dataclass, field
from typing import Any

from omniio_langgraph.offline.rules import grammar
from omniio_langgraph.offline.rules.compounds import takes_format
from omniio_langgraph.offline.rules.counts import count_of
from omniio_langgraph.offline.rules.lexicon import Meaning
from omniio_langgraph.offline.rules.mentions import Mention
from omniio_langgraph.offline.rules.orders import Orders
from omniio_langgraph.offline.rules.request import Request, Span
from omniio_langgraph.offline.rules.values import Value, Values, precedence, read_values
from omniio_langgraph.planning.situation import Source
from omniio_langgraph.planning.skills.catalogue import Catalogue
from omniio_langgraph.planning.skills.skill import Skill

SHARED = ("style", "audience", "headline")  # said of one deliverable, these hold for the set
LONGEST_ASIDE = 200  # characters of a sentence such as "Square, dark, ten seconds."
_PORTRAIT_PAGE = "4:5"


@dataclass
class Want:
    meaning: Meaning
    mention: Mention
    spans: list[Span]
    own: Values  # read from its own words
    params: dict[str, Any] = field(default_factory=dict)  # all that the request states, and nothing else
    count: Value | None = None
    others: list[Span] = field(default_factory=list)  # where it is one of a list, the words for the rest of that list
    sources: list[Source] = field(default_factory=list)  # where it is one of several, each from a file of its own

    @property
    def skill(self) -> Skill:
        return self.meaning.skill

    @property
    def foreign_format(self) -> str:
        """A stated format that is not among its skill's choices."""
        own = self.skill.params.get("format")
        stated = [value.params["format"] for value in self.own.found if "format" in value.params]
        name = self.params.get("format") or next(reversed(stated), "")
        return "" if own and (not own.choices or name in own.choices) else str(name)

    @property
    def is_empty_edit(self) -> bool:
        """ "Convert this" says nothing until it says into what."""
        is_edit = self.mention.is_verb and self.meaning.type in self.skill.needs
        return is_edit and not (self.params or self.meaning.ask.params)


def wants_of(request: Request, mentions: list[Mention], catalogue: Catalogue, answering: bool) -> list[Want]:
    return [want_of(request, mention, _meaning(mention, answering), catalogue) for mention in mentions]


def share_values(wants: list[Want], request: Request, orders: Orders, catalogue: Catalogue) -> None:
    """Gives each what is said of the whole set."""
    for name in SHARED:
        stated = {str(want.params[name]) for want in wants if name in want.params and want.meaning.type != "audio"}
        for want in wants if len(stated) == 1 else ():
            if name in want.skill.parameters and (name != "headline" or want.meaning.type != "text"):
                want.params.setdefault(name, next(iter(stated)))
    for want in wants:
        general = general_values(request, orders, want.skill, catalogue).params(want.skill)
        if len(wants) > 1 and want.meaning.type == "text":
            general.pop("duration_seconds", None)
        if "style" in general and general["style"] not in want.params.get("style", general["style"]):
            want.params["style"] = f"{general['style']} {want.params['style']}"
        want.params = general | want.params
        for span in orders.statements[:50] if want.is_empty_edit else ():  # "It must be 800 pixels wide. Shrink it."
            want.params |= read_values(request, span, want.skill, catalogue, sure=False).params(want.skill)


def want_of(request: Request, mention: Mention, meaning: Meaning, catalogue: Catalogue) -> Want:
    name = request.span(mention.start, mention.end)
    spans = [span for span in (name, mention.tail, *mention.names, *mention.more) if span != (0, 0)]
    if mention.is_verb:  # its values may run on from the verb itself: "speed it up 2x"
        spans = _joined(spans, request)
    own, nouns = Values(), request.span(mention.noun, mention.end)
    for span in spans:
        sure = span in (name, *mention.names) or (mention.is_verb and meaning.type != "text")
        values = read_values(
            request, _before_colon(request, span) if sure else span, meaning.skill, catalogue, sure=sure
        )
        own.found += (v for v in values.found if "style" not in v.params or not nouns[0] <= v.span[0] < nouns[1])
        own.unread += values.unread if span != name else []
    own.found.sort(key=precedence)
    want = Want(meaning, mention, spans, own, own.params(meaning.skill))
    if meaning.ask.role == "format" and takes_format((meaning,), mention.word):  # "an STL, for this is an OBJ"
        want.params |= {"format": meaning.ask.params["format"]} if "format" in meaning.ask.params else {}
    shapes = [value.params["shape"] for value in own.found if "shape" in value.params]
    if (
        shapes == ["portrait"]
        and meaning.type == "image"
        and want.params.get("aspect_ratio") == grammar.SHAPES["portrait"]
    ):
        want.params["aspect_ratio"] = _PORTRAIT_PAGE
    want.count = count_of(request, mention, own)
    # Left unset, a count is one, except where the writer would choose it.
    if want.count and (
        want.count.params["count"] > 1 or (meaning.skill.content and meaning.ask.counts in meaning.skill.params)
    ):
        want.params.setdefault(meaning.ask.counts, want.count.params["count"])
    return want


def general_values(request: Request, orders: Orders, skill: Skill, catalogue: Catalogue) -> Values:
    """From instructions that name no deliverable, and from sentences that hold nothing but values."""
    general = Values()
    for span in orders.general:
        values = read_values(request, span, skill, catalogue, sure=False)
        general.found += values.found
        general.unread += values.unread
    for span in (span for span in orders.statements[:50] if span[1] - span[0] <= LONGEST_ASIDE):
        values = read_values(request, span, skill, catalogue, sure=False)
        is_terse = not any(character.isdigit() for word in values.unread for character in word)
        general.found += [
            value
            for value in values.found
            if not values.unread or "headline" in value.params or (is_terse and _is_set_off(request, value))
        ]
    return general


def _is_set_off(request: Request, value: Value) -> bool:
    """As the length is in "Cheerful, ukulele, 25 seconds."."""
    around = request.word(request.index_at(value.span[0]) - 1), request.word(request.index_at(value.span[1]))
    return "style" not in value.params and set(around) <= grammar.STOPS | {","}


def _meaning(mention: Mention, answering: bool) -> Meaning:
    fitting = [meaning for meaning in mention.meanings if meaning.ask.answering == answering or meaning.ask.given]
    return (fitting or mention.meanings)[0]


def _joined(spans: list[Span], request: Request) -> list[Span]:
    joined: list[Span] = []
    for start, end in sorted(spans):
        if joined and not request.text[joined[-1][1] : start].strip():
            start = joined.pop()[0]
        joined.append((start, end))
    return joined


def _before_colon(request: Request, span: Span) -> Span:
    colon = next((word.start for word in request.words_in(span) if word.text == ":"), span[1])
    return span[0], colon
