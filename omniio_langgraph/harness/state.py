"""The graph's state. It holds plain JSON and messages, never bytes."""

import hashlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, Literal, NotRequired, cast

from langchain_core.messages import (
    AnyMessage,
    BaseMessage,
    MessageLikeRepresentation,
    RemoveMessage,
    convert_to_messages,
)
from langchain_core.messages.ai import UsageMetadata
from langgraph.channels.delta import DeltaChannel
from langgraph.graph.message import REMOVE_ALL_MESSAGES
from langgraph.types import Interrupt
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


class Usage(TypedDict):
    """What one turn used. The tokens are those that the model reported."""

    model_calls: int
    input_tokens: int
    output_tokens: int
    paid_calls: int  # to billable providers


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
    usage: NotRequired[Usage]


class OmniInput(TypedDict):
    """One turn, as `invoke` takes it."""

    messages: Sequence[MessageLikeRepresentation] | MessageLikeRepresentation
    attachments: NotRequired[Sequence[Path | str] | None]
    plan: NotRequired[Mapping[str, Any] | str | None]
    assets: NotRequired[Mapping[str, Asset]]


class OmniOutput(TypedDict):
    """What `invoke` gives: `OmniState`, with the keys that a finished turn always has."""

    messages: list[AnyMessage]
    attachments: NotRequired[None]
    plan: NotRequired[None]
    assets: dict[str, Asset]
    deliverables: list[str]
    tasks: list[TaskReport]
    status: Status
    problems: list[str]
    usage: Usage
    __interrupt__: NotRequired[list[Interrupt]]  # while it waits for approval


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
    caller_looks: bool  # the agent that sent the plan will be shown previews
    library: str  # the workspace's key for the user's kept files, if they can keep any
    kept: dict[str, str]  # asset ids by name
    reply: str
    language: str
    stand_ins: dict[str, str]  # by skill, how the planner would say in that language that it is one
    unable: list[str]  # the problems that the planner stated itself. Absent where no model planned
    usage: UsageMetadata | None
    model_calls: int
    streamed: str  # the start of the reply, if the user has seen it already
    stage: int  # from 1
    so_far: dict[str, Any] | None  # the plan as its stages gave it, while another is to come
    staged: list[str]  # the plan's tasks that were written after files had been read
    ran: list[str]  # the plan's tasks that earlier stages gave
    settled: list[str]  # the atomic tasks that earlier stages finished
    standing: list[str]  # in a revision, the atomic tasks that stay as the amended turn left them
    problems: list[str]
    notices: list[str]
    invalid: bool
    earlier: dict[str, Any]  # in a revision, what the amended turn `made`, and its `results`
    cleared: bool  # to start: approved, and within the cap on billable calls
    edited: bool  # by the person who approves it
    budget: list[str]  # from `open_budget`
    paid_before: int  # the paid calls of its stages before a plan was edited, which gave it another id
    billed: int  # in place of a budget, in a turn that an earlier release began
    rounds: list[dict[str, Any]]  # for each finished round, its `changes` and the `faults` that reviews found
    rounds_before: int  # those of earlier stages
    changes: dict[str, Any]  # what rework has done to each task
    drafts: dict[str, list[str]]  # each task's outputs in the round before


def round_of(turn: Turn) -> int:
    """From 0, and counted on through the stages, so that it tells one run of a task from another."""
    return turn.get("rounds_before", 0) + len(turn["rounds"])


def _gather(known: list[dict[str, Any]], new: list[dict[str, Any]] | None) -> list[dict[str, Any]]:
    return [] if new is None else known + new


class GraphState(OmniState):
    turn: Turn
    work: TaskGraph | None
    outcomes: dict[str, TaskResult]  # by task id
    # From each task of the running wave: its TaskResult as `outcome`, its assets as `records`, and perhaps
    # its `model_calls`, their `usage`, and what it has `streamed`.
    arrivals: Annotated[list[dict[str, Any]], _gather]
