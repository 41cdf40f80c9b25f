"""What takes up a workspace's space, and giving a thread's share of it back."""

from collections import Counter
from dataclasses import dataclass

from omniio_langgraph.errors import OmniError
from omniio_langgraph.registry.previews import previews_key
from omniio_langgraph.registry.thread import Thread, read_record
from omniio_langgraph.registry.workspace import Workspace


@dataclass(frozen=True)
class Usage:
    thread: str
    turns: int
    assets: int
    own_bytes: int  # what deleting it would free
    shared_bytes: int  # in files that other threads also use


def name_of_thread(thread: Thread) -> str:
    """Its id, where the key spells that out; otherwise the key, which also finds it."""
    readable = thread.key.rpartition("-")[0]
    return readable if Thread.named(thread.workspace, readable).key == thread.key else thread.key


def find_thread(workspace: Workspace, name: str) -> Thread:
    keys = workspace.names("threads")
    if key := next((key for key in (Thread.named(workspace, name).key, name) if key in keys), None):
        return Thread(workspace, key)
    raise OmniError(f"There is no thread {name!r} in {workspace}. `omniio assets --usage` lists them.")


def usage(workspace: Workspace) -> list[Usage]:
    """Each thread's, the largest first."""
    threads = {thread: thread.asset_ids() for thread in _threads(workspace)}
    users = Counter(asset_id for ids in threads.values() for asset_id in ids)
    sizes = {asset_id: sum(map(workspace.size, _keys(asset_id))) for asset_id in users}
    found = [
        Usage(
            name_of_thread(thread),
            len(workspace.names(f"{thread.prefix}/turns")),
            len(ids),
            workspace.size(thread.prefix) + sum(sizes[asset_id] for asset_id in ids if users[asset_id] == 1),
            sum(sizes[asset_id] for asset_id in ids if users[asset_id] > 1),
        )
        for thread, ids in threads.items()
    ]
    return sorted(found, key=lambda one: -one.own_bytes)


def delete_thread(thread: Thread) -> None:
    """The thread's own folder goes last, so a deletion that is cut short can be run again."""
    workspace = thread.workspace
    kept = {asset_id for other in _threads(workspace) if other.key != thread.key for asset_id in other.asset_ids()}
    for asset_id in set(thread.asset_ids()) - kept:
        if asset := read_record(workspace, asset_id):
            workspace.remove(previews_key(asset))
        for key in _keys(asset_id):
            workspace.remove(key)
    workspace.remove(thread.prefix)


def _threads(workspace: Workspace) -> list[Thread]:
    return [Thread(workspace, key) for key in workspace.names("threads")]


def _keys(asset_id: str) -> tuple[str, str]:
    return f"registry/{asset_id}.json", f"files/{asset_id}"
