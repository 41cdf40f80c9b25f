import tempfile

import pytest

from omniio_langgraph.execution.isolation import end_workers


@pytest.fixture
def temporary(tmp_path_factory, monkeypatch):
    """This test's own folder for scratch, in its workers too."""
    folder = tmp_path_factory.mktemp("temporary")
    monkeypatch.setenv("TMPDIR", str(folder))
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder


@pytest.fixture(scope="module", autouse=True)
def no_workers_left():
    yield
    end_workers()
