"""The reply as a message: what its metadata holds for later turns, and sending it down the message stream."""

from collections.abc import Mapping
from typing import Any

from langchain_core.messages import AIMessage, AIMessageChunk, BaseMessage
from langchain_core.messages.ai import UsageMetadata
from langgraph.graph.message import push_message

_OURS = "omniio"  # the key that marks our replies in a message's metadata


def reply_message(text: str, turn_id: str, usage: UsageMetadata | None, *, own_length: int, ticket: str) -> AIMessage:
    """`own_length` is how much of the text is surely free of the words of any file or page."""
    about = {"quotes_files": own_length < len(text), "own_length": own_length} | ({"ticket": ticket} if ticket else {})
    return AIMessage(text, id=turn_id, response_metadata={_OURS: about}, usage_metadata=usage)


def is_our_reply(message: BaseMessage) -> bool:
    return _OURS in message.response_metadata


def quotes_files(message: BaseMessage) -> bool:
    return is_our_reply(message) and bool(_about(message).get("quotes_files", True))


def own_words(message: BaseMessage) -> str:
    """The start of a reply that quotes files, up to where it may begin to."""
    return message.text[:length] if isinstance(length := _about(message).get("own_length"), int) else ""


def ticket_in(message: BaseMessage) -> object:
    return _about(message).get("ticket")


def stream_words(words: str, turn_id: str) -> None:
    push_message(AIMessageChunk(content=words, id=turn_id), state_key=None)


def stream_rest(message: AIMessage, streamed: str) -> None:
    """What has not been sent yet. If what was sent has since been corrected, the whole message takes its place."""
    if not message.text.startswith(streamed):
        push_message(message, state_key=None)
        return
    *lines, last = message.text.removeprefix(streamed).splitlines(keepends=True) or [""]
    for line in lines:
        stream_words(line, str(message.id))
    about = message.model_dump(include={"id", "response_metadata", "usage_metadata"})
    push_message(AIMessageChunk(content=last, chunk_position="last", **about), state_key=None)


def _about(message: BaseMessage) -> Mapping[str, Any]:
    return about if isinstance(about := message.response_metadata.get(_OURS), Mapping) else {}
