"""Keeping keys out of everything that is stored or shown."""

import errno
import logging
import os
import re
import traceback
from collections.abc import Iterable

from omniio_langgraph.errors import OmniError

log = logging.getLogger("omniio_langgraph")
CAUSE_LENGTH = 600  # a foreign exception can carry a whole response body
_SECRET_NAME = re.compile(r"KEY|TOKEN|SECRET|PASSWORD|CREDENTIAL", re.IGNORECASE)
_OF_THE_DISK = {errno.ENOSPC, errno.EDQUOT, errno.EROFS, errno.EACCES, errno.EPERM, errno.ENOTDIR, errno.EEXIST}
SHORTEST_SECRET = 8  # shorter values are switches such as "true", which occur in ordinary text
SHORTEST_KNOWN_SECRET = 6  # a shorter value is a flag or a port, and replacing it would garble the message


def scrub(text: str) -> str:
    """Replace the value of each key-like environment variable by its name. Vendors' errors often quote a key."""
    for name in filter(_SECRET_NAME.search, os.environ):
        if len(value := os.environ.get(name, "").strip()) >= SHORTEST_SECRET:
            text = text.replace(value, f"<{name}>")
    return text


def without(secrets: Iterable[str], text: str) -> str:
    """Hide values that are known to be secret, whatever their variables are called."""
    for secret in secrets:
        if len(secret) >= SHORTEST_KNOWN_SECRET:
            text = text.replace(secret, "[hidden]")
    return text


def explain(error: Exception) -> str:
    """An exception as a sentence that is safe to store."""
    if isinstance(error, OmniError):
        return scrub(str(error))
    log.debug("Unexpected failure\n%s", scrub("".join(traceback.format_exception(error))))
    if isinstance(error, OSError) and error.errno and error.strerror and not isinstance(error, ConnectionError):
        place = f" ({error.filename})" if error.filename else ""
        advice = " Check the free space and permissions of the workspace." * (error.errno in _OF_THE_DISK)
        return scrub(f"{error.strerror}{place}.{advice}")
    return scrub(f"{type(error).__name__}: {error}")[:CAUSE_LENGTH]
