"""The parameters that some stretches of a request give a skill."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from omniio_langgraph.media.canvas.style import read_style
from omniio_langgraph.offline.rules import grammar
from omniio_langgraph.offline.rules.request import Request, Span
from omniio_langgraph.planning.skills.catalogue import Catalogue
from omniio_langgraph.planning.skills.params import read_ratio
from omniio_langgraph.planning.skills.skill import Skill
from omniio_langgraph.planning.skills.words import Reading
from omniio_langgraph.text.phrases import LENGTH, QUOTE, TIME, caught, pattern_of, seconds_of

_CHUNK_OPENERS = grammar.PREPOSITIONS - {"by"} | grammar.LINKING | {",", ";", ":", "(", ")", "and", "-", "–", "—"}
_RATIO = re.compile(
    r"(?<![\w:.])(\d{1,4}(?:\.\d{1,2})?)(:| ?[x×] ?|[ -]by[ -])([1-9]\d{0,3})(?![\w:]|\.\d| ?[ap]\.?m\b)"
)
_SHAPE = re.compile(rf"(?<![\w-])({'|'.join(grammar.SHAPES)})(?![\w-])")
_LENGTH = re.compile(rf"(?<![\w$£€.:])(?!(?:1[89]|20)?[5-9]0s\b(?! long)|a second\b)({LENGTH})(?:[ -]long)?(?!\w)")
_AUDIENCE = re.compile(
    rf"\b(?:for|at|to|suits?|teach(?:es|ing)?) ({grammar.AUDIENCES})\b(?!')|\b(?:kid|child|family|beginner)-friendly"
)
_HEADLINE = re.compile(
    r"\b(?:headline|title|heading|titled|entitled|headed)(?: (?:to|is|be|of|say|says|read|reads|reading|should"
    rf"|it|them))*:? ?({QUOTE}+)"
)
_FORMAT = re.compile(r"(?<![\w-])\.?(jpeg|[a-z34]{3,4})s?\b")
_TIMES = re.compile(rf"\bat (?:the )?((?:{TIME})(?:(?:, and|,| and)(?: at)? (?:{TIME})(?![\w:]))*)(?![\w:])")
_COMMON_RATIOS = {"1:1", "4:5", "5:4", "2:3", "3:2", "3:4", "4:3", "9:16", "16:9", "21:9"}


@dataclass(frozen=True)
class Value:
    span: Span
    params: dict[str, Any]
    outright: bool = False  # it leaves nothing to judgement, as "4:5" does and "vertical" does not


@dataclass
class Values:
    found: list[Value] = field(default_factory=list)  # where two set one parameter, the later wins
    unread: list[str] = field(default_factory=list)  # the words that neither gave a value nor are filler

    def params(self, skill: Skill) -> dict[str, Any]:
        params: dict[str, Any] = {}
        for name, value in (item for one in self.found for item in one.params.items() if item[0] in skill.parameters):
            if name == "style" and name in params:
                value = f"{params[name]} {value}"
            elif isinstance(value, list):
                value = list(dict.fromkeys([*params.get(name, []), *value]))
            params[name] = value
        return params


def read_values(request: Request, span: Span, skill: Skill, catalogue: Catalogue, *, sure: bool) -> Values:
    """Unless the stretch is `sure` to be instruction, a value counts only where it cannot be a part of the subject.

    So "a video about our 5-minute workout" is not five minutes long, and "a poster for the square dance" not square.
    """
    found = _without_overlaps([*_readings(request, span, skill, catalogue), *_shared(request, span, catalogue)])
    covered = {word for value in found for word in request.words_in(value.span)}
    values, accepted = Values(), set()
    for chunk in _chunks(request, span):
        unread = [
            word.text for word in chunk if word not in covered and word.text not in grammar.FILLER | grammar.LOOK_NOUNS
        ]
        values.unread += unread
        for value in (value for value in found if chunk[0].start < value.span[1] <= chunk[-1].end + 1):
            is_phrase = len(request.words_in(value.span)) > 1 and "style" not in value.params
            is_topic = chunk[0].text in grammar.TOPICAL and value.span[0] > chunk[0].start
            is_plain = value.params.get("aspect_ratio") in _COMMON_RATIOS and value.outright and not is_topic
            if not sure and _is_pointed_at(request, value, span):
                continue
            if sure or not unread or is_plain or (is_phrase and not is_topic) or "headline" in value.params:
                accepted.add(value.span)
    values.found = sorted((value for value in found if value.span in accepted), key=precedence)
    return values


def _is_pointed_at(request: Request, value: Value, span: Span) -> bool:
    """ "From my CV" names the source, but in "music that loops" the "that" points at nothing."""
    before = request.index_at(value.span[0]) - 1
    is_relative = request.word(before) == "that" and before == request.index_at(span[0])
    return request.word(before) in grammar.POINTING and not is_relative


def precedence(value: Value) -> tuple[int, int]:
    """ "4:5" outranks "portrait", which outranks a platform's usual ratio."""
    return (2 if value.outright else 1 if value.params.get("shape") else 0), value.span[0]


