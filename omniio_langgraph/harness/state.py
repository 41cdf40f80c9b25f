"""The graph's state. It holds plain JSON and messages, never bytes."""

import hashlib
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, Literal, NotRequired, cast

from langchain_core.messages import AnyMessage, BaseMessage, RemoveMessage, convert_to_messages
from langgraph.channels.delta import DeltaChannel
from langgraph.graph.message import REMOVE_ALL_MESSAGES
from typing_extensions import TypedDict

from omniio_langgraph.execution.task_result import TaskReport, TaskResult
from omniio_langgraph.planning.task_graph import TaskGraph
from omniio_langgraph.registry.asset import Asset
from omniio_langgraph.registry.reducer import merge_assets

Status = Literal["done", "partial", "invalid"]


def merge_messages(known: Sequence[AnyMessage] | None, writes: Sequence[Any]) -> list[AnyMessage]:
    """`add_messages` for a delta channel, which replays its writes: an id that it gives must be the same each time."""
    merged: dict[str, BaseMessage] = {str(message.id): message for message in known or ()}
    for write in writes:
        for message in convert_to_messages(write if isinstance(write, list) else [write]):
            if isinstance(message, RemoveMessage):
                merged = {key: kept for key, kept in merged.items() if message.id not in (key, REMOVE_ALL_MESSAGES)}
                continue
            if not message.id:
                name = hashlib.sha256(f"{len(merged)} {message.type} {message.content!r}".encode()).hexdigest()[:32]
                message = message.model_copy(update={"id": name})
            merged[str(message.id)] = message
    return cast(list[AnyMessage], list(merged.values()))


# Delta channels store each write once. With plain reducers, checkpoints grow with the square of the conversation.
# A turn reads back to the older of their last snapshots, and both come about every 50 turns.
Messages = Annotated[list[AnyMessage], DeltaChannel(merge_messages)]
Assets = Annotated[dict[str, Asset], DeltaChannel(merge_assets, snapshot_frequency=50)]


class OmniState(TypedDict):
    """What the graph takes and gives. A parent graph can use it, or extend it."""

    messages: Messages
    attachments: NotRequired[list[Path | str] | None]  # for one turn
    plan: NotRequired[dict[str, Any] | None]  # for one turn
    assets: NotRequired[Assets]
    deliverables: NotRequired[list[str]]
    tasks: NotRequired[list[TaskReport]]
    status: NotRequired[Status]
    problems: NotRequired[list[str]]


class Turn(TypedDict, total=False):
    """What the nodes pass on within one turn."""

    id: str
    thread: str  # its key in the workspace
    message_id: str | None
    request: str
    attached: list[str]
    refused: dict[str, str]  # the cause, by file name
    plan: Any
    from_caller: bool
    reply: str
    problems: list[str]
    notices: list[str]
    invalid: bool
    earlier: dict[str, Any]  # in a revision, what the amended turn `made`, and its `results`
    cleared: bool  # to start: approved, and within the cap on billable calls
    edited: bool  # by the person who approves it
    billed: int
    rounds: list[dict[str, Any]]  # for each finished round, its `changes` and the `faults` that reviews found
    changes: dict[str, Any]  # what rework has done to each task
    drafts: dict[str, list[str]]  # each task's outputs in the round before


def _gather(known: list[dict[str, Any]], new: list[dict[str, Any]] | None) -> list[dict[str, Any]]:
    return [] if new is None else known + new


class GraphState(OmniState):
    turn: Turn
    work: TaskGraph | None
    outcomes: dict[str, TaskResult]  # by task id
    # From each task of the running wave: its TaskResult as `outcome`, and its assets as `records`.
    arrivals: Annotated[list[dict[str, Any]], _gather]
