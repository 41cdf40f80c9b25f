import json
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from omniio_langgraph.serve.cli import main
from tests.support.chat_replies import error
from tests.support.chat_server import ChatServer
from tests.support.services import KEY, KEY_VARIABLE
from tests.support.vendors import FAKES, Fal

pytestmark = pytest.mark.slow


@pytest.fixture
def doctor(tmp_path, monkeypatch, capfd):
    """The exit status, and each finding's state and detail by its name."""
    monkeypatch.chdir(tmp_path)

    def doctor(toml="", *flags):
        Path("omniio.toml").write_text(toml)
        status, report = main(["doctor", "--json", *flags]), json.loads(capfd.readouterr().out)
        return status, {row["name"]: f"{row['state']}: {row['detail']}" for row in report["setup"] + report["skills"]}

    return doctor


def test_with_nothing_set_up_it_names_what_would_serve_and_writes_nothing(doctor, tmp_path):
    status, found = doctor()
    assert status == 0 and [path.name for path in tmp_path.iterdir()] == ["omniio.toml"]
    assert found["generate-image"] == "ok: embedded (a procedural stand-in)."
    assert found["search"].startswith("absent") and "providers.search" in found["search"]
    assert all(found[name].startswith("ok") for name in ("fonts", "workspace", "product-promotion"))


def test_it_says_what_is_lost_without_libreoffice(doctor, monkeypatch):
    monkeypatch.setattr("omniio_langgraph.serve.checkup.libreoffice", lambda: None)
    status, found = doctor()
    assert status == 0 and found["LibreOffice"].startswith("absent: Word and Excel files cannot be exported")


def test_it_shows_a_chain_or_its_missing_key_and_calls_nobody(doctor, monkeypatch):
    with Fal() as fake:
        toml = f'providers.all = "fal"\nservices.fal = {{ base_url = "{fake.url}", key_variable = "{KEY_VARIABLE}" }}'
        status, found = doctor(toml)
        assert status == 1 and f"Set {KEY_VARIABLE}" in found["generate-video"]
        monkeypatch.setenv(KEY_VARIABLE, KEY)
        status, found = doctor(toml)
        assert status == 0 and "fal (google/nano-banana-2.1, billable), then embedded" in found["generate-image"]
        assert not fake.requests and KEY not in str(found)


def test_one_fault_does_not_hide_the_others(doctor):
    status, found = doctor('local.sight = "./absent"', "--model", "nobody:nothing", "--workspace", "omniio.toml/under")
    assert status == 1
    assert {name for name, row in found.items() if row.startswith("problem")} == {
        "host model",
        "workspace",
        "local sight",
    }


def test_it_connects_to_an_mcp_server_and_checks_the_tools_name(doctor):
    server = (
        f"command = '{sys.executable}', args = ['-m', 'tests.support.mcp_studio'], cwd = '{Path(__file__).parents[2]}'"
    )
    status, found = doctor(f'mcp.studio = {{ {server} }}\nproviders.search = {{ service = "studio", tool = "cuont" }}')
    assert status == 1 and "Did you mean 'count'?" in found["mcp.studio"]


@pytest.fixture
def live(tmp_path, monkeypatch, capfd):
    """With every service and a host model set up: the servers, and a function that gives the status and findings."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv(KEY_VARIABLE, KEY)
    with ExitStack() as stack:
        fakes = {name: stack.enter_context(fake()) for name, fake in FAKES.items()}
        lines = [f"services.{name}.{key} = {value!r}" for name in fakes for key, value in fakes[name].settings.items()]
        Path("omniio.toml").write_text("\n".join([f"providers.all = {list(fakes)}", *lines]))
        fakes["host"] = stack.enter_context(ChatServer(["OK"]))
        monkeypatch.setenv("OPENAI_API_KEY", KEY)
        monkeypatch.setenv("OPENAI_BASE_URL", f"{fakes['host'].url}/v1")

        def run():
            status = main(["doctor", "--live", "--json", "--model", "openai:gpt-6.1-terra"])
            said = capfd.readouterr()
            assert KEY not in said.out + said.err
            return status, {row["name"]: row for row in json.loads(said.out)["live"]}

        yield fakes, run


def test_live_says_what_it_will_call_then_calls_each_model_once_and_generates_nothing_dear(live, capfd):
    (fakes, run), announced = live, []
    fakes["host"].replies = [lambda body: announced.append(capfd.readouterr().err) or "OK"]
    status, found = run()
    assert (status, {row["state"] for row in found.values()}) == (0, {"ok"}), found
    assert all(f"  {name}: " in announced[0] for name in found)
    assert "tripo v2.5-20250123: check the key, and generate nothing\n" in announced[0]
    paid = {name: len(fake.accepted) for name, fake in fakes.items() if name != "host"}
    assert paid == {"gemini": 3, "openai": 2, "elevenlabs": 2, "fal": 0, "tripo": 0, "tavily": 1, "searxng": 1}
    forms = [request.fields.get("response_format") for request in fakes["gemini"].accepted]
    assert (list(filter(None, forms)), len(fakes["host"].bodies)) == ([{"type": "audio"}], 1)


def test_live_names_each_key_that_is_refused(live, monkeypatch):
    fakes, run = live
    monkeypatch.setenv(KEY_VARIABLE, "another-key")
    fakes["host"].replies = [error("openai", 401, f"{KEY} is wrong")]
    status, found = run()
    assert (status, found.pop("searxng")["state"]) == (1, "ok")
    assert all("refused the key" in row["detail"] for row in found.values()), found
