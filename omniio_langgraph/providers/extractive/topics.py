"""Headings for runs of sentences, and ways to part material into as many runs as were asked for."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from omniio_langgraph.providers.extractive.material import Line, Material
from omniio_langgraph.providers.extractive.sentences import (
    STOP_WORDS,
    as_phrase,
    clipped,
    shared_out,
    split_at_pause,
    terms,
    word_count,
)

HEADING_WORDS = 9
PHRASE_WORDS = 3
_BREAKS = STOP_WORDS | frozenset(
    re.split(
        r"\s+",
        """ask get got go going gonna like make makes made may might must really say says said see use used using want
        yeah well okay one thing things know think let lot many much new via within without across however although
        often still even every another allows allow enables provides include includes shows show need needs""",
    )
)
_NOUN_FOLLOWS = re.compile(r"\b(?:the|an?|of|my|your|our|their|its|his|her|for|in|on|with|about) $", re.IGNORECASE)


def key_phrases(text: str) -> list[str]:
    """Short runs of content words, likeliest nouns and names first."""
    scored: dict[str, float] = {}
    for clause in re.split(r"[,;:.!?()\"“”]+(?:\s|$)|[，。、；]", text):
        for is_break, run in groupby(re.finditer(r"[^\W_][\w'’-]*", clause), key=lambda word: _is_break(word[0])):
            words = list(run)
            if is_break:
                continue
            after_article = bool(_NOUN_FOLLOWS.search(clause[: words[0].start()]))
            words = words[:PHRASE_WORDS]
            while len(words) > 1 and re.search(r"ed$|ly$", words[-1][0]):
                words.pop()
            phrase = clause[words[0].start() : words[-1].end()]
            is_name = words[0].start() > 0 and phrase[0].isupper()
            if len(phrase) > 2 and not phrase.isdigit():
                scored.setdefault(phrase, 2 * after_article + is_name + 0.6 * min(len(words), 2) - (len(words) > 2))
    return sorted(scored, key=lambda phrase: -scored[phrase])


def _is_break(word: str) -> bool:
    return re.split("['’]", word.lower())[0] in _BREAKS or word.lower().endswith(("n't", "n’t"))


def heading_for(lines: Sequence[Line], material: Material, taken: list[str]) -> str:
    """The source's own heading, or else the run's key phrase. It joins `taken`, so that no two are alike."""
    used = {heading.casefold() for heading in taken}
    sections = [re.sub(r"^\d+(?:\.\d+)*\.? +", "", line.section) for line in lines if line.section]
    text = " ".join(line.text for line in lines)
    frequency = Counter(terms(text))
    likely = key_phrases(text)[:6]
    likely.sort(key=lambda phrase: -min((frequency[stem] for stem in terms(phrase)), default=0))
    choices = [*(clipped(section, HEADING_WORDS) for section in sections[:1]), *map(as_phrase, likely)]
    heading = next((choice for choice in choices if choice.casefold() not in used), material.title)
    taken.append(heading)
    return heading


def stretched(lines: Sequence[Line], count: int) -> list[Line]:
    """At least `count` lines, if parting the longest at their pauses can give that many."""
    lines = list(lines)
    while len(lines) < count:
        splittable = [(at, halves) for at, line in enumerate(lines) if (halves := split_at_pause(line.text))]
        if not splittable:
            break
        at, halves = max(splittable, key=lambda pair: word_count(lines[pair[0]].text))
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
