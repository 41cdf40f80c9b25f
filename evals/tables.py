"""A run's tables, as rows of text for both Markdown and the page."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from evals.metering import THROUGH_THE_RELAY
from evals.summary import SCORES, Estimate, Summary

NOT_MEASURED = "not measured"
_PAPERS, _OURS = ("sqcs", "ics", "sts", "les"), ("delivered", "verified", "facts")
_PARTS, _BY_PART = ("sc", "gq", "hc", "sh"), ("sqcs", "verified", "facts")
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
    is_relayed = any(THROUGH_THE_RELAY in name for one in whole.values() for name in one.hosts)
    tables = [
        Table(
            "The paper's scores",
            "Out of 100, with 95% bootstrap intervals. Abs. is over the supported tasks, and rel. is times support.",
            ["Agent", "Tasks", "Input support", *_both(_PAPERS)],
            [
                [(agent, ""), (str(one.tasks), ""), _cell(one.support), *_pairs(one, _PAPERS)]
                for agent, one in whole.items()
            ],
        ),
        Table(
            "Stricter scores",
            "Ours. A refusal gets no delivered ICS and no verified StS.",
            ["Agent", *_both(_OURS)],
            [[(agent, ""), *_pairs(one, _OURS)] for agent, one in whole.items()],
        ),
        Table(
            "What served",
            "As each reply named its model, with the number of tasks. Behind a relay, the name is as stated.",
            ["Agent", "Host", "Judge"],
            [[(agent, ""), _served(one.hosts), _served(one.judges)] for agent, one in whole.items()],
            labels=3,
        ),
        Table(
            "Cost and failures",
            "Time, calls and tokens are means for one task. A task that raised counts as unsupported."
            + " Tokens through the relay are estimates." * is_relayed,
            ["Agent", *_COSTS],
            [[(text, "") for text in (agent, *_costs(one))] for agent, one in whole.items()],
        ),
        _quality(whole),
        Table(
            "By part",
            "Scores are relative to input support.",
            ["Part", "Agent", "Tasks", "Input support", *(SCORES[name] for name in _BY_PART)],
            [
                [(part, ""), (agent, ""), (str(one.tasks), ""), _cell(one.support)]
                + [_cell(one.relative.get(name)) for name in _BY_PART]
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
        "The parts of SQCS and ICS over the supported tasks, and GQ for each modality that was delivered.",
        ["Agent", *(SCORES[name] for name in _PARTS), *(f"GQ {name}" for name in modalities)],
        [
            [(agent, ""), *(_cell(one.absolute.get(name)) for name in _PARTS)]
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


def _both(names: Sequence[str]) -> list[str]:
    return [f"{SCORES[name]} {form}" for name in names for form in ("abs.", "rel.")]


def _pairs(summary: Summary, names: Sequence[str]) -> list[Cell]:
    return [_cell(form.get(name)) for name in names for form in (summary.absolute, summary.relative)]


def _served(counts: Mapping[str, int]) -> Cell:
    return "; ".join(f"{name} ({count})" for name, count in counts.items()) or "none", ""
