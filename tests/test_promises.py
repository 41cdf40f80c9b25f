"""What earlier releases promised: their API, and that what they stored still opens.

The API's snapshot may gain lines and must lose none. `stored/` is never written again: a new format adds an archive.
"""

import asyncio
import inspect
import json
import zipfile
from dataclasses import fields, is_dataclass

import pytest

import omniio_langgraph
from omniio_langgraph import config
from omniio_langgraph.execution.task_result import TaskReport
from omniio_langgraph.planning.plan import Plan, Task
from omniio_langgraph.planning.skills.catalogue import load_catalogue
from omniio_langgraph.registry.workspace import Workspace
from omniio_langgraph.serve.cli import build_parser, main
from omniio_langgraph.serve.routes import file_routes
from tests.support.processes import ROOT
from tests.support.snapshots import assert_matches


def arguments(function):
    parameters = inspect.signature(function).parameters.values()
    return str(inspect.Signature([one.replace(annotation=one.empty) for one in parameters]))


def exports():
    for name in omniio_langgraph.__all__:
        value = getattr(omniio_langgraph, name)
        if hasattr(value, "__required_keys__"):
            yield from (f"{name}[{key!r}]" for key in value.__annotations__)
        elif is_dataclass(value):
            yield from (f"{name}.{field.name}" for field in fields(value) if field.name[0] != "_")
            yield from (
                f"{name}.{key}{arguments(one)}" for key, one in vars(value).items() if key[0] != "_" and callable(one)
            )
        else:
            function = value.__init__ if isinstance(value, type) else value
            yield f"{name}{arguments(function) if inspect.isfunction(function) else ''}"


def declared():
    for name, command in build_parser()._subparsers._group_actions[0].choices.items():
        yield from (
            f"omniio {name} {flag}" for action in command._actions for flag in action.option_strings or [action.dest]
        )
    yield from (f"tasks[].{key}" for key in TaskReport.__annotations__)
    sections = [one for one in vars(config).values() if isinstance(one, type) and issubclass(one, config.Section)]
    yield from (f"{model.__name__}: {key}" for model in [*sections, Plan, Task] for key in model.model_fields)
    yield from (f"skill {name}: {', '.join(skill.parameters)}" for name, skill in sorted(load_catalogue([]).items()))
    yield from (f"{min(route.methods)} {route.path}" for route in file_routes(Workspace("."), config.Settings()).routes)


async def mcp_tools(folder):
    from langchain_mcp_adapters.client import MultiServerMCPClient

    from tests.support.processes import BIN

    server = {"transport": "stdio", "command": str(BIN / "omniio"), "args": ["mcp"], "cwd": folder}
    return [
        f"mcp {tool.name}({', '.join(tool.args)})"
        for tool in await MultiServerMCPClient({"omniio": server}).get_tools()
    ]


@pytest.mark.slow
def test_the_public_api_is_as_released(tmp_path, capfd):
    main(["run", "Hello", "--json", "--workspace", str(tmp_path)])
    keys = [f"omniio run --json: {key}" for key in json.loads(capfd.readouterr().out)]
    with capfd.disabled():  # the MCP client keeps the stderr that it is imported under, and this test's gets closed
        tools = asyncio.run(mcp_tools(tmp_path))
    assert_matches("api.txt", "\n".join([*exports(), *declared(), *keys, *tools, ""]))


@pytest.mark.parametrize("archive", sorted((ROOT / "tests/stored").glob("*.zip")), ids=lambda path: path.stem)
def test_a_stored_workspace_opens_with_its_thread_config_and_skill_and_goes_on(archive, tmp_path, monkeypatch, capsys):
    def turn(request):
        assert main(["run", request, "--thread", "kept", "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    with zipfile.ZipFile(archive) as stored:
        stored.extractall(tmp_path)
    monkeypatch.chdir(tmp_path)
    before = json.loads((tmp_path / "last-turn.json").read_text("utf-8"))
    revised = turn("Make it 3:2.")
    (picture,) = (revised["assets"][asset_id] for asset_id in revised["deliverables"])
    assert before["assets"].items() < revised["assets"].items()
    assert (picture["source_asset_id"], picture["measured"]["width"] / picture["measured"]["height"]) == (
        *before["deliverables"],
        1.5,
    )
    assert [task["skill"] for task in turn("Make a shelf label of photo.png.")["tasks"]] == ["edit-image"]
