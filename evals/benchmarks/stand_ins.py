"""A model and a provider that only take time, so that what is left is the harness's own cost."""

import json
import time
import uuid
from collections.abc import Callable, Sequence
from typing import Any

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage
from langchain_core.messages.utils import count_tokens_approximately
from langchain_core.outputs import ChatGeneration, ChatResult
from langchain_core.utils.function_calling import convert_to_openai_tool
from pydantic import Field

from omniio_langgraph import Job

SKILL = "generate-markdown"
Calls = list[tuple[str, dict[str, Any]]]


class SimulatedModel(BaseChatModel):
    """`answer` gets the messages and the names of the tools on offer, and gives text or tool calls."""

    answer: Callable[[list[BaseMessage], list[str]], str | Calls]
    seconds: float = 0
    input_tokens: list[int] = Field(default_factory=list)  # of each call, tool schemas included, at 4 characters each

    @property
    def _llm_type(self) -> str:
        return "simulated"

    def bind_tools(self, tools: Sequence[Any], **_: Any) -> Any:
        return self.bind(tools=[convert_to_openai_tool(tool)["function"] for tool in tools])

    def _generate(self, messages: list[BaseMessage], *_: Any, tools: Sequence[Any] = (), **__: Any) -> ChatResult:
        self.input_tokens.append(count_tokens_approximately(messages) + len(json.dumps(tools)) // 4)
        time.sleep(self.seconds)
        said = self.answer(messages, [tool["name"] for tool in tools])
        if isinstance(said, str):
            return ChatResult(generations=[ChatGeneration(message=AIMessage(said))])
        calls = [{"name": name, "args": arguments, "id": uuid.uuid4().hex} for name, arguments in said]
        return ChatResult(generations=[ChatGeneration(message=AIMessage("", tool_calls=calls))])


def sleeper(job: Job) -> str:
    """Its prompt is a name and a number of seconds."""
    time.sleep(float(job.prompt.split()[1]))
    return job.prompt


def task(name: str, seconds: float = 0, inputs: Sequence[str] = ()) -> dict[str, Any]:
    return {"id": name, "skill": SKILL, "prompt": f"{name} {seconds}", "inputs": list(inputs)}


def turn(*tasks: dict[str, Any]) -> dict[str, Any]:
    return {"messages": [("user", "Go on.")], "plan": {"tasks": list(tasks)}}


def planner(messages: list[BaseMessage], tools: list[str]) -> str | Calls:
    """An agent that runs a plan of one new task in each turn, if it has the tool."""
    if messages[-1].type == "human" and "run_plan" in tools:
        return [("run_plan", {"tasks": [task(uuid.uuid4().hex)]})]
    return "Here it is."
