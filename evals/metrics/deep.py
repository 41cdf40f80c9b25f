"""The scores as deepeval metrics. Import this before deepeval, which reads its switches once."""

import asyncio
import os
from typing import Any

# No telemetry, no keys from a stray .env, and no files in the working folder.
os.environ.update(DEEPEVAL_TELEMETRY_OPT_OUT="1", DEEPEVAL_DISABLE_DOTENV="1", DEEPEVAL_FILE_SYSTEM="READ_ONLY")

from deepeval.metrics import BaseMetric
from deepeval.test_case import LLMTestCase

from evals import metrics
from evals.metrics import Evidence, Judge
from evals.metrics.judged import Correctness, Craft


def case_of(evidence: Evidence, name: str | None = None) -> LLMTestCase:
    return LLMTestCase(
        name=name,
        input=evidence.request,
        actual_output=evidence.captioned,
        expected_output=evidence.captioned_reference,
        metadata={"evidence": evidence.model_dump(mode="json")},
    )


class _Metric(BaseMetric):
    """A failed judge call raises, so deepeval shows an error and no score."""

    def __init__(self, threshold: float = 0.5) -> None:
        self.threshold = threshold

    def value(self, evidence: Evidence) -> float:
        raise NotImplementedError

    def measure(self, test_case: LLMTestCase, *_: Any, **__: Any) -> float:
        self.score, self.success = None, False
        self.score = self.value(Evidence.model_validate((test_case.metadata or {})["evidence"]))
        self.success = self.score >= (self.threshold or 0)
        return self.score

    async def a_measure(self, test_case: LLMTestCase, *_: Any, **__: Any) -> float:
        return await asyncio.to_thread(self.measure, test_case)

    def is_successful(self) -> bool:
        return bool(self.success) and not self.error

    @property
    def __name__(self) -> str:
        return type(self).__qualname__


class _Judged(_Metric):
    """Metrics that share one `Judge.of(model)` share its two requests for each response."""

    def __init__(self, judge: Judge, threshold: float = 0.5) -> None:
        self.judge, self.threshold = judge, threshold

    def craft(self, evidence: Evidence) -> Craft:
        return metrics.craft_of(self.judge.viewing(evidence), self.judge)

    def correctness(self, evidence: Evidence) -> Correctness:
        return metrics.correctness_of(self.judge.viewing(evidence), self.judge)


class InputSupport(_Metric):
    def value(self, evidence: Evidence) -> float:
        return float(evidence.supported)


class StS(_Metric):
    def value(self, evidence: Evidence) -> float:
        return metrics.structure_scores(evidence.reference, evidence.content)[0]


class LeS(_Metric):
    def value(self, evidence: Evidence) -> float:
        return metrics.structure_scores(evidence.reference, evidence.content)[1]


class VerifiedStS(_Metric):
    def value(self, evidence: Evidence) -> float:
        return metrics.verified_structure(evidence)


class FactRecall(_Metric):
    def value(self, evidence: Evidence) -> float:
        if (recall := metrics.fact_recall(evidence)) is None:
            raise ValueError("This task has no key facts. Leave FactRecall out for it.")
        return recall


class SC(_Judged):
    def value(self, evidence: Evidence) -> float:
        return self.correctness(evidence).sc


class GQ(_Judged):
    def value(self, evidence: Evidence) -> float:
        return self.craft(evidence).gq


class SQCS(_Judged):
    def value(self, evidence: Evidence) -> float:
        return metrics.sqcs(self.correctness(evidence), self.craft(evidence))


class ICS(_Judged):
    def value(self, evidence: Evidence) -> float:
        return self.craft(evidence).ics


class DeliveredICS(_Judged):
    def value(self, evidence: Evidence) -> float:
        return metrics.delivered_ics(evidence, self.correctness(evidence), self.craft(evidence))
