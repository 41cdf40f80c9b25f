import hashlib
import re

import pytest

from omniio_langgraph import open_asset
from omniio_langgraph.errors import MediaError
from omniio_langgraph.registry.thread import Thread
from omniio_langgraph.registry.workspace import Workspace

NOT_ASSETS = ["workspace.json", "../notes.txt", "files/{id}/..", "files/{id}/../../workspace.json", "files/{id}/..\\a"]


def test_an_added_file_is_found_again_by_a_later_run_with_its_record_and_hash(thread, add, tmp_path):
    asset = add(thread, "Grüße")
    later = Thread.named(Workspace(thread.workspace.location), "ours")
    assert re.fullmatch("txt_[0-9a-f]{20}", asset["asset_id"])
    assert asset["sha256"] == hashlib.sha256("Grüße".encode()).hexdigest()
    assert (later.asset_ids(), later.record(asset["asset_id"])) == ([asset["asset_id"]], asset)
    assert later.read(asset["asset_id"]) == later.fetch(asset, tmp_path).read_text("utf-8") == "Grüße"
    with open_asset(asset, thread.workspace.location) as file:
        assert file.read() == "Grüße".encode()


@pytest.mark.parametrize(
    ("given", "kept"), [("../../note.txt", "note.txt"), ("C:\\Users\\me\\a?.txt", "a_.txt"), ("..", "file")]
)
def test_a_files_name_cannot_lead_out_of_its_assets_folder(given, kept, thread, add):
    asset = add(thread, name=given)
    assert thread.record(asset["asset_id"])["path"] == f"files/{asset['asset_id']}/{kept}"


def test_a_thread_cannot_name_anothers_asset_until_it_adopts_it(thread, other, add):
    asset_id = add(other, "Theirs")["asset_id"]
    with pytest.raises(MediaError, match=f"no readable record of {asset_id}"):
        thread.read(asset_id)
    thread.adopt(asset_id)
    assert thread.read(asset_id) == other.read(asset_id) == "Theirs"


def test_ids_that_look_alike_are_different_threads_with_plain_folder_names():
    ids = ["a b", "a-b", "A b", "../a b", "", "日本", "中国", "x" * 300, "x" * 301, None, None]
    keys = {Thread.named(Workspace("unused"), thread_id).key for thread_id in ids}
    assert len(keys) == len(ids)
    assert all(re.fullmatch("[0-9a-z-]{1,60}", key) for key in keys)


@pytest.mark.parametrize("asset_id", ["txt_" + "0" * 20, "../workspace", ""])
def test_an_invented_id_names_nothing(asset_id, thread, add):
    add(thread)
    with pytest.raises(MediaError, match="no readable record"):
        thread.record(asset_id)


@pytest.mark.parametrize("path", NOT_ASSETS)
def test_a_record_that_points_anywhere_else_opens_nothing(path, thread, add):
    asset = add(thread)
    forged = asset | {"path": path.format(id=asset["asset_id"])}
    with pytest.raises(ValueError, match="not the path of an asset"):
        open_asset(forged, thread.workspace.location)
    thread.workspace.write_json(f"registry/{asset['asset_id']}.json", forged)
    with pytest.raises(MediaError, match="no readable record"):
        thread.read(asset["asset_id"])


@pytest.mark.parametrize("left", ["", '{"asset_id": "tx', "[]", '{"type": "text"}'])
def test_a_damaged_record_costs_only_its_own_asset(left, thread, add, file_of):
    damaged, sound = add(thread)["asset_id"], add(thread, "Sound")["asset_id"]
    thread.workspace.put(f"registry/{damaged}.json", file_of(left))
    with pytest.raises(MediaError, match="Attach the file or make it again"):
        thread.record(damaged)
    assert thread.read(sound) == "Sound"


@pytest.mark.parametrize("fate", ["altered", "deleted"])
def test_a_file_that_is_no_longer_what_was_stored_is_not_used(fate, thread, add, file_of, tmp_path):
    asset = add(thread, "Pay 10")
    assert thread.is_whole(asset)
    thread.workspace.remove(asset["path"])
    if fate == "altered":
        thread.workspace.put(asset["path"], file_of("Pay 90"))
    assert not thread.is_whole(asset)
    for use in (lambda: thread.fetch(asset, tmp_path), lambda: thread.read(asset["asset_id"])):
        with pytest.raises(MediaError, match=r"note\.txt was deleted or altered"):
            use()
