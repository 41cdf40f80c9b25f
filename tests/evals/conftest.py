import pytest


@pytest.fixture(autouse=True)
def own_previews(tmp_path_factory, monkeypatch):
    """So that no test passes on a picture that an earlier run drew."""
    folder = tmp_path_factory.mktemp("previews")
    monkeypatch.setattr("evals.metrics.previews.CACHE", folder)
