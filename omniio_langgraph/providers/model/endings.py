"""Why a reply ended. A service reports a refusal, or half an answer, as a success."""

from langchain_core.exceptions import ModelRefusalError
from langchain_core.messages import AIMessage, BaseMessage

_CUT_OFF = "The reply was cut off at the model's output limit. Write less, or raise the model's `max_tokens`."
_BROKE_OFF = "The reply broke off before its end ({})."

# For a client that gives no `normalized_finish_reason`, or gives "other", which for some servers is a good end.
_ENDINGS = {
    "length": "length",
    "max_tokens": "length",
    "refusal": "refusal",
    "content_filter": "content_filter",
    "guardrail_intervened": "content_filter",
    "model_context_window_exceeded": "context_exceeded",
    "incomplete": "error",
    "other": "error",
    "pause_turn": "error",
    "schema_enforcement_failed": "error",
}


def refusal_in(reply: BaseMessage) -> str | None:
    """The reason, if the model declined or its service withheld the reply."""
    blocked = (reply.response_metadata.get("prompt_feedback") or {}).get("block_reason")  # Gemini's, of the prompt
    said = (block.get("refusal") for block in reply.content_blocks if block["type"] == "refusal")
    if reason := reply.additional_kwargs.get("refusal") or next(said, None) or getattr(blocked, "name", blocked):
        return str(reason).rstrip(".")
    return (_stated(reply) or "no reason given") if _ending(reply) in ("refusal", "content_filter") else None


def overflowed(reply: BaseMessage) -> bool:
    return _ending(reply) == "context_exceeded"


def unfinished(reply: BaseMessage) -> list[str]:
    """The problem, if this is only the start of a reply."""
    return {"length": [_CUT_OFF], "error": [_BROKE_OFF.format(_stated(reply))]}.get(_ending(reply), [])


def reply_behind(error: Exception) -> BaseMessage | None:
    """Under structured output some clients raise for a reply that others return. It was paid for all the same."""
    if isinstance(error, ModelRefusalError):
        return error.raw_message or AIMessage("", additional_kwargs={"refusal": str(error)})
    endings = {"LengthFinishReasonError": "length", "ContentFilterFinishReasonError": "content_filter"}
    if not (ending := endings.get(type(error).__name__)):
        return None
    reply = AIMessage("", response_metadata={"finish_reason": ending})
    if used := getattr(getattr(error, "completion", None), "usage", None):
        reply.usage_metadata = {
            "input_tokens": used.prompt_tokens,
            "output_tokens": used.completion_tokens,
            "total_tokens": used.total_tokens,
        }
    return reply


def _stated(reply: BaseMessage) -> str:
    keys = ("finish_reason", "stop_reason", "stopReason", "done_reason", "status")
    return str(next(filter(None, map(reply.response_metadata.get, keys)), ""))


def _ending(reply: BaseMessage) -> str:
    ending = reply.response_metadata.get("normalized_finish_reason") or "other"
    return _ENDINGS.get(_stated(reply).lower(), "stop") if ending == "other" else ending
