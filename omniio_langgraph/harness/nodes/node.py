"""One body for a node, whichever of `invoke` and `ainvoke` calls it."""

import asyncio
import inspect
from collections.abc import Callable
from typing import Any

from langchain_core.runnables import Runnable, RunnableConfig

from omniio_langgraph.execution.loop import run_sync
from omniio_langgraph.harness.context import Harness


class Node(Runnable[Any, Any]):
    """A sync body does its file work off the event loop, and an async body gets a loop when the caller has none."""

    def __init__(self, body: Callable[[Harness, Any, RunnableConfig], Any], harness: Harness) -> None:
        self.name, self._body, self._harness = body.__name__, body, harness
        self._is_async = inspect.iscoroutinefunction(body)

    def invoke(self, input: Any, config: RunnableConfig | None = None, **kwargs: Any) -> Any:
        result = self._body(self._harness.for_run(config or {}), input, config or {})
        return run_sync(result) if self._is_async else result

    async def ainvoke(self, input: Any, config: RunnableConfig | None = None, **kwargs: Any) -> Any:
        if not self._is_async:
            return await asyncio.to_thread(self.invoke, input, config)
        harness, config = self._harness, config or {}
        # Making a model's client reads files.
        harness = await asyncio.to_thread(harness.for_run, config) if harness.model_for else harness.for_run(config)
        return await self._body(harness, input, config)