def _chunks(request: Request, span: Span) -> list[list[Any]]:
    chunks: list[list[Any]] = []
    for word in request.words_in(span):
        if not chunks or word.text in _CHUNK_OPENERS:
            chunks.append([])
        chunks[-1].append(word)
    return chunks


def _without_overlaps(values: Sequence[Value]) -> list[Value]:
    """The longer wins, then one that sets something, then the first: a skill's own comes before a shared one."""
    kept, taken = [], set[int]()
    for value in sorted(values, key=lambda value: (value.span[0] - value.span[1], not value.params)):
        if taken.isdisjoint(range(*value.span)):
            taken.update(range(*value.span))
            kept.append(value)
        elif "style" in value.params or value.params.get("shape"):
            kept += (
                [value]
                if any(other.span == value.span and "aspect_ratio" not in other.params for other in kept[-8:])
                else []
            )
    return kept


def readings_of(skill: Skill, catalogue: Catalogue) -> Iterator[Reading]:
    yield from skill.words.reads
    for other in filter(None, map(catalogue.get, skill.words.like)):
        yield from (reading for reading in other.words.reads if _suits(reading, skill))


def _suits(reading: Reading, skill: Skill) -> bool:
    """Sound shares a video's words for times and speeds, but not its MP4."""
    if not reading.params.keys() <= skill.parameters.keys():
        return False
    return "format" not in reading.params or reading.params["format"] in skill.parameters["format"].choices


def _readings(request: Request, span: Span, skill: Skill, catalogue: Catalogue) -> Iterator[Value]:
    for reading in readings_of(skill, catalogue):
        listed = None
        for match in pattern_of(reading.say, "s?").finditer(request.text, *span):
            if listed and match.start() < listed.end():
                continue
            params = _filled(reading.params, [request.shown(match.span()), *caught(match, request.typed)])
            if "times" in params and (listed := _TIMES.match(request.text, match.start(), span[1])):
                yield Value(listed.span(), params | {"times": times_at(request, listed.span())})
                continue
            negation = _negation(request, match.start(), span[0])
            if negation is not None:
                opposite = {name: not value for name, value in params.items() if isinstance(value, bool)}
                params = opposite if reading.negated is None else reading.negated
            yield Value((match.start() if negation is None else negation, match.end()), params)


def times_at(request: Request, span: Span) -> list[float]:
    """In seconds. In "at 1, 2 and 5 minutes" the last gives its unit to the rest."""
    listed = _TIMES.search(request.text, *span)
    times = re.findall(TIME, listed[1]) if listed else []
    unit = re.sub(r"^[\d.]+|.*:.*", "", times[-1]) if times and times[-1][0].isdigit() else ""
    return [seconds_of(time + unit * bool(re.fullmatch(r"[\d.]+", time))) for time in times]


