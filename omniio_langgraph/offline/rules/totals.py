"""A closing count of what was asked for: "... Your answer must hold 3 images and 1 audio"."""

import re
from dataclasses import replace

from omniio_langgraph.offline.rules import grammar
from omniio_langgraph.offline.rules.request import Request
from omniio_langgraph.offline.rules.wants import Want
from omniio_langgraph.text.phrases import NUMBER, pattern_of

_KIND = (
    r"(?:images?|pictures?|audios?|sounds?|videos?|documents?|docs?|code|3-?d(?: models?)?|models?)"
    r"(?: (?:file|clip|track|output|asset)s?)?"
)
_COUNTED_KIND = re.compile(rf"(?:exactly )?{NUMBER} ?x? (?:separate )?{_KIND}")
_SUMS_UP = pattern_of(
    "answer, reply, response, output, deliverable, total, in all, altogether, so, that's, that (is|makes), i.e,"
    " exactly, expect, expected, return, deliver, provide, count, result",
    "s?",
)
_FURTHER = {"also", "too", "another", "more", "extra", "additionally", "besides"}
_ASIDE = grammar.FILLER | {"total", "altogether", "please", "thanks", "nothing", "else", "answer", "reply", "response"}


def without_totals(wants: list[Want], request: Request) -> list[Want]:
    """Such a count asks for nothing new, unless it has a kind of file that was not named before."""
    first = len(wants)
    while first and _is_a_counted_kind(wants[first - 1], request):
        first -= 1
    first = next((at for at in range(max(first, 1), len(wants)) if _opens_a_total(wants, at, request)), len(wants))
    named, added = wants[:first], []
    for total in wants[first:]:
        alike = [at for at, want in enumerate(named) if _type_of(want) == _type_of(total)]
        if not alike:
            added.append(total)
        elif len(alike) == 1:
            named[alike[0]] = _counted(named[alike[0]], total)
    return [*named, *added]


def _is_a_counted_kind(want: Want, request: Request) -> bool:
    rest = (word.text for word in request.words_in(want.mention.tail) if word.text[0].isalpha())
    return bool(_COUNTED_KIND.match(request.text, want.spans[0][0])) and _ASIDE.issuperset(rest)


def _opens_a_total(wants: list[Want], at: int, request: Request) -> bool:
    """It stands apart from what it counts. A lone count also needs a word that sums up."""
    start = wants[at].mention.start
    breaks = range(start - 1, wants[at - 1].mention.end - 1, -1)
    opening = next((index for index in breaks if request.word(index) in grammar.STOPS | {*":(;-–—"}), None)
    if opening is None:
        return False
    stretch = request.span(max(opening - 3, 0) if request.word(opening) == ":" else opening, len(request.words))
    if not _FURTHER.isdisjoint(word.text for word in request.words_in(stretch)):
        return False
    return at < len(wants) - 1 or request.word(opening) == "(" or bool(_SUMS_UP.search(request.text, *stretch))


def _type_of(want: Want) -> str:
    return want.skill.output_for(want.meaning.ask.params | want.params)[0] if want.skill.output else ""


def _counted(want: Want, total: Want) -> Want:
    count = total.count.params["count"] if total.count else 1
    is_settled = want.params.keys() & {"views", "times"} or want.params.get("count", 1) > 1
    is_of_each_input = want.skill.needs and "count" not in want.skill.parameters
    if is_settled or is_of_each_input or (count == 1 and not want.skill.content) or want.meaning.ask.counts != "count":
        return want
    return replace(want, params=want.params | {"count": count}, count=total.count)
