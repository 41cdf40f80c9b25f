"""The files, pages and minutes that a question confines itself to."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from omniio_langgraph.media.content.notes import FoundTable, Passage
from omniio_langgraph.offline.answers.question import FILE_NOUNS, count_of, has
from omniio_langgraph.providers.shared.write_spec import Source
from omniio_langgraph.text.numbers import NUMBER

NEAR_SECONDS = 5  # either side of a moment that is asked about
_PAGES = re.compile(r"(?i)\b(?:(?:page|slide)s? (\d+)(?: ?(?:[-–]|to) ?(\d+))?|(?:the )?(first|last) (?:page|slide))\b")
_END = re.compile(rf"(?i)\b(first|last) (?:({NUMBER}) )?(second|minute)s?\b")
_MOMENTS = re.compile(r"(?i)\b(?:at|around|from|between) (\d+):(\d\d)(?: (?:to|and) (\d+):(\d\d))?(?![\d:])")


@dataclass(frozen=True)
class Scope:
    question: str  # without the words that confined it
    sources: list[Source]
    part: str = ""  # such as "page 3"; the sources then hold that part alone


def scope_of(question: str, sources: Sequence[Source]) -> Scope:
    question, chosen = _files(question, list(sources))
    passages = [passage for source in chosen for passage in source.notes.passages]
    pages = [*map(_page_of, passages), *(_page_of(table) for source in chosen for table in source.notes.tables)]
    if any(pages) and (match := _PAGES.search(question)):
        end = max(pages) if has("last", match[0]) else 1
        numbers = range(int(match[1] or end), int(match[2] or match[1] or end) + 1)
        kept = [_only(one, lambda part: _page_of(part) in numbers) for one in chosen]
        return Scope(question.replace(match[0], "it"), kept, match[0].lower())
    ends = [passage.end or passage.start for passage in passages if passage.start is not None]
    if ends and (match := _END.search(question) or _MOMENTS.search(question)):
        start, stop = _span(match, max(ends))
        kept = [_only(one, lambda part: isinstance(part, Passage) and _overlaps(part, start, stop)) for one in chosen]
        return Scope(question.replace(match[0], ""), kept, "that stretch")
    return Scope(question, chosen)


def _files(question: str, sources: list[Source]) -> tuple[str, list[Source]]:
    """A file's name gives way to "it", and takes along what it was called just before: "my memo a.wav"."""
    names = [rf"(?<![\w.]){re.escape(one.notes.source) or '(?!)'}(?!\w)" for one in sources]
    if named := [one for one, name in zip(sources, names, strict=True) if re.search(f"(?i){name}", question)]:
        return re.sub(rf"(?i)(?:\b(?:the|my|our|this) \w+ )?(?:{'|'.join(names)})", "it", question), named
    of_the_kind = [one for one in sources if one.kind in FILE_NOUNS and has(f"(?:{FILE_NOUNS[one.kind]})s?", question)]
    return question, of_the_kind or sources


def _only(source: Source, is_kept: Callable[[Passage | FoundTable], bool]) -> Source:
    notes = source.notes
    kept = {"passages": list(filter(is_kept, notes.passages)), "tables": list(filter(is_kept, notes.tables))}
    return replace(source, notes=notes.model_copy(update=kept))


def _page_of(part: Passage | FoundTable) -> int:
    return int(match[1]) if (match := re.match(r"(?:page|slide) (\d+)", part.place)) else 0


def _overlaps(passage: Passage, start: float, stop: float) -> bool:
    return passage.start is not None and passage.start < stop and (passage.end or passage.start) >= start


def _span(match: re.Match[str], length: float) -> tuple[float, float]:
    if match.re is _END:
        seconds = count_of(match[2]) * (60 if match[3].lower() == "minute" else 1)
        return (0, seconds) if match[1].lower() == "first" else (length - seconds, length + 1)
    start = 60 * int(match[1]) + int(match[2])
    return (start, 60 * int(match[3]) + int(match[4])) if match[3] else (start - NEAR_SECONDS, start + NEAR_SECONDS)
