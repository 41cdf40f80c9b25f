"""Finding text, and saying what came nearest when it is not there."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher
from heapq import nlargest

from omniio_langgraph.errors import MediaError

QUOTED_LETTERS = 70
SHORTLIST = 20  # texts that are compared letter by letter
_AS_TYPED = str.maketrans("\xa0\u202f\u2009‘’“”\u2011", "   ''\"\"-")  # what a word processor puts for a key
_WORD = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d\u2e80-\u9fff]+|\s+|.", re.DOTALL)

Span = tuple[int, int, str]  # the start and end of old text, and the new text for it


def occurrences(wanted: str, text: str) -> list[tuple[int, int]]:
    pattern = "[\xad\u200b]*".join(map(re.escape, wanted.translate(_AS_TYPED)))  # unseen places to break a word
    return [found.span() for found in re.finditer(pattern, text.translate(_AS_TYPED))]


def within_numbers(wanted: str, texts: Iterable[str]) -> list[str]:
    """A remark, if an occurrence is part of a longer number, as 30 is of 130."""
    for text in texts if wanted[0].isdecimal() or wanted[-1].isdecimal() else ():
        for start, end in occurrences(wanted, text):
            before = re.search(r"\d[\d.,]*\Z", text[:start][-20:]) if wanted[0].isdecimal() else None
            after = re.match(r"(?:[.,]?\d)+", text[end:]) if wanted[-1].isdecimal() else None
            if before or after:
                whole = f"{before[0] if before else ''}{wanted}{after[0] if after else ''}"
                return [f"{quoted(wanted)} was also replaced within {quoted(whole)}. If that is wrong, give `at`."]
    return []


def replaced(text: str, wanted: str, replacement: str) -> str:
    for start, end in reversed(occurrences(wanted, text)):
        text = text[:start] + replacement + text[end:]
    return text


def differences(old: str, new: str) -> list[Span] | None:
    """The stretches of whole words that differ. None if the two have too little in common to be worth keeping."""
    before, after = _WORD.findall(old), _WORD.findall(new)
    spans: list[Span] = []
    at = kept = 0
    for kind, start, end, new_start, new_end in SequenceMatcher(None, before, after, len(after) > 2000).get_opcodes():
        gone, added = "".join(before[start:end]), "".join(after[new_start:new_end])
        if kind == "equal":
            kept += len(gone.strip())
        elif spans and not (gap := old[spans[-1][1] : at]).strip():
            spans[-1] = (spans[-1][0], at + len(gone), spans[-1][2] + gap + added)
        else:
            spans.append((at, at + len(gone), added))
        at += len(gone)
    return spans if kept * 3 >= min(len(old), len(new)) > 0 else None


def quoted(text: str) -> str:
    text = " ".join(text.split())
    return f"“{text if len(text) <= QUOTED_LETTERS else text[: QUOTED_LETTERS - 1].rstrip() + '…'}”"


def times(count: int) -> str:
    return "once" if count == 1 else f"{count:,} times"


def not_found(wanted: str, texts: Iterable[tuple[str, str]], scope: str = "") -> MediaError:
    """`texts` are each after their address."""
    key = wanted.casefold()[:300]
    triples = {key[at : at + 3] for at in range(max(len(key) - 2, 1))}
    folded = ((place, text, text.casefold()) for place, text in texts if text.strip())
    likely = nlargest(SHORTLIST, folded, key=lambda one: sum(triple in one[2] for triple in triples))
    problem = f"{quoted(wanted)} is not in {scope or 'the file'}."
    if not likely:
        return MediaError(f"{problem} There is no text there.")
    (_, nearest), place = max(((_nearest(key, text), place) for place, text, _ in likely), key=lambda one: one[0][0])
    return MediaError(f"{problem} The nearest text is {quoted(nearest)}{f', at {place}' if place else ''}.")


def _nearest(key: str, text: str) -> tuple[float, str]:
    """The likeliest run of about as many words, and how like it is."""
    words, size = text.split(), max(len(key.split()), 1)
    runs = [" ".join(words[at : at + size]) for at in range(max(len(words) - size + 1, 1))]
    runs = nlargest(SHORTLIST, runs, key=lambda run: SequenceMatcher(None, run.casefold(), key).quick_ratio())
    return max((SequenceMatcher(None, run.casefold()[:600], key).ratio(), run) for run in runs)
