"""Selecting skills with the host model: one structured call, and at most two repairs."""

from collections.abc import Callable, Sequence
from typing import Protocol

from omniio_langgraph.errors import PlanError, ProviderError
from omniio_langgraph.offline.rules.stated import read_outright
from omniio_langgraph.planning.expansion import expand
from omniio_langgraph.planning.selector.briefing import briefing
from omniio_langgraph.planning.selector.decision import Decision, decision_among
from omniio_langgraph.planning.selector.stated import departures
from omniio_langgraph.planning.situation import Selection, Situation


class Planner(Protocol):
    """What planning needs of the host model."""

    @property
    def context_tokens(self) -> int: ...

    def ask(
        self, messages: Sequence[tuple[str, str]], schema: type[Decision], check: Callable[[Decision], list[str]]
    ) -> Decision: ...


def select_by_model(
    request: str, conversation: Sequence[tuple[str, str]], situation: Situation, host: Planner
) -> Selection:
    if not request.strip() and not situation.attached:
        return Selection(problems=["The request is empty. Say what to make, or attach a file."])
    in_play, stated = read_outright(request, situation)
    runnable: list[Selection] = []  # valid plans, each with the stated values that it departs from

    def check(decision: Decision) -> list[str]:
        if not (plan := decision.plan()):
            if situation.attached and not decision.unable and not decision.reply.rstrip().endswith("?"):
                return ["Files are attached, and only a task can read them. Add the tasks that the request needs."]
            return (
                [] if decision.reply or decision.unable else ["There are no tasks and no reply. Give one or the other."]
            )
        try:
            work = expand(plan.as_json(), situation)
        except PlanError as error:
            return list(error.problems)
        unmet = list(departures(stated, work, situation.catalogue))
        runnable.append(Selection(plan, problems=[*decision.unable, *unmet]))
        return unmet

    try:
        messages = briefing(request, conversation, situation, in_play, host.context_tokens)
        decision = host.ask(messages, decision_among(tuple(situation.catalogue)), check)
    except ProviderError as error:
        return min(
            runnable, key=lambda one: len(one.problems), default=Selection(problems=[f"No plan was made. {error}"])
        )
    if decision.plan():
        return runnable[-1]
    unmade = ["The model planned no work for this request. Say it again more plainly."] if stated else []
    return Selection(reply=decision.reply, problems=decision.unable or unmade)
