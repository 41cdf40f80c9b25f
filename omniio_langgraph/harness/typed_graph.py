"""The compiled graph's type. LangGraph's own gives a plain dict from `invoke`, in which any key would pass."""

from typing import TYPE_CHECKING, Any, Literal, overload

from langchain_core.runnables import RunnableConfig
from langgraph.graph.state import CompiledStateGraph
from langgraph.types import Command, GraphOutput, StreamMode

from omniio_langgraph.harness.state import OmniInput, OmniOutput, OmniState

Given = OmniInput | OmniState | Command[Any] | None
Config = RunnableConfig | None

if TYPE_CHECKING:

    class OmniGraph(CompiledStateGraph[Any, Any, OmniInput | OmniState, OmniOutput]):
        @overload  # type: ignore[override, no-overload-impl]
        def invoke(self, input: Given, config: Config = None, *, stream_mode: StreamMode, **kwargs: Any) -> Any: ...
        @overload
        def invoke(
            self, input: Given, config: Config = None, *, version: Literal["v2"], **kwargs: Any
        ) -> GraphOutput[OmniOutput]: ...
        @overload
        def invoke(self, input: Given, config: Config = None, **kwargs: Any) -> OmniOutput: ...

        @overload  # type: ignore[override, no-overload-impl]
        async def ainvoke(
            self, input: Given, config: Config = None, *, stream_mode: StreamMode, **kwargs: Any
        ) -> Any: ...
        @overload
        async def ainvoke(
            self, input: Given, config: Config = None, *, version: Literal["v2"], **kwargs: Any
        ) -> GraphOutput[OmniOutput]: ...
        @overload
        async def ainvoke(self, input: Given, config: Config = None, **kwargs: Any) -> OmniOutput: ...

else:
    OmniGraph = CompiledStateGraph
