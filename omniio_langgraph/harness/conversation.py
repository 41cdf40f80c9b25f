"""The conversation as the planner and the writers are given it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from langchain_core.messages import BaseMessage
from langchain_core.runnables import RunnableConfig

from omniio_langgraph.execution.brief import NOTES_FOLLOW
from omniio_langgraph.harness.attachments.messages import request_in
from omniio_langgraph.harness.reply.links import without_links
from omniio_langgraph.harness.reply.message import notes_in, own_words, quotes_files
from omniio_langgraph.registry.results import signature_of
from omniio_langgraph.text.conversations import Said

CONVERSATION = "omniio_conversation"  # a key of `configurable`, for an `AgentConversation`
WITHHELD = "(Words that may quote a file or a page are left out here. Writers and later stages see them.)"


@dataclass(frozen=True)
class AgentConversation:
    """An agent's messages. They travel beside the graph's input, so that no checkpoint stores them again."""

    messages: Sequence[BaseMessage]
    delivered: Sequence[str] = ()  # by its earlier plans for the same message
    looks: bool = False  # its model, which would also do the reviewing, is shown previews of what a plan makes


def agent_looks(config: RunnableConfig) -> bool:
    return isinstance(given := config["configurable"].get(CONVERSATION), AgentConversation) and given.looks


def delivered_by_agent(config: RunnableConfig) -> Sequence[str]:
    given = config["configurable"].get(CONVERSATION)
    return given.delivered if isinstance(given, AgentConversation) else ()


def messages_for(state: Mapping[str, Any], config: RunnableConfig) -> Sequence[BaseMessage]:
    given = config["configurable"].get(CONVERSATION)
    return given.messages if isinstance(given, AgentConversation) else state["messages"]


def holds_outside_words(messages: Sequence[BaseMessage]) -> bool:
    return any(message.type == "tool" or quotes_files(message) for message in messages)


def before_reading(messages: Sequence[BaseMessage]) -> list[Said]:
    """For the first stage, which fixes the kinds of work: with nothing that a file, page or tool has said."""
    said = (
        (
            message.type,
            f"{without_links(own_words(message))} {WITHHELD}".strip() if quotes_files(message) else _words(message),
        )
        for message in messages
        if message.type != "tool"
    )
    return [(role, words) for role, words in said if words]


def whole(messages: Sequence[BaseMessage]) -> list[Said]:
    return [(message.type, words) for message in messages if (words := _words(message))]


def for_writers(messages: Sequence[BaseMessage]) -> list[Said]:
    """Up to the user's last message, and then only what tools have found. Our notes are set apart from our words."""
    last = max((number for number, message in enumerate(messages) if message.type == "human"), default=-1)
    said = []
    for message in [*messages[: last + 1], *(one for one in messages[last + 1 :] if one.type != "ai")]:
        words, notes = _words(message), without_links(notes_in(message)).strip()
        said.append((message.type, f"{words.removesuffix(notes)}{NOTES_FOLLOW}\n{notes}" if notes else words))
    return [(role, words) for role, words in said if words]


def heard_by_agent(config: RunnableConfig) -> str:
    """A hash that changes when an agent's user or one of its other tools speaks. Empty outside an agent."""
    given = config["configurable"].get(CONVERSATION)
    return signature_of(whole([*filter(_is_news, given.messages)])) if isinstance(given, AgentConversation) else ""


def without_repeats(conversation: Sequence[Said]) -> list[Said]:
    """A request that is sent again straight away is the same request, so what was made for it can be reused."""
    asked = [number for number, (role, _) in enumerate(conversation) if role == "human"]
    first = last = asked.pop() if asked else 0
    while asked and conversation[asked[-1]] == conversation[last]:
        first = asked.pop()
    return [*conversation[:first], *conversation[last:]]


def _is_news(message: BaseMessage) -> bool:
    return message.type != "ai" and not (message.type == "tool" and message.name == "run_plan")


def _words(message: BaseMessage) -> str:
    words = request_in(message)
    return (without_links(words) if message.type == "ai" else words).strip()
