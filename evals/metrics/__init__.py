"""The scores, as plain functions. Each is in [0, 1]. `evals.metrics.deep` wraps them for deepeval."""

from evals.metrics.evidence import Evidence, FileEvidence
from evals.metrics.facts import fact_recall
from evals.metrics.judged import JudgeFailed, coherence, generation_quality, semantic_correctness, sqcs
from evals.metrics.structure import structure_scores, verified_structure

__all__ = [
    "Evidence",
    "FileEvidence",
    "JudgeFailed",
    "coherence",
    "fact_recall",
    "generation_quality",
    "semantic_correctness",
    "sqcs",
    "structure_scores",
    "verified_structure",
]
