"""Counting one task's model calls and tokens, wherever in the agent they are made."""

import threading
from typing import Any

from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.outputs import LLMResult


class OutOfCalls(Exception):
    """The task has used all the model calls that the run allows it."""


class Meter(BaseCallbackHandler):
    raise_error = True

    def __init__(self, most_calls: int | None = None) -> None:
        self.most_calls, self.calls, self.input_tokens, self.output_tokens = most_calls, 0, 0, 0
        self._lock = threading.Lock()

    def on_chat_model_start(self, *_: Any, **__: Any) -> None:
        with self._lock:
            if self.calls == self.most_calls:
                raise OutOfCalls(f"The limit of {self.most_calls} model calls was reached.")
            self.calls += 1

    def on_llm_end(self, response: LLMResult, **_: Any) -> None:
        usage = getattr(getattr(response.generations[0][0], "message", None), "usage_metadata", None) or {}
        with self._lock:
            self.input_tokens += usage.get("input_tokens", 0)
            self.output_tokens += usage.get("output_tokens", 0)
