"""What goes wrong in scoring. It says nothing of the response, so it is never a score."""


class ReadingFailed(Exception):
    """The scorer's own models or programs failed."""


class JudgeFailed(Exception):
    """The judge gave no rating."""
