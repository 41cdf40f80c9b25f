"""What a graph would cost, before it runs."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from omniio_langgraph.errors import MediaError
from omniio_langgraph.execution.chain import find_stored
from omniio_langgraph.execution.task_result import TaskResult
from omniio_langgraph.harness.context import Harness
from omniio_langgraph.harness.job_specs import spec_for
from omniio_langgraph.harness.state import Turn
from omniio_langgraph.harness.task_results import result_of
from omniio_langgraph.planning.task_graph import TaskGraph, needs_of
from omniio_langgraph.planning.waves import with_dependants


def forecast(
    harness: Harness, turn: Turn, task_graph: TaskGraph, settled: Mapping[str, TaskResult]
) -> list[dict[str, Any]]:
    """One row for each task that is still to run. A task counts as reused only when that is certain."""
    thread, known, rows = harness.thread_of(turn), dict(settled), []
    doomed = with_dependants(task_graph["tasks"], {task["id"] for task in task_graph["tasks"] if task["blocked"]})
    for task in task_graph["tasks"]:
        if task["id"] in settled:
            continue
        usable = (
            [] if task["id"] in doomed else [provider for provider in harness.chain_for(task) if not provider.lacks()]
        )
        found = None
        if task["id"] not in doomed and all(name in known for name in needs_of(task)):
            with suppress(MediaError, OSError):
                spec = spec_for(harness, task, known, thread, turn["id"], [], bool(task_graph["revises"]))
                found = find_stored(spec, harness.chain_for(task), thread, harness.settings.reuse == "workspace")
        if found:
            known[task["id"]] = result_of(task, "reused", found[1])
        paid = None if found else next((provider for provider in usable if provider.billable), None)
        provider = found[0] if found else usable[0] if usable else None
        rows.append(
            {
                "id": task["id"],
                "skill": task["skill"],
                "wave": task["wave"],
                "needs": needs_of(task),
                "provider": provider.name if provider else None,
                "reused": bool(found),
                "billable": bool(paid),  # it may be paid for, by its first provider or by a fallback
                "blocked": task["blocked"],
            }
        )
    return rows
