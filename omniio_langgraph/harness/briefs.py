"""Fixing what each writer is told: the conversation, and in a revision its last text and the change."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace

from langchain_core.messages import BaseMessage

from omniio_langgraph.errors import MediaError
from omniio_langgraph.execution.brief import Brief
from omniio_langgraph.harness.conversation import for_writers, without_repeats
from omniio_langgraph.harness.reply.message import is_our_reply
from omniio_langgraph.harness.state import Turn
from omniio_langgraph.media.content import FORMS, TextFile
from omniio_langgraph.media.content.fields import has_html
from omniio_langgraph.planning.ordering import owner
from omniio_langgraph.planning.revision import unchanged
from omniio_langgraph.planning.situation import EarlierTurn, Situation
from omniio_langgraph.planning.task_graph import AtomicTask, is_given
from omniio_langgraph.providers.model.doubts import confirms, flagged_in
from omniio_langgraph.registry.asset import name_of
from omniio_langgraph.registry.results import signature_of
from omniio_langgraph.registry.thread import Thread
from omniio_langgraph.registry.turns import read_turn_file, write_turn_file
from omniio_langgraph.text.conversations import Said, fitted

MOST_BYTES = 1_000_000  # of a conversation. Each writer fits what it is given into its own model's context
_NOT_TEXT = ("docx", "pptx", "xlsx", "pdf")  # an edit is written again from its original, so it has no draft
MOST_DOUBTS = 200


@dataclass(frozen=True)
class Past:
    """What came before the tasks that are being briefed."""

    messages: Sequence[BaseMessage]
    heard: str  # under the middleware, a hash of what the agent has been told
    revised: EarlierTurn | None
    stage: EarlierTurn | None  # this turn's earlier stages


def with_briefs(
    tasks: Sequence[AtomicTask], turn: Turn, past: Past, situation: Situation, thread: Thread
) -> list[AtomicTask]:
    """A writer that a revision or a repeated plan leaves alone keeps its brief, and with it its stored result."""
    if not any(task["skill"] in situation.writers for task in tasks):
        return list(tasks)
    same: dict[str, AtomicTask] = {}
    repeated = _repeated(turn, past, situation)
    unedited = {task["id"]: task for task in repeated.tasks} if repeated and turn.get("edited") else {}
    for earlier in filter(None, [repeated, past.revised]):
        same |= unchanged(tasks, earlier.tasks, situation.catalogue)
    conversation, briefed = for_writers(past.messages), []
    if turn["from_caller"] or not _follows_an_answer(situation):
        conversation = without_repeats(conversation)
    conversation = fitted(conversation, MOST_BYTES)
    for task in tasks:
        skill = situation.catalogue[task["skill"]]
        shape, is_written = skill.shape(task["params"]), is_given(task) or skill.is_finished(task["params"])
        is_reshaped = task["id"] in same and _is_reshaped(task, same[task["id"]], past.revised, situation, thread)
        if task["skill"] not in situation.writers or is_written or "brief" in task:
            briefed.append(task)
        elif task["id"] in same and not is_reshaped:
            briefed.append(task | {"brief": same[task["id"]].get("brief", "")})
        else:
            source = next((one for one in (past.stage, past.revised) if one and _draft(task, one, thread)), None)
            passed = _passed(task, source) if source else ""
            doubts = tuple(doubt for doubt in _doubts(past, situation) if doubt not in passed)
            brief = replace(_brief(task, conversation, source, thread), doubts=doubts, shape=shape)
            if is_reshaped and brief.draft:
                brief = replace(brief, change="The page has another shape now. Lay the same words out again for it.")
            if brief.change and not brief.draft and task["id"] in unedited:  # its draft came from an earlier stage
                brief = replace(brief, draft=read_brief(unedited[task["id"]], thread).draft)
            briefed.append(task | {"brief": _stored(brief, turn["id"], thread) if brief else ""})
    return briefed


def read_brief(task: AtomicTask, thread: Thread) -> Brief:
    if not (key := task.get("brief")):
        return Brief()
    turn_id, _, name = key.partition("/")
    if not isinstance(stored := read_turn_file(thread, turn_id, name), dict):
        raise MediaError("What its writer was to be told has gone from the workspace. Ask for it afresh.")
    conversation = tuple((role, text) for role, text in stored["conversation"])
    doubts = tuple(stored.get("doubts", ()))
    return Brief(conversation, stored["draft"], stored["change"], doubts, shape=stored.get("shape", ""))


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


def _is_reshaped(
    task: AtomicTask, old: AtomicTask, revised: EarlierTurn | None, situation: Situation, thread: Thread
) -> bool:
    """Whether what it wrote before is a design for a page of another shape."""
    skill = situation.catalogue[task["skill"]]
    if skill.shape(task["params"]) == skill.shape(old["params"]):
        return False
    earlier = revised or situation.history[0]
    return has_html(_draft(task, earlier, thread))


def _repeated(turn: Turn, past: Past, situation: Situation) -> EarlierTurn | None:
    """The turn just before, if a caller may be sending its plan again."""
    if not turn["from_caller"] or past.stage or not situation.history:
        return None
    last, reply = situation.history[0], next(filter(is_our_reply, reversed(past.messages)), None)
    is_next = turn.get("edited") or not reply or any(reply.id == one.turn_id for one in situation.history)
    revises = past.revised.turn_id if past.revised else None
    return last if is_next and (last.heard, last.revises) == (past.heard, revises) else None


def _doubts(past: Past, situation: Situation) -> list[str]:
    """The figures that were flagged, less those that the user has since said are right."""
    doubts, ids = list[str](), [message.id for message in past.messages]
    asked = [(number, message.text) for number, message in enumerate(past.messages) if message.type == "human"]
    for earlier in situation.history:
        if flagged := flagged_in(earlier.notes):
            # An agent's messages hold no reply of ours, so there the note itself marks the place.
            noted = (number for number, message in enumerate(past.messages) if flagged[0] in message.text)
            at = ids.index(earlier.turn_id) if earlier.turn_id in ids else next(noted, len(ids))
            since = [words for number, words in asked if number > at]
            doubts += [] if confirms(since) else flagged
    return list(dict.fromkeys([*flagged_in(past.stage.notes if past.stage else ()), *doubts]))[:MOST_DOUBTS]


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
    made = next(filter(None, map(earlier.made.get, [task["id"], *task["aliases"]])), ())
    return _passed(task, earlier) or text_of(made, thread)


def _passed(task: AtomicTask, earlier: EarlierTurn) -> str:
    """The finished content that the earlier plan held for it, if any. A text file is its own draft."""
    given = {one.id: one.params["content"] for one in earlier.plan.tasks if "content" in one.params}
    content = given[name] if (name := owner(task["id"], given)) else None
    is_typed = isinstance(content, dict) and content.keys() != TextFile.model_fields.keys()
    return json.dumps(content, ensure_ascii=False) if is_typed else ""


def _stored(brief: Brief, turn_id: str, thread: Thread) -> str:
    name = f"brief.{signature_of(asdict(brief))[:16]}"
    write_turn_file(thread, turn_id, name, asdict(brief))
    return f"{turn_id}/{name}"
