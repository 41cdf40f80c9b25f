"""What a graph would cost, before it runs."""

from collections.abc import Mapping
from contextlib import suppress
from typing import TypedDict

from omniio_langgraph.errors import MediaError
from omniio_langgraph.execution.chain import find_stored
from omniio_langgraph.harness.context import Harness
from omniio_langgraph.harness.orders import order_for, outcome_of
from omniio_langgraph.harness.state import Outcome, Turn
from omniio_langgraph.planning.waves import with_dependants
from omniio_langgraph.planning.work import Work, needs_of


class Prospect(TypedDict):
    id: str
    skill: str
    wave: int
    needs: list[str]
    provider: str | None
    reused: bool
    billable: bool  # it may be paid for, by its first provider or by a fallback
    blocked: str


def forecast(harness: Harness, turn: Turn, work: Work, settled: Mapping[str, Outcome]) -> list[Prospect]:
    """One entry for each task that is still to run. A task counts as reused only when that is certain."""
    thread, known, prospects = harness.thread_of(turn), dict(settled), []
    doomed = with_dependants(work["tasks"], {task["id"] for task in work["tasks"] if task["blocked"]})
    for task in work["tasks"]:
        if task["id"] in settled:
            continue
        usable = [] if task["id"] in doomed else harness.usable(task["skill"])
        found = None
        if task["id"] not in doomed and all(name in known for name in needs_of(task)):
            with suppress(MediaError, OSError):
                order = order_for(harness, task, known, thread, turn["id"], [], bool(work["revises"]))
                found = find_stored(order, harness.chains[task["skill"]], thread, harness.settings.reuse == "workspace")
        if found:
            known[task["id"]] = outcome_of(task, "reused", found[1])
        paid = None if found else next((provider for provider in usable if provider.billable), None)
        provider = found[0] if found else usable[0] if usable else None
        prospects.append(
            Prospect(
                id=task["id"],
                skill=task["skill"],
                wave=task["wave"],
                needs=needs_of(task),
                provider=provider.name if provider else None,
                reused=bool(found),
                billable=bool(paid),
                blocked=task["blocked"],
            )
        )
    return prospects
