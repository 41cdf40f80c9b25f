"""A chat model that follows a script."""

import json
import re
import threading
from typing import Any

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, AIMessageChunk
from langchain_core.outputs import ChatGeneration, ChatGenerationChunk, ChatResult
from langchain_core.utils.function_calling import convert_to_openai_tool
from pydantic import BaseModel, Field

_TURN = threading.Lock()


class ScriptedModel(BaseChatModel):
    """Gives `replies` in order, and repeats the last one for ever.

    A reply is text, an AIMessage, an exception to raise, a dict or pydantic model (a tool call when a tool is bound,
    else JSON text), or a function from the messages to any of those. `calls` holds each call's messages, `prompts`
    their text, and `tools` the names bound to it. With `structured=False` the model has no tool calling.
    """

    replies: list[Any]
    structured: bool = True
    model_name: str = "scripted"
    calls: list[Any] = Field(default_factory=list)
    tools: list[Any] = Field(default_factory=list)

    @property
    def _llm_type(self):
        return "scripted"

    @property
    def prompts(self):
        return ["\n".join(message.text for message in call) for call in self.calls]

    def bind_tools(self, tools, **kwargs):
        if not self.structured:
            raise NotImplementedError
        return self.bind(tool_names=[convert_to_openai_tool(tool)["function"]["name"] for tool in tools])

    def _generate(self, messages, stop=None, run_manager=None, tool_names=(), **kwargs):
        with _TURN:
            number = len(self.calls)
            self.calls.append(messages)
            self.tools.append(list(tool_names))
        reply = self.replies[min(number, len(self.replies) - 1)]
        if callable(reply):
            reply = reply(messages)
        if isinstance(reply, Exception):
            raise reply
        if isinstance(reply, BaseModel) and not isinstance(reply, AIMessage):
            reply = reply.model_dump(mode="json")
        if isinstance(reply, dict) and tool_names:
            reply = AIMessage("", tool_calls=[{"name": tool_names[0], "args": reply, "id": f"call_{number}"}])
        if not isinstance(reply, AIMessage):
            reply = AIMessage(reply if isinstance(reply, str) else json.dumps(reply))
        return ChatResult(generations=[ChatGeneration(message=reply.model_copy())])


class StreamingModel(ScriptedModel):
    """Gives its text a word at a time to whoever streams."""

    def _stream(self, messages, stop=None, run_manager=None, **kwargs):
        reply = self._generate(messages, **kwargs).generations[0].message
        for word in re.findall(r"\s*\S+", reply.text):
            yield ChatGenerationChunk(message=AIMessageChunk(word))
        yield ChatGenerationChunk(message=AIMessageChunk("", tool_calls=reply.tool_calls, chunk_position="last"))
