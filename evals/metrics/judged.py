"""The scores that take a judge: SC, GQ, SQCS and ICS."""

from statistics import fmean
from typing import Any

from langchain_core.language_models import BaseChatModel
from langchain_core.utils.json import parse_json_markdown

from evals.metrics.evidence import LONGEST_CAPTION, Evidence
from evals.tags import modality_of
from evals.templating import render

SEMANTIC_WEIGHT, COHERENCE_WEIGHT = 0.7, 0.8  # UniM's two etas
_CRITERIA = {
    "text": ("clarity", "coherence", "informativeness", "concision", "style"),
    "code": ("correctness", "readability", "design", "performance", "security", "testability"),
    "document": ("clarity", "consistency", "presentation", "structure", "readability", "usefulness"),
}


class JudgeFailed(Exception):
    """The judge gave no rating. That is never a score."""


def semantic_correctness(evidence: Evidence, judge: BaseChatModel) -> float:
    if evidence.is_empty:
        return 0.0
    values = {"request": evidence.request, "reference": evidence.captioned_reference, "response": evidence.captioned}
    return _rated(judge, "judge_correctness.md", ("correctness",), **values)[0]


def generation_quality(evidence: Evidence, judge: BaseChatModel) -> dict[str, float]:
    """For each file by its tag, and for the reply's words as `text`. A faulty file has 0."""

    def rated(kind: str, text: str) -> float:
        return fmean(_rated(judge, "judge_quality.md", _CRITERIA[kind], kind=kind, text=text[:LONGEST_CAPTION]))

    scores = {"text": rated("text", evidence.captioned)} if evidence.words else {}
    for tag, file in evidence.files.items():
        is_measured = file.fault or file.quality is not None
        scores[tag] = (
            (0.0 if file.fault else file.quality or 0.0) if is_measured else rated(modality_of(tag), file.words)
        )
    return scores or {"text": 0.0}


def sqcs(correctness: float, quality: float) -> float:
    return correctness * (SEMANTIC_WEIGHT + (1 - SEMANTIC_WEIGHT) * quality)


def coherence(evidence: Evidence, judge: BaseChatModel) -> float:
    """ICS: holistic coherence and stylistic harmony, of the response alone."""
    if evidence.is_empty:
        return 0.0
    whole, harmony = _rated(judge, "judge_coherence.md", ("coherence", "harmony"), response=evidence.captioned)
    return COHERENCE_WEIGHT * whole + (1 - COHERENCE_WEIGHT) * harmony


def _rated(judge: BaseChatModel, template: str, criteria: tuple[str, ...], **values: Any) -> list[float]:
    """Each criterion's rating, from 1 to 5, mapped to [0, 1]."""
    try:
        reply = judge.invoke(render(template, criteria=criteria, **values)).text
        ratings = parse_json_markdown(reply[max(reply.find("{"), 0) : reply.rfind("}") + 1])
        given = [ratings[name] for name in criteria]
    except Exception as error:  # any vendor's failure, or any malformed reply
        raise JudgeFailed(f"{type(error).__name__}: {error}"[:200]) from None
    if not all(type(rating) in (int, float) and 1 <= rating <= 5 for rating in given):
        raise JudgeFailed(f"The ratings {given!r:.100} are not from 1 to 5.")
    return [(rating - 1) / 4 for rating in given]
