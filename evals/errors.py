"""What the command line reports without a traceback."""


class UsageError(Exception):
    """A mistake on the command line."""
