"""A chat model that is a folder: it writes each request there, and waits for someone to write the answer beside it."""

import base64
import hashlib
import json
import mimetypes
import re
import sys
import threading
import time
import uuid
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, AIMessageChunk, BaseMessage
from langchain_core.messages.utils import count_tokens_approximately
from langchain_core.outputs import ChatGeneration, ChatGenerationChunk, ChatResult
from langchain_core.runnables import Runnable
from langchain_core.utils.function_calling import convert_to_openai_tool
from pydantic import Field, PrivateAttr

from evals.templating import render

POLL_SECONDS = 0.2
_RANDOM_ID = re.compile(r"\b(turn|txt|img|vid|aud|doc|3d|code)_[0-9a-f]{20}\b")
_ALIAS = re.compile(r"\b\w+_id\d+\b")
_TASK = re.compile(r"<request>(.*?)</request>", re.DOTALL)


class RelayModel(BaseChatModel):
    """Writes NAME.request.md and its pictures, and reads NAME.answer.md. An answer that is there already is replayed.

    A request is named by its hash, so an answer is replayed only for the very same request. With `by_order` it is named
    by its kind, its task's words and its place among such requests, so that a recording outlives a reworded prompt.
    """

    folder: Path
    by_order: bool = False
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
        turns = [(message.type, _text_of(message, pictures)) for message in messages]
        request, ids = _with_aliases(render("relay_request.md", turns=turns, tools=tools, forced=forced))
        kind = tools[0]["name"].lower() if forced else "agent" if tools else "look" if pictures else "text"
        answer = self._answer(self._name(kind, request, len(pictures)), request, pictures)
        reply = _parsed(_ALIAS.sub(lambda alias: ids.get(alias[0], alias[0]), answer), tools, forced)
        read, written = count_tokens_approximately(messages) + len(json.dumps(tools)) // 4, len(answer) // 4 + 1
        reply.usage_metadata = {"input_tokens": read, "output_tokens": written, "total_tokens": read + written}
        return ChatResult(generations=[ChatGeneration(message=reply)])

    def _stream(
        self, messages: list[BaseMessage], stop: list[str] | None = None, run_manager: Any = None, **bound: Any
    ) -> Iterator[ChatGenerationChunk]:
        reply = self._generate(messages, **bound).generations[0].message
        for word in re.findall(r"\s*\S+", reply.text):
            yield ChatGenerationChunk(message=AIMessageChunk(content=word))
        rest = reply.model_dump(include={"tool_calls", "usage_metadata"})
        yield ChatGenerationChunk(message=AIMessageChunk(content="", chunk_position="last", **rest))

    def _name(self, kind: str, request: str, pictures: int) -> str:
        if not self.by_order:
            return f"{kind}-{_hash(request.encode())}"
        task = "" if kind in ("decision", "agent") else "".join(_TASK.findall(request)[-1:]).rpartition("<request>")[2]
        with self._lock:
            self._seen[series := f"{kind}-{_hash(task.encode())[:4]}" if task else kind] += 1
            self.requests.append((name := f"{series}-{self._seen[series]}", request, pictures))
        return name

    def _answer(self, name: str, request: str, pictures: dict[str, bytes]) -> str:
        path, deadline = self.folder / f"{name}.answer.md", time.monotonic() + self.wait_seconds
        if self.wait_seconds and not path.exists():
            self.folder.mkdir(parents=True, exist_ok=True)
            for file, data in {**pictures, f"{name}.request.md": request.encode()}.items():
                (self.folder / file).write_bytes(data)
            print(f"Waiting for {path}", file=sys.stderr, flush=True)
        while not (path.exists() and (answer := path.read_text("utf-8-sig").strip())):
            if time.monotonic() >= deadline:
                raise TimeoutError(f"{path} was not written.")
            time.sleep(POLL_SECONDS)
        return answer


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
            pictures[file := f"{_hash(data)}{mimetypes.guess_extension(block['mime_type'])}"] = data
            parts.append(f"![picture]({file})")
        else:
            raise ValueError(f"The relay takes text and inline pictures, and was sent {block['type']}.")
    return "\n\n".join(parts)


def _with_aliases(text: str) -> tuple[str, dict[str, str]]:
    """Ids are random, so each is renamed for its place among those of its kind. Also gives the ids by alias."""
    aliases, counts = dict[str, str](), Counter[str]()

    def alias(found: re.Match[str]) -> str:
        if found[0] not in aliases:
            counts[found[1]] += 1
            aliases[found[0]] = f"{found[1]}_id{counts[found[1]]}"
        return aliases[found[0]]

    return _RANDOM_ID.sub(alias, text), {alias: real for real, alias in aliases.items()}


def _parsed(answer: str, tools: list[dict[str, Any]], forced: bool) -> AIMessage:
    try:
        value = json.loads(answer) if tools else None
    except ValueError:
        value = None
    if not isinstance(value, dict) or not (forced or "tool_calls" in value):
        return AIMessage(answer)
    calls = [{"name": tools[0]["name"], "args": value}] if forced else value["tool_calls"]
    return AIMessage("", tool_calls=[{**call, "id": uuid.uuid4().hex} for call in calls])


def _hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]
