import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Barrier

import pytest

from omniio_langgraph import ConfigError
from omniio_langgraph.registry.workspace import Workspace


def test_a_workspace_is_created_with_its_format_by_the_first_write_and_not_by_reading(workspace):
    workspace.check_format()
    assert (workspace.read_json("a/b.json"), workspace.names("a"), workspace.names("")) == (None, [], [])
    workspace.write_json("a/b.json", {"café": [1, None]})
    again = Workspace(workspace.location)
    again.check_format()
    assert (again.read_json("workspace.json"), again.read_json("a/b.json")) == ({"format": 1}, {"café": [1, None]})


@pytest.mark.parametrize(
    ("marker", "message"),
    [({"format": 2}, "has format 2, and this version reads format 1. Upgrade"), (["x"], "belongs to something else")],
)
def test_a_later_versions_or_another_programs_workspace_is_refused(marker, message, workspace):
    workspace.write_json("workspace.json", marker)
    with pytest.raises(ConfigError, match=message):
        Workspace(workspace.location).check_format()


def test_a_place_that_cannot_be_a_workspace_is_refused_by_name(file_of):
    for location in (str(file_of("not a folder")), "no-such-scheme://bucket"):
        with pytest.raises(ConfigError, match="cannot be opened") as refusal:
            Workspace(location).check_format()
        assert location in str(refusal.value)


def test_a_damaged_json_file_reads_as_a_missing_one(workspace, file_of):
    workspace.put("cut.json", file_of('{"outputs": ["img_'))
    assert workspace.read_json("cut.json") is None


def test_a_write_is_invisible_until_whole_and_leaves_nothing_if_it_fails(tmp_path, file_of, monkeypatch):
    workspace, seen = Workspace(tmp_path / "workspace"), []
    workspace.write_json("files/a", "old")

    def copy_half(source, target):
        Path(target).write_text('"ne')
        seen.append((workspace.names("files"), workspace.read_json("files/a")))
        raise OSError("No space left on device")

    monkeypatch.setattr(shutil, "copyfile", copy_half)
    for key in ("files/a", "files/b"):
        with pytest.raises(OSError, match="No space"):
            workspace.put(key, file_of('"new"'))
    assert seen == [(["a"], "old")] * 2
    assert [path.name for path in (workspace.folder / "files").iterdir()] == ["a"]


def test_a_claim_is_granted_once_until_it_is_removed(workspace):
    assert [workspace.claim("claims/a"), Workspace(workspace.location).claim("claims/a")] == [True, False]
    workspace.remove("claims/a")
    assert workspace.claim("claims/a")


def test_of_many_who_claim_at_once_exactly_one_wins(tmp_path):
    together = Barrier(8)

    def claim_all(_):
        together.wait()
        return [number for number in range(20) if Workspace(tmp_path).claim(f"claims/{number}/a")]

    with ThreadPoolExecutor(8) as pool:
        assert sorted(number for won in pool.map(claim_all, range(8)) for number in won) == list(range(20))


def test_a_prefix_is_listed_measured_and_removed_without_its_neighbours(workspace, file_of):
    for key, text in {"a/z": "123", "a/b/c": "12345", "ab/d": "1"}.items():
        workspace.put(key, file_of(text))
    assert (workspace.names("a"), workspace.size("a"), workspace.size("none")) == (["b", "z"], 8, 0)
    workspace.remove("a")
    workspace.remove("none")
    assert (workspace.names("a"), workspace.names("ab")) == ([], ["d"])
