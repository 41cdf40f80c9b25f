"""What stands between an expanded graph and its first wave: a dry run, the cap on spending, and approval."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.constants import CONFIG_KEY_CHECKPOINTER
from langgraph.types import Command, interrupt

from omniio_langgraph.errors import PlanError
from omniio_langgraph.execution.task_result import TaskResult
from omniio_langgraph.harness.context import DRY_RUN, Harness
from omniio_langgraph.harness.events import announce
from omniio_langgraph.harness.forecast import forecast
from omniio_langgraph.harness.spending import paid_calls, past_the_cap
from omniio_langgraph.harness.state import GraphState, Turn
from omniio_langgraph.harness.task_results import result_of
from omniio_langgraph.media.formats.measure import counted
from omniio_langgraph.planning.plan import read_plan
from omniio_langgraph.planning.revision import as_revision, revised_turn
from omniio_langgraph.planning.task_graph import TaskGraph
from omniio_langgraph.registry.turns import new_turn_id

_HOW_TO_ANSWER = 'Resume with "approve", "reject", or {"type": "edit", "plan": {...}}.'
_DECISIONS = {"approve": "approve", "yes": "approve", "true": "approve", "edit": "edit"}
_DECISIONS |= {"reject": "reject", "no": "reject", "false": "reject"}


def check_approval(
    harness: Harness, state: GraphState, task_graph: TaskGraph, config: RunnableConfig
) -> Turn | Command[Any]:
    """The turn, approved to start; or where to go in place of starting."""
    turn, settings, dry = state["turn"], harness.settings, config["configurable"].get(DRY_RUN)
    cap, approval = settings.max_billable_calls, "never" if turn.get("edited") else settings.approval
    if not dry and cap is None and approval == "never":
        return turn | {"cleared": True}
    rows = forecast(harness, turn, task_graph, state["outcomes"])
    paid = [row for row in rows if row["billable"]]
    problems, nothing = [], "nothing more" if state["outcomes"] else "nothing"
    if excess := past_the_cap(harness, turn, len(paid)):
        calls = ", ".join(f"{call['id']} ({call['provider']})" for call in paid)
        problems.append(f"{excess}, so {nothing} ran: {calls}. Ask for less, or raise the cap.")
    if dry:
        announce("forecast", tasks=rows)
        outcomes = {
            task["id"]: _planned(result_of(task, "planned"), row)
            for task, row in zip(task_graph["tasks"], rows, strict=True)
        }
        problems += [f"{row['skill']}: {row['blocked']}" for row in rows if row["blocked"]]
        reply = f"Dry run: {counted(len(rows), 'tasks')} planned, {len(paid)} billable. Nothing was made."
        if then := task_graph.get("then"):
            reply += f" With their results, the model may go on to plan {', '.join(then)}."
        return _stop(turn | {"reply": reply, "unable": [*turn["problems"], *problems]}, problems, outcomes=outcomes)
    if problems:
        return _stop(turn, problems)
    is_idle_stage = not rows and (task_graph.get("then") or turn.get("stage", 1) > 1)
    if approval == "never" or (approval == "billable" and not paid) or is_idle_stage:
        return turn | {"cleared": True}
    if not config["configurable"].get(CONFIG_KEY_CHECKPOINTER):
        return _stop(turn, ["Approval is on, and waiting for it needs a checkpointer and a `thread_id`. Pass both."])
    plan = task_graph["plan"] | ({"then": task_graph["then"]} if task_graph.get("then") else {})
    question = {"type": "omniio.approval", "plan": plan, "tasks": rows, "billable_calls": paid}
    return _decide(turn, question, partial(_linked, harness, state, task_graph), paid_calls(harness, turn))


def _linked(harness: Harness, state: GraphState, task_graph: TaskGraph, edited: Any) -> Any:
    """A revision is shown as the whole plan that it comes to, so its edit has to be made a revision again."""
    with suppress(PlanError):  # expansion reports it
        if task_graph["revises"]:
            situation = harness.situation(state["turn"], state["assets"])
            whole, problems = read_plan(edited, situation.max_tasks)
            if not problems and not whole.revises:
                return as_revision(whole, revised_turn(task_graph["revises"], situation), task_graph["asked"]).as_json()
    return edited


def _decide(turn: Turn, question: dict[str, Any], linked: Callable[[Any], Any], paid: int) -> Turn | Command[Any]:
    help_ = _HOW_TO_ANSWER
    while True:
        answer = interrupt({**question, "help": help_})
        details = answer if isinstance(answer, Mapping) else {"type": answer}
        match _DECISIONS.get(str(details.get("type")).strip().lower()):
            case "approve":
                return turn | {"cleared": True}
            case "reject":
                return _stop(turn, [f"The plan was rejected, so nothing ran. {details.get('message', '')}".strip()])
            case "edit" if details.get("plan"):
                # A turn's plan file is never rewritten, so the edited plan is a turn of its own.
                edited = {"id": new_turn_id(), "plan": linked(details["plan"]), "from_caller": True, "edited": True}
                edited |= {"stage": 1, "reply": "", "paid_before": paid}
                return Command(goto="expand", update={"turn": turn | edited, "work": None})
        help_ = f"That answer was not understood. {_HOW_TO_ANSWER}"


def _stop(turn: Turn, problems: list[str], **update: Any) -> Command[Any]:
    stopped = turn | {"problems": [*turn["problems"], *problems], "cleared": False}
    return Command(goto="respond", update={"turn": stopped, **update})


def _planned(result: TaskResult, row: Mapping[str, Any]) -> TaskResult:
    notes = {"A stored result would be reused.": row["reused"], "A billable call.": row["billable"]}
    result["report"]["provider"], result["report"]["error"] = row["provider"], row["blocked"] or None
    result["report"]["notices"] = [note for note, holds in notes.items() if holds]
    return result
