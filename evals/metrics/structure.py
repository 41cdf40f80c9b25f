"""Whether a response holds the right number of files of each modality."""

from collections import Counter
from statistics import fmean

from evals.metrics.evidence import Evidence
from evals.tags import modality_of, tag_counts


def structure_scores(reference: str, response: str) -> tuple[float, float]:
    """UniM's strict and lenient structure scores, StS and LeS. They count tags, and open no file."""
    wanted, given = tag_counts(reference), tag_counts(response)
    lenient = len(wanted.keys() & given.keys()) / len(wanted) if wanted else 1.0
    return _strict(wanted, given), round(lenient, 4)


def verified_structure(evidence: Evidence) -> float:
    """StS over the tags whose files are sound. Unlike StS, it gives an empty reply or a refusal nothing."""
    if evidence.is_empty or evidence.is_refusal:
        return 0.0
    return _strict(tag_counts(evidence.reference), Counter(map(modality_of, evidence.verified)))


def _strict(wanted: Counter[str], given: Counter[str]) -> float:
    scores = [2 * min(wanted[name], given[name]) / (wanted[name] + given[name]) for name in wanted | given]
    return round(fmean(scores), 4) if scores else 1.0
