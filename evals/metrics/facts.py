"""Fact recall, which needs no judge."""

import re
from itertools import pairwise

from evals.metrics.evidence import Evidence
from evals.tags import tag_counts
from evals.wording import holds, words_of

_PLACE = re.compile(r"\b(?:page|slide|row|line|sheet|step)s? \d+\b|\b(?:image|audio|video|document|code|threeD)\d+")
_REPEATED = 0.75  # of a line's pairs of words; below 1, so that a slip of OCR or hearing hides nothing
_ASIDES_ALLOWED = 1  # as context


def fact_recall(evidence: Evidence) -> float | None:
    """The share of key facts found, times the share of beside-the-point input left out. None if there are no facts."""
    if not evidence.facts:
        return None
    return len(facts_found(evidence)) / len(evidence.facts) * (1 - _poured(evidence))


def facts_found(evidence: Evidence) -> list[str]:
    """Where files are wanted, a fact that the request states counts only in a file: an echo makes nothing."""
    in_files = " . ".join(f"{file.measured} . {file.words}" for file in evidence.verified.values())
    anywhere = f"{_PLACE.sub(' ', evidence.words)} . {in_files}"  # the 4 of "page 4" answers nothing
    wants_files = bool(tag_counts(evidence.reference))
    return [
        fact
        for fact in evidence.facts
        if holds(in_files if wants_files and holds(evidence.request, fact) else anywhere, fact)
    ]


def _poured(evidence: Evidence) -> float:
    if len(evidence.asides) <= _ASIDES_ALLOWED:
        return 0.0
    said = set(pairwise(words_of(" ".join([evidence.words, *(file.words for file in evidence.verified.values())]))))
    lines = [set(pairwise(words_of(line))) for line in evidence.asides]
    repeated = sum(len(pairs & said) >= _REPEATED * len(pairs) for pairs in lines)
    return max(repeated - _ASIDES_ALLOWED, 0) / (len(lines) - _ASIDES_ALLOWED)
