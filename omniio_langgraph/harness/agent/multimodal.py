"""Putting attachments back before a model that can take them, for one call: the state keeps only references."""

import base64
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from langchain_core.messages import AnyMessage

from omniio_langgraph.errors import MediaError
from omniio_langgraph.harness.attachments.messages import asset_referred_to
from omniio_langgraph.providers.model.model import Host
from omniio_langgraph.registry.asset import Asset, name_of
from omniio_langgraph.registry.thread import Thread

MOST_FILES = 20  # in one request; past this some services lower their limits
MOST_BYTES = 14_000_000  # in base64, just under the smallest limit on a request
MOST_PAGES = 100  # Anthropic's limit for a PDF
_SENT_AS_IT_IS = {"pdf": "file", "wav": "audio", "mp3": "audio", "mp4": "video"}


def with_attachments(messages: Sequence[AnyMessage], thread: Thread, host: Host) -> list[AnyMessage]:
    """The newest attachments first, for as long as they fit. Each follows its reference."""
    shown, files, room = list(messages), 0, MOST_BYTES
    for position, message in reversed(list(enumerate(messages))):
        if message.type != "human" or isinstance(message.content, str) or files == MOST_FILES:
            continue
        content: list[Any] = []
        for block in message.content:
            content.append(block)
            if files < MOST_FILES and (asset_id := asset_referred_to(block)):
                with suppress(MediaError, OSError):  # the reference still stands, and a plan will report the cause
                    if media := _block(thread, thread.record(asset_id), host, room):
                        content.append(media)
                        files, room = files + 1, room - len(media["base64"]) * 3 // 4
        shown[position] = message.model_copy(update={"content": content})
    return shown


def _block(thread: Thread, asset: Asset, host: Host, room: int) -> dict[str, str] | None:
    measured, format = asset["measured"], asset["measured"].get("format", "")
    if asset["type"] == "image" and host.accepts("image"):
        data = _as_jpeg(thread, asset["asset_id"])
        return {"type": "image", "mime_type": "image/jpeg", "base64": data} if len(data) * 3 // 4 <= room else None
    kind = _SENT_AS_IT_IS.get(format)
    if not kind or not host.accepts("pdf" if kind == "file" else asset["type"]) or kind not in ("file", asset["type"]):
        return None
    if thread.workspace.size(asset["path"]) > room or measured.get("pages", 0) > MOST_PAGES:
        return None
    with thread.workspace.open(asset["path"]) as file:
        data = base64.b64encode(file.read()).decode()
    mime_type = f"audio/{format}" if kind == "audio" else asset["mime_type"]  # OpenAI takes the format from it
    named = {"filename": name_of(asset)} if kind == "file" else {}
    return {"type": kind, "mime_type": mime_type, "base64": data, **named}


@lru_cache(MOST_FILES)
def _as_jpeg(thread: Thread, asset_id: str) -> str:
    from omniio_langgraph.media.image.pictures import open_picture
    from omniio_langgraph.media.image.sight import jpeg_base64
    from omniio_langgraph.providers.perception.host_senses import LONGEST_SIDE

    with TemporaryDirectory(prefix="omniio-") as folder:
        return jpeg_base64(open_picture(thread.fetch(thread.record(asset_id), Path(folder))), LONGEST_SIDE)
