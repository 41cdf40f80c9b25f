"""The user's chat model: what it can be sent, and how to get checked, typed replies from it."""

import inspect
import json
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias, TypeVar

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, MessageLikeRepresentation
from langchain_core.messages.utils import convert_to_messages
from langchain_core.runnables import Runnable, RunnableConfig
from pydantic import BaseModel, ValidationError

from omniio_langgraph.config import Settings, problems_of
from omniio_langgraph.errors import OmniError, ProviderError
from omniio_langgraph.providers.model.failures import host_failure, status_of
from omniio_langgraph.providers.model.prompting import prompt
from omniio_langgraph.providers.model.schema import strict_schema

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

    def __init__(self, model: BaseChatModel, settings: Settings) -> None:
        self.model = model
        self._settings = settings.host
        self._profile: Mapping[str, Any] = getattr(model, "profile", None) or {}
        names = (getattr(model, key, None) for key in ("model_name", "model", "model_id"))
        self.name: str = next((name for name in names if isinstance(name, str) and name), type(model).__name__)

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

    def say(self, messages: Messages, check: Callable[[str], list[str]] | None = None) -> str:
        """A reply in free text. One that is empty, cut off or faulted by `check` goes back, as in `ask`."""

        def attempt(conversation: list[BaseMessage]) -> tuple[str, str | None, list[str]]:
            reply = self._call(self.model, conversation)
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
                reply = self._call(self.model, [*conversation, request])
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
            takes_strict = "strict" in inspect.signature(self.model.with_structured_output).parameters
            return self.model.with_structured_output(
                shape, include_raw=True, **{"strict": True} if takes_strict else {}
            )
        except (AttributeError, NotImplementedError, ValueError):
            return None

    def _call_structured(self, structured: Runnable[Any, Any], conversation: list[BaseMessage]) -> BaseMessage | None:
        """None when the server turns structured output down, as many that imitate OpenAI's do."""
        try:
            reply: BaseMessage = structured.invoke(conversation, _QUIET)["raw"]
        except Exception as error:
            if type(error).__name__ == "LengthFinishReasonError":
                return AIMessage("", response_metadata={"finish_reason": "length"})
            if status_of(error) in (400, 422) or type(error).__name__ == "OutputParserException":
                return None
            raise host_failure(self.name, error) from None
        return self._unless_refused(reply)

    def _call(self, model: Runnable[Any, Any], conversation: list[BaseMessage]) -> BaseMessage:
        try:
            reply: BaseMessage = model.invoke(conversation, _QUIET)
        except OmniError:
            raise
        except Exception as error:
            raise host_failure(self.name, error) from None
        return self._unless_refused(reply)

    def _unless_refused(self, reply: BaseMessage) -> BaseMessage:
        reason = reply.additional_kwargs.get("refusal")
        if reason or _stop_reason(reply) in ("refusal", "content_filter"):
            raise ProviderError(f"The model {self.name} declined ({reason or 'no reason given'}). Reword the request.")
        return reply

    def _blocks_lost_by_client(self) -> tuple[str, ...]:
        """Kinds that the LangChain client raises on or silently drops, whatever the model behind it could take."""
        family = {cls.__name__ for cls in type(self.model).__mro__}
        if "ChatAnthropic" in family:
            return ("audio", "video")
        if "BaseChatOpenAI" in family:
            uses_responses = getattr(self.model, "_use_responses_api", lambda payload: False)({})
            return ("audio", "video") if uses_responses else ("video",)
        return ()


def _text_of(reply: BaseMessage) -> str:
    return re.sub(r"\A\s*<think>.*?</think>", "", reply.text, flags=re.DOTALL).strip()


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
