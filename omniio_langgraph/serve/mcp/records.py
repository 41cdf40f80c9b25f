"""Records in the form of the paper's own release."""

from typing import Any

from omniio_langgraph.registry.asset import Asset
from omniio_langgraph.registry.thread import Thread
from omniio_langgraph.registry.turns import read_turn_file, time_of_turn, write_turn_file

_SUBTYPES = {"sound_effect": "sfx"}


def url_of(asset: Asset, thread: Thread) -> str:
    workspace = thread.workspace
    return str(workspace.folder / asset["path"]) if workspace.folder else workspace.address(asset["path"])


def label_turn(thread: Thread, turn_id: str, label: str, completed_at: Any = None) -> None:
    write_turn_file(thread, turn_id, "label", {"turn_id": label, "completed_at": completed_at})


def as_record(asset: Asset, thread: Thread) -> dict[str, Any]:
    label = read_turn_file(thread, asset["turn_id"], "label") or {}
    params = {name: value for name, value in asset["params"].items() if name != "content"}
    record = {
        "asset_id": asset["asset_id"],
        "type": asset["type"],
        "status": "completed",
        "url": url_of(asset, thread),
        "description": asset["description"],
        "params_used": {"provider": asset["provider"]} | params,
        "turn_id": label.get("turn_id") or asset["turn_id"],
        "completed_at": label.get("completed_at") or int(time_of_turn(asset["turn_id"])),
        "subtype": _SUBTYPES.get(asset["subtype"], asset["subtype"]),
        "measured": asset["measured"],
    }
    return record | ({"depends_on": asset["source_asset_id"]} if asset["source_asset_id"] else {})
