"""`omniio assets`: the registry of a workspace, or of one thread."""

import json
from argparse import Namespace
from itertools import groupby

from omniio_langgraph.errors import OmniError
from omniio_langgraph.registry.records import Thread, read_record
from omniio_langgraph.registry.workspace import MARKER, Workspace
from omniio_langgraph.serve.terminal import printable, say


def main(arguments: Namespace) -> int:
    workspace = Workspace(arguments.workspace)
    workspace.check_format()
    if not workspace.exists(MARKER):
        say(f"There is no workspace at {workspace} yet. `omniio run` makes one; `--workspace` names another.")
    ids = [name.removesuffix(".json") for name in workspace.names("registry")]
    if arguments.thread and not (ids := Thread.named(workspace, arguments.thread).asset_ids()):
        raise OmniError(f"The thread {arguments.thread!r} has no assets in {workspace}. Check its name.")
    records = {asset_id: read_record(workspace, asset_id) for asset_id in ids}
    for asset_id in (asset_id for asset_id, record in records.items() if not record):
        say(f"The record of {asset_id} is damaged. Ask for that asset again to have it remade.")
    assets = sorted(filter(None, records.values()), key=lambda asset: (asset["turn_id"], asset["type"]))
    if arguments.json:
        print(json.dumps({asset["asset_id"]: asset for asset in assets}, indent=1))
        return 0
    for turn_id, group in groupby(assets, key=lambda asset: asset["turn_id"]):
        print(turn_id)
        for asset in group:
            replaces = f" (replaces {asset['source_asset_id']})" if asset["source_asset_id"] else ""
            kind = f"{asset['type']}/{asset['subtype']}"
            print(printable(f"  {asset['asset_id']:<25} {kind:<22} {workspace.address(asset['path'])}{replaces}"))
    return 0
