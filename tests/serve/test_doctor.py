import json
import sys
from pathlib import Path

import pytest

from omniio_langgraph.serve.cli import main
from tests.support.services import KEY, KEY_VARIABLE
from tests.support.vendors import Fal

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
