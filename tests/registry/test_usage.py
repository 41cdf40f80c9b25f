import pytest

from omniio_langgraph.errors import OmniError
from omniio_langgraph.registry.thread import Thread
from omniio_langgraph.registry.turns import write_turn_file
from omniio_langgraph.registry.usage import Usage, delete_thread, find_thread, usage


def bytes_of(workspace, asset):
    with workspace.open(asset["path"]) as file, workspace.open(f"registry/{asset['asset_id']}.json") as record:
        return len(file.read()) + len(record.read())


def test_usage_tells_a_threads_own_bytes_from_shared_ones_and_deleting_frees_just_those(workspace, thread, other, add):
    own, shared = add(thread, "x" * 1000), add(thread, "y" * 50)
    other.adopt(shared["asset_id"])
    write_turn_file(thread, "turn_1", "plan", 1234)
    own_bytes, shared_bytes = bytes_of(workspace, own) + len("1234"), bytes_of(workspace, shared)
    assert usage(workspace) == [Usage("ours", 1, 2, own_bytes, shared_bytes), Usage("theirs", 0, 1, 0, shared_bytes)]
    before = workspace.size("")
    delete_thread(thread)
    assert (usage(workspace), before - workspace.size("")) == ([Usage("theirs", 0, 1, shared_bytes, 0)], own_bytes)
    assert other.read(shared["asset_id"]) == "y" * 50


def test_a_deletion_that_was_cut_short_can_be_finished(workspace, thread, add):
    workspace.remove(f"registry/{add(thread)['asset_id']}.json")
    add(thread)
    delete_thread(find_thread(workspace, "ours"))
    assert [workspace.names(folder) for folder in ("files", "registry", "threads")] == [[], [], []]


@pytest.mark.parametrize("thread_id", ["launch-2", "Café / Spring", None])
def test_the_name_that_usage_gives_finds_the_thread(thread_id, workspace, add):
    add(thread := Thread.named(workspace, thread_id))
    (listed,) = usage(workspace)
    assert listed.thread == (thread_id if thread_id == "launch-2" else thread.key)
    assert find_thread(workspace, listed.thread) == thread


@pytest.mark.parametrize("name", ["our", "..", ""])
def test_a_name_that_is_no_threads_is_refused_with_the_way_to_list_them(name, workspace, thread, add):
    add(thread)
    with pytest.raises(OmniError, match=r"There is no thread .* `omniio assets --usage`"):
        find_thread(workspace, name)
