"""What the command line reports without a traceback."""

from collections.abc import Iterator
from contextlib import contextmanager


class UsageError(Exception):
    """A mistake on the command line."""


@contextmanager
def reported(*kinds: type[Exception]) -> Iterator[None]:
    """For errors whose message says all that a user needs."""
    try:
        yield
    except kinds as error:
        raise UsageError(str(error)) from None
