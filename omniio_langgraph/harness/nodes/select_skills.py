"""The `select_skills` node: from a request to a plan."""

from collections.abc import Sequence
from typing import Any

from langchain_core.messages import BaseMessage
from langchain_core.runnables import RunnableConfig

from omniio_langgraph.execution.secrecy import explain
from omniio_langgraph.harness.attachments.messages import request_in
from omniio_langgraph.harness.context import Harness
from omniio_langgraph.harness.offline import select_offline
from omniio_langgraph.harness.reply import quotes_files
from omniio_langgraph.harness.state import GraphState
from omniio_langgraph.planning.selector.select import select_by_model
from omniio_langgraph.planning.situation import Selection


def select_skills(harness: Harness, state: GraphState, config: RunnableConfig) -> dict[str, Any]:
    turn = state["turn"]
    if turn["refused"] and not turn["attached"]:
        return {}  # whatever was asked, it was asked of those files
    try:
        situation = harness.situation(turn, state["assets"])
        if harness.host:
            conversation = _conversation(state["messages"], turn["message_id"])
            selection = select_by_model(turn["request"], conversation, situation, harness.host)
        else:
            selection = select_offline(turn["request"], situation)
    except Exception as error:  # nothing that a user sends may raise
        selection = Selection(problems=[explain(error)])
    chosen = {
        "plan": selection.plan.as_json() if selection.plan else None,
        "reply": selection.reply,
        "problems": [*turn["problems"], *selection.problems],
        "notices": [*turn["notices"], *selection.notices],
    }
    return {"turn": turn | chosen}


def _conversation(messages: Sequence[BaseMessage], this_request: str | None) -> list[tuple[str, str]]:
    """What was said before, without tool results or our own answers: a file's words must not reach the selector."""
    said = [m for m in messages if m.type in ("system", "human", "ai") and m.id != this_request and not quotes_files(m)]
    return [(message.type, words) for message in said if (words := request_in(message).strip())]
