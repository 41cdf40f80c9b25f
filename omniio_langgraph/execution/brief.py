"""What a writer is told beyond its task."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Brief:
    """It is fixed with its task when the plan is expanded, and is part of the task's signature."""

    conversation: tuple[tuple[str, str], ...] = ()  # a role and its words, oldest first
    draft: str = ""  # what this task wrote last time, if it is to change that
    change: str = ""  # what to change in the draft

    def __bool__(self) -> bool:
        return bool(self.conversation or self.draft or self.change)
