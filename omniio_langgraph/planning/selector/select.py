"""Selecting skills with the host model: one structured call for each stage, and at most two repairs."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol

from omniio_langgraph.errors import PlanError, ProviderError
from omniio_langgraph.planning.expansion import expand
from omniio_langgraph.planning.plan import Plan
from omniio_langgraph.planning.selector.decision import Decision, decision_among
from omniio_langgraph.planning.selector.prompting import Question, planning_messages, repair_procedures
from omniio_langgraph.planning.situation import Selection, Situation
from omniio_langgraph.planning.stages import MOST_STAGES, Stage, extended, overreach


class Planner(Protocol):
    """What planning needs of the host model."""

    @property
    def context_tokens(self) -> int: ...

    def ask(
        self,
        messages: Sequence[tuple[str, Any]],
        schema: type[Decision],
        check: Callable[[Decision], list[str]],
        advice: Callable[[Decision], str],
    ) -> Decision: ...


def select_by_model(question: Question, situation: Situation, host: Planner) -> Selection:
    """In a later stage, the selection's plan is the whole plan so far, which is closed if nothing is added to it."""
    stage = question.stage
    if not question.request.strip() and not situation.attached and not stage:
        return Selection(problems=["The request is empty. Say what to make, or attach a file."])

    def check(decision: Decision) -> list[str]:
        try:
            return _problems(decision, stage, situation)
        except PlanError as error:
            return list(error.problems)

    def procedures(rejected: Decision) -> str:
        return repair_procedures((task.skill for task in rejected.tasks), question, situation, host.context_tokens)

    try:
        messages = planning_messages(question, situation, host.context_tokens)
        decision = host.ask(messages, _schema(stage, situation), check, procedures)
    except ProviderError as error:
        closed = extended(stage, Plan(), "", situation) if stage else None  # what was made is still delivered
        return Selection(closed, problems=[f"No plan was made. {error}"])
    plan = _plan_of(decision, stage)
    return Selection(
        extended(stage, plan or Plan(), decision.reply, situation) if stage else plan,
        decision.reply,
        decision.unable,
        language=decision.language.strip().lower()[:12],
        stand_ins={pair.name: pair.value for pair in decision.stand_ins if pair.value},
        decided=True,
    )


def _problems(decision: Decision, stage: Stage | None, situation: Situation) -> list[str]:
    if plan := _plan_of(decision, stage):
        task_graph = expand((extended(stage, plan, decision.reply, situation) if stage else plan).as_json(), situation)
        return list(overreach(stage, plan, task_graph, situation)) if stage else []
    if situation.attached and not stage and not decision.unable and not _is_a_question(decision.reply):
        return ["Files are attached, and only a task can read them. Add the tasks that the request needs."]
    return [] if decision.reply or decision.unable else ["There are no tasks and no reply. Give one or the other."]


def _plan_of(decision: Decision, stage: Stage | None) -> Plan | None:
    return None if stage and not (decision.tasks or decision.deliver or decision.drop) else decision.plan()


def _is_a_question(reply: str) -> bool:
    return reply.rstrip().endswith(("?", "？", "؟"))


def _schema(stage: Stage | None, situation: Situation) -> type[Decision]:
    offered = [skill for skill in situation.offered if skill.level != "advice"]
    hidden = {
        "then": stage and stage.number == MOST_STAGES,
        "advice": len(offered) == len(situation.offered),
        "keep": stage or not situation.can_keep,
        "stand_ins": not situation.stand_ins,
    }
    skills = stage.so_far.then if stage else [skill.name for skill in offered]
    return decision_among(tuple(skills), tuple(name for name, is_hidden in hidden.items() if is_hidden))
