"""Counting paid calls in the workspace, where every run, process and machine sees the same count."""

from dataclasses import dataclass

from omniio_langgraph.errors import ProviderError
from omniio_langgraph.registry.thread import Thread
from omniio_langgraph.registry.workspace import Workspace


@dataclass(frozen=True)
class Budget:
    """The paid calls that one user message may make. Each takes a numbered file, which only one can create."""

    workspace: Workspace
    key: str
    cap: int
    scope: str  # in words, to follow a number of calls

    def spent(self) -> int:
        return len(self.workspace.names(self.key))

    def take(self) -> str:
        """The key of this call's file. Raises ProviderError at the cap."""
        taken = set(self.workspace.names(self.key))
        for number in map(str, range(self.cap)):
            if number not in taken and self.workspace.claim(f"{self.key}/{number}"):
                return f"{self.key}/{number}"
        raise ProviderError(
            f"it was not called, because `max_billable_calls` allows {self.cap} {self.scope}, and all are used. "
            "Ask for less, or raise the cap."
        )


def budget_key(thread: Thread, name: str) -> str:
    return f"{thread.prefix}/budgets/{name}"


def paid_key(thread: Thread, turn_id: str) -> str:
    """The folder with a file for each of the turn's paid calls."""
    return f"{thread.prefix}/turns/{turn_id}/paid"
