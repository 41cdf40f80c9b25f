"""Against real server processes, over stdio and HTTP."""

import asyncio
import os
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.support.services import KEY, wav

pytestmark = pytest.mark.slow
ROOT = Path(__file__).parents[2]
ARGUMENTS = ["-m", "tests.support.mcp_studio"]
STDIO = {"command": sys.executable, "args": ARGUMENTS, "cwd": str(ROOT), "env": {"STUDIO_LOGIN": "${LOGIN}"}}


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def is_gone(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return True


class Studio:
    """Settings for the server. Over HTTP the test, not the graph, has to start it."""

    def __init__(self, transport):
        self.process, self.settings = None, STDIO
        if transport == "http":
            with socket.create_server(("127.0.0.1", 0)) as free:
                self.port = free.getsockname()[1]
            self.settings = {"url": f"http://127.0.0.1:{self.port}/mcp?login=${{LOGIN}}"}
            self.restart()

    def restart(self):
        if "url" in self.settings:
            self.stop()
            command = [sys.executable, *ARGUMENTS, str(self.port)]
            self.process = subprocess.Popen(command, cwd=ROOT, env=os.environ | {"STUDIO_LOGIN": KEY})
            until(self._listens)

    def stop(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def _listens(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


@pytest.fixture(scope="module", params=["stdio", "http"])
def studio(request):
    from omniio_langgraph.providers.tools.mcp_session import close_sessions

    studio = Studio(request.param)
    yield studio
    close_sessions()
    studio.stop()


@pytest.fixture(autouse=True)
def login(monkeypatch):
    monkeypatch.setenv("LOGIN", KEY)


@pytest.fixture
def serving(studio, make_omni):
    def serving(tool, skill="generate-markdown", **link):
        chain = {"service": "studio", "tool": tool, **link}
        return make_omni(
            config={"mcp": {"studio": studio.settings}, "providers": {skill: chain}, "embedded_fallback": False}
        )

    return serving


def counted(omni, prompt="Count"):
    turn = omni.task("generate-markdown", prompt)
    assert turn.status == "done", turn
    return tuple(map(int, turn.files[0].read_text().split()))


def test_the_server_keeps_its_state_across_runs_graphs_and_event_loops(serving):
    pid, first = counted(serving("count"))
    omni = serving("count")
    asyncio.run(
        omni.graph.ainvoke(
            {"messages": [], "plan": {"tasks": [{"id": "a", "skill": "generate-markdown", "prompt": "A"}]}}, omni.config
        )
    )
    assert counted(omni) == (pid, first + 2)


def test_calls_of_one_wave_share_the_connection_at_the_same_time(serving):
    tasks = [{"id": name, "skill": "generate-markdown", "prompt": name} for name in "ab"]
    first, second = (
        file.read_text().split() for file in serving("meet", timeout_seconds=60).run(plan={"tasks": tasks}).files
    )
    assert (first[0], first[1], second[1]) == (second[0], "a", "b")


@pytest.mark.parametrize(
    ("tool", "skill", "link", "made"),
    [
        ("paint", "generate-image", {}, "image/png"),
        ("ring", "generate-sfx", {}, "audio/wav"),
        ("sculpt", "generate-3d", {}, "model/gltf-binary"),
        ("link", "generate-sfx", {"arguments": {"uri": "studio://bell.wav"}}, "audio/wav"),
    ],
)
def test_image_audio_and_resource_results_become_assets(serving, tool, skill, link, made):
    turn = serving(tool, skill, **link).task(skill, "A bell")
    assert [(asset["mime_type"], asset["provider"]) for asset in turn.deliverables] == [(made, "studio")], turn


def test_only_a_server_on_this_machine_may_point_at_a_local_file(serving, studio, tmp_path):
    (file := tmp_path / "bell.wav").write_bytes(wav(1))
    turn = serving("link", "generate-sfx", arguments={"uri": file.as_uri()}).task("generate-sfx", "A bell")
    assert turn.status == ("done" if "command" in studio.settings else "partial")


def test_an_error_result_fails_the_task_with_its_reason_and_details_but_no_key(serving, caplog):
    caplog.set_level("DEBUG", "httpx")
    (problem,) = serving("refuse").task("generate-markdown", "A bell").problems
    assert "Out of paint" in problem and "ochre" in problem
    assert KEY not in problem + caplog.text


def test_a_mistyped_tool_or_argument_gets_the_nearest_name(serving):
    assert "Did you mean 'count'?" in serving("cuont").task("generate-markdown", "A").problems[0]
    assert (
        "Did you mean 'prompt'?"
        in serving("count", arguments={"promt": "$prompt"}).task("generate-markdown", "A").problems[0]
    )


def test_a_time_out_cancels_the_work_on_the_server_and_keeps_the_connection(serving, tmp_path):
    pid, _ = counted(serving("count"))
    turn = serving("dawdle", arguments={"mark": str(tmp_path / "stopped")}, timeout_seconds=1).task(
        "generate-markdown", "A"
    )
    assert "no result in 1 s" in turn.problems[0]
    until((tmp_path / "stopped").exists)
    assert counted(serving("count"))[0] == pid


def test_a_server_that_died_between_calls_is_replaced_unnoticed(serving, studio):
    pid, _ = counted(serving("count"))
    os.kill(pid, signal.SIGKILL)
    studio.restart()
    assert counted(serving("count"))[1] == 1


def test_a_death_in_mid_call_is_not_repeated_and_the_next_call_works(serving, studio):
    (problem,) = serving("crash", billable=True).task("generate-markdown", "A").problems
    assert "went away" in problem and "may have been billed" in problem
    studio.restart()
    assert counted(serving("count"))[1] == 1


def test_a_server_that_cannot_start_names_its_setting(make_omni, tmp_path):
    servers = {"studio": {"command": str(tmp_path / "absent")}}
    omni = make_omni(config={"mcp": servers, "providers": {"search": {"service": "studio", "tool": "count"}}})
    assert "Check [mcp.studio]" in omni.task("search", "tides").problems[0]


def test_a_program_that_ends_takes_its_server_with_it_quietly(tmp_path):
    config = {"mcp": {"studio": STDIO}, "providers": {"generate-markdown": {"service": "studio", "tool": "count"}}}
    program = (
        "from tests.support.omni import Omni;"
        f"print(Omni({str(tmp_path)!r}, config={config!r}).task('generate-markdown', 'A').files[0].read_text())"
    )
    ended = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True, check=True)
    assert is_gone(int(ended.stdout.split()[0])) and not ended.stderr
