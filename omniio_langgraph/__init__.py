"""Text, images, video, audio, documents, 3D and code, in and out of any LangGraph agent."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from omniio_langgraph.errors import ConfigError, ProviderError
    from omniio_langgraph.execution.job import Job
    from omniio_langgraph.harness.graph import create_omni_graph
    from omniio_langgraph.harness.middleware import OmniMiddleware
    from omniio_langgraph.harness.state import OmniInput, OmniOutput, OmniState
    from omniio_langgraph.providers.tools.langchain_tool import tool_provider
    from omniio_langgraph.registry.asset import Asset
    from omniio_langgraph.registry.thread import open_asset
    from omniio_langgraph.serve.routes import create_file_app

__all__ = [
    "Asset",
    "ConfigError",
    "Job",
    "OmniInput",
    "OmniMiddleware",
    "OmniOutput",
    "OmniState",
    "ProviderError",
    "create_file_app",
    "create_omni_graph",
    "open_asset",
    "tool_provider",
]

# Each name is imported on first use, so that `omniio --help` and a cluster's workers never load LangGraph.
_HOMES = {
    "Asset": "registry.asset",
    "ConfigError": "errors",
    "Job": "execution.job",
    "OmniInput": "harness.state",
    "OmniMiddleware": "harness.middleware",
    "OmniOutput": "harness.state",
    "OmniState": "harness.state",
    "ProviderError": "errors",
    "create_file_app": "serve.routes",
    "create_omni_graph": "harness.graph",
    "open_asset": "registry.thread",
    "tool_provider": "providers.tools.langchain_tool",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
