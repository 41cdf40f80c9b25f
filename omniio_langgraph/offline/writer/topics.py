"""Headings for runs of sentences, and ways to part material into as many runs as were asked for."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from omniio_langgraph.offline.writer.material import Line, Material
from omniio_langgraph.text.sentences import (
    STOP_WORDS,
    as_phrase,
    clipped,
    listed,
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
_OPENS_CLAUSE = re.compile(r"(?i)\s*(?:(?:the|an?|each|every|most|our|their|its|this|these) )?")
_AUXILIARY = re.compile(r" (?:is|are|was|were|has|have|had|will|can|may|must|do|does|did|of)\b")
_OBJECT = re.compile(r" (?:the|an?|its|their|our|\d+)\b")
_MEASURE = re.compile(
    r"(?i)(?:(?:\d+|first|second|third|last|next|half|quarter|two|three|four|five|six|seven|eight|nine|ten|hundred"
    r"|thousand|[mb]illion|(?:time|minute|hour|day|week|month|year)s?)\b[ ,.]?)+"
)


def key_phrases(text: str) -> list[str]:
    """Short runs of content words, likeliest nouns and names first."""
    scored: dict[str, float] = {}
    for clause in re.split(r"[,;:.!?()\"“”]+(?:\s|$)|[，。、；]", text):
        for is_break, run in groupby(re.finditer(r"[^\W_][\w'’-]*", clause), key=lambda word: _is_break(word[0])):
            words = list(run)
            if is_break:
                continue
            before, after = clause[: words[0].start()], clause[words[-1].end() :]
            is_subject = _OPENS_CLAUSE.fullmatch(before) is not None
            words = words[: _subject_length([word[0] for word in words], before, after) if is_subject else None]
            words = words[:PHRASE_WORDS]
            while len(words) > 1 and re.search(r"ed$|ly$", words[-1][0]):
                words.pop()
            phrase = clause[words[0].start() : words[-1].end()]
            is_name = words[0].start() > 0 and phrase[0].isupper()
            is_noun = is_subject or _NOUN_FOLLOWS.search(before) is not None
            if len(phrase) > 2 and not _MEASURE.fullmatch(phrase) and not phrase[0].isdigit():
                scored.setdefault(phrase, 2 * is_noun + is_name + 0.6 * min(len(words), 2) - (len(words) > 2))
    return sorted(scored, key=lambda phrase: -scored[phrase])


def _subject_length(words: list[str], before: str, after: str) -> int:
    """A clause's opening words run on into its verb: "Honey bees live", "A forager visits"."""
    if _AUXILIARY.match(after):
        return len(words)
    for at, word in enumerate(words):
        if at and word.endswith("ed"):
            return at
        if re.search(r"[^su]s$", word):
            is_verb = re.match(r"(?i)(?:an?|each|every) ", before) or (word is words[-1] and _OBJECT.match(after))
            return at if at and is_verb else at + 1
    return max(len(words) - bool(after.strip()), 1)


def _is_break(word: str) -> bool:
    return re.split("['’]", word.lower())[0] in _BREAKS or word.lower().endswith(("n't", "n’t"))


def _is_worded(heading: str) -> bool:
    """Unlike a serial number or a hash."""
    return any(word.isalpha() for word in re.split(r"[\s,:/()]+|(?<=[^\W\d]{3})[-'’](?=[^\W\d]+\b)", heading))


def _has_sections(material: Material) -> bool:
    return any(line.section not in ("", material.title) for line in material.found_lines)


def heading_for(lines: Sequence[Line], material: Material, taken: list[str]) -> str:
    """The source's own heading, or else the run's key phrase. It joins `taken`, so that no two are alike."""
    used = {heading.casefold() for heading in taken}
    named = Counter(re.sub(r"^\d+(?:\.\d+)*\.? +", "", line.section).rstrip(":") for line in lines)
    sections = [
        name for name, _ in named.most_common() if _is_worded(name) and name.casefold() != material.title.casefold()
    ]
    text = " ".join(line.text for line in lines)
    frequency, subject = Counter(terms(text)), set(terms(material.title))
    likely = [phrase for phrase in key_phrases(text)[: 6 + len(lines)] if not set(terms(phrase)) <= subject]
    # A phrase whose words recur says most, unless they are the title's, which every part repeats.
    likely.sort(
        key=lambda phrase: -max(frequency[stem] for stem in set(terms(phrase)) - subject) - 0.5 * (" " in phrase)
    )
    choices = [clipped(section, HEADING_WORDS) for section in sections[:1]]
    if len(sections) == 2 and word_count(joined := listed(name for name in named if name in sections)) <= HEADING_WORDS:
        choices = [joined]
    if choices and choices[0].casefold() in used and len(lines) > 1:
        choices.append(f"{choices[0]} (continued)")
    if not sections and len(lines) > 1 and lines[0].section == material.title and _has_sections(material):
        choices.append("Overview")
    choices += map(as_phrase, likely)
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
