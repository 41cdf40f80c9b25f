import itertools
import secrets

import pytest

from omniio_langgraph.registry.thread import Thread
from omniio_langgraph.registry.workspace import Workspace

FIELDS = {
    "subtype": "note",
    "description": "A note",
    "params": {},
    "turn_id": "turn_1",
    "source_asset_id": None,
    "sources": [],
    "mime_type": "text/plain",
    "provider": "embedded",
    "measured": {},
}


@pytest.fixture(params=["folder", "object store"])
def workspace(request, tmp_path):
    made = Workspace(tmp_path / "workspace" if request.param == "folder" else f"memory://{secrets.token_hex(8)}")
    yield made
    made.remove("")  # the memory file system is one for the whole process


@pytest.fixture
def thread(workspace):
    return Thread.named(workspace, "ours")


@pytest.fixture
def other(workspace):
    return Thread.named(workspace, "theirs")


@pytest.fixture
def file_of(tmp_path):
    numbers = itertools.count()

    def written(text):
        (path := tmp_path / f"file-{next(numbers)}").write_text(text, "utf-8")
        return path

    return written


@pytest.fixture
def add(file_of):
    """Stores text as one of a thread's assets."""
    return lambda thread, text="Hello", name="note.txt": thread.add(file_of(text), name, "text", FIELDS)
