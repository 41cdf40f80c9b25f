"""The tool loops that the agents share, so that they differ only in their tools."""

from typing import Any

from langchain.agents import create_agent
from langchain.agents.middleware import ModelCallLimitMiddleware
from langchain_core.language_models import BaseChatModel
from langgraph.checkpoint.memory import InMemorySaver

from evals.agents.interface import Question
from evals.metering import OutOfCalls


def run_loop(question: Question, given: dict[str, Any], **parts: Any) -> tuple[dict[str, Any], str, list[str]]:
    """The last state, the model's final words and any problem. What was made before a limit still counts."""
    middleware = [*parts.pop("middleware", ()), ModelCallLimitMiddleware(run_limit=question.max_steps)]
    agent: Any = create_agent(question.required_model, middleware=middleware, **parts)
    state: dict[str, Any] = {}
    try:
        for state in agent.stream(given, stream_mode="values"):  # noqa: B007 (the last one is wanted)
            pass
    except OutOfCalls as error:
        return state, "", [str(error)]
    if sum(message.type == "ai" for message in state["messages"]) > question.max_steps:
        return state, "", [f"No answer in {question.max_steps} steps."]
    return state, state["messages"][-1].text, []


class Conversation:
    """A tool loop that remembers its turns. Each turn has `max_steps` of its own."""

    def __init__(self, model: BaseChatModel, max_steps: int, **parts: Any) -> None:
        middleware = [*parts.pop("middleware", ()), ModelCallLimitMiddleware(run_limit=max_steps)]
        self._agent: Any = create_agent(model, middleware=middleware, checkpointer=InMemorySaver(), **parts)

    def say(self, given: dict[str, Any], **config: Any) -> dict[str, Any]:
        return dict(self._agent.invoke(given, {"configurable": {"thread_id": "job"}, **config}))
