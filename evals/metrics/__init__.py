"""The scores, as plain functions. Each is in [0, 1]. `evals.metrics.deep` wraps them for deepeval."""

from evals.metrics.evidence import Evidence, FileEvidence
from evals.metrics.facts import fact_recall
from evals.metrics.failures import JudgeFailed
from evals.metrics.judge import Judge
from evals.metrics.judged import correctness_of, craft_of, delivered_ics, sqcs
from evals.metrics.structure import structure_scores, verified_structure

__all__ = [
    "Evidence",
    "FileEvidence",
    "Judge",
    "JudgeFailed",
    "correctness_of",
    "craft_of",
    "delivered_ics",
    "fact_recall",
    "sqcs",
    "structure_scores",
    "verified_structure",
]
