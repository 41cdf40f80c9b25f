"""How a task ended. Plain JSON, since it is kept in the state."""

from typing import Literal

from typing_extensions import TypedDict

from omniio_langgraph.registry.results import StoredResult

TaskStatus = Literal["done", "reused", "failed", "skipped", "planned"]


class TaskReport(TypedDict):
    """One atomic task of the turn."""

    id: str
    skill: str
    wave: int
    status: TaskStatus
    provider: str | None
    started: float | None
    finished: float | None
    asset_ids: list[str]
    notices: list[str]
    error: str | None


class TaskResult(TypedDict):
    """The report, and the asset ids that the task's dependants take."""

    report: TaskReport
    outputs: list[str]
    extras: dict[str, list[str]]  # by subtype
    shortfalls: list[str]


def new_result(
    task_id: str, skill: str, wave: int, status: TaskStatus, stored: StoredResult | None, error: str | None
) -> TaskResult:
    stored = stored or StoredResult([])
    extras: dict[str, list[str]] = {}
    for asset in stored.extras:
        extras.setdefault(asset["subtype"], []).append(asset["asset_id"])
    report = TaskReport(
        id=task_id,
        skill=skill,
        wave=wave,
        status=status,
        provider=None,
        started=None,
        finished=None,
        asset_ids=[asset["asset_id"] for asset in stored.outputs + stored.extras],
        notices=[*stored.notices, *stored.shortfalls],
        error=error,
    )
    outputs = [asset["asset_id"] for asset in stored.outputs]
    return TaskResult(report=report, outputs=outputs, extras=extras, shortfalls=stored.shortfalls)
