"""The parameters that a stretch of a request gives a skill, and the words that give none."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from omniio_langgraph.media.canvas.style import joined_styles, read_style
from omniio_langgraph.offline.parser import grammar
from omniio_langgraph.offline.parser.names import is_editor
from omniio_langgraph.offline.parser.tokens import Tokens
from omniio_langgraph.planning.skills.params import read_ratio
from omniio_langgraph.planning.skills.skill import Skill
from omniio_langgraph.planning.skills.words import Reading
from omniio_langgraph.text.masking import MASKED
from omniio_langgraph.text.numbers import TIME, seconds_of
from omniio_langgraph.text.phrases import caught, pattern_of

EXACT, SHAPE, IMPLIED = 2, 1, 0  # "4:5" outranks "portrait", which outranks a platform's usual ratio
DRAWN_PIXELS = 1080  # the shorter side of a designed picture, so only such a size is met by its ratio

TIMES = re.compile(rf"(?<!\S)at (?:the )?((?:{TIME})(?: (?:, and|,|and)(?: at)? (?:{TIME}))*)(?!\S)")
_RATIO = re.compile(
    r"(?<!\S)(\d{1,4}(?:\.\d{1,2})?)(:| ?[x×] ?|[ -]by[ -])([1-9]\d{0,3})"
    r"(?: px| pixels)?(?!\S)(?! [ap]m)"
)
_LENGTH = pattern_of("<length> [long]")
_IN_PARTS = pattern_of("(in|into) <number> [equal] [parts|pieces|chunks|halves|clips|files], into halves")
_SPLITTING = pattern_of("split, divide, (in|into) <number>")
_MAKING_SURE = pattern_of("make sure (it's|it is|they're|they are), (needs|has) to, to be")
_DECADE = re.compile(r"(?:1[89]|20)?[5-9]0s|\d{4}s|a second")
_AUDIENCE = pattern_of(
    "(for|aimed at) [young|small|school|complete] (kids|children|families|parents|beginners|students|pupils|teens"
    "|teenagers|adults|seniors|experts|executives|investors|<word> year olds|year <number>),"
    " (kid|child|family) friendly"
)
_HEADLINE = pattern_of("(headline|title|heading|titled|entitled|headed) [should] [to|is|be|of|say|it|:] <quote>")
_NEGATION = pattern_of(
    "(no|not|without|skip|omit|remove|drop|lose|minus|get rid of|(don't|do not) (add|use|include|want|need))"
    " [the|any|its]"
)


@dataclass(frozen=True)
class Value:
    words: tuple[int, ...]
    params: dict[str, Any]
    rank: int = IMPLIED


def values_in(tokens: Tokens, span: range, skill: Skill, extra: Iterable[Value] = ()) -> list[Value]:
    """Of two that share a word, the longer is kept, and then the first: a skill's own comes before a common one."""
    lacked = tokens.covered(pattern_of(skill.words.lacks, "s?"), span)
    taken: dict[int, Value] = dict.fromkeys(lacked, Value(tuple(lacked), {"lacked": True}))
    found, kept = [*extra, *_own(tokens, span, skill), *_common(tokens, span, skill)], []
    for value in sorted(found, key=lambda value: (-len(value.words), not value.params)):
        rivals = [taken[at] for at in value.words if at in taken]
        if all(one.params == value.params for one in rivals) and len(rivals) < len(value.words):
            kept.append(replace(value, params={}) if rivals else value)
            taken |= dict.fromkeys(value.words, value)
    return sorted(kept, key=lambda value: value.words)


def left_over(tokens: Tokens, span: range, values: Iterable[Value], known: Iterable[int] = ()) -> list[int]:
    """The words that are neither a value, nor `known`, nor filler."""
    read = {*known, *(at for value in values for at in value.words), *tokens.covered(grammar.PURPOSE, span)}
    read |= {
        *tokens.covered(_MAKING_SURE, span),
        *tokens.covered(grammar.WELCOMING, span),
        *range(span.start, bare(tokens, span).start),
    }
    return [at for at in span if at not in read and tokens[at] not in grammar.FILLER | grammar.SEPARATORS | {":"}]


