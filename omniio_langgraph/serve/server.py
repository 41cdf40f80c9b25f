"""What `langgraph dev` loads: the graph, and the routes for its files. Both are set up from the environment."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from omniio_langgraph.config import load_settings
from omniio_langgraph.execution.isolation import for_a_server, warm_up
from omniio_langgraph.harness.context import build_harness
from omniio_langgraph.harness.graph import compile_graph
from omniio_langgraph.harness.state import Messages
from omniio_langgraph.serve.options import config_path
from omniio_langgraph.serve.routes import file_routes


class Request(TypedDict):
    """One turn: a message, whose content blocks may carry files."""

    messages: Messages
    attachments: NotRequired[
        Annotated[list[str] | None, Field(description="References from POST /omniio/uploads/NAME.")]
    ]
    plan: NotRequired[
        Annotated[dict[str, Any] | None, Field(description="Tasks to run, in place of selecting skills.")]
    ]


_config = os.environ.get("OMNIIO_CONFIG")
_settings = for_a_server(load_settings(config_path(Path(_config) if _config else None)))
warm_up(_settings)
_harness = build_harness(
    os.environ.get("OMNIIO_MODEL") or None,
    None,
    (),
    os.environ.get("OMNIIO_WORKSPACE") or ".omniio",
    _settings.model_dump(exclude_unset=True),
    None,
)
_harness = replace(_harness, public_url=_harness.public_url or os.environ.get("LANGGRAPH_API_URL", ""))

graph = compile_graph(_harness, takes=Request)
app = file_routes(_harness.workspace, _harness.settings)
