"""Fixing what each writer is told: the conversation, and in a revision its last text and the change."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict

from langchain_core.messages import BaseMessage

from omniio_langgraph.errors import MediaError
from omniio_langgraph.execution.brief import Brief
from omniio_langgraph.harness.conversation import whole, without_repeats
from omniio_langgraph.harness.state import Turn
from omniio_langgraph.media.content import FORMS
from omniio_langgraph.planning.ordering import owner
from omniio_langgraph.planning.revision import unchanged
from omniio_langgraph.planning.situation import EarlierTurn, Situation
from omniio_langgraph.planning.task_graph import AtomicTask, is_given
from omniio_langgraph.registry.asset import name_of
from omniio_langgraph.registry.results import signature_of
from omniio_langgraph.registry.thread import Thread
from omniio_langgraph.registry.turns import read_turn_file, write_turn_file
from omniio_langgraph.text.conversations import Said, fitted

MOST_BYTES = 1_000_000  # of a conversation. Each writer fits what it is given into its own model's context
_NOT_TEXT = ("docx", "pptx", "xlsx", "pdf")  # an edit is written again from its original, so it has no draft


def with_briefs(
    tasks: Sequence[AtomicTask],
    turn: Turn,
    messages: Sequence[BaseMessage],
    earlier: EarlierTurn | None,
    situation: Situation,
    thread: Thread,
) -> list[AtomicTask]:
    """A writer whose words a revision leaves alone keeps its brief, and with it its signature and its stored result."""
    if not any(task["skill"] in situation.writers for task in tasks):
        return list(tasks)
    same = unchanged(tasks, earlier.tasks, situation.catalogue) if earlier else {}
    conversation, briefed = whole(messages), []
    if turn["from_caller"] or not _follows_an_answer(situation):
        conversation = without_repeats(conversation)
    conversation = fitted(conversation, MOST_BYTES)
    for task in tasks:
        if task["skill"] not in situation.writers or is_given(task) or "brief" in task:
            briefed.append(task)
        elif task["id"] in same:
            briefed.append(task | {"brief": same[task["id"]].get("brief", "")})
        else:
            brief = _brief(task, conversation, earlier, thread)
            briefed.append(task | {"brief": _stored(brief, turn["id"], thread) if brief else ""})
    return briefed


def read_brief(task: AtomicTask, thread: Thread) -> Brief:
    if not (key := task.get("brief")):
        return Brief()
    turn_id, _, name = key.partition("/")
    if not isinstance(stored := read_turn_file(thread, turn_id, name), dict):
        raise MediaError("What its writer was to be told has gone from the workspace. Ask for it afresh.")
    return Brief(tuple((role, text) for role, text in stored["conversation"]), stored["draft"], stored["change"])


def text_of(asset_ids: Sequence[str], thread: Thread) -> str:
    """What a writer made, as it would write it. Empty if that is gone."""
    texts = []
    with suppress(MediaError, OSError, ValueError):
        for asset in map(thread.record, asset_ids):
            if asset["measured"].get("format") in _NOT_TEXT:
                continue
            text = thread.read(asset["asset_id"])
            if form := FORMS.get(asset["subtype"]):
                text = form.model_validate_json(text).model_dump_json()
            texts.append(f"````{name_of(asset)}\n{text}````" if asset["type"] == "code" else text)
    return "\n\n".join(texts)


def _follows_an_answer(situation: Situation) -> bool:
    """Someone who was answered and asks again, as for another joke, does not want the same words back."""
    delivered = (asset_id for turn in situation.history[:1] for ids in turn.results.values() for asset_id in ids)
    return any(situation.sources[asset_id].type == "text" for asset_id in delivered)


def _brief(task: AtomicTask, conversation: list[Said], earlier: EarlierTurn | None, thread: Thread) -> Brief:
    if conversation and conversation[-1][0] == "human" and conversation[-1][1] in task["prompt"]:
        conversation = conversation[:-1]
    if not earlier or not (draft := _draft(task, earlier, thread)):
        return Brief(tuple(conversation), change=task.get("change", ""))
    old = next((one for one in earlier.tasks if task["id"] in (one["id"], *one["aliases"])), None)
    change = task.get("change", "").removeprefix(old.get("change", "") if old else "").strip()
    if not change and old and task["take"] != old["take"]:
        change = "Write a clearly different version, with the same facts."
    elif not change and old and task["prompt"] != old["prompt"]:
        change = f"Bring the draft into line with the request, which used to be: {old['prompt']}"
    return Brief(tuple(conversation), draft, change or "Bring the draft into line with the request and its files.")


def _draft(task: AtomicTask, earlier: EarlierTurn, thread: Thread) -> str:
    given = {one.id: one.params["content"] for one in earlier.plan.tasks if "content" in one.params}
    if name := owner(task["id"], given):
        return json.dumps(given[name], ensure_ascii=False)
    return text_of(next(filter(None, map(earlier.made.get, [task["id"], *task["aliases"]])), ()), thread)


def _stored(brief: Brief, turn_id: str, thread: Thread) -> str:
    name = f"brief.{signature_of(asdict(brief))[:16]}"
    write_turn_file(thread, turn_id, name, asdict(brief))
    return f"{turn_id}/{name}"