def is_reason(tokens: Tokens, span: range, *openers: str) -> bool:
    """ "So I can post it" asks for nothing. With a figure it might: "so it is under 5 MB"."""
    is_opened = tokens.opens(grammar.REASON, span) or tokens[span.start] in openers
    is_opened |= len(span) == 3 and tokens.of(span[::2]) in (["to", "from"], ["to", "with"])  # "to learn from"
    return is_opened and not re.search(r"\d", tokens.shown(span))


def bare(tokens: Tokens, span: range) -> range:
    """Without its "could you please" or "I'd like"."""
    return tokens.past(grammar.WANTING, tokens.past(grammar.COURTESY, span))


def variants(values: Iterable[Value]) -> list[dict[str, Any]]:
    """The parameters. Where one is stated twice and neither outranks the other, there is a set for each."""
    params: dict[str, list[Any]] = {}
    ranks: dict[str, int] = {}
    for value in values:
        for name, given in value.params.items():
            if name == "style":
                params[name] = [joined_styles(params.get(name, [""])[0], given)]
            elif isinstance(given, list):
                params[name] = [params.get(name, [[]])[0] + given]
            elif value.rank > ranks.get(name, -1):
                params[name], ranks[name] = [given], value.rank
            elif value.rank == ranks[name] and given not in params[name]:
                params[name].append(given)
    most = max(map(len, params.values()), default=1)
    return [{name: given[min(at, len(given) - 1)] for name, given in params.items()} for at in range(most)]


def formats_of(skill: Skill) -> tuple[str | int, ...]:
    """An editor that no words ask for by name is reached only by its own commands, and converts nothing here."""
    is_reached = skill.words.asks or skill.words.prompt != "none"
    return skill.params["format"].choices if "format" in skill.params and is_reached else ()


def times_in(match: re.Match[str]) -> list[float]:
    """In "at 1, 2 and 5 minutes" the last gives its unit to the rest."""
    times = re.findall(TIME, match[1])
    unit = re.sub(r"^[\d.]+|.*:.*", "", times[-1]) if times[-1][0].isdigit() else ""
    return [seconds_of(time + unit * bool(re.fullmatch(r"[\d.]+", time))) for time in times]


def readings_of(tokens: Tokens, skill: Skill) -> Iterator[Reading]:
    """Its own, and those of the skills that it is `like`. Sound shares a video's words for times, but not its MP4."""
    yield from skill.words.reads
    for other in filter(None, map(tokens.catalogue.get, skill.words.like)):
        for reading in other.words.reads:
            if reading.params.keys() <= skill.parameters.keys() and "format" not in reading.params:
                yield reading


def _own(tokens: Tokens, span: range, skill: Skill) -> Iterator[Value]:
    negations = {words[-1] + 1: words for words, _ in tokens.find(_NEGATION, span)}
    readings = list(readings_of(tokens, skill))
    if is_editor(skill):
        asks = [ask for ask in skill.words.asks if set(ask.given) & {*tokens.given} and not ask.via]
        readings += [Reading(say=ask.say, params=ask.params) for ask in asks]
    if "part" in skill.parameters:
        yield from _splits(tokens, span)
    if "times" in skill.parameters:
        yield from (Value(tuple(words), {"times": times_in(match)}) for words, match in tokens.find(TIMES, span))
    for reading in readings:
        for words, match in tokens.find(pattern_of(reading.say, "s?"), span):
            found = [tokens.masks.restore(value) for value in caught(match)]
            params = _filled(reading.params, [tokens.shown(range(words[0], words[-1] + 1)), *found])
            value = Value(tuple(words), params, EXACT if found or params.get("format") == match[0] else IMPLIED)
            opposite = {name: not given for name, given in params.items() if isinstance(given, bool)}
            if words[0] in negations and (opposite := reading.negated or opposite):
                value = Value((*negations[words[0]], *words), opposite, EXACT)
            yield value


