"""A chat model that is a folder: it writes each request there, and waits for someone to write the answer beside it."""

import base64
import hashlib
import io
import json
import os
import re
import threading
import time
import uuid
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, AIMessageChunk, BaseMessage
from langchain_core.messages.utils import count_tokens_approximately
from langchain_core.outputs import ChatGeneration, ChatGenerationChunk, ChatResult
from langchain_core.runnables import Runnable
from langchain_core.utils.function_calling import convert_to_openai_tool
from PIL import Image
from pydantic import Field, PrivateAttr

from evals.answering.folder import RelayFolder, Request
from evals.answering.forms import BadForm, calls_in
from evals.templating import render

POLL_SECONDS = 0.2
_RANDOM_ID = re.compile(r"\b(turn|txt|img|vid|aud|doc|3d|code)_[0-9a-f]{20}\b|(?<=//127\.0\.0\.1:)\d{5}\b")
_ALIAS = re.compile(r"\b\w+_id\d+\b")
_IN_SEQUENCE = ("decision", "agent")  # the other kinds of call may be made side by side
_TASK = re.compile(r"<request>(.*?)</request>", re.DOTALL)


class RelayModel(BaseChatModel):
    """Writes NAME.request.md and its pictures, and reads NAME.answer.md. An answer that is there already is replayed.

    A request is named by its hash, so an answer is replayed only for the very same request. With `by_order` it is named
    by its kind, its task's words and its place among such requests, so that a recording outlives a reworded prompt.
    `in_conversation` gives a copy that does so for one task of many.
    """

    folder: Path
    by_order: bool = False
    conversation: str = ""  # with `by_order`, the start of each name
    wait_seconds: float = 6 * 3600  # at 0, nothing is written and a missing answer is an error
    model_name: str = "relay"
    requests: list[tuple[str, str, int]] = Field(default_factory=list)  # with `by_order`: name, text, pictures
    _seen: Counter[str] = PrivateAttr(default_factory=Counter)
    _lock: threading.Lock = PrivateAttr(default_factory=threading.Lock)

    @property
    def _llm_type(self) -> str:
        return "relay"

    def model_post_init(self, context: Any) -> None:
        self.profile = self.profile or {"max_input_tokens": 200_000, "tool_calling": True, "image_inputs": True}

    def bind_tools(self, tools: Sequence[Any], *, tool_choice: Any = None, **_: Any) -> Runnable[Any, AIMessage]:
        functions = [convert_to_openai_tool(tool)["function"] for tool in tools]
        return self.bind(tools=functions, forced=tool_choice not in (None, "auto") and len(functions) == 1)

    def _generate(
        self, messages: list[BaseMessage], stop: list[str] | None = None, run_manager: Any = None, **bound: Any
    ) -> ChatResult:
        tools, forced, pictures = bound.get("tools") or [], bound.get("forced", False), dict[str, bytes]()
        turns, ids = _with_aliases([(message.type, _text_of(message, pictures)) for message in messages])
        text = render("relay_request.md", turns=turns, tools=tools, forced=forced)
        kind = tools[0]["name"].lower() if forced else "agent" if tools else "look" if pictures else "text"
        conversation = self.conversation or _hash(next((said for role, said in turns if role == "human"), "").encode())
        request = Request(self._name(kind, text, len(pictures)), conversation, turns, tools, forced, os.getpid())
        answer = self._answer(request, text, pictures)
        reply = _parsed(_ALIAS.sub(lambda alias: ids.get(alias[0], alias[0]), answer), tools, forced)
        claim = RelayFolder(self.folder).claim_on(conversation)
        reply.response_metadata["model_name"] = f"{claim.model}, through the relay" if claim else self.model_name
        read, written = count_tokens_approximately(messages) + len(json.dumps(tools)) // 4, len(answer) // 4 + 1
        reply.usage_metadata = {"input_tokens": read, "output_tokens": written, "total_tokens": read + written}
        return ChatResult(generations=[ChatGeneration(message=reply)])

    def _stream(
        self, messages: list[BaseMessage], stop: list[str] | None = None, run_manager: Any = None, **bound: Any
    ) -> Iterator[ChatGenerationChunk]:
        reply = self._generate(messages, **bound).generations[0].message
        for word in re.findall(r"\s*\S+", reply.text):
            yield ChatGenerationChunk(message=AIMessageChunk(content=word))
        rest = reply.model_dump(include={"tool_calls", "usage_metadata", "response_metadata"})
        yield ChatGenerationChunk(message=AIMessageChunk(content="", chunk_position="last", **rest))

    def _name(self, kind: str, request: str, pictures: int) -> str:
        if not self.by_order:
            return f"{kind}-{_hash(request.encode())}"
        task = "" if kind in _IN_SEQUENCE else "".join(_TASK.findall(request)[-1:]).rpartition("<request>")[2]
        series = f"{kind}-{_hash(task.encode())[:4]}" if task else kind
        series = f"{self.conversation}.{series}" if self.conversation else series
        with self._lock:
            self._seen[series] += 1
            name = f"{series}-{self._seen[series]}"
            if self.conversation and kind not in _IN_SEQUENCE:
                name = self._side_call(series, name, _hash(request.encode())[:4])
            self.requests.append((name, request, pictures))
        return name

    def _side_call(self, series: str, name: str, digest: str) -> str:
        """Their order is a race, so the same request's answer comes first. Only a replay makes do with another's."""
        form, used = re.compile(rf"{re.escape(series)}-(\d+)-\w{{4}}(?=\.)"), {one[0] for one in self.requests}
        found = (form.match(path.name) for path in self.folder.glob(f"{series}-*.md"))
        free = [one[0] for one in sorted(filter(None, found), key=lambda one: int(one[1])) if one[0] not in used]
        fitting = [one for one in free if one.endswith(digest)] or ([] if self.wait_seconds else free)
        return fitting[0] if fitting else f"{name}-{digest}"

    def _answer(self, request: Request, text: str, pictures: dict[str, bytes]) -> str:
        folder, deadline = RelayFolder(self.folder), time.monotonic() + self.wait_seconds
        path = folder.answer_path(request.name)
        if self.wait_seconds and not path.exists():
            self.folder.mkdir(parents=True, exist_ok=True)
            for file, data in pictures.items():
                _save_as_png(data, self.folder / file)
            (self.folder / f"{request.name}.request.md").write_text(text, "utf-8", errors="replace")
            folder.post(request)
        try:
            while not (path.exists() and (answer := path.read_text("utf-8-sig").strip())):
                if time.monotonic() >= deadline:
                    raise TimeoutError(f"{path} was not written.")
                time.sleep(POLL_SECONDS)
        finally:
            folder.withdraw(request.name)
        return answer


