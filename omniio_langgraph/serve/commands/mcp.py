"""`omniio mcp`: the skills as tools, for an MCP host."""

import shutil
from argparse import Namespace
from importlib.util import find_spec
from pathlib import Path

from omniio_langgraph.config import load_settings
from omniio_langgraph.errors import OmniError, install_hint
from omniio_langgraph.execution.isolation import exit_now, for_a_server
from omniio_langgraph.registry.thread import Thread
from omniio_langgraph.registry.workspace import Workspace
from omniio_langgraph.serve.options import config_path
from omniio_langgraph.serve.terminal import say

ENTRY_FOLDER = Path(__file__).parents[1] / "mcp" / "omniio"


def main(arguments: Namespace) -> int:
    if arguments.install_skill:
        print(shutil.copytree(ENTRY_FOLDER, arguments.install_skill / ENTRY_FOLDER.name, dirs_exist_ok=True))
        return 0
    settings = for_a_server(load_settings(config := config_path(arguments.config)))
    if arguments.http is None and "file_roots" not in settings.model_fields_set:
        settings = settings.model_copy(update={"file_roots": (Path.cwd(),)})
    workspace = Workspace(arguments.workspace)
    workspace.check_format()
    thread = Thread.named(workspace, arguments.thread)
    if arguments.import_registry:
        from omniio_langgraph.serve.mcp.importing import import_registry

        added, problems = import_registry(arguments.import_registry, thread, settings)
        say("\n".join([*problems, f"Imported {added} assets into the thread {arguments.thread}."]))
        return int(bool(problems))
    if not find_spec("mcp"):
        raise OmniError(f"The MCP server needs the `mcp` extra: {install_hint('mcp')}")
    from omniio_langgraph.serve.mcp.server import serve
    from omniio_langgraph.serve.mcp.session import Session

    serve(Session(thread, settings, config, arguments.model, arguments.skills), arguments.http)
    return exit_now(0)  # the host has gone
