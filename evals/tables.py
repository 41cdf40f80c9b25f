"""A run's tables, as rows of text for both Markdown and the page."""

from collections.abc import Mapping
from dataclasses import dataclass

from evals.summary import SCORES, Estimate, Summary

NOT_MEASURED = "not measured"
_MAIN = ("sqcs", "ics", "sts", "les", "verified", "facts")
_COSTS = ("Seconds", "Model calls", "Tokens in", "Tokens out", "Refusals", "Tasks that raised", "Failed judge calls")
Cell = tuple[str, str]  # a figure, and its interval if it has one


@dataclass(frozen=True)
class Table:
    title: str
    note: str
    header: list[str]
    rows: list[list[Cell]]
    labels: int = 1  # how many columns name the row


def tables_of(whole: Mapping[str, Summary], parts: Mapping[str, Mapping[str, Summary]]) -> list[Table]:
    tables = [
        Table(
            "Scores",
            "Out of 100, absolute / relative to input support. The 95% bootstrap interval is of the relative score.",
            ["Agent", "Tasks", "Input support", *(SCORES[name] for name in _MAIN)],
            [
                [(agent, ""), (str(one.tasks), ""), _cell(one.support), *(_pair(one, name) for name in _MAIN)]
                for agent, one in whole.items()
            ],
        ),
        Table(
            "Cost and failures",
            "Time, calls and tokens are means for one task. A task that raised counts as unsupported.",
            ["Agent", *_COSTS],
            [[(text, "") for text in (agent, *_costs(one))] for agent, one in whole.items()],
        ),
        _quality(whole),
        Table(
            "By part",
            "Scores are relative to input support.",
            ["Part", "Agent", "Tasks", "Input support", "Verified StS", "Fact recall"],
            [
                [(part, ""), (agent, ""), (str(one.tasks), ""), _cell(one.support)]
                + [_cell(one.relative.get(name)) for name in ("verified", "facts")]
                for part, agents in parts.items()
                for agent, one in agents.items()
            ],
            labels=2,
        ),
    ]
    return [table for table in tables if table.rows]


def _quality(whole: Mapping[str, Summary]) -> Table:
    modalities = sorted({name for one in whole.values() for name in one.quality})
    return Table(
        "Correctness and quality",
        "The two parts of SQCS, and GQ for each modality that was delivered.",
        ["Agent", "SC", "GQ", *(f"GQ {name}" for name in modalities)],
        [
            [(agent, ""), _pair(one, "sc"), _pair(one, "gq")]
            + [(f"{one.quality[name]:.1f}" if name in one.quality else "none", "") for name in modalities]
            for agent, one in whole.items()
            if "sc" in one.absolute or "gq" in one.absolute
        ],
    )


def _costs(one: Summary) -> list[str]:
    counts = (one.input_tokens, one.output_tokens, one.refusals, one.errors, one.judge_failures)
    return [f"{one.seconds:.1f}", f"{one.model_calls:.1f}", *(f"{count:,.0f}" for count in counts)]


def _cell(estimate: Estimate | None) -> Cell:
    if estimate is None:
        return NOT_MEASURED, ""
    return f"{estimate.value:.1f}", f"{estimate.low:.0f}–{estimate.high:.0f}"


def _pair(summary: Summary, name: str) -> Cell:
    figure, interval = _cell(summary.relative.get(name))
    return (f"{summary.absolute[name].value:.1f} / {figure}" if name in summary.absolute else figure), interval