@contextmanager
def in_conversation(model: BaseChatModel, name: str) -> Iterator[BaseChatModel]:
    """The model for one task. A relay names that task's requests by their order, and one reader gets them all."""
    if not isinstance(model, RelayModel):
        yield model
        return
    name = conversation_named(name)
    with RelayFolder(model.folder).under_way(name):
        yield RelayModel(folder=model.folder, wait_seconds=model.wait_seconds, by_order=True, conversation=name)


@contextmanager
def in_use(model: BaseChatModel | None) -> Iterator[None]:
    """When the block ends, a relay's readers are told that the run has."""
    if isinstance(model, RelayModel):
        with RelayFolder(model.folder).under_way():
            yield
    else:
        yield


def conversation_named(name: str) -> str:
    return re.sub(r"[^\w-]", "_", name)


def _text_of(message: BaseMessage, pictures: dict[str, bytes]) -> str:
    """With each picture's file name in its place. The picture is added to `pictures`."""
    parts = []
    blocks: list[Any] = list(message.content_blocks)
    for block in blocks:
        if block["type"] == "text":
            parts.append(block["text"])
        elif block["type"] == "tool_call":
            parts.append(json.dumps({"name": block["name"], "args": block["args"]}, ensure_ascii=False))
        elif block["type"] == "image" and "base64" in block:
            data = base64.b64decode(block["base64"])
            pictures[file := f"{_hash(data)[:10]}.png"] = data
            parts.append(f"![picture]({file})")
        else:
            raise ValueError(f"The relay takes text and inline pictures, and was sent {block['type']}.")
    return "\n\n".join(parts)


def _save_as_png(data: bytes, path: Path) -> None:
    """Every viewer shows that. Someone may be looking at the same picture already, so it is replaced whole."""
    with Image.open(io.BytesIO(data)) as picture:
        picture.save(draft := path.with_name(f".{uuid.uuid4().hex}.png"), compress_level=1)
    draft.replace(path)


def _with_aliases(turns: list[tuple[str, str]]) -> tuple[list[tuple[str, str]], dict[str, str]]:
    """Ids and local ports are random, so each is renamed for its place among its kind. Also gives them by alias."""
    aliases, counts = dict[str, str](), Counter[str]()

    def alias(found: re.Match[str]) -> str:
        if found[0] not in aliases:
            counts[kind := found[1] or "port"] += 1
            aliases[found[0]] = f"{kind}_id{counts[kind]}"
        return aliases[found[0]]

    renamed = [(role, _RANDOM_ID.sub(alias, text)) for role, text in turns]
    return renamed, {alias: real for real, alias in aliases.items()}


def _parsed(answer: str, tools: list[dict[str, Any]], forced: bool) -> AIMessage:
    with suppress(BadForm):
        if calls := calls_in(answer, tools, forced):
            return AIMessage("", tool_calls=[{**call, "id": uuid.uuid4().hex} for call in calls])
    return AIMessage(answer)


def _hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]