def _negation(request: Request, offset: int, floor: int) -> int | None:
    """Where the "no" of "no music", "without any sound" or "no music or narration" starts."""
    index = request.index_at(offset) - 1
    if request.word(index) in ("or", "nor"):
        index -= 2
    while request.word(index) in ("the", "any", "a", "its", "add", "use", "include", "want", "need", "background"):
        index -= 1
    return (
        max(request.words[index].start, floor)
        if request.word(index) in grammar.NEGATING and request.word(request.index_at(offset) - 1) not in ("or", "nor")
        else offset
        if request.word(index) in grammar.NEGATING
        else None
    )


def _filled(template: Any, values: list[str]) -> Any:
    if isinstance(template, dict):
        return {key: _filled(value, values) for key, value in template.items()}
    if isinstance(template, list):
        return [_filled(value, values) for value in template]
    if isinstance(template, str):
        text = re.sub(r"\$(\d)", lambda place: "".join(values[int(place[1]) :][:1]), template)
        return json.loads(text) if text != template and re.fullmatch(r"-?(0|[1-9]\d*)(\.\d+)?", text) else text
    return template


def _shared(request: Request, span: Span, catalogue: Catalogue) -> Iterator[Value]:
    """The parameters whose names mean the same in every skill."""
    text = request.text
    for match in _RATIO.finditer(text, *span):
        if ratio := _ratio(match):
            yield Value(match.span(), {"aspect_ratio": ratio}, outright=True)
    for match in _SHAPE.finditer(text, *span):
        if not _is_a_name(request, match.start()):
            yield Value(match.span(), {"aspect_ratio": grammar.SHAPES[match[1]], "shape": match[1]})
    for match in _LENGTH.finditer(text, *span):
        yield Value(match.span(), {"duration_seconds": seconds_of(match[1])}, outright=True)
    for match in _AUDIENCE.finditer(text, *span):
        yield Value(
            match.span(), {"audience": request.shown(match.span(1)) if match[1] else match[0].partition("-")[0]}
        )
    for match in _HEADLINE.finditer(text, *span):
        yield Value(match.span(), {"headline": request.typed[match.start(1) + 1 : match.end(1) - 1]})
    formats = {
        str(choice) for skill in catalogue.values() for choice in getattr(skill.params.get("format"), "choices", ())
    }
    for match in _FORMAT.finditer(text, *span):
        if (name := match[1].replace("jpeg", "jpg")) in formats - {"none", "off"}:
            yield Value(match.span(), {"format": name}, outright=True)
    yield from _looks(request, span)


def _ratio(match: re.Match[str]) -> str | None:
    """ "7:30" is a time."""
    across, sign, down = match.groups()
    if sign == ":" and int(down) > 10 and f"{across}:{down}" not in ("9:16", "9:21", "10:16"):
        return None
    try:
        return read_ratio(f"{across}:{down}")
    except ValueError:
        return None


def _looks(request: Request, span: Span) -> Iterator[Value]:
    """Runs of style words. Before "theme" or "style", any word is one."""
    words = request.words_in(span)
    for at, word in enumerate(words):
        before = words[at - 1] if at else word
        is_named = at + 1 < len(words) and words[at + 1].text in grammar.LOOK_NOUNS - {"background", "color", "colour"}
        if word.text in grammar.FILLER | grammar.LOOK_NOUNS or not (word.text[0].isalpha() or word.text[0] == "#"):
            continue
        style = read_style(word.text)
        if is_named or (not style.unknown and style != read_style("") and not _is_a_name(request, word.start)):
            start = before.start if before.text in ("not", "less", "on") else word.start
            end = words[at + 1].end if at + 1 < len(words) and words[at + 1].text == "background" else word.end
            yield Value((start, end), {"style": request.text[start:end]})


def _is_a_name(request: Request, offset: int) -> bool:
    """A capital in mid-sentence, as in "Black Friday" and "Red Square"."""
    is_first = request.word(request.index_at(offset) - 1) in grammar.STOPS | {":", "-"}
    return request.typed[offset].isupper() and not request.typed[offset : offset + 3].isupper() and not is_first
