"""The files, pages and minutes that a question confines itself to."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePath

from omniio_langgraph.media.content.notes import FoundTable, Passage
from omniio_langgraph.offline.answers.question import FILE_NOUNS, number_of
from omniio_langgraph.providers.shared.write_spec import Source

NEAR_SECONDS = 5  # either side of a moment that is asked about
_ORDINALS = ("first", "second", "third", "fourth", "fifth")
_NTH = "|".join([*_ORDINALS, "last"])
_PAGES = re.compile(
    r"(?i)\b(?:(?P<unit>page|slide)s? (?P<first>\d+)(?: ?(?:[-–]|to|and) ?(?P<last>\d+))?"
    rf"|(?P<nth>{_NTH}) (?P<of>page|slide))\b"
)
_MOMENT = r"\d+:\d\d(?::\d\d)?|\d+(?= ?(?:seconds?|secs?|s)\b)"
_TIMES = re.compile(
    r"(?i)\b(?:(?P<end>first|last) (?:(?P<amount>\w+) )?(?P<unit>second|minute)s?"
    rf"|(?:from|between) (?P<start>{_MOMENT}|\d+) (?:to|and) (?P<stop>{_MOMENT})(?: ?s\w*)?"
    rf"|(?P<side>at|around|after|before) (?:the )?(?P<moment>{_MOMENT})(?: ?s\w*)?(?: mark)?)\b"
)


@dataclass(frozen=True)
class Scope:
    question: str  # without the words that confined it
    sources: list[Source]
    part: str = ""  # such as "page 3"; the sources then hold that part alone


def scope_of(question: str, sources: Sequence[Source]) -> Scope:
    question, chosen = _files(question, list(sources))
    parts: list[Passage | FoundTable] = [part for one in chosen for part in one.notes.passages]
    parts += [table for one in chosen for table in one.notes.tables]
    pages = sorted({page for part in parts if (page := _page_of(part))})
    if pages and (match := _PAGES.search(question)):
        nth = (match["nth"] or "").lower()
        first = int(match["first"]) if match["first"] else pages[-1] if nth == "last" else _ORDINALS.index(nth) + 1
        last = int(match["last"] or first)
        kept = [_only(one, lambda part: first <= _page_of(part) <= last) for one in chosen]
        return Scope(question.replace(match[0], "it"), kept, match[0].lower() if match["first"] else f"the {match[0]}")
    ends = [part.end or part.start for part in parts if isinstance(part, Passage) and part.start is not None]
    if ends and (match := _TIMES.search(question)):
        start, stop = _span(match, max(ends))
        kept = [_only(one, lambda part: _overlaps(part, start, stop)) for one in chosen]
        return Scope(question.replace(match[0], ""), kept, "that stretch")
    return Scope(question, chosen)


def _files(question: str, sources: list[Source]) -> tuple[str, list[Source]]:
    def mention(source: Source) -> str:
        name = source.notes.source
        stem = rf"|(?:in|of|from) (?:the )?{re.escape(PurePath(name).stem)}(?: file)?\W*$" if len(sources) > 1 else ""
        return rf"(?i)(?<![\w.])(?:{re.escape(name)}{stem})(?!\w)" if name else "(?!)"

    if named := [source for source in sources if re.search(mention(source), question)]:
        return re.sub("|".join(mention(one).removeprefix("(?i)") for one in named), "it", question, flags=re.I), named
    kinds = [kind for kind, nouns in FILE_NOUNS.items() if re.search(rf"(?i)\b(?:{nouns})s?\b", question)]
    chosen = [source for source in sources if source.kind in kinds] or sources
    if match := re.search(rf"(?i)\b({_NTH}) (?:file|one|{'|'.join(FILE_NOUNS.values())})\b", question):
        at = len(chosen) - 1 if match[1].lower() == "last" else _ORDINALS.index(match[1].lower())
        return question.replace(match[0], "file"), chosen[at : at + 1] or chosen
    return question, chosen


def _only(source: Source, is_kept: Callable[[Passage | FoundTable], bool]) -> Source:
    notes = source.notes
    kept = {"passages": list(filter(is_kept, notes.passages)), "tables": list(filter(is_kept, notes.tables))}
    return replace(source, notes=notes.model_copy(update=kept))


def _page_of(part: Passage | FoundTable) -> int:
    return int(match[1]) if (match := re.match(r"(?:page|slide) (\d+)", part.place)) else 0


def _overlaps(part: Passage | FoundTable, start: float, stop: float) -> bool:
    return (
        isinstance(part, Passage) and part.start is not None and part.start < stop and (part.end or part.start) >= start
    )


def _span(match: re.Match[str], length: float) -> tuple[float, float]:
    if match["end"]:
        seconds = number_of(match["amount"] or "1") * (60 if match["unit"].lower() == "minute" else 1)
        return (0, seconds) if match["end"].lower() == "first" else (length - seconds, length + 1)
    if match["start"]:
        return _seconds(match["start"]), _seconds(match["stop"])
    moment = _seconds(match["moment"])
    spans = {"after": (moment, length + 1), "before": (0, moment)}
    return spans.get(match["side"].lower(), (moment - NEAR_SECONDS, moment + NEAR_SECONDS))


def _seconds(clock: str) -> float:
    return float(sum(int(part) * 60**power for power, part in enumerate(reversed(clock.split(":")))))
