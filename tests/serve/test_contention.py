"""Commands that meet on one thread or in one folder, and a disk that fills."""

import errno
import json
import shutil
import subprocess
import time
from contextlib import nullcontext
from pathlib import Path

import pytest

from omniio_langgraph import ConfigError
from omniio_langgraph.config import load_settings
from tests.support.echo import SKILL
from tests.support.engines import postgres
from tests.support.processes import BIN, environment

NOTE = ["call", SKILL, "-p", 'content={"title": "Note", "blocks": [{"text": "Mind the gap."}]}', "--out", "out"]


def held(job):
    """Serves the commands that the tests start, until they are let go."""
    Path(f"began-{job.prompt}").touch()
    while not Path("go").exists():
        time.sleep(0.02)
    return job.prompt


@pytest.mark.slow
@pytest.mark.parametrize("database", [nullcontext, postgres], ids=["sqlite", "postgres"])
def test_commands_on_a_busy_thread_wait_even_for_one_that_is_killed_and_each_prints_its_own_result(tmp_path, database):
    def start(name):
        command = [BIN / "omniio", "call", SKILL, name, "--thread", "t", "--json", "--out", "out"]
        command += ["--checkpoints", url] if url else []
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        started.append(subprocess.Popen(command, cwd=tmp_path, env=environment(), **pipes))
        return started[-1]

    (tmp_path / "omniio.toml").write_text(f'providers.{SKILL} = "tests.serve.test_contention:held"')
    started = []
    with database() as url:
        try:
            first = start("a")
            while first.poll() is None and not (tmp_path / "began-a").exists():
                time.sleep(0.02)
            others = {name: start(name) for name in ("b" if url else "bc")}
            assert all("Another command is running on the thread t" in one.stderr.readline() for one in others.values())
            first.kill()
            (tmp_path / "go").touch()
            results = {name: json.loads(one.communicate(timeout=120)[0]) for name, one in others.items()}
        finally:
            for one in started:
                one.kill()
                one.wait()
    for name, result in results.items():
        (asset_id,) = result["deliverables"]
        assert (tmp_path / ".omniio" / result["assets"][asset_id]["path"]).read_text() == name
    assert sorted(len(result["assets"]) for result in results.values()) == [1, 2][: len(others)]
    assert sorted(path.read_text() for path in (tmp_path / "out").iterdir()) == list(others)


def test_a_full_disk_leaves_no_part_of_a_copy_and_the_error_says_where_the_file_is(omniio, monkeypatch):
    def fill(source, copy):
        copy.write(source.read(3))
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(shutil, "copyfileobj", fill)
    status, _, err = omniio(*NOTE)
    assert (status, list(Path("out").iterdir())) == (2, [])
    assert "No space left on device. The file is still at .omniio" in err


@pytest.mark.parametrize("has_links", [True, False])
def test_a_name_that_is_taken_during_the_copy_is_not_overwritten(omniio, monkeypatch, has_links):
    def racing(source, copy, own=shutil.copyfileobj):
        Path("out/note.md").write_text("Another's.")
        own(source, copy)

    def refuse(*_):
        raise OSError(errno.EPERM, "Operation not permitted")

    monkeypatch.setattr(shutil, "copyfileobj", racing)
    if not has_links:
        monkeypatch.setattr(Path, "hardlink_to", refuse)
    assert "out/note-2.md" in omniio(*NOTE)[1]
    texts = {path.name: path.read_text() for path in Path("out").iterdir()}
    assert texts == {"note.md": "Another's.", "note-2.md": "# Note\n\nMind the gap.\n"}


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be", "utf-8-sig", "utf-32"])
def test_a_configuration_is_read_in_any_form_of_unicode(tmp_path, encoding):
    (path := tmp_path / "omniio.toml").write_bytes("# Café\r\nmax_tasks = 7\r\n".encode(encoding))
    assert load_settings(path).max_tasks == 7


def test_one_in_another_encoding_is_to_be_saved_again(tmp_path):
    (path := tmp_path / "omniio.toml").write_bytes("# Café\nmax_tasks = 7".encode("cp1252"))
    with pytest.raises(ConfigError, match=r"omniio\.toml is not Unicode text\. Save it as UTF-8"):
        load_settings(path)
