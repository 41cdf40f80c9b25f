"""Putting a run's responses to its judge."""

import hashlib
import json
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from langchain_core.language_models import BaseChatModel

from evals import metrics
from evals.journal import Memory
from evals.metrics import Judge, JudgeFailed
from evals.metrics.judged import Craft
from evals.relay import RelayModel, in_use
from evals.scoring import Scored

_LAST, _VERDICTS = "judge.json", "verdicts.jsonl"
_WAITING = 100  # requests in a relay at once, which cost nothing while they wait


def judge_of(folder: Path, name: str | None, model: BaseChatModel | None) -> Judge | None:
    """With none named, it is the run's last judge, who is asked nothing new. Each judge's verdicts are its own."""
    if name is None or model is None:
        if not (folder / _LAST).exists():
            return None
        return Judge(None, **json.loads((folder / _LAST).read_bytes()), memory=Memory(folder / _VERDICTS))
    if isinstance(model, RelayModel):  # each folder is another judge, and its path is nobody's business
        name = f"relay {hashlib.sha256(bytes(model.folder.resolve())).hexdigest()[:8]}"
    judge = Judge.of(model, name, folder / _VERDICTS)
    (folder / _LAST).write_text(json.dumps({"name": judge.name, "sees": judge.sees}), "utf-8")
    return judge


def add_verdicts(rows: Sequence[Scored], judge: Judge, jobs: int = 1) -> None:
    """All that must be rated blind is asked first, since one who answers a relay remembers what they were shown."""
    crafts: dict[int, Craft] = {}

    def view(row: Scored) -> None:
        row.evidence = judge.viewing(row.evidence)

    def craft(row: Scored) -> None:
        crafts[id(row)] = one = metrics.craft_of(row.evidence, judge)
        row.quality = one.parts
        row.scores |= {"gq": one.gq, "ics": one.ics, "hc": one.coherence, "sh": one.harmony}
        row.judges.update(filter(None, [one.by]))

    def correctness(row: Scored) -> None:
        one = metrics.correctness_of(row.evidence, judge)
        row.scores["sc"] = one.sc
        row.judges.update(filter(None, [one.by]))
        if made := crafts.get(id(row)):
            row.scores |= {"sqcs": metrics.sqcs(one, made), "delivered": metrics.delivered_ics(row.evidence, one, made)}

    at_once = _WAITING if isinstance(judge.model, RelayModel) else jobs
    with in_use(judge.model):
        _each([row for row in rows if row.evidence.supported], view, "previews", jobs)
        viewed = [row for row in rows if row.evidence.supported and not row.judge_failures]
        _each(viewed, craft, "GQ and ICS", at_once)
        _each(viewed, correctness, "SC", at_once)


def _each(rows: Sequence[Scored], work: Callable[[Scored], None], label: str, jobs: int) -> None:
    def tried(row: Scored) -> None:
        try:
            work(row)
        except JudgeFailed as error:
            row.judge_failures.append(f"{label}: {error}")

    print(f"judging {len(rows)} responses: {label}", file=sys.stderr)
    pool = ThreadPoolExecutor(jobs)
    try:
        list(pool.map(tried, rows))
    finally:
        pool.shutdown(cancel_futures=True)
