import pytest

from omniio_langgraph.serve.cli import main


@pytest.fixture
def omniio(tmp_path, monkeypatch, capfd):
    """Runs the command in an empty folder, and gives its exit status, standard output and standard error."""
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: (main(list(map(str, arguments))), *capfd.readouterr())
