"""What a writer is told beyond its task."""

from dataclasses import dataclass

NOTES_FOLLOW = "(Notes on that reply, which are no source of facts:)"  # within an assistant's words
FORMAT_FROM_NAME = "format_from_name"  # among a writer's parameters, if only an extension chose its `format`


@dataclass(frozen=True)
class Brief:
    """It is fixed with its task when the plan is expanded, and is part of the task's signature."""

    conversation: tuple[tuple[str, str], ...] = ()  # a role and its words, oldest first
    draft: str = ""  # what this task wrote last time, if it is to change that
    change: str = ""  # what to change in the draft
    doubts: tuple[str, ...] = ()  # figures that an earlier check found no source for, and nobody has confirmed
    first_draft: str = ""  # the draft that `change` was about, once a review has put a later one in its place
    shape: str = ""  # the ratio or size of the page that it may design for

    def __bool__(self) -> bool:
        return bool(self.conversation or self.draft or self.change or self.doubts or self.shape)
