"""The `select_skills` node: from a request to a plan, and from one stage's results to the next stage."""

from typing import Any

from langchain_core.runnables import RunnableConfig

from omniio_langgraph.execution.secrecy import explain
from omniio_langgraph.harness.context import Harness
from omniio_langgraph.harness.conversation import before_reading, messages_for
from omniio_langgraph.harness.findings import later_question
from omniio_langgraph.harness.offline import select_offline
from omniio_langgraph.harness.spending import with_model_calls
from omniio_langgraph.harness.state import GraphState, Turn
from omniio_langgraph.planning.selector.prompting import Question
from omniio_langgraph.planning.selector.select import select_by_model
from omniio_langgraph.planning.situation import Selection
from omniio_langgraph.providers.model.usage import counting_usage


def select_skills(harness: Harness, state: GraphState, config: RunnableConfig) -> dict[str, Any]:
    turn = state["turn"]
    if turn["refused"] and not turn["attached"] and not state["work"]:
        return {}  # whatever was asked, it was asked of those files
    if state["work"] and (so_far := turn["so_far"]):
        turn = turn | {"ran": [task["id"] for task in so_far.get("tasks", ())]}
    with counting_usage() as calls:
        try:
            selection = _selection(harness, state, turn, config)
        except Exception as error:  # nothing that a user sends may raise
            selection = Selection(problems=[explain(error)])
    chosen = Turn(
        plan=selection.plan.as_json() if selection.plan else None,
        reply=selection.reply,
        problems=[*turn["problems"], *selection.problems],
        notices=[*turn["notices"], *selection.notices],
        language=selection.language or turn.get("language", ""),
        stand_ins={**turn.get("stand_ins", {}), **selection.stand_ins},
    )
    if selection.decided:
        chosen["unable"] = [*turn.get("unable", ()), *selection.problems]
    if state["work"]:
        chosen |= {"stage": turn.get("stage", 1) + 1, "edited": False}
    return {"turn": with_model_calls(turn, len(calls), *calls) | chosen}


def _selection(harness: Harness, state: GraphState, turn: Turn, config: RunnableConfig) -> Selection:
    situation = harness.situation(turn, state["assets"])
    if not harness.host:
        return select_offline(turn["request"], situation)
    before = [message for message in messages_for(state, config) if message.id != turn["message_id"]]
    question = (
        later_question(harness, state, before) if state["work"] else Question(turn["request"], before_reading(before))
    )
    return select_by_model(question, situation, harness.host)
