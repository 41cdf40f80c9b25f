"""A contest's tables. They need only its results and verdicts, so a recording gives them at once."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from evals.contest.records import AGENTS, Contest, Result, Verdict
from evals.metering import THROUGH_THE_RELAY
from evals.tables import NOT_MEASURED, Cell, Table

RESAMPLES = 2000
SPLITS = {"All": ("dev", "test"), "Dev": ("dev",), "Test": ("test",)}


@dataclass(frozen=True)
class Pair:
    id: str
    split: str
    results: Mapping[str, Result]  # by agent; one that has not run the job is absent
    verdict: Verdict | None


def pairs_of(contest: Contest) -> list[Pair]:
    results, verdicts = {agent: contest.results(agent) for agent in AGENTS}, contest.verdicts()
    splits = {result.id: result.split for own in results.values() for result in own.values()}
    return [
        Pair(name, split, {agent: own[name] for agent, own in results.items() if name in own}, verdicts.get(name))
        for name, split in sorted(splits.items())
    ]


def tables_of(pairs: Sequence[Pair]) -> list[Table]:
    parts = {name: [pair for pair in pairs if pair.split in splits] for name, splits in SPLITS.items()}
    parts = {name: part for name, part in parts.items() if part and (name != "All" or (parts["Dev"] and parts["Test"]))}
    rows = [(name, agent, own) for name, part in parts.items() for agent in AGENTS if (own := _tried(part, agent))]
    interval = "with 95% bootstrap intervals over the jobs"
    tables = [
        Table(
            "Quality",
            f"In percent, {interval}. The last three are of the judged pairs, and a tie is preferred for neither.",
            [
                "Split",
                "Agent",
                "Jobs",
                "Checks passed",
                "Jobs passing all",
                "Judged",
                "Preferred",
                "Tied",
                "Fit to send",
            ],
            [[(name, ""), (agent, ""), *_quality(own, agent)] for name, agent, own in rows],
            labels=2,
        ),
        Table(
            "Cost",
            f"Means for one job, {interval}. Calls inside the harness's tools count. The ratio is of the totals, on"
            " the jobs that both ran.",
            ["Split", "Agent", "Model calls", "Tokens in", "Tokens out", "Out, to the other's", "Jobs that raised"],
            [[(name, ""), (agent, ""), *_cost(own, agent)] for name, agent, own in rows],
            labels=2,
        ),
        Table(
            "Each job",
            "Checks passed, tokens out and the verdict. The judge knew the agents only as A and B.",
            ["Job", "Split", "Preferred", *(f"{a} {what}" for what in ("checks", "tokens", "fit") for a in AGENTS)],
            [[(text, "") for text in _job(pair)] for pair in pairs],
            labels=3,
        ),
    ]
    return [table for table in tables if table.rows]


def provenance(pairs: Sequence[Pair]) -> str:
    """What served, as each reply named it, and how often the judge chose the first that it was shown."""
    hosts = sorted({name for pair in pairs for result in pair.results.values() for name in result.served_by})
    verdicts = [pair.verdict for pair in pairs if pair.verdict]
    judges = sorted({name for verdict in verdicts for name in verdict.served_by})
    decided = [verdict.preferred == verdict.order[0] for verdict in verdicts if verdict.preferred != "tie"]
    lines = [f"Host: {'; '.join(hosts) or 'none'}.", f"Judge: {'; '.join(judges) or 'none'}."]
    lines += [f"It preferred A in {sum(decided)} of {len(decided)} decided pairs."] if decided else []
    lines += ["Tokens are estimates, at four characters each."] if THROUGH_THE_RELAY in "".join(hosts) else []
    return " ".join(lines)


def _tried(pairs: Sequence[Pair], agent: str) -> list[Pair]:
    return [pair for pair in pairs if agent in pair.results]


def _quality(pairs: Sequence[Pair], agent: str) -> list[Cell]:
    checked = [[check.passed for check in checks] for pair in pairs if (checks := pair.results[agent].checks)]
    verdicts, percent = [pair.verdict for pair in pairs if pair.verdict], "{:.0%}".format
    return [
        (str(len(pairs)), ""),
        ratio([(sum(passed), len(passed)) for passed in checked], percent),
        ratio([(all(passed), 1) for passed in checked], percent),
        (str(len(verdicts)), ""),
        ratio([(verdict.preferred == agent, 1) for verdict in verdicts], percent),
        ratio([(verdict.preferred == "tie", 1) for verdict in verdicts], percent),
        ratio([(verdict.fit[agent], 1) for verdict in verdicts], percent),
    ]


def _cost(pairs: Sequence[Pair], agent: str) -> list[Cell]:
    own, [other], whole = [pair.results[agent] for pair in pairs], set(AGENTS) - {agent}, "{:,.0f}".format
    both = [(pair.results[agent].output_tokens, pair.results[other].output_tokens) for pair in _tried(pairs, other)]
    return [
        ratio([(result.model_calls, 1) for result in own], "{:.1f}".format),
        ratio([(result.input_tokens, 1) for result in own], whole),
        ratio([(result.output_tokens, 1) for result in own], whole),
        ratio(both, "{:.2f}".format),
        (str(sum(bool(result.error) for result in own)), ""),
    ]


def ratio(jobs: Sequence[tuple[float, float]], written: Callable[[float], str]) -> Cell:
    """One sum over another. Whole jobs are resampled, since a job's checks fail together."""
    values = np.array(jobs, float).reshape(-1, 2)
    if not values[:, 1].sum():
        return NOT_MEASURED, ""
    sums = values[np.random.default_rng(0).integers(len(values), size=(RESAMPLES, len(values)))].sum(axis=1)
    sums = sums[sums[:, 1] > 0]
    value, (low, high) = values[:, 0].sum() / values[:, 1].sum(), np.percentile(sums[:, 0] / sums[:, 1], (2.5, 97.5))
    figure, low, high = (written(number).removesuffix("%") for number in (value, low, high))
    return figure, f"{low}–{high}" if len(values) > 1 else ""


def _job(pair: Pair) -> list[str]:
    results, verdict = [pair.results.get(agent) for agent in AGENTS], pair.verdict
    return [
        pair.id,
        pair.split,
        verdict.preferred if verdict else "not judged",
        *(f"{sum(check.passed for check in one.checks)}/{len(one.checks)}" if one else "not run" for one in results),
        *(f"{one.output_tokens:,}" if one else "not run" for one in results),
        *(("yes" if verdict.fit[agent] else "no") if verdict else "not judged" for agent in AGENTS),
    ]
