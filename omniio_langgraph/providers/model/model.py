"""The user's chat model: what it can be sent, and how to get checked, typed replies from it."""

import inspect
import json
import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, TypeAlias, TypeVar

from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, MessageLikeRepresentation
from langchain_core.messages.utils import convert_to_messages
from langchain_core.runnables import Runnable, RunnableConfig
from langchain_core.runnables.config import ensure_config, merge_configs
from pydantic import BaseModel, ValidationError

from omniio_langgraph.config import Settings, problems_of
from omniio_langgraph.errors import OmniError, ProviderError
from omniio_langgraph.providers.model.failures import host_failure, status_of
from omniio_langgraph.providers.model.prompting import prompt
from omniio_langgraph.providers.model.schema import strict_schema
from omniio_langgraph.providers.model.usage import count_usage
from omniio_langgraph.providers.model.wrappers import Model, models_in, rewrapped

T = TypeVar("T")
M = TypeVar("M", bound=BaseModel)
Messages: TypeAlias = str | Sequence[MessageLikeRepresentation]

REPAIRS = 2  # a model that is still wrong after two corrections seldom recovers
UNKNOWN_CONTEXT_TOKENS = 16_000  # for a model with no profile: most that are self-hosted have at least this
_QUIET: RunnableConfig = {"tags": ["nostream"]}  # keeps these calls out of the graph's message stream
_CUT_OFF = "The reply was cut off at the model's output limit. Write less, or raise the model's `max_tokens`."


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
        self.model, self._client = model, models_in(model)[0]
        self._settings = settings.host
        self._profile: Mapping[str, Any] = getattr(self._client, "profile", None) or {}
        names = (getattr(self._client, key, None) for key in ("model_name", "model", "model_id"))
        self.name: str = next((name for name in names if isinstance(name, str) and name), type(self._client).__name__)

    @property
    def context_tokens(self) -> int:
        return self._settings.context_tokens or self._profile.get("max_input_tokens") or UNKNOWN_CONTEXT_TOKENS

    def accepts(self, kind: str) -> bool:
        """Whether an image, audio, video or pdf block would reach the model, and be understood."""
        if kind in self._blocks_lost_by_client():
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
            if _was_cut_off(reply):
                return text, text or None, [_CUT_OFF]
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
        shape = strict_schema(schema)
        structured = self._structured(shape)

        def attempt(conversation: list[BaseMessage]) -> tuple[str, M | None, list[str]]:
            nonlocal structured
            reply = self._call_structured(structured, conversation) if structured else None
            if reply is None:
                structured = None
                request = HumanMessage(prompt("json", schema=json.dumps(shape, ensure_ascii=False)))
                reply = self._call([*conversation, request])
            calls = getattr(reply, "tool_calls", None)
            text = json.dumps(calls[0]["args"], ensure_ascii=False) if calls else _text_of(reply)
            if _was_cut_off(reply):
                return text, None, [_CUT_OFF]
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
        if opening[0].type == "system" and all(_is_a(one, "ChatAnthropic") for one in models_in(self.model)):
            # Other vendors cache a repeated prefix unasked.
            cached = {"type": "text", "text": opening[0].text, "cache_control": {"type": "ephemeral"}}
            opening[0] = opening[0].model_copy(update={"content": [cached]})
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

    def _structured(self, shape: dict[str, Any]) -> Runnable[Any, Any] | None:
        if self._profile.get("tool_calling") is False and not self._profile.get("structured_output"):
            return None
        try:
            return rewrapped(self.model, partial(_held_to, shape))
        except (AttributeError, NotImplementedError, ValueError):
            return None

    def _call_structured(self, structured: Runnable[Any, Any], conversation: list[BaseMessage]) -> BaseMessage | None:
        """None when the server turns structured output down, as many that imitate OpenAI's do."""
        try:
            reply: BaseMessage = structured.invoke(conversation, _QUIET)
        except Exception as error:
            if type(error).__name__ == "LengthFinishReasonError":
                return AIMessage("", response_metadata={"finish_reason": "length"})
            if status_of(error) in (400, 422) or type(error).__name__ == "OutputParserException":
                return None
            raise host_failure(self.name, error) from None
        return self._received(reply)

    def _call(self, conversation: list[BaseMessage], listen: Callable[[str], None] | None = None) -> BaseMessage:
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
        reason = reply.additional_kwargs.get("refusal")
        if reason or _stop_reason(reply) in ("refusal", "content_filter"):
            raise ProviderError(f"The model {self.name} declined ({reason or 'no reason given'}). Reword the request.")
        return reply

    def _blocks_lost_by_client(self) -> tuple[str, ...]:
        """Kinds that the LangChain client raises on or silently drops, whatever the model behind it could take."""
        if _is_a(self._client, "ChatAnthropic"):
            return ("audio", "video")
        if _is_a(self._client, "BaseChatOpenAI"):
            uses_responses = getattr(self._client, "_use_responses_api", lambda payload: False)({})
            return ("audio", "video") if uses_responses else ("video",)
        return ()


class _Tokens(BaseCallbackHandler):
    def __init__(self, listen: Callable[[str], None]) -> None:
        self._listen, self._text = listen, ""

    def on_chat_model_start(self, *_: Any, **__: Any) -> None:
        self._text = ""  # a wrapper is trying again

    def on_llm_new_token(self, token: Any, *, chunk: Any = None, **_: Any) -> None:
        self._text += chunk.text if chunk else ""
        self._listen(_without_thinking(self._text))


def _held_to(shape: dict[str, Any], model: BaseChatModel) -> Runnable[Any, Any]:
    """The model with its structured output on, giving its raw reply, which `ask` parses."""
    strict = {"strict": True} if "strict" in inspect.signature(model.with_structured_output).parameters else {}
    chain = model.with_structured_output(shape, include_raw=True, **strict)
    # Taken out of the chain where it can be, since a chain drops the arguments that a wrapper has bound.
    bound: Runnable[Any, Any] | None = getattr(getattr(chain, "first", None), "steps__", {}).get("raw")
    return bound or chain.pick("raw")


def _is_a(model: object, family: str) -> bool:
    return any(cls.__name__ == family for cls in type(model).__mro__)


def _text_of(reply: BaseMessage) -> str:
    return _without_thinking(reply.text)


def _without_thinking(text: str) -> str:
    return re.sub(r"\A\s*<think>.*?(?:</think>|\Z)", "", text, flags=re.DOTALL).strip()


def _stop_reason(reply: BaseMessage) -> str:
    reasons = (reply.response_metadata.get(key) for key in ("finish_reason", "stop_reason", "done_reason", "status"))
    return str(next(filter(None, reasons), "")).lower()


def _was_cut_off(reply: BaseMessage) -> bool:
    return _stop_reason(reply) in ("length", "max_tokens", "incomplete")


def _json_in(text: str) -> Any:
    """The first object in a reply, whatever fence or chatter surrounds it."""
    fenced = None if text.startswith("{") else re.search(r"```(?:json)?\s*(?=\{)", text)
    start = fenced.end() if fenced else max(text.find("{"), 0)
    return json.JSONDecoder(strict=False).raw_decode(text, start)[0]
