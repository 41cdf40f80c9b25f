"""One name that stands for several deliverables: a list, several sizes, the parts of a split, or one for each file."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from omniio_langgraph.offline.rules.counts import LIST_AFTER, items_in
from omniio_langgraph.offline.rules.request import Request
from omniio_langgraph.offline.rules.values import Value, Values, read_values, times_at
from omniio_langgraph.offline.rules.wants import Want
from omniio_langgraph.planning.situation import Source
from omniio_langgraph.planning.skills.catalogue import Catalogue
from omniio_langgraph.text.phrases import NUMBER, number_of, pattern_of

_OPENS_A_LIST = re.compile(r":(?!\d)| [-–—] ")
_AND_ANOTHER = re.compile(r"(?:\band|,) (?:another|one|once|again)\b")
_AMOUNTS = ("width", "height", "scale", "size", "speed", "duration_seconds")
_MOST_PARTS = 1000  # more than any plan may hold, so that such a split is refused and not cut short
_NEAR = 7  # words
_SPLITTING = ("split", "divide")
_CUTTING = (*_SPLITTING, "cut", "chop", "break")
_IN_PIECES = re.compile(
    rf"\b(?:in|into) (?:({NUMBER})(?: equal| even)?"
    r"(?: (?:parts|pieces|chunks|segments|sections|halves|clips|files|at|and|for|please)\b|(?! ?[\w:-]))"
    r"|halves\b|half\b|the middle\b(?! of))"
)
_A_FILE = "(?:one|file|photo|picture|image|document|recording|clip)"
_FOR_EACH_FILE = re.compile(
    rf"(?:\w+ )?(?:(?:for|of|from) each(?: {_A_FILE}| of (?:these|them)|(?! \w))|per {_A_FILE})\b"
)
_CONVERTS_EACH = pattern_of("(convert|export|save) (both|each|all) ... (to|into|as|in)")
_APIECE = pattern_of("each, apiece, (for|on) each, per (photo|picture|image|slide)")
_JOINS = pattern_of("join, merge, combine, concatenate, stitch, together")


def multiplied(wants: list[Want], request: Request, catalogue: Catalogue, sources: Sequence[Source]) -> list[Want]:
    wants = [want for at, want in enumerate(wants) if not _heads_a_list(want, wants[at + 1 :], request)]
    wants = [one for want in wants for one in _each_item(want, request, catalogue)]
    wants = [one for want in wants for one in _for_each_file(want, request, sources)]
    wants = [_timed_by_the_picture(want, request, sources) for want in wants]
    for apart in (_for_each_listed, _in_each_shape, _in_each_amount, _in_each_voice, _in_parts):
        wants = [one for want in wants for one in apart(want, request)]
    return wants


def _heads_a_list(want: Want, later: list[Want], request: Request) -> bool:
    """ "Two scripts, one in Bash and one in Ruby" are two things, and not four."""
    items = later[: want.params.get("count", 0)]
    if len(items) != want.params.get("count") or len(items) < 2 or items[0].mention.lead != ",":
        return False
    is_alike = want.skill.words.prompt == "phrase" and all(item.skill is want.skill for item in items)
    openers = (request.words[max(item.mention.start - 2, 0) : item.mention.noun] for item in items)
    return is_alike or all(any(word.text == "one" for word in opener) for opener in openers)


def _each_item(want: Want, request: Request, catalogue: Catalogue) -> list[Want]:
    """ "Three sounds: a slam, a click and thunder" are three things, and not three takes of one."""
    start, end = want.mention.tail
    opener = _OPENS_A_LIST.search(request.text, start, end)
    if not opener or want.skill.words.prompt != "phrase" or not want.mention.word.endswith("s"):
        return [want]
    items = items_in(request, (opener.end(), end))
    if len(items) < 2 or want.params.get("count", len(items)) != len(items):
        return [want]
    shared = read_values(request, (want.spans[0][0], opener.start()), want.skill, catalogue, sure=True)
    wants = []
    for item in items:
        own = read_values(request, item, want.skill, catalogue, sure=False)
        params = shared.params(want.skill) | own.params(want.skill)
        wants.append(Want(want.meaning, replace(want.mention, tail=item), [item], own, params))
    return wants


def _for_each_file(want: Want, request: Request, sources: Sequence[Source]) -> list[Want]:
    skill = want.skill
    files = [source for source in sources if source.type in (skill.needs[:1] or [source.type])]
    is_apart_anyway = skill.each or skill.needs[:1] == ("audio",) or want.meaning.type == "text"
    is_a_set = len(files) > 1 and len({file.type for file in files}) == 1
    if is_apart_anyway or not is_a_set or want.params.get("count", 1) not in (1, len(files)):
        return [want]
    if not _says_each(want, request):
        return [want]
    params = {name: value for name, value in want.params.items() if name != "count"}
    others = [source for source in sources if source not in files]
    return [replace(want, params=dict(params), count=None, sources=[file, *others]) for file in files]


def _says_each(want: Want, request: Request) -> bool:
    """ "A poster for each", "trim both" and "convert both to PDF" do. "A deck with a slide for each" does not."""
    mention = want.mention
    if _FOR_EACH_FILE.match(request.text, *mention.tail):
        return True
    if mention.is_verb:
        is_joined = any(_JOINS.search(request.text, *span) for span in want.spans)
        return request.word(mention.end) in ("both", "each", "all") and not is_joined
    before = request.span(max(mention.start - _NEAR, 0), mention.start)
    is_converted = (
        any(one.end() == before[1] for one in _CONVERTS_EACH.finditer(request.text, *before)) and not want.count
    )
    return want.meaning.ask.role == "format" and (is_converted or mention.word.endswith("s"))


def _timed_by_the_picture(want: Want, request: Request, sources: Sequence[Source]) -> Want:
    """A slideshow of three photos, "two seconds each", lasts six."""
    pictures = sum(source.type == "image" for source in sources)
    lengths = (value for value in want.own.found if "duration_seconds" in value.params)
    each = next((value for value in lengths if _APIECE.match(request.text, value.span[1] + 1)), None)
    if not each or not pictures or want.meaning.type != "video" or want.params.get("count", 1) > 1:
        return want
    return replace(want, params=want.params | {"duration_seconds": each.params["duration_seconds"] * pictures})


def _for_each_listed(want: Want, request: Request) -> list[Want]:
    """ "One chart each for sun, rain and wind" is three. A skill that makes a set of cards counts them itself."""
    listed = LIST_AFTER.match(request.text, *want.mention.tail)
    is_a_set = want.skill.content and "count" in want.skill.params
    if not listed or is_a_set or want.mention.is_verb or want.meaning.type == "text" or want.skill.needs:
        return [want]
    start, end = listed.span(1)
    listed_values = [value for value in want.own.found if start <= value.span[0] < end]
    params = {name: value for name, value in want.params.items() if name != "count"}
    params = {name: value for name, value in params.items() if all(name not in one.params for one in listed_values)}
    wants = []
    for first, last in items_in(request, (start, end)):
        own = Values([value for value in listed_values if first <= value.span[0] < last]).params(want.skill)
        wants.append(replace(want, params=params | own, count=None, others=[(start, first - 1), (last, end)]))
    return wants


def _in_each_shape(want: Want, request: Request) -> list[Want]:
    """ "Two videos, one square and one vertical", and "a poster in 1:1 and 9:16"."""
    stated = [value for value in want.own.found if value.outright or "shape" in value.params]
    if _AND_ANOTHER.search(request.text, *want.mention.tail) and len(stated) < 2:  # "and another for Twitter"
        stated = want.own.found
    stated = sorted((value for value in stated if "aspect_ratio" in value.params), key=lambda value: value.span)
    is_gloss = len({value.outright for value in stated}) > 1 and not _are_joined(stated, request)  # "portrait, 4:5"
    return [want] if is_gloss else _one_for_each(want, "aspect_ratio", stated)


def _in_each_amount(want: Want, request: Request) -> list[Want]:
    """ "800 pixels wide and also 400 pixels wide", and "two jingles, one of 5 seconds and one of 10 seconds"."""
    is_another = _AND_ANOTHER.search(request.text, *want.mention.tail)
    for name in _AMOUNTS:
        stated = [value for value in want.own.found if name in value.params and _has_a_number(value, request)]
        if len(stated) > 1 and _are_joined(stated, request) and (is_another or name != "duration_seconds"):
            return _one_for_each(want, name, stated)
    return [want]


def _in_each_voice(want: Want, request: Request) -> list[Want]:
    """ "Once in a female voice and once in a male voice"."""
    stated = [value for value in want.own.found if "voice" in value.params]
    return _one_for_each(want, "voice", stated) if _AND_ANOTHER.search(request.text, *want.mention.tail) else [want]


def _in_parts(want: Want, request: Request) -> list[Want]:
    """ "Split it at 1:00 and 2:30" gives three, as does "cut it into three equal parts"."""
    if not want.mention.is_verb or "part" not in want.skill.parameters:
        return [want]
    pieces = _IN_PIECES.search(request.text, *want.mention.tail) if want.mention.word in _CUTTING else None
    cuts = sorted(set(times_at(request, want.mention.tail)))
    if not pieces and not (cuts and want.mention.word.startswith(_SPLITTING)):
        return [want]
    rest = {name: value for name, value in want.params.items() if name not in ("times", "duration_seconds")}
    if pieces and not cuts:
        count = min(int(number_of(pieces[1] or "2")), _MOST_PARTS)
        return [replace(want, params=rest | {"part": f"{at + 1}/{count}"}) for at in range(count)] or [want]
    parts = ({"start": start, "end": end} for start, end in pairwise([None, *cuts, None]))
    return [replace(want, params=rest | {name: at for name, at in part.items() if at}) for part in parts]


def _one_for_each(want: Want, name: str, stated: list[Value]) -> list[Want]:
    distinct = {value.params[name]: value for value in stated}
    if len(distinct) < 2 or name not in want.skill.parameters:
        return [want]
    shared = {key: value for key, value in want.params.items() if (key, value) != ("count", len(distinct))}
    known = want.skill.parameters
    return [
        replace(want, params=shared | {key: one for key, one in value.params.items() if key in known}, count=None)
        for value in distinct.values()
    ]


def _has_a_number(value: Value, request: Request) -> bool:
    return value.outright or bool(re.search(r"\d|half|double|twice", request.text[slice(*value.span)]))


def _are_joined(values: list[Value], request: Request) -> bool:
    return bool(values) and "and" in (word.text for word in request.words_in((values[-2].span[1], values[-1].span[0])))
