"""The `ingest` node: begin a turn, and register what came with it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

from langchain_core.messages import BaseMessage
from langchain_core.runnables import RunnableConfig

from omniio_langgraph.errors import MediaError
from omniio_langgraph.harness.attachments.messages import ingest_attachments, request_in
from omniio_langgraph.harness.attachments.uploads import attached_files
from omniio_langgraph.harness.context import Harness, is_remembered
from omniio_langgraph.harness.conversation import agent_looks
from omniio_langgraph.harness.keeping import library_for
from omniio_langgraph.harness.reply.message import is_our_reply, ticket_in
from omniio_langgraph.harness.spending import open_budget
from omniio_langgraph.harness.state import GraphState, Turn
from omniio_langgraph.registry.asset import Asset
from omniio_langgraph.registry.copies import inherit
from omniio_langgraph.registry.thread import Thread
from omniio_langgraph.registry.turns import new_turn_id, stored_turns


def ingest(harness: Harness, state: GraphState, config: RunnableConfig) -> dict[str, Any]:
    thread, messages = harness.thread_for(config), state["messages"]
    turn_id, message = new_turn_id(), _latest_request(messages)
    if is_remembered(config) and (last := next(filter(ticket_in, reversed(messages)), None)):
        with suppress(OSError):  # a plan that names one of its assets will report the cause
            inherit(thread, ticket_in(last), state.get("assets") or {}, str(last.id))
    with attached_files(state.get("attachments"), harness.settings, harness.workspace) as (paths, problems):
        ingested = ingest_attachments([] if problems else paths, messages, thread, turn_id, harness.settings)
    turn = Turn(
        id=turn_id,
        thread=thread.key,
        message_id=message.id if message else None,
        request=request_in(message) if message else "",
        attached=[asset["asset_id"] for asset in ingested.assets],
        refused=ingested.refused,
        plan=state.get("plan"),
        from_caller=state.get("plan") is not None,
        caller_looks=agent_looks(config),
        problems=[*problems, *ingested.refused.values()],
        notices=[],
        invalid=bool(problems),
        budget=open_budget(thread, turn_id),
    )
    if library := library_for(harness.workspace, config):
        turn |= {
            "library": library.owner.key,
            "kept": {name: one["asset_id"] for name, one in library.assets().items()},
        }
    records = [*_lost_records(thread, messages, state.get("assets") or {}), *ingested.assets]
    # One-turn keys are cleared here and stay in the output, or a parent graph would send the old plan again.
    update: dict[str, Any] = {"turn": turn, "outcomes": {}} | dict.fromkeys(("work", "arrivals", "attachments", "plan"))
    new = {"assets": {asset["asset_id"]: asset for asset in records}, "messages": ingested.messages}
    return update | {key: value for key, value in new.items() if value}


def _latest_request(messages: Sequence[BaseMessage]) -> BaseMessage | None:
    for message in reversed(messages):
        if is_our_reply(message):
            break
        if message.type == "human" and request_in(message).strip():
            return message
    return None


def _lost_records(thread: Thread, messages: Sequence[BaseMessage], known: Mapping[str, Asset]) -> list[Asset]:
    """Records that a parent graph did not keep: it has no `assets` key, or our last run in it was cut short."""
    records: list[Asset] = []
    if len(messages) < 2:
        return records
    with suppress(OSError):
        ids = thread.asset_ids() if not known and any(map(is_our_reply, messages)) else []
        for plan, outcome in islice(stored_turns(thread), 1):
            if not outcome and any(message.id == plan["message_id"] for message in messages):
                ids += plan["uses"]
        for asset_id in dict.fromkeys(asset_id for asset_id in ids if asset_id not in known):
            with suppress(MediaError):
                records.append(thread.record(asset_id))
    return sorted(records, key=lambda asset: asset["turn_id"])
