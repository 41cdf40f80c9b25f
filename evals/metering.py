"""Counting one task's model calls and tokens, wherever in the agent they are made."""

import threading
from typing import Any

from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.messages import BaseMessage
from langchain_core.outputs import LLMResult

THROUGH_THE_RELAY = "through the relay"


class OutOfCalls(Exception):
    """The task has used all the model calls that the run allows it."""


def served_by(reply: BaseMessage) -> str:
    """The model that a reply says it came from. An alias or a gateway may stand for another than was asked for."""
    name = str(reply.response_metadata.get("model_name") or reply.response_metadata.get("model") or "")
    return f"an unnamed model, {THROUGH_THE_RELAY}" if name == "relay" else name


class Meter(BaseCallbackHandler):
    raise_error = True

    def __init__(self, most_calls: int | None = None) -> None:
        self.most_calls, self.calls, self.input_tokens, self.output_tokens = most_calls, 0, 0, 0
        self.models, self._lock = set[str](), threading.Lock()

    def on_chat_model_start(self, *_: Any, **__: Any) -> None:
        with self._lock:
            if self.calls == self.most_calls:
                raise OutOfCalls(f"The limit of {self.most_calls} model calls was reached.")
            self.calls += 1

    def on_llm_end(self, response: LLMResult, **_: Any) -> None:
        reply = getattr(response.generations[0][0], "message", None)
        usage = getattr(reply, "usage_metadata", None) or {}
        with self._lock:
            self.models.update(filter(None, [reply and served_by(reply)]))
            self.input_tokens += usage.get("input_tokens", 0)
            self.output_tokens += usage.get("output_tokens", 0)
