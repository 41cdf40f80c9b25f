"""A Hugging Face chat model on this machine, as a LangChain chat model. Tool calls are held to a JSON grammar."""

import json
import uuid
from collections.abc import Sequence
from functools import cache
from typing import Any

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from langchain_core.runnables import Runnable
from langchain_core.utils.function_calling import convert_to_openai_tool

from evals.local_runner import Completion, LocalRunner
from evals.templating import render

_runner = cache(LocalRunner)


class LocalChatModel(BaseChatModel):
    """Text only, and greedy. `model_name` is a repository with one safetensors file."""

    model_name: str
    max_tokens: int = 512

    @property
    def _llm_type(self) -> str:
        return "mistralrs"

    def model_post_init(self, context: Any) -> None:
        self.profile = {
            "max_input_tokens": 4096,
            "tool_calling": True,
            "image_inputs": False,
            "audio_inputs": False,
            "video_inputs": False,
            "pdf_inputs": False,
        }

    def load(self) -> None:
        """Download and load now, so that a wrong name costs no run."""
        _runner(self.model_name).complete(messages=[{"role": "user", "content": "Hello"}], max_tokens=1)

    def bind_tools(self, tools: Sequence[Any], *, tool_choice: Any = None, **_: Any) -> Runnable[Any, AIMessage]:
        functions = [convert_to_openai_tool(tool)["function"] for tool in tools]
        return self.bind(tools=functions, forced=tool_choice not in (None, "auto") and len(functions) == 1)

    def _generate(
        self, messages: list[BaseMessage], stop: list[str] | None = None, run_manager: Any = None, **bound: Any
    ) -> ChatResult:
        tools, forced = bound.get("tools") or [], bound.get("forced", False)
        turns = [_turn(message) for message in messages]
        schema = tools[0]["parameters"] if forced else _call_or_answer(tools) if tools else None
        if tools:
            system = turns.pop(0)["content"] if turns[0]["role"] == "system" else ""
            briefing = render("local_tools.md", system=system, tools=tools, forced=forced)
            turns.insert(0, {"role": "system", "content": briefing})
        result = self._complete(turns, schema, stop)
        reply = _parsed(result.text, tools[0]["name"] if forced else None) if schema else AIMessage(result.text)
        reply.response_metadata = {"finish_reason": result.finish_reason, "model_name": self.model_name}
        reply.usage_metadata = {
            "input_tokens": result.input_tokens,
            "output_tokens": result.output_tokens,
            "total_tokens": result.input_tokens + result.output_tokens,
        }
        return ChatResult(generations=[ChatGeneration(message=reply)])

    def _complete(
        self, turns: list[dict[str, str]], schema: dict[str, Any] | None, stop: list[str] | None
    ) -> Completion:
        compact = {"x-guidance": {"whitespace_flexible": False, "lenient": True}}
        grammar = {"grammar": json.dumps(schema | compact), "grammar_type": "json_schema"} if schema else {}
        return _runner(self.model_name).complete(messages=turns, max_tokens=self.max_tokens, stop_seqs=stop, **grammar)


def _turn(message: BaseMessage) -> dict[str, str]:
    if any(block["type"] in ("image", "audio", "video", "file") for block in message.content_blocks):
        raise ValueError("This model takes only text.")
    text = "\n".join(block["text"] for block in message.content_blocks if block["type"] == "text")
    if calls := getattr(message, "tool_calls", None):
        text = json.dumps({"tool": calls[0]["name"], "arguments": calls[0]["args"]})
    role = {"system": "system", "ai": "assistant"}.get(message.type, "user")
    return {"role": role, "content": f"The tool's result:\n{text}" if message.type == "tool" else text}


def _call_or_answer(tools: list[dict[str, Any]]) -> dict[str, Any]:
    def record(**fields: Any) -> dict[str, Any]:
        return {"type": "object", "properties": fields, "required": list(fields), "additionalProperties": False}

    closed = {"additionalProperties": False}
    calls = [record(tool={"const": tool["name"]}, arguments=tool["parameters"] | closed) for tool in tools]
    return {"anyOf": [*calls, record(answer={"type": "string"})]}


def _parsed(text: str, forced_tool: str | None) -> AIMessage:
    try:
        value = json.loads(text)
    except ValueError:  # cut off at `max_tokens`
        return AIMessage(text.removeprefix('{"answer":"'))
    if not forced_tool and "answer" in value:
        return AIMessage(value["answer"])
    name, arguments = (forced_tool, value) if forced_tool else (value["tool"], value["arguments"])
    return AIMessage("", tool_calls=[{"name": name, "args": arguments, "id": uuid.uuid4().hex}])
