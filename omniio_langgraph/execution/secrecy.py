"""Keeping keys out of everything that is stored or shown."""

import os
import re

_SECRET_NAME = re.compile(r"KEY|TOKEN|SECRET|PASSWORD|CREDENTIAL", re.IGNORECASE)
SHORTEST_SECRET = 8  # shorter values are switches such as "true", which occur in ordinary text


def scrub(text: str) -> str:
    """Replace the value of each key-like environment variable by its name. Vendors' errors often quote a key."""
    for name in filter(_SECRET_NAME.search, os.environ):
        if len(value := os.environ.get(name, "").strip()) >= SHORTEST_SECRET:
            text = text.replace(value, f"<{name}>")
    return text
