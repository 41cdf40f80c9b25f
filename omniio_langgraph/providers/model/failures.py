"""A vendor's exception as a message with the cause and the next step."""

import os
import re

from langchain_core import exceptions

from omniio_langgraph.errors import ProviderError

QUOTED_CHARACTERS = 300  # enough for a vendor's reason, without the request that some echo back
SHORTEST_KEY = 8  # shorter values of *_KEY variables are switches, and blanking them would garble the message
OVERFLOW = "was sent more than it can read ({}). Set `host.context_tokens` to its real context size."

# Gemini's errors have no status of their own. Ollama's have a status, and are none of these.
_STATUSES = {
    exceptions.ModelInvalidRequestError: 400,
    exceptions.ModelAuthenticationError: 401,
    exceptions.ModelPermissionDeniedError: 403,
    exceptions.ModelNotFoundError: 404,
    exceptions.ModelRateLimitError: 429,
}


def rejects_the_schema(error: Exception) -> bool:
    """Whether the same request might pass without structured output."""
    is_invalid = _status(error) in (400, 422) and not (_is_about_the_key(error) or _is_overflow(error))
    return is_invalid or isinstance(error, exceptions.OutputParserException)


def host_failure(name: str, error: Exception) -> ProviderError:
    status, kind, reason = _status(error), type(error).__name__, _reason(error)
    if _is_about_the_key(error):  # vendors quote part of the key in this reply, so none of it is repeated
        message = f"refused the key (HTTP {status}). Check its API key in the environment."
    elif status == 404:
        message = f"was not found ({reason}). Check the model's name and the service's address."
    elif status in (402, 429):
        message = f"is over its rate limit or quota ({reason}). Wait, or check the account's billing, and ask again."
    elif _is_overflow(error):
        message = OVERFLOW.format(reason)
    elif status and status >= 500:
        message = f"is out of service (HTTP {status}: {reason}). Ask again later."
    elif "Timeout" in kind:
        message = "did not answer in time. Ask again, or raise the model's timeout."
    elif "Connect" in kind:
        message = f"could not be reached ({reason}). Check the network and the service's address."
    else:
        message = f"failed ({kind}: {reason}). Check the model's settings, or name another model."
    return ProviderError(f"The model {name} {message}")


def _status(error: Exception) -> int | None:
    """The HTTP status, under any of the names that clients give it."""
    holders = (error, getattr(error, "response", None))
    found = [getattr(holder, name, None) for holder in holders for name in ("status_code", "code")]
    found += (status for kind, status in _STATUSES.items() if isinstance(error, kind))
    return next((status for status in found if isinstance(status, int)), None)


def _is_about_the_key(error: Exception) -> bool:
    return _status(error) in (401, 403) or bool(re.search(r"API_KEY_INVALID|API key not valid", str(error)))


def _is_overflow(error: Exception) -> bool:
    is_said = re.search(r"(?i)context.?(length|window|overflow)|prompt is too long", _reason(error))
    return bool(is_said) or isinstance(error, exceptions.ContextOverflowError)


def _reason(error: Exception) -> str:
    body = getattr(error, "body", None) or getattr(error.__cause__ or error, "details", None)
    detail = body.get("error", body) if isinstance(body, dict) else None
    text = str(detail.get("message", error) if isinstance(detail, dict) else error)
    for name, value in os.environ.items():
        if name.endswith(("KEY", "TOKEN", "SECRET")) and len(value) >= SHORTEST_KEY:
            text = text.replace(value, "[key]")
    text = re.sub(r"\b(?:sk-|AIza|gsk_)[\w*-]{8,}", "[key]", text)
    return " ".join(text.split())[:QUOTED_CHARACTERS].rstrip(".")
