"""Keeping keys out of messages: services quote a wrong key back."""

from collections.abc import Iterable

SHORTEST = 6  # a shorter value is a flag or a port, and replacing it would garble the message


def without(secrets: Iterable[str], text: str) -> str:
    for secret in secrets:
        if len(secret) >= SHORTEST:
            text = text.replace(secret, "[hidden]")
    return text
