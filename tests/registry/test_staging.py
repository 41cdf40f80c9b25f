from types import SimpleNamespace

import pytest

from omniio_langgraph.errors import MediaError
from omniio_langgraph.registry import staging
from omniio_langgraph.registry.staging import stage, staged_file

DAY = 24 * 3600


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=1_800_000_000, time=lambda: clock.now)
    monkeypatch.setattr(staging, "time", clock)
    return clock


def test_an_upload_waits_under_a_safe_name_for_a_day_and_no_longer(workspace, file_of, clock, tmp_path):
    reference = stage(workspace, "../brief.txt", file_of("Hello"))
    clock.now += DAY
    found = staged_file(workspace, reference, tmp_path)
    assert (found.name, found.read_text()) == ("brief.txt", "Hello")
    clock.now += 1
    with pytest.raises(MediaError, match="more than 24 hours old"):
        staged_file(workspace, reference, tmp_path)


def test_a_new_upload_removes_the_expired_ones_and_nothing_else(workspace, file_of, clock):
    workspace.put("uploads/not-ours/a.txt", file_of(""))
    tokens = []
    for _ in range(3):
        tokens.append(stage(workspace, "a.txt", file_of("")).removeprefix("upload:"))
        clock.now += DAY - 1
    assert workspace.names("uploads") == [*tokens[1:], "not-ours"]


@pytest.mark.parametrize("token", ["1800000000-" + "0" * 32, "../files", ""])
def test_an_invented_reference_finds_no_file(token, workspace, file_of, clock, tmp_path):
    stage(workspace, "a.txt", file_of("Hello"))
    workspace.put("files/a.txt", file_of("Hello"))
    with pytest.raises(MediaError, match="is unknown"):
        staged_file(workspace, f"upload:{token}", tmp_path)
