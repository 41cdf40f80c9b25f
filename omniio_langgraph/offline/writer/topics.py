"""Headings for runs of sentences, and ways to part material into as many runs as were asked for."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from omniio_langgraph.offline.writer.material import Line, Material
from omniio_langgraph.text.sentences import STOP_WORDS, as_phrase, clipped, listed, shared_out, split_at_pause, terms

HEADING_WORDS = 9
_WORD = rf"(?!(?i:{'|'.join(sorted(STOP_WORDS))})\b|\w+(?:ed|ly)\b)[^\W\d_][\w-]{{2,}}\b(?!['’])"
# A noun follows one of these words, or is a plural that opens a sentence. Its phrase ends at a plural, before any verb.
_NOUN_PHRASE = re.compile(
    rf"(?:\b(?i:the|an?|of|my|your|our|their|its|for|in|on|with|about) |(?:^|[.!?] )(?=(?:\w+ )?\w+(?:s| is)\b))"
    rf"(?!(?:day|week|month|year|time|first|last)s?\b)({_WORD}(?:(?<![^su]s) {_WORD})?)"
)


def heading_for(lines: Sequence[Line], material: Material, taken: list[str]) -> str:
    """The source's own heading, or else the run's key phrase. It joins `taken`, so that no two are alike."""
    used = {heading.casefold() for heading in taken}
    named = Counter(re.sub(r"^\d+(?:\.\d+)*\.? +", "", line.section).rstrip(":") for line in lines)
    sections = [name for name, _ in named.most_common() if re.search(r"\b[^\W\d]{2,}\b(?!-\w*\d)", name)]
    sections = [name for name in sections if name.casefold() != material.title.casefold()]
    text = " ".join(line.text for line in lines)
    frequency, subject = Counter(terms(text)), set(terms(material.title))
    # A phrase whose words recur says most, unless they are the title's, which every part repeats.
    fresh = {phrase: set(terms(phrase)) - subject for phrase in _NOUN_PHRASE.findall(text)}
    likely = sorted(filter(fresh.get, fresh), key=lambda phrase: -max(frequency[stem] for stem in fresh[phrase]))
    choices = [clipped(section, HEADING_WORDS) for section in sections[:1]]
    if len(sections) == 2 and len(" ".join(sections).split()) < HEADING_WORDS:
        choices = [listed(name for name in named if name in sections)]
    choices += [f"{choice} (continued)" for choice in choices if len(lines) > 1]
    if len(lines) > 1 and not sections and (lines[0].source < 0 or lines[0].section):
        choices.append("Overview")
    choices += map(as_phrase, likely)
    heading = next((choice for choice in choices if choice.casefold() not in used), material.title)
    taken.append(heading)
    return heading


def stretched(lines: Sequence[Line], count: int) -> list[Line]:
    """At least `count` lines, if parting the longest at their pauses can give that many."""
    lines = list(lines)
    while len(lines) < count:
        splittable = [
            (at, halves) for at, one in enumerate(lines) if (halves := split_at_pause(one.text, one.silences))
        ]
        if not splittable:
            break
        at, halves = max(splittable, key=lambda pair: len(lines[pair[0]].text))
        lines[at : at + 1] = [replace(lines[at], text=half) for half in halves]
    return lines


def parted(lines: Sequence[Line], count: int) -> list[list[Line]]:
    """Up to `count` runs, which follow the source's sections as far as they can."""
    runs = [list(run) for _, run in groupby(lines, key=lambda line: (line.source, line.section))]
    while len(runs) > max(count, 1):
        at = min(range(len(runs) - 1), key=lambda at: len(runs[at]) + len(runs[at + 1]))
        runs[at : at + 2] = [runs[at] + runs[at + 1]]
    shares = [1] * len(runs)
    for _ in range(min(count, len(lines)) - len(runs)):
        shares[max(range(len(runs)), key=lambda at: (len(runs[at]) - shares[at]) / shares[at])] += 1
    return [part for run, share in zip(runs, shares, strict=True) for part in shared_out(run, share)]
