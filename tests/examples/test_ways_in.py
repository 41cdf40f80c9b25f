from pathlib import Path

import pytest

from tests.support.chat_server import KEY, ChatServer
from tests.support.processes import run_example

pytestmark = pytest.mark.slow
CLICK = {"tasks": [{"id": "click", "skill": "generate-sfx", "prompt": "A click"}]}


def test_the_subgraph_revises_its_poster(tmp_path):
    sizes = [line.split()[1].split("x") for line in run_example("subgraph.py", folder=tmp_path).splitlines()]
    assert [int(width) / int(height) for width, height in sizes] == [0.8, 1]


def test_the_middleware_runs_the_plan_that_a_real_client_brings_back(tmp_path):
    with ChatServer([CLICK, "Here it is."], tool="run_plan") as server:
        variables = {"OPENAI_API_KEY": KEY, "OPENAI_BASE_URL": f"{server.url}/v1"}
        said, path = run_example(
            "middleware.py", "openai:gpt-6.1-terra", "A click", folder=tmp_path, **variables
        ).splitlines()
    assert (said, (tmp_path / path).read_bytes()[:4]) == ("Here it is.", b"RIFF")


def test_approval_waits_for_the_person(tmp_path):
    said = run_example("approval.py", folder=tmp_path, typed="y\n")
    assert said.index("generate-music by embedded") < said.index("Run it?") < said.index(".mp3](asset:")


def test_the_mcp_client_gets_a_file(tmp_path):
    path = Path(run_example("mcp_client.py", folder=tmp_path).strip())
    assert (path.is_relative_to(tmp_path), path.is_file()) == (True, True)
