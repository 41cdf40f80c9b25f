"""Files that a user keeps for all their threads. A LangGraph Store holds their names."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass

from langchain_core.runnables import RunnableConfig
from langgraph.runtime import get_runtime
from langgraph.store.base import BaseStore

from omniio_langgraph.errors import MediaError
from omniio_langgraph.execution.secrecy import explain
from omniio_langgraph.execution.task_result import TaskResult
from omniio_langgraph.harness.task_results import assets_along
from omniio_langgraph.planning.task_graph import TaskGraph
from omniio_langgraph.registry.asset import Asset, companion_ids, name_of
from omniio_langgraph.registry.thread import Thread
from omniio_langgraph.registry.workspace import Workspace

MOST_KEPT = 100  # every planning prompt lists them


@dataclass(frozen=True)
class Library:
    """One user's kept files.

    A server's clients can write to its Store, so an item proves nothing. The right to the asset is in the workspace,
    held as a thread's is, which also keeps the file when the thread that it came from is deleted.
    """

    store: BaseStore
    owner: Thread

    @property
    def namespace(self) -> tuple[str, ...]:
        return "omniio", "kept", self.owner.key

    def assets(self) -> dict[str, Asset]:
        found = {}
        for item in self.store.search(self.namespace, limit=MOST_KEPT):
            with suppress(MediaError):
                found[item.key] = self.owner.record(str(item.value.get("asset_id")))
        return found

    def keep(self, name: str, asset: Asset) -> None:
        if len(kept := self.assets()) >= MOST_KEPT and name not in kept:
            raise MediaError(f"{name} was not kept, because {MOST_KEPT} files are kept already. Forget one first.")
        for asset_id in (asset["asset_id"], *companion_ids(asset)):
            self.owner.adopt(asset_id)
        self.store.put(self.namespace, name, {"asset_id": asset["asset_id"], "file": name_of(asset)}, index=False)


def library_for(workspace: Workspace, config: RunnableConfig) -> Library | None:
    """None without a Store and a user. A server's signed-in user goes before any id that the caller states."""
    runtime, given = get_runtime(), config.get("configurable", {})
    context = runtime.context
    stated = context.get("user_id") if isinstance(context, Mapping) else getattr(context, "user_id", None)
    user = given.get("langgraph_auth_user_id") or stated or given.get("user_id")
    if runtime.store is None or not user:
        return None
    # No thread's own key has two hyphens together, so no thread id can name this one.
    return Library(runtime.store, Thread(workspace, f"kept--{Thread.named(workspace, str(user)).key}"))


def keep_assets(
    task_graph: TaskGraph, outcomes: Mapping[str, TaskResult], thread: Thread, config: RunnableConfig
) -> Iterator[str]:
    """Carry out the plan's `keep`, and give the problems."""
    if not task_graph.get("keep") or not (library := library_for(thread.workspace, config)):
        return
    for name, edges in task_graph["keep"].items():
        try:
            if not edges:
                library.store.delete(library.namespace, name)
            elif asset_ids := assets_along(edges[0], outcomes):
                library.keep(name, thread.record(asset_ids[0]))
        except Exception as error:  # each Store raises its own kind
            yield f"{name} could not be kept: {explain(error)}"
