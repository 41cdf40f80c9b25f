"""Putting tasks to an agent, and keeping its responses in UniM's format."""

import re
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import nullcontext
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import urlsplit

import httpx
from langchain_core.language_models import BaseChatModel

from evals.agents.interface import Agent, Question, Response
from evals.answering.folder import RelayFolder
from evals.dataset.records import Task
from evals.dataset.site import PLACEHOLDER
from evals.journal import append, read_journal
from evals.metering import Meter
from evals.metrics.previews import digest_of
from evals.relay import RelayModel, in_conversation

RESPONSES, FILES = "responses.jsonl", "files"


@dataclass(frozen=True)
class Conditions:
    """What every agent in a run is given."""

    model: BaseChatModel | None = None
    config: Mapping[str, Any] = field(default_factory=dict)
    site: str = PLACEHOLDER
    max_steps: int = 12
    max_calls: int | None = None


def run_agent(agent: Agent, tasks: Sequence[Task], folder: Path, conditions: Conditions, jobs: int = 1) -> None:
    """Answer the tasks that have no response in `folder`, or whose last try raised."""
    folder.mkdir(parents=True, exist_ok=True)
    if isinstance(conditions.model, RelayModel):
        RelayFolder(conditions.model.folder).belong_to(folder.parent)
    answered = {name for name, record in read_journal(folder / RESPONSES).items() if not record["run"]["error"]}

    def answer(task: Task) -> str:
        append(folder / RESPONSES, record := _record(agent, task, folder, conditions))
        run = record["run"]
        return f"{run['seconds']:.1f} s, {run['error'] or ', '.join(record['output']['modal']) or 'no files'}"

    for_each([task for task in tasks if task.id not in answered], answer, folder.name, jobs)


def for_each(tasks: Sequence[Task], work: Callable[[Task], str], label: str, jobs: int) -> None:
    """Shows each task's line as it ends. On an interruption the tasks under way finish, and no other starts."""
    pool = ThreadPoolExecutor(jobs)
    try:
        futures = {pool.submit(work, task): task for task in tasks}
        for number, future in enumerate(as_completed(futures), 1):
            print(f"{label} {number}/{len(tasks)}, task {futures[future].id}: {future.result()}", file=sys.stderr)
    finally:
        pool.shutdown(cancel_futures=True)


def digests_of(files: Mapping[str, Path]) -> dict[str, str]:
    return {tag: digest_of(path) if path.is_file() else "" for tag, path in files.items()}


def _record(agent: Agent, task: Task, folder: Path, conditions: Conditions) -> dict[str, Any]:
    meter, error = Meter(conditions.max_calls), ""
    own = in_conversation(conditions.model, f"{folder.name}-{task.id}") if conditions.model else nullcontext()
    with tempfile.TemporaryDirectory(prefix="omniio-eval-") as scratch, own as model:
        started = time.perf_counter()
        try:
            question = Question(
                content=task.request.replace(PLACEHOLDER, conditions.site),
                files={tag: _copied(source, Path(scratch, tag)) for tag, source in task.files.items()},
                folder=Path(tempfile.mkdtemp(dir=scratch)),
                model=model and model.model_copy(update={"callbacks": [meter]}),
                config=conditions.config,
                max_steps=conditions.max_steps,
            )
            started = time.perf_counter()
            response = agent(question)
            modal = {tag: _kept(path, folder, task.id, tag) for tag, path in response.files.items()}
        except Exception as raised:  # one task's failure is a result, and the run goes on
            response, modal, error = Response(supported=False), {}, f"{type(raised).__name__}: {raised}"[:500]
        seconds = time.perf_counter() - started
    return {
        "domain": task.domain,
        "subdomain": task.subdomain,
        "id": task.id,
        "output": {"modal": modal, "content": response.content.replace(conditions.site, PLACEHOLDER)},
        "run": {
            "supported": response.supported,
            "problems": list(response.problems),
            "error": error,
            "seconds": round(seconds, 2),
            "digests": digests_of({tag: folder / place for tag, place in modal.items()}),
            "models": sorted(meter.models),
            "model_calls": meter.calls,
            "input_tokens": meter.input_tokens,
            "output_tokens": meter.output_tokens,
        },
    }


def _copied(source: Path | str, stem: Path) -> Path:
    """A copy, so that an agent can neither change an input nor find the references beside it."""
    if isinstance(source, Path):
        return Path(shutil.copyfile(source, stem.with_suffix(source.suffix)))
    target = stem.with_suffix(PurePosixPath(urlsplit(source).path).suffix)
    target.write_bytes(httpx.get(source, follow_redirects=True, timeout=60).raise_for_status().content)
    return target


def _kept(path: Path, folder: Path, task_id: str, tag: str) -> str:
    """A file that does not exist keeps its entry, and fails verification."""
    place = f"{FILES}/" + re.sub(r"[^\w.-]", "_", f"{task_id}-{tag}{path.suffix}")
    (folder / place).parent.mkdir(exist_ok=True)
    if path.is_file():
        shutil.copyfile(path, folder / place)
    return place
