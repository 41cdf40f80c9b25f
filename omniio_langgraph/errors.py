"""The package's exceptions. Each message names the thing, the cause and the next step."""

from collections.abc import Iterable
from difflib import get_close_matches


class OmniError(Exception):
    """A failure whose message is written for the user."""


class ConfigError(OmniError):
    """The graph cannot be built: its configuration, a skill folder or the workspace is wrong."""


class ProviderError(OmniError):
    """A provider could not do its job, so the next one in the chain is tried.

    `maybe_billed` says that a paid request may have been accepted; no other billable provider is then started.
    """

    def __init__(self, message: str = "", *, maybe_billed: bool = False) -> None:
        super().__init__(message)
        self.maybe_billed = maybe_billed


class Declined(ProviderError):
    """A writer lacks what it needs. The next provider would lack it too, so none is tried."""


class MediaError(OmniError):
    """A file is damaged, past a limit or in a format that we do not read, or content cannot be rendered."""


class PlanError(OmniError):
    """A plan cannot run. Holds every problem, so that one correction can mend them all."""

    def __init__(self, problems: Iterable[str]) -> None:
        self.problems = list(dict.fromkeys(problems))
        super().__init__("\n".join(self.problems))


def install_hint(extra: str) -> str:
    """The command that adds an optional extra."""
    return f'pip install ".[{extra}]" (from a clone of omniio-langgraph)'


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest right spelling, or else lists the choices."""
    choices = sorted(known)
    if nearest := get_close_matches(word, choices, n=1):
        return f"Did you mean {nearest[0]!r}?"
    return f"Choose from: {', '.join(choices)}." if choices else "There is none to choose from."
