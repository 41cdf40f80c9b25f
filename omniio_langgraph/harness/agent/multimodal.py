"""Putting attachments and previews before a model that can take them, for one call: the state keeps only references."""

import base64
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache, partial
from itertools import takewhile
from typing import Any

from langchain_core.messages import AnyMessage, HumanMessage

from omniio_langgraph.config import Isolation, Limits, Settings
from omniio_langgraph.errors import MediaError
from omniio_langgraph.execution.isolation import isolated
from omniio_langgraph.harness.agent.reading import SHORT_BYTES, as_data, is_plain, words_in
from omniio_langgraph.harness.attachments.messages import asset_referred_to
from omniio_langgraph.harness.sight import MOST_PREVIEWS, Preview, as_blocks, preview
from omniio_langgraph.media.scratch import scratch_folder
from omniio_langgraph.providers.model.model import Host
from omniio_langgraph.registry.asset import Asset, name_of
from omniio_langgraph.registry.thread import Thread

MOST_FILES = 20  # in one request; past this some services lower their limits
MOST_BYTES = 14_000_000  # in base64, just under the smallest limit on a request
MOST_TEXT_BYTES = 40_000  # of short text files, in all
MOST_PAGES = 100  # Anthropic's limit for a PDF
_SENT_AS_IT_IS = {"pdf": "file", "wav": "audio", "mp3": "audio", "mp4": "video"}
_PREVIEWS = "omniio_previews"  # the key of a tool message's artifact, and the id of the message that shows them


def with_attachments(
    messages: Sequence[AnyMessage], thread: Thread, host: Host, settings: Settings
) -> list[AnyMessage]:
    """The newest attachments first, for as long as they fit. Each follows its reference."""
    shown, files, room, text_room = list(messages), 0, MOST_BYTES, MOST_TEXT_BYTES
    for position, message in reversed(list(enumerate(messages))):
        if message.type != "human" or isinstance(message.content, str) or files == MOST_FILES:
            continue
        content: list[Any] = []
        for block in message.content:
            content.append(block)
            if files < MOST_FILES and (asset_id := asset_referred_to(block)):
                with suppress(MediaError, OSError):  # the reference still stands, and a plan will report the cause
                    asset = thread.record(asset_id)
                    if is_plain(asset) and (size := asset["measured"]["bytes"]) <= min(SHORT_BYTES, text_room):
                        content.append({"type": "text", "text": as_data(asset, words_in(asset, thread))})
                        text_room -= size
                    elif media := _block(thread, asset, host, room, settings):
                        content.append(media)
                        files, room = files + 1, room - len(media["base64"]) * 3 // 4
        shown[position] = message.model_copy(update={"content": content})
    return shown


def to_preview(asset_ids: Sequence[str], page: int | None = None, seconds: float | None = None) -> Any:
    """The artifact of a tool message that has these to show."""
    return {_PREVIEWS: [[asset_id, page, seconds] for asset_id in asset_ids]} if asset_ids else None


def with_previews(messages: Sequence[AnyMessage], thread: Thread, host: Host, settings: Settings) -> list[AnyMessage]:
    """Those of the tool results that the model is about to read. Earlier ones it has seen, and can ask for again.

    They follow in a message of their own, since OpenAI's chat API takes no picture in a tool's result.
    """
    results = reversed(list(takewhile(lambda message: message.type == "tool", reversed(messages))))
    artifacts = [artifact for result in results if isinstance(artifact := getattr(result, "artifact", None), dict)]
    wanted = [one for artifact in artifacts for one in artifact.get(_PREVIEWS, ())]
    if not wanted or not host.accepts("image"):
        return list(messages)
    shown = [Preview("From the tools, not the user: how those files look.")]
    for asset_id, page, seconds in wanted[:MOST_PREVIEWS]:
        try:
            shown.append(preview(thread, asset_id, settings, page, seconds))
        except (MediaError, OSError) as error:
            shown.append(Preview(f"No preview of {asset_id}: {error}"))
    if rest := wanted[MOST_PREVIEWS:]:
        shown.append(Preview(f"Not previewed here: {', '.join(one[0] for one in rest)}."))
    return [*messages, HumanMessage([*as_blocks(shown)], id=_PREVIEWS)]


def without_unaccepted(messages: Sequence[AnyMessage], host: Host) -> list[AnyMessage]:
    """Less what was put in for another model, and this one cannot take."""

    def is_taken(block: Any) -> bool:
        is_media = isinstance(block, dict) and "base64" in block
        return not is_media or host.accepts("pdf" if block["type"] == "file" else block["type"])

    kept = [message for message in messages if message.id != _PREVIEWS or host.accepts("image")]
    return [
        message.model_copy(update={"content": list(filter(is_taken, message.content))})
        if message.type == "human" and isinstance(message.content, list)
        else message
        for message in kept
    ]


def _block(thread: Thread, asset: Asset, host: Host, room: int, settings: Settings) -> dict[str, str] | None:
    measured, format = asset["measured"], asset["measured"].get("format", "")
    if asset["type"] == "image" and host.accepts("image"):
        data = _as_jpeg(thread, asset["asset_id"], settings.isolation, settings.limits)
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
def _as_jpeg(thread: Thread, asset_id: str, isolation: Isolation, limits: Limits) -> str:
    """It takes only the settings that bear on it, since the whole cannot be a cache's key."""
    from omniio_langgraph.providers.perception.host_senses import picture_for_a_host

    asset, settings = thread.record(asset_id), Settings(isolation=isolation, limits=limits)
    with scratch_folder() as folder:
        return isolated(settings, name_of(asset), partial(picture_for_a_host, thread.fetch(asset, folder)))
