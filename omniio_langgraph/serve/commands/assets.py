"""`omniio assets`: the registry of a workspace or of one thread, the space that it takes, and deleting a thread."""

import json
import os
from argparse import Namespace
from dataclasses import asdict
from itertools import groupby

from omniio_langgraph.errors import OmniError
from omniio_langgraph.registry.thread import Thread, read_record
from omniio_langgraph.registry.usage import delete_thread, find_thread, name_of_thread, usage
from omniio_langgraph.registry.workspace import MARKER, Workspace
from omniio_langgraph.serve.terminal import printable, say, size_text


def main(arguments: Namespace) -> int:
    workspace = Workspace(arguments.workspace)
    workspace.check_format()
    if not workspace.exists(MARKER):
        say(f"There is no workspace at {workspace} yet. `omniio run` makes one; `--workspace` names another.")
    thread = find_thread(workspace, arguments.thread) if arguments.thread else None
    if arguments.delete:
        if not thread:
            raise OmniError("--delete needs --thread. `omniio assets --usage` lists the threads.")
        _delete(thread, arguments)
    elif arguments.usage:
        _show_usage(workspace, thread, arguments.json)
    else:
        ids = thread.asset_ids() if thread else [name.removesuffix(".json") for name in workspace.names("registry")]
        _list(workspace, ids, arguments.json)
    return 0


def _list(workspace: Workspace, ids: list[str], as_json: bool) -> None:
    records = {asset_id: read_record(workspace, asset_id) for asset_id in ids}
    for asset_id in (asset_id for asset_id, record in records.items() if not record):
        say(f"The record of {asset_id} is damaged. Ask for that asset again to have it remade.")
    assets = sorted(filter(None, records.values()), key=lambda asset: (asset["turn_id"], asset["type"]))
    if as_json:
        print(json.dumps({asset["asset_id"]: asset for asset in assets}, indent=1))
        return
    for turn_id, group in groupby(assets, key=lambda asset: asset["turn_id"]):
        print(turn_id)
        for asset in group:
            replaces = f" (replaces {asset['source_asset_id']})" if asset["source_asset_id"] else ""
            kind = f"{asset['type']}/{asset['subtype']}"
            print(printable(f"  {asset['asset_id']:<25} {kind:<22} {workspace.address(asset['path'])}{replaces}"))


def _show_usage(workspace: Workspace, only: Thread | None, as_json: bool) -> None:
    threads, total = usage(workspace), workspace.size("")
    threads = [one for one in threads if not only or one.thread == name_of_thread(only)]
    if as_json:
        print(json.dumps({"bytes": total, "threads": list(map(asdict, threads))}, indent=1))
        return
    print(f"{'its own':>9} {'shared':>9} {'turns':>6} {'assets':>7}  thread")
    for one in threads:
        own, shared = size_text(one.own_bytes), size_text(one.shared_bytes)
        print(f"{own:>9} {shared:>9} {one.turns:>6} {one.assets:>7}  {one.thread}")
    print(f"{size_text(total):>9} in all, with checkpoints and waiting uploads")


def _delete(thread: Thread, arguments: Namespace) -> None:
    from omniio_langgraph.serve.checkpoints import run_with_checkpoints

    name = name_of_thread(thread)
    own = next(one for one in usage(thread.workspace) if one.thread == name)
    what = f"the thread {arguments.thread} ({own.turns} turns, {size_text(own.own_bytes)} that no other thread uses)"
    if not arguments.yes:
        say(f"This would delete {what}. Add --yes to do it.")
        return
    thread_id = name if arguments.thread == thread.key else arguments.thread
    run_with_checkpoints(_forget(thread.workspace, arguments.checkpoints, thread_id))
    delete_thread(thread)
    say(f"Deleted {what}.")
    if thread_id == thread.key and not thread.key.startswith("once-"):
        say("Its messages are still in the checkpointer, which knows the thread only by its id.")


async def _forget(workspace: Workspace, url: str | None, thread_id: str) -> None:
    from omniio_langgraph.serve.checkpoints import VARIABLE, open_checkpointer

    if not (workspace.folder or url or os.environ.get(VARIABLE)):
        say("No checkpoints were deleted, since --checkpoints names no database.")
        return
    async with open_checkpointer(workspace, url) as checkpointer:
        await checkpointer.adelete_thread(thread_id)
