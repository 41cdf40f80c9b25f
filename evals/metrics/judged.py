"""The scores that take a judge. Two requests give them all: one sees only the response, and one the task too."""

from dataclasses import dataclass, field
from statistics import fmean

from evals.metrics.evidence import Evidence
from evals.metrics.judge import Judge

SEMANTIC_WEIGHT, COHERENCE_WEIGHT = 0.7, 0.8  # UniM's two etas


@dataclass(frozen=True)
class Craft:
    """Of the response alone."""

    coherence: float = 0.0
    harmony: float = 0.0
    parts: dict[str, float] = field(default_factory=lambda: {"text": 0.0})  # GQ, by tag
    by: str = ""

    @property
    def gq(self) -> float:
        return fmean(self.parts.values())

    @property
    def ics(self) -> float:
        return COHERENCE_WEIGHT * self.coherence + (1 - COHERENCE_WEIGHT) * self.harmony


@dataclass(frozen=True)
class Correctness:
    """Of the response beside its request and the reference."""

    sc: float = 0.0
    attempted: float = 0.0  # how much of what was asked is there, right or wrong
    by: str = ""


def craft_of(evidence: Evidence, judge: Judge) -> Craft:
    """A faulty file has 0. One that has both a signal's score and the judge's has the lower."""
    if evidence.is_empty:
        return Craft()
    rated = ["text"] * bool(evidence.words)
    rated += [tag for tag, file in evidence.verified.items() if file.pictures or file.quality is None]
    keys = ["coherence", "harmony", *rated]
    verdict = judge.rate("judge_craft.md", keys, evidence.verified, response=evidence.captioned)
    parts = {tag: file.quality or 0.0 for tag, file in evidence.files.items() if file.fault or file.quality is not None}
    parts |= {name: min(verdict.ratings[name], parts.get(name, 1.0)) for name in rated}
    return Craft(verdict.ratings["coherence"], verdict.ratings["harmony"], parts, verdict.by)


def correctness_of(evidence: Evidence, judge: Judge) -> Correctness:
    if evidence.is_empty:
        return Correctness()
    verdict = judge.rate(
        "judge_correctness.md",
        ["correctness", "attempted"],
        {f"the reference's {tag}": file for tag, file in evidence.reference_files.items()} | evidence.verified,
        request=evidence.request,
        reference=evidence.captioned_reference,
        response=evidence.captioned,
    )
    return Correctness(verdict.ratings["correctness"], verdict.ratings["attempted"], verdict.by)


def sqcs(correctness: Correctness, craft: Craft) -> float:
    return correctness.sc * (SEMANTIC_WEIGHT + (1 - SEMANTIC_WEIGHT) * craft.gq)


def delivered_ics(evidence: Evidence, correctness: Correctness, craft: Craft) -> float:
    """ICS, times the share of the request that was attempted. A refusal is coherent, and gets nothing for it here."""
    return 0.0 if evidence.is_refusal else craft.ics * correctness.attempted
