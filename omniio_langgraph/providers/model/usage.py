"""Adding up the tokens of the host's calls, on whichever thread they are made."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import reduce

from langchain_core.messages import BaseMessage
from langchain_core.messages.ai import UsageMetadata, add_usage

_calls: ContextVar[list[UsageMetadata | None]] = ContextVar("omniio_usage")


@contextmanager
def counting_usage() -> Iterator[list[UsageMetadata | None]]:
    """Gives a list that gains an entry for each call made within."""
    calls: list[UsageMetadata | None] = []
    token = _calls.set(calls)
    try:
        yield calls
    finally:
        _calls.reset(token)


def count_usage(reply: BaseMessage) -> None:
    _calls.get([]).append(getattr(reply, "usage_metadata", None))


def total_usage(*calls: UsageMetadata | None) -> UsageMetadata | None:
    """None if no call said what it used."""
    stated = list(filter(None, calls))
    return reduce(add_usage, stated) if stated else None
