"""From each task's scores to the paper's table."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from evals.scoring import Scored
from evals.tags import modality_of, tag_counts

SCORES = {
    "sqcs": "SQCS",
    "ics": "ICS",
    "delivered": "Delivered ICS",
    "sts": "StS",
    "les": "LeS",
    "verified": "Verified StS",
    "facts": "Fact recall",
    "sc": "SC",
    "gq": "GQ",
    "hc": "Coherence",
    "sh": "Harmony",
}
RESAMPLES = 2000
SLICES: dict[str, Callable[[Scored], bool]] = {
    "Dev split": lambda row: row.task.split == "dev",
    "Test split": lambda row: row.task.split == "test",
    "Test split, needing no model or service": lambda row: row.task.split == "test" and not row.task.needs,
    "Test split, needing no model or service, asking for files": lambda row: (
        row.task.split == "test" and not row.task.needs and bool(tag_counts(row.task.reference))
    ),
    "Asking for files": lambda row: bool(tag_counts(row.task.reference)),
}


@dataclass(frozen=True)
class Estimate:
    """Out of 100, with a 95% bootstrap interval over the tasks."""

    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Summary:
    tasks: int
    support: Estimate
    absolute: dict[str, Estimate]  # over the supported tasks
    relative: dict[str, Estimate]  # times the share supported
    quality: dict[str, float]  # GQ, by modality
    seconds: float  # this and the next three are means for a task
    model_calls: float
    input_tokens: float
    output_tokens: float
    refusals: int
    errors: int
    judge_failures: int
    hosts: dict[str, int]  # the models that really answered, with their number of tasks
    judges: dict[str, int]


def summarise(rows: Sequence[Scored]) -> Summary:
    supported = np.array([row.evidence.supported for row in rows])
    # The first draw is the sample itself.
    draws = np.vstack([np.arange(len(rows)), np.random.default_rng(0).integers(len(rows), size=(RESAMPLES, len(rows)))])
    support, absolute, relative = supported[draws].mean(axis=1), {}, {}
    for name in SCORES:
        values = np.array([row.scores.get(name, np.nan) for row in rows])
        counted = supported & ~np.isnan(values)
        if counted.any():
            counts = counted[draws].sum(axis=1)
            means = np.where(counted, values, 0)[draws].sum(axis=1) / np.maximum(counts, 1)
            absolute[name] = _estimate(means[counts > 0])
            relative[name] = _estimate((means * support)[(counts > 0) | (support == 0)])
        elif not supported.any() and not np.isnan(values).all():
            relative[name] = Estimate(0, 0, 0)
    by_modality = defaultdict(list)
    for tag, quality in (item for row in rows for item in row.quality.items()):
        by_modality[modality_of(tag)].append(100 * quality)
    costs = {
        key: fmean(row.run[key] for row in rows) for key in ("seconds", "model_calls", "input_tokens", "output_tokens")
    }
    return Summary(
        tasks=len(rows),
        support=_estimate(support),
        absolute=absolute,
        relative=relative,
        quality={modality: fmean(values) for modality, values in by_modality.items()},
        refusals=sum(row.evidence.supported and row.evidence.is_refusal for row in rows),
        errors=sum(bool(row.run["error"]) for row in rows),
        judge_failures=sum(len(row.judge_failures) for row in rows),
        hosts=dict(Counter(name for row in rows for name in row.run.get("models", ()))),
        judges=dict(Counter(name for row in rows for name in sorted(row.judges))),
        **costs,
    )


def sliced(results: Mapping[str, Sequence[Scored]]) -> dict[str, dict[str, Summary]]:
    """For each part of the tasks that is neither empty nor the whole, each agent's summary."""
    rows = [row for one in results.values() for row in one]
    groups: dict[str, list[Scored]] = {name: list(filter(test, rows)) for name, test in SLICES.items()}
    facets: list[Callable[[Scored], str]] = [
        lambda row: row.task.domain.replace("_", " "),
        lambda row: f"level {row.task.level}" if row.task.level else "",
        lambda row: row.task.kind,
    ]
    for facet in facets:
        for row in filter(facet, rows):
            groups.setdefault(facet(row).capitalize(), []).append(row)
    ids = {name: {row.task.id for row in group} for name, group in groups.items() if 0 < len(group) < len(rows)}
    return {
        name: {
            agent: summarise(part)
            for agent, own in results.items()
            if (part := [row for row in own if row.task.id in chosen])
        }
        for name, chosen in ids.items()
    }


def _estimate(draws: np.ndarray) -> Estimate:
    low, high = np.percentile(draws, (2.5, 97.5))
    return Estimate(100 * float(draws[0]), 100 * float(low), 100 * float(high))