def _splits(tokens: Tokens, span: range) -> Iterator[Value]:
    """These are no parameters: the selector makes an edit of each part."""
    if not tokens.has(span, {"split", "divide", "cut", "chop", "break"}):
        return
    for words, match in tokens.find(_IN_PARTS, span):
        yield Value(tuple(words), {"split": max(float(next(iter(caught(match)), 2)), 2)}, EXACT)
    for words, match in tokens.find(TIMES, span) if tokens.covered(_SPLITTING, span) else ():
        yield Value(tuple(words), {"split_at": times_in(match)}, EXACT)


def _filled(template: Any, values: list[str], *, as_text: bool = False) -> Any:
    """In a list of objects, such as edits, a caught "1.50" stays as it was typed."""
    if isinstance(template, dict):
        return {key: _filled(value, values, as_text=as_text) for key, value in template.items()}
    if isinstance(template, list):
        return [_filled(value, values, as_text=isinstance(value, dict)) for value in template]
    if isinstance(template, str):
        text = re.sub(r"\$(\d)", lambda place: "".join(values[int(place[1]) :][:1]), template)
        is_number = not as_text and text != template and re.fullmatch(r"-?(0|[1-9]\d*)(\.\d+)?", text)
        return json.loads(text) if is_number else text
    return template


def _common(tokens: Tokens, span: range, skill: Skill) -> Iterator[Value]:
    """The parameters whose names mean the same in every skill. Anything may be for an audience, or be converted."""
    for value in _stated(tokens, span, skill):
        if value.params.keys() <= skill.parameters.keys():
            yield value
        elif "audience" in value.params:
            yield replace(value, params={})
        elif "format" in value.params:
            yield value


def _stated(tokens: Tokens, span: range, skill: Skill) -> Iterator[Value]:
    for words, match in tokens.find(_RATIO, span):
        is_clock = match[2] == ":" and int(match[3]) > 10 and match[0] not in ("9:16", "9:21", "10:16")
        if not is_clock and ((shorter := min(float(match[1]), float(match[3]))) < 100 or shorter == DRAWN_PIXELS):
            with suppress(ValueError):
                yield Value(tuple(words), {"aspect_ratio": read_ratio(f"{match[1]}:{match[3]}")}, EXACT)
    for words, match in tokens.find(_LENGTH, span):
        if not _DECADE.fullmatch(match[0]) or (match[0] in ("60s", "90s") and "duration_seconds" in skill.parameters):
            yield Value(tuple(words), {"duration_seconds": json.loads(caught(match)[0])}, EXACT)
    for words, match in tokens.find(_AUDIENCE, span):
        yield Value(tuple(words), {"audience": re.sub(r"^(?:for|aimed at) |.friendly$", "", match[0])})
    for words, match in tokens.find(_HEADLINE, span):
        yield Value(tuple(words), {"headline": tokens.masks.restore(caught(match)[0])}, EXACT)
    made = skill.output.type if skill.output else None
    writers = [skill, *(one for one in tokens.catalogue.values() if is_editor(one) and one.needs[0] == made)]
    formats = {choice for one in writers for choice in formats_of(one)} - {"off", "none"}
    for at in span:
        if name := formats & {tokens[at], tokens[at].removesuffix("s")}:
            yield Value((at,), {"format": name.pop()}, EXACT)
        elif tokens[at] in grammar.SHAPES and not tokens.is_name(at):
            is_page = tokens[at] == "portrait" and made == "image"
            yield Value((at,), {"aspect_ratio": "4:5" if is_page else grammar.SHAPES[tokens[at]]}, SHAPE)
        elif "style" in skill.parameters:
            yield from _style(tokens, at)


def _style(tokens: Tokens, at: int) -> Iterator[Value]:
    """A word that themes know, or any word before "theme" or "style"; the theme says which it could not follow."""
    word = tokens[at]
    if word in grammar.FILLER | grammar.BOUNDARIES or re.match(rf"\d|{MASKED}", word):
        return
    style = read_style(word)
    is_known = not style.unknown and style != read_style("") and not tokens.is_name(at)
    if is_known or tokens[at + 1] in ("style", "theme", "vibe", "mood", "aesthetic"):
        words = range(at - (tokens[at - 1] in ("not", "less")), at + 1 + (tokens[at + 1] == "background"))
        yield Value(tuple(words), {"style": " ".join(tokens.of(words))})
