"""Selecting skills with the host model: one structured call, and at most two repairs."""

from collections.abc import Callable, Sequence
from typing import Protocol

from omniio_langgraph.errors import PlanError, ProviderError
from omniio_langgraph.planning.expansion import expand
from omniio_langgraph.planning.selector.decision import Decision, decision_among
from omniio_langgraph.planning.selector.prompting import planning_messages, repair_procedures
from omniio_langgraph.planning.situation import Selection, Situation


class Planner(Protocol):
    """What planning needs of the host model."""

    @property
    def context_tokens(self) -> int: ...

    def ask(
        self,
        messages: Sequence[tuple[str, str]],
        schema: type[Decision],
        check: Callable[[Decision], list[str]],
        advice: Callable[[Decision], str],
    ) -> Decision: ...


def select_by_model(
    request: str, conversation: Sequence[tuple[str, str]], situation: Situation, host: Planner
) -> Selection:
    if not request.strip() and not situation.attached:
        return Selection(problems=["The request is empty. Say what to make, or attach a file."])

    def check(decision: Decision) -> list[str]:
        if not (plan := decision.plan()):
            if situation.attached and not decision.unable and not decision.reply.rstrip().endswith("?"):
                return ["Files are attached, and only a task can read them. Add the tasks that the request needs."]
            return (
                [] if decision.reply or decision.unable else ["There are no tasks and no reply. Give one or the other."]
            )
        try:
            expand(plan.as_json(), situation)
        except PlanError as error:
            return list(error.problems)
        return []

    def procedures(rejected: Decision) -> str:
        return repair_procedures((task.skill for task in rejected.tasks), situation, host.context_tokens)

    try:
        messages = planning_messages(request, conversation, situation, host.context_tokens)
        decision = host.ask(messages, decision_among(tuple(situation.catalogue)), check, procedures)
    except ProviderError as error:
        return Selection(problems=[f"No plan was made. {error}"])
    plan = decision.plan()
    return Selection(plan, reply="" if plan else decision.reply, problems=decision.unable)
