"""The host model writes a document's edits from an outline of its addresses. Each reply is tried on the file."""

import json
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any

from pydantic import BaseModel, Field, create_model

from omniio_langgraph.errors import Declined, MediaError, ProviderError
from omniio_langgraph.execution.job import Job
from omniio_langgraph.media.editing.edit_lists import EDITS
from omniio_langgraph.media.editing.operations import Edit
from omniio_langgraph.providers.model.context_window import CONVERSATION_SHARE, room_in
from omniio_langgraph.providers.model.model import Host
from omniio_langgraph.providers.model.prompting import prompt
from omniio_langgraph.text.conversations import fitted

MOST_CALLS = 30  # for one file, each of which is paid for
MATERIAL_SHARE = 0.25  # of a call's room, for the other inputs
RECALLED_BYTES = 2000  # of the edits written so far

Outline = Sequence[tuple[str, str]]


def written_edits(
    job: Job,
    host: Host,
    request: str,
    subject: tuple[str, str, Outline],
    material: Sequence[tuple[str, str]],
    attempt: Callable[[list[Edit]], object],
) -> list[Edit]:
    """`subject` is the file's name, format and outline. `attempt` raises MediaError for edits that cannot be made."""
    name, format, outline = subject
    room, edits, unable, calls = room_in(host), list[Edit](), list[str](), 0
    conversation = fitted(job.brief.conversation, int(room * CONVERSATION_SHARE))
    shown = [
        (title, _clipped(job, title, text, int(room * MATERIAL_SHARE / len(material)))) for title, text in material
    ]
    room -= sum(len(text.encode()) for _, text in [*conversation, *shown]) + len(request.encode()) + RECALLED_BYTES
    parts = list(_parts(outline, max(room, RECALLED_BYTES)))

    def check(reply: Any) -> list[str]:
        try:
            attempt([*edits, *reply.edits])
        except MediaError as error:
            return [f"{error}{f' (The count includes {len(edits)} earlier edits.)' if edits else ''}"]
        return []

    system = prompt("edit/rules", format=format, tracked=job.params["track_changes"])
    for number, part in enumerate(parts, 1):
        has_more = True
        while has_more:
            if (calls := calls + 1) + len(parts) - number > MOST_CALLS:
                raise ProviderError(
                    f"{name} would take more than {MOST_CALLS} calls to edit. Pass `edits`, or set "
                    "`host.context_tokens` if the model's context is larger."
                )
            job.progress(f"Writing the edits to {name}", (number - 1) / len(parts))
            values = {"name": name, "outline": part, "number": number, "parts": len(parts), "material": shown}
            done = {"count": len(edits), "latest": _latest(edits)}
            words = prompt("edit/material", conversation=conversation, request=request, **values, **done)
            reply: Any = host.ask([("system", system), ("human", words)], _reply_for(format), check)
            edits += reply.edits
            unable += filter(None, [reply.unable.strip()])
            has_more = reply.more and bool(reply.edits)
    if not edits and unable:
        raise Declined(unable[0])
    for sentence in dict.fromkeys(unable):
        job.shortfall(sentence)
    return edits


@cache
def _reply_for(format: str) -> type[BaseModel]:
    return create_model(
        "Edits",
        edits=(list[EDITS[format]], ...),  # type: ignore[valid-type]
        unable=(str, Field("", description="What was asked for and is not done, and why, in the user's language.")),
        more=(bool, Field(False, description="True if you stopped for length. You are then asked for the rest.")),
    )


def _parts(outline: Outline, room: int) -> Iterator[str]:
    lines, used = list[str](), 0
    for line in (f"{address} {text}" for address, text in outline):
        if lines and used + len(line.encode()) > room:
            yield "\n".join(lines)
            lines, used = [], 0
        lines.append(line)
        used += len(line.encode()) + 1
    yield "\n".join(lines)


def _clipped(job: Job, title: str, text: str, room: int) -> str:
    if len(data := text.encode()) > room:
        job.notice(f"{title} was too long for the model to read whole, so it read the start.")
    return data[:room].decode(errors="ignore")


def _latest(edits: list[Edit]) -> str:
    lines = (
        json.dumps(one.model_dump(by_alias=True, exclude_defaults=True), ensure_ascii=False) for one in edits[-10:]
    )
    return "\n".join(line[: RECALLED_BYTES // 10] for line in lines)
