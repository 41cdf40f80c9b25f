"""What a service's "no" means. The body counts as much as the status: a spent quota can come as 400, 401 or 429."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from omniio_langgraph.errors import ProviderError
from omniio_langgraph.providers.services.endpoint import Endpoint

Cause = Literal["key", "quota", "refusal", "busy", "other"]
LONGEST = 300  # characters of a service's own words

_MARKS: dict[Cause, str] = {
    "quota": r"quota_exceeded|insufficient_quota|budget_exceeded|billing_hard_limit|exhausted balance",
    "refusal": r"moderation_blocked|content_policy|bad_prompt|prohibited.content|\bsafety\b|_safety|blocklist",
    "key": r"invalid_api_key|api.key.not.valid|api_key_invalid|\bauthentication\b",
}
_STATUSES: dict[int, Cause] = {401: "key", 402: "quota", 429: "busy", 432: "quota", 433: "quota"}
_CODE_FIELDS = ("code", "status", "type", "error_type")
_MESSAGE_FIELDS = ("error", "errors", "detail", "message", "msg", "suggestion")


class FinalError(Exception):
    """Carries a final error past the code that would retry a ProviderError, or make do without the answer."""

    def __init__(self, error: ProviderError) -> None:
        self.error = error


@dataclass(frozen=True)
class Failure:
    cause: Cause
    words: str

    def explained(self, endpoint: Endpoint) -> str:
        name, said = endpoint.service, f" ({self.words[:LONGEST].rstrip('.')})" if self.words else ""
        if self.cause == "key":  # its words often quote part of the key
            advice = f"Check {endpoint.key_variable}" if endpoint.key_variable else "Set key_variable for it"
            return f"{name} refused the key. {advice}."
        return {
            "quota": f"{name} says that the quota or credit is spent{said}. Add credit, or wait for it to renew.",
            "refusal": f"{name} declined the content{said}. Reword the request, or use another picture.",
            "busy": f"{name} is still limiting the rate of requests{said}. Lower its concurrency, or try again later.",
            "other": f"{name} failed{said}.",
        }[self.cause]


def failure_in(body: Any, status: int | None = None) -> Failure:
    words = "; ".join(dict.fromkeys(_fields(body, _MESSAGE_FIELDS)))
    marks = " ".join([*_fields(body, _CODE_FIELDS), words]).lower()
    cause = next((cause for cause, mark in _MARKS.items() if re.search(mark, marks)), None)
    cause = cause or _STATUSES.get(status or 0, "other")
    if cause == "other" and status and status >= 300:
        words = f"HTTP {status}: {words}".removesuffix(": ")
    return Failure(cause, " ".join(words.split()))


def _fields(body: Any, names: tuple[str, ...]) -> Iterator[str]:
    if isinstance(body, list):
        for item in body:
            yield from _fields(item, names)
    elif isinstance(body, Mapping):
        for name, value in body.items():
            if isinstance(value, str) and name in names:
                yield value
            elif name in _MESSAGE_FIELDS:
                yield from _fields(value, names)
