"""The expanded graph, the paper's Declare Execution Graph. Plain JSON, since it is kept in the state."""

from typing import Any, NotRequired, TypedDict

from omniio_langgraph.media.formats.modality import Modality
from omniio_langgraph.registry.asset import Naming


class Edge(TypedDict):
    """Where an input or a deliverable comes from."""

    source: str  # an atomic task's id, or an asset's
    is_task: bool
    pick: str  # "" for a task's outputs, "2" for one of them, "keyframe" or "keyframe.2" for its extras
    part: str  # of typed content, such as "scenes.2"
    role: NotRequired[str]  # "logo", "fonts" or "template", for an input that a parameter names


class AtomicTask(TypedDict):
    """A task that one provider can do, with its inputs as edges."""

    id: str
    aliases: list[str]  # the ids of identical tasks that were merged into it
    skill: str
    prompt: str
    params: dict[str, Any]
    take: int
    inputs: list[Edge]
    wave: int
    type: Modality
    subtype: str
    guides: list[str]  # the experts and scenarios above it
    blocked: str  # why it cannot run, if that is known before the first wave
    reworks: int
    feedback: list[str]  # from the review that asked for the latest rework
    optional: NotRequired[list[str]]  # the inputs that it can do without, so long as it gets one
    change: NotRequired[str]  # for a writer: what revisions have asked it to alter, one on each line
    brief: NotRequired[str]  # for a writer: where the thread holds its Brief
    naming: NotRequired[Naming]


class TaskGraph(TypedDict):
    tasks: list[AtomicTask]  # each after its inputs
    deliver: dict[str, list[Edge]]  # by entry of the plan's `deliver`
    plan: dict[str, Any]  # with scenarios unfolded and files named by asset id: what a revision amends
    revises: str | None
    asked: list[str]  # in a revision, the entries to deliver even if they have not changed
    touched: list[str]  # in a revision, the tasks that it names
    reworded: NotRequired[bool]  # in a revision: whether it asks for other words
    rewords: NotRequired[list[str]]  # in a revision: the earlier tasks that are to come out otherwise
    then: NotRequired[list[str]]  # the skills of the stages to come
    keep: NotRequired[dict[str, list[Edge]]]  # by the name to keep it under. None forgets that name


def needs_of(task: AtomicTask) -> list[str]:
    return list(dict.fromkeys(edge["source"] for edge in task["inputs"] if edge["is_task"]))


def is_given(task: AtomicTask) -> bool:
    """Whether it is a `write` task whose content the plan holds already."""
    return task["skill"] == "write" and "content" in task["params"]
