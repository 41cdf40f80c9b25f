"""What stands between an expanded graph and its first wave: a dry run, the cap on spending, and approval."""

from collections.abc import Mapping
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.constants import CONFIG_KEY_CHECKPOINTER
from langgraph.types import Command, interrupt

from omniio_langgraph.harness.context import DRY_RUN, Harness
from omniio_langgraph.harness.events import announce
from omniio_langgraph.harness.forecast import Prospect, forecast
from omniio_langgraph.harness.orders import outcome_of
from omniio_langgraph.harness.state import GraphState, Outcome, Turn
from omniio_langgraph.media.formats.measure import counted
from omniio_langgraph.planning.work import Work
from omniio_langgraph.registry.turns import new_turn_id

_HOW_TO_ANSWER = 'Resume with "approve", "reject", or {"type": "edit", "plan": {...}}.'
_DECISIONS = {"approve": "approve", "yes": "approve", "true": "approve", "edit": "edit"}
_DECISIONS |= {"reject": "reject", "no": "reject", "false": "reject"}


def clear(harness: Harness, state: GraphState, work: Work, config: RunnableConfig) -> Turn | Command[Any]:
    """The turn, cleared to start; or where to go in place of starting."""
    turn, settings, dry = state["turn"], harness.settings, config["configurable"].get(DRY_RUN)
    cap, approval = settings.max_billable_calls, "never" if turn.get("edited") else settings.approval
    if not dry and cap is None and approval == "never":
        return turn | {"cleared": True}
    prospects = forecast(harness, turn, work, {})
    paid = [prospect for prospect in prospects if prospect["billable"]]
    problems = []
    if cap is not None and len(paid) > cap:
        calls = ", ".join(f"{call['id']} ({call['provider']})" for call in paid)
        problems.append(
            f"This needs {len(paid)} billable calls and `max_billable_calls` is {cap}, so nothing ran: {calls}. "
            "Ask for less, or raise the cap."
        )
    if dry:
        announce("forecast", tasks=prospects)
        outcomes = {
            task["id"]: _planned(outcome_of(task, "planned"), p)
            for task, p in zip(work["tasks"], prospects, strict=True)
        }
        problems += [f"{prospect['skill']}: {prospect['blocked']}" for prospect in prospects if prospect["blocked"]]
        reply = f"Dry run: {counted(len(prospects), 'tasks')} planned, {len(paid)} billable. Nothing was made."
        return _stop(turn | {"reply": reply}, problems, outcomes=outcomes)
    if problems:
        return _stop(turn, problems)
    turn = turn | {"cleared": True, "billed": len(paid)}
    if approval == "never" or (approval == "billable" and not paid):
        return turn
    if not config["configurable"].get(CONFIG_KEY_CHECKPOINTER):
        return _stop(turn, ["Approval is on, and waiting for it needs a checkpointer and a `thread_id`. Pass both."])
    return _decide(turn, {"type": "omniio.approval", "plan": work["plan"], "tasks": prospects, "billable_calls": paid})


def _decide(turn: Turn, question: dict[str, Any]) -> Turn | Command[Any]:
    help_ = _HOW_TO_ANSWER
    while True:
        answer = interrupt({**question, "help": help_})
        details = answer if isinstance(answer, Mapping) else {"type": answer}
        match _DECISIONS.get(str(details.get("type")).strip().lower()):
            case "approve":
                return turn
            case "reject":
                return _stop(turn, [f"The plan was rejected, so nothing ran. {details.get('message', '')}".strip()])
            case "edit" if details.get("plan"):
                # A turn's plan file is never rewritten, so the edited plan is a turn of its own.
                edited = {"id": new_turn_id(), "plan": details["plan"], "from_caller": True, "edited": True}
                return Command(goto="expand", update={"turn": turn | edited | {"cleared": False}, "work": None})
        help_ = f"That answer was not understood. {_HOW_TO_ANSWER}"


def _stop(turn: Turn, problems: list[str], **update: Any) -> Command[Any]:
    stopped = turn | {"problems": [*turn["problems"], *problems], "cleared": False}
    return Command(goto="respond", update={"turn": stopped, **update})


def _planned(outcome: Outcome, prospect: Prospect) -> Outcome:
    notes = {"A stored result would be reused.": prospect["reused"], "A billable call.": prospect["billable"]}
    outcome["report"]["provider"], outcome["report"]["error"] = prospect["provider"], prospect["blocked"] or None
    outcome["report"]["notices"] = [note for note, holds in notes.items() if holds]
    return outcome
