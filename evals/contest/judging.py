"""Judging two agents' files as a blind pair."""

import base64
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any, Literal

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import BaseMessage, HumanMessage, SystemMessage
from PIL import Image
from pydantic import BaseModel, Field

from evals.answering.folder import RelayFolder
from evals.contest.exhibits import Exhibit, exhibits_of
from evals.contest.records import AGENTS, Contest, Result, Verdict
from evals.contest.running import for_each
from evals.jobs.records import Job
from evals.metering import Meter
from evals.metrics.contact_sheets import on_sheets
from evals.relay import RelayModel, conversation_named, in_conversation
from evals.templating import render

TRIES = 3
_PHOTOS_ON_A_SHEET = 4
_PICTURE = re.compile(r"\0(\d+)\0")


class Preference(BaseModel):
    """Your verdict on the pair."""

    cause: str = Field(description="One sentence: the difference that decided it")
    a_is_fit_to_send: bool
    b_is_fit_to_send: bool
    preferred: Literal["A", "B", "tie"]


@dataclass(frozen=True)
class Shown:
    """A turn's files, and the contact sheets that stand for its pictures when they are many."""

    exhibits: dict[str, Exhibit]  # by the name that the judge sees
    sheets: list[Image.Image]


def order_of(job_id: str, seed: int) -> list[str]:
    """It depends on no other job, so a pair's order is the same in whichever selection it is judged."""
    return Random(f"{seed}/{job_id}").sample(AGENTS, len(AGENTS))


def judge_pairs(contest: Contest, judge: BaseChatModel, jobs: Sequence[Job], at_once: int) -> None:
    """Those that both agents have tried, and that have no verdict. A failure is no verdict, and is tried next time."""
    results, judged = {agent: contest.results(agent) for agent in AGENTS}, contest.verdicts()

    def decide(job: Job) -> str:
        order, meter = order_of(job.id, contest.terms.seed), Meter()
        if isinstance(judge, RelayModel):  # whoever judged an earlier try may have gone
            RelayFolder(judge.folder).release(conversation_named(job.id))
        try:
            messages = request_for(contest, job, [results[agent][job.id] for agent in order])
            with in_conversation(judge, job.id) as model:
                said = _asked(model.model_copy(update={"callbacks": [meter]}), messages)
        except Exception as error:  # any vendor's failure, or a previewer's
            return f"not judged ({type(error).__name__}: {error})"[:300]
        preferred = dict(zip("AB", order, strict=True)).get(said.preferred, "tie")
        fit = dict(zip(order, (said.a_is_fit_to_send, said.b_is_fit_to_send), strict=True))
        contest.keep_verdict(Verdict(job.id, order, preferred, fit, said.cause, sorted(meter.models)))
        return preferred

    due = [job for job in jobs if job.id not in judged and all(job.id in own for own in results.values())]
    for_each(due, decide, "judging", at_once)


def request_for(contest: Contest, job: Job, pair: Sequence[Result]) -> list[BaseMessage]:
    """It holds neither agent's replies, file names or checks."""
    store, pictures = contest.folder / "exhibits", list[bytes]()

    def picture(source: Path | Image.Image) -> str:
        if isinstance(source, Image.Image):
            source.save(encoded := io.BytesIO(), "JPEG", quality=88)
        pictures.append(source.read_bytes() if isinstance(source, Path) else encoded.getvalue())
        return f"\0{len(pictures) - 1}\0"

    turns = []
    for number, turn in enumerate(job.turns):
        inputs = exhibits_of([contest.inputs(job.id) / name for name in turn.files], store, are_inputs=True)
        sides = {}
        for side, result in zip("AB", pair, strict=True):
            files = [contest.folder / file for files in result.files[number : number + 1] for file in files]
            made = enumerate(exhibits_of(files, store), 1)
            sides[side] = _shown({f"{side}{number + 1}-{at}{one.path.suffix.lower()}": one for at, one in made})
        given = _shown({one.path.name: one for one in inputs})
        turns.append({"request": turn.request, "inputs": given, "sides": sides})
    parts = _PICTURE.split(render("contest_pair.md", turns=turns, rubric=job.rubric, picture=picture))
    blocks: list[Any] = [
        _block(pictures[int(part)]) if at % 2 else {"type": "text", "text": part.strip()}
        for at, part in enumerate(parts)
        if part.strip()
    ]
    return [SystemMessage(render("contest_judge.md")), HumanMessage(blocks)]


def _shown(exhibits: dict[str, Exhibit]) -> Shown:
    stills = {name: one.pictures[0] for name, one in exhibits.items() if one.kind == "image" and one.pictures}
    if len(stills) < 3:
        return Shown(exhibits, [])
    tiles = [(name, Image.open(path).convert("RGB")) for name, path in stills.items()]
    return Shown(exhibits, on_sheets(tiles, 6, _PHOTOS_ON_A_SHEET))


def _block(jpeg: bytes) -> dict[str, str]:
    return {"type": "image", "mime_type": "image/jpeg", "base64": base64.b64encode(jpeg).decode()}


def _asked(judge: BaseChatModel, messages: list[BaseMessage]) -> Preference:
    for _ in range(TRIES):
        reply: Any = judge.with_structured_output(Preference, include_raw=True).invoke(messages)
        if isinstance(reply["parsed"], Preference):
            return reply["parsed"]
        fault = reply["parsing_error"] or "It was not in the form asked for."
        messages = [*messages, HumanMessage(f"Your verdict could not be read. Give it again. {fault}")]
    raise ValueError(f"The judge gave no verdict in {TRIES} tries.")
