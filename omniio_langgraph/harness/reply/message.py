"""The reply as a message: what its metadata holds for later turns, and sending it down the message stream."""

from collections.abc import Mapping
from typing import Any

from langchain_core.callbacks import BaseCallbackManager
from langchain_core.messages import AIMessage, AIMessageChunk, BaseMessage
from langchain_core.messages.ai import UsageMetadata
from langgraph.config import get_config
from langgraph.graph.message import push_message
from langgraph.pregel._messages import StreamMessagesHandlerV2

_OURS = "omniio"  # the key that marks our replies in a message's metadata


def reply_message(
    text: str, turn_id: str, usage: UsageMetadata | None, *, own_length: int, notes_length: int, ticket: str
) -> AIMessage:
    """`own_length` is how much of the text is surely free of the words of any file or page. The notes end it."""
    about: dict[str, Any] = {"quotes_files": own_length < len(text), "own_length": own_length} | (
        {"ticket": ticket} if ticket else {}
    )
    about |= {"notes_length": notes_length} if notes_length else {}
    return AIMessage(text, id=turn_id, response_metadata={_OURS: about}, usage_metadata=usage)


def is_our_reply(message: BaseMessage) -> bool:
    return _OURS in message.response_metadata


def quotes_files(message: BaseMessage) -> bool:
    return is_our_reply(message) and bool(_about(message).get("quotes_files", True))


def own_words(message: BaseMessage) -> str:
    """The start of a reply that quotes files, up to where it may begin to."""
    return message.text[:length] if isinstance(length := _about(message).get("own_length"), int) else ""


def notes_in(message: BaseMessage) -> str:
    """The notices and problems at the end of one of our replies."""
    return message.text[-length:] if isinstance(length := _about(message).get("notes_length"), int) else ""


def ticket_in(message: BaseMessage) -> object:
    return _about(message).get("ticket")


def stream_words(words: str, turn_id: str) -> None:
    if _takes_chunks():
        push_message(AIMessageChunk(content=words, id=turn_id), state_key=None)


def stream_rest(message: AIMessage, streamed: str) -> None:
    """What has not been sent yet. If what was sent has since been corrected, the whole message takes its place."""
    if not (_takes_chunks() and message.text.startswith(streamed)):
        push_message(message, state_key=None)
        return
    *lines, last = message.text.removeprefix(streamed).splitlines(keepends=True) or [""]
    for line in lines:
        stream_words(line, str(message.id))
    about = message.model_dump(include={"id", "response_metadata", "usage_metadata"})
    push_message(AIMessageChunk(content=last, chunk_position="last", **about), state_key=None)


def _takes_chunks() -> bool:
    """`stream_events(version="v3")` drops chunks, and would then take the finished message for one already sent."""
    callbacks = get_config().get("callbacks")
    handlers = callbacks.handlers if isinstance(callbacks, BaseCallbackManager) else callbacks or []
    return not any(isinstance(handler, StreamMessagesHandlerV2) for handler in handlers)


def _about(message: BaseMessage) -> Mapping[str, Any]:
    return about if isinstance(about := message.response_metadata.get(_OURS), Mapping) else {}
