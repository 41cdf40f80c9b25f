"""The user's chat model: what it can be sent, and how to get checked, typed replies from it."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, TypeAlias, TypeVar

from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, MessageLikeRepresentation
from langchain_core.messages.utils import convert_to_messages
from langchain_core.runnables import Runnable, RunnableConfig
from langchain_core.runnables.config import ensure_config, merge_configs
from pydantic import BaseModel, ValidationError

from omniio_langgraph.config import Settings, problems_of
from omniio_langgraph.errors import OmniError, ProviderError
from omniio_langgraph.providers.model import clients
from omniio_langgraph.providers.model.endings import overflowed, refusal_in, reply_behind, unfinished
from omniio_langgraph.providers.model.failures import OVERFLOW, host_failure, rejects_the_schema
from omniio_langgraph.providers.model.prompting import prompt
from omniio_langgraph.providers.model.schema import strict_schema
from omniio_langgraph.providers.model.usage import count_usage
from omniio_langgraph.providers.model.wrappers import Model, models_in, rewrapped

T = TypeVar("T")
M = TypeVar("M", bound=BaseModel)
Messages: TypeAlias = str | Sequence[MessageLikeRepresentation]

REPAIRS = 2  # a model that is still wrong after two corrections seldom recovers
UNKNOWN_CONTEXT_TOKENS = 16_000  # for a model with no profile: most that are self-hosted have at least this
CHARACTERS_A_TOKEN = 4  # of English; other languages have fewer, so a prompt that fits is seldom refused
_QUIET: RunnableConfig = {"tags": ["nostream"]}  # keeps these calls out of the graph's message stream


class RepliesRejected(ProviderError):
    """No reply passed. `draft` is the last one that at least had the right shape, and `problems` are its faults."""

    def __init__(self, name: str, problems: list[str], draft: Any) -> None:
        super().__init__(
            f"The model {name} gave no usable reply in {REPAIRS + 1} tries: {' '.join(problems)} "
            "Ask again in other words, or name a stronger model."
        )
        self.problems, self.draft = problems, draft


class Host:
    """A LangChain chat model behind one small, synchronous interface. Every failure is a ProviderError."""

    def __init__(self, model: Model, settings: Settings) -> None:
        self._settings = settings.host
        self.model = rewrapped(
            model, partial(clients.with_window, settings.host.context_tokens or UNKNOWN_CONTEXT_TOKENS)
        )
        self._client = models_in(self.model)[0]
        self._profile: Mapping[str, Any] = getattr(self._client, "profile", None) or {}
        names = (getattr(self._client, key, None) for key in ("model_name", "model", "model_id"))
        self.name: str = next((name for name in names if isinstance(name, str) and name), type(self._client).__name__)

    @property
    def context_tokens(self) -> int:
        stated = filter(None, [self._settings.context_tokens, clients.window_of(self._client)])
        return min(stated, default=self._profile.get("max_input_tokens") or UNKNOWN_CONTEXT_TOKENS)

    def accepts(self, kind: str) -> bool:
        """Whether an image, audio, video or pdf block would reach the model, and be understood."""
        if kind in clients.blocks_lost_by(self._client):
            return False
        if self._settings.accepts is not None:
            return kind in self._settings.accepts
        return bool(self._profile.get(f"{kind}_inputs"))

    def say(
        self,
        messages: Messages,
        check: Callable[[str], list[str]] | None = None,
        listen: Callable[[str], None] | None = None,
    ) -> str:
        """A reply in free text. One that is empty, cut off or faulted by `check` goes back, as in `ask`.

        While someone is streaming the graph's messages, `listen` is given each draft as far as it has come.
        """

        def attempt(conversation: list[BaseMessage]) -> tuple[str, str | None, list[str]]:
            reply = self._call(conversation, listen)
            text = _text_of(reply)
            if problems := unfinished(reply):
                return text, text or None, problems
            return (text, text, check(text) if check else []) if text else ("", None, ["The reply was empty."])

        return self._until_right(messages, attempt)

    def ask(
        self,
        messages: Messages,
        schema: type[M],
        check: Callable[[M], list[str]] | None = None,
        advice: Callable[[M], str] | None = None,
    ) -> M:
        """A reply that fits `schema` and in which `check` finds no problem.

        A wrong one goes back with all its problems, and with whatever `advice` has to add about it.
        """
        call = self._caller_for(strict_schema(schema))

        def attempt(conversation: list[BaseMessage]) -> tuple[str, M | None, list[str]]:
            reply = call(conversation)
            calls = getattr(reply, "tool_calls", None)
            text = json.dumps(calls[0]["args"], ensure_ascii=False) if calls else _text_of(reply)
            if problems := unfinished(reply):
                return text, None, problems
            try:
                value = schema.model_validate(_json_in(text))
            except ValidationError as error:
                return text, None, [f"{problem}." for problem in problems_of(error)]
            except ValueError as error:
                return text, None, [f"The reply is not one JSON object ({error})."]
            return text, value, check(value) if check else []

        return self._until_right(messages, attempt, advice)

    def _until_right(
        self,
        messages: Messages,
        attempt: Callable[[list[BaseMessage]], tuple[str, T | None, list[str]]],
        advice: Callable[[T], str] | None = None,
    ) -> T:
        opening = convert_to_messages([messages] if isinstance(messages, str) else messages)
        if opening[0].type == "system":
            opening[0] = self._as_prefix(opening[0])
        conversation, draft, faults = opening, None, list[str]()
        for _ in range(REPAIRS + 1):
            text, value, problems = attempt(conversation)
            if value is not None and not problems:
                return value
            if value is not None or draft is None:
                draft, faults = value, problems
            repair = prompt("repair", problems=problems, advice=advice(value) if advice and value is not None else "")
            # Sent back as text: a tool call would need a tool result, which not every route can carry.
            conversation = [*opening, AIMessage(text or "(empty)"), HumanMessage(repair)]
        raise RepliesRejected(self.name, faults, draft)

    def _as_prefix(self, system: BaseMessage) -> BaseMessage:
        return clients.with_cached_prefix(system) if clients.all_are(self.model, "ChatAnthropic") else system

    def _caller_for(self, shape: dict[str, Any]) -> Callable[[list[BaseMessage]], BaseMessage]:
        """It asks for structured output until that is turned down, and from then on for JSON as text."""
        structured = self._structured(shape)
        request = HumanMessage(prompt("json", schema=json.dumps(shape, ensure_ascii=False)))
        # Ollama makes a grammar of the schema, and does not show it to the model.
        shown = [request] if clients.all_are(self.model, "ChatOllama") else []

        def call(conversation: list[BaseMessage]) -> BaseMessage:
            nonlocal structured
            reply = self._call_structured(structured, [*conversation, *shown]) if structured else None
            if reply is None:
                structured = None
                reply = self._call([*conversation, request])
            return reply

        return call

    def _structured(self, shape: dict[str, Any]) -> Runnable[Any, Any] | None:
        if self._profile.get("tool_calling") is False and not self._profile.get("structured_output"):
            return None
        try:
            return rewrapped(self.model, partial(clients.held_to, shape))
        except (AttributeError, NotImplementedError, ValueError):
            return None

    def _call_structured(self, structured: Runnable[Any, Any], conversation: list[BaseMessage]) -> BaseMessage | None:
        """None when the server turns structured output down, as many that imitate OpenAI's do."""
        self._check_size(conversation)
        try:
            reply: BaseMessage = structured.invoke(conversation, _QUIET)
        except Exception as error:
            if raised := reply_behind(error):
                return self._received(raised)
            if rejects_the_schema(error):
                return None
            raise host_failure(self.name, error) from None
        return self._received(reply)

    def _call(self, conversation: list[BaseMessage], listen: Callable[[str], None] | None = None) -> BaseMessage:
        self._check_size(conversation)
        config = merge_configs(ensure_config(), _QUIET, {"callbacks": [_Tokens(listen)]}) if listen else _QUIET
        try:
            reply: BaseMessage = self.model.invoke(conversation, config)
        except OmniError:
            raise
        except Exception as error:
            raise host_failure(self.name, error) from None
        return self._received(reply)

    def _received(self, reply: BaseMessage) -> BaseMessage:
        count_usage(reply)
        if reason := refusal_in(reply):
            raise ProviderError(f"The model {self.name} declined ({reason}). Reword the request.")
        if overflowed(reply):  # a repair would be longer still
            raise ProviderError(f"The model {self.name} {OVERFLOW.format('it ran out of room as it wrote')}")
        return reply

    def _check_size(self, conversation: list[BaseMessage]) -> None:
        tokens = sum(len(message.text) for message in conversation) // CHARACTERS_A_TOKEN
        if (window := clients.window_of(self._client)) and tokens > window:
            raise ProviderError(
                f"The model {self.name} reads {window:,} tokens, and would drop part of this prompt of about "
                f"{tokens:,}. Raise its `num_ctx`, or leave that unset and raise `host.context_tokens`."
            )


class _Tokens(BaseCallbackHandler):
    def __init__(self, listen: Callable[[str], None]) -> None:
        self._listen, self._text = listen, ""

    def on_chat_model_start(self, *_: Any, **__: Any) -> None:
        self._text = ""  # a wrapper is trying again

    def on_llm_new_token(self, token: Any, *, chunk: Any = None, **_: Any) -> None:
        self._text += chunk.text if chunk else ""
        self._listen(_without_thinking(self._text))


def _text_of(reply: BaseMessage) -> str:
    return _without_thinking(reply.text)


def _without_thinking(text: str) -> str:
    return re.sub(r"\A\s*<think>.*?(?:</think>|\Z)", "", text, flags=re.DOTALL).strip()


def _json_in(text: str) -> Any:
    """The first object in a reply, whatever fence or chatter surrounds it."""
    fenced = None if text.startswith("{") else re.search(r"```(?:json)?\s*(?=\{)", text)
    start = fenced.end() if fenced else max(text.find("{"), 0)
    return json.JSONDecoder(strict=False).raw_decode(text, start)[0]
