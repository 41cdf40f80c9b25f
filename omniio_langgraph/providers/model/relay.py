"""The host model as a worker process has it. Replies are checked there, and the calls are made by the parent."""

from collections.abc import Callable
from functools import partial
from typing import Any

from langchain_core.messages import BaseMessage

from omniio_langgraph.execution.channel import Callback
from omniio_langgraph.providers.model.model import Host


class RelayedHost(Host):
    """Overrides each method that touches the model, whose client, callbacks and count of usage stay with the parent."""

    def __init__(self, host: Host) -> None:
        self.name = host.name
        self._parent = Callback(partial(_answer, host))

    @property
    def context_tokens(self) -> int:
        return int(self._parent("context_tokens"))

    def accepts(self, kind: str) -> bool:
        return bool(self._parent("accepts", kind))

    def _as_prefix(self, system: BaseMessage) -> Any:
        return self._parent("_as_prefix", system)

    def _caller_for(self, shape: dict[str, Any]) -> Any:
        return self._parent("_caller_for", shape)

    def _call(self, conversation: list[BaseMessage], listen: Callable[[str], None] | None = None) -> Any:
        return self._parent("_call", conversation, listen and Callback(listen, waits=False))


def _answer(host: Host, name: str, *arguments: Any) -> Any:
    found = getattr(host, name)
    result = found(*arguments) if arguments else found
    return Callback(result) if callable(result) else result
