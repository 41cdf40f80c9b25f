"""What differs from one LangChain client to the next."""

import inspect
from typing import Any

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import BaseMessage
from langchain_core.runnables import Runnable

from omniio_langgraph.providers.model.wrappers import Model, models_in


def all_are(model: Model, family: str) -> bool:
    return all(_is_a(one, family) for one in models_in(model))


def held_to(shape: dict[str, Any], model: BaseChatModel) -> Runnable[Any, Any]:
    """The model with its structured output on, giving its raw reply."""
    options: dict[str, Any] = {}
    if "strict" in inspect.signature(model.with_structured_output).parameters:
        options["strict"] = True
    if _is_a(model, "ChatAnthropic") and (model.profile or {}).get("structured_output") is not False:
        options["method"] = "json_schema"  # its default is a tool, which current models cannot be made to call
    chain = model.with_structured_output(shape, include_raw=True, **options)
    # Taken out of the chain where it can be, since a chain drops the arguments that a wrapper has bound.
    bound: Runnable[Any, Any] | None = getattr(getattr(chain, "first", None), "steps__", {}).get("raw")
    return bound or chain.pick("raw")


def with_window(tokens: int, client: Any) -> Model:
    """Ollama reads 4,096 tokens unless it is asked for more, and drops the rest without a word."""
    is_unset = _is_a(client, "ChatOllama") and not client.num_ctx
    widened: Model = client.model_copy(update={"num_ctx": tokens}) if is_unset else client
    return widened


def window_of(client: Any) -> int | None:
    """The tokens that it will read, if it would drop more than that and not refuse them."""
    return client.num_ctx if _is_a(client, "ChatOllama") else None


def with_cached_prefix(message: BaseMessage) -> BaseMessage:
    """For Anthropic. Other vendors cache a repeated prefix unasked."""
    cached = {"type": "text", "text": message.text, "cache_control": {"type": "ephemeral"}}
    return message.model_copy(update={"content": [cached]})


def blocks_lost_by(client: Any) -> tuple[str, ...]:
    """Kinds that the client raises on or silently drops, whatever the model behind it could take."""
    if _is_a(client, "ChatAnthropic"):
        return ("audio", "video")
    if _is_a(client, "ChatOllama"):
        return ("audio", "video", "pdf")
    if _is_a(client, "BaseChatOpenAI"):
        uses_responses = getattr(client, "_use_responses_api", lambda payload: False)({})
        return ("audio", "video") if uses_responses else ("video",)
    return ()


def _is_a(model: object, family: str) -> bool:
    return any(cls.__name__ == family for cls in type(model).__mro__)
