"""Previews as content blocks, for a host that sees."""

import base64
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from itertools import islice

from omniio_langgraph.config import Settings
from omniio_langgraph.errors import MediaError
from omniio_langgraph.execution.isolation import isolated
from omniio_langgraph.registry.asset import Asset, name_of
from omniio_langgraph.registry.previews import has_preview, preview_label, preview_of
from omniio_langgraph.registry.thread import Thread

MOST_PREVIEWS = 6  # at once. Each costs a model one or two thousand tokens
MOST_BYTES = 700_000  # in base64, with the text beside them, this stays under the megabyte that MCP hosts allow


@dataclass(frozen=True)
class Preview:
    label: str
    base64: str = ""  # a JPEG. Without one, the label says why


def preview(
    thread: Thread, asset_id: str, settings: Settings, page: int | None = None, seconds: float | None = None
) -> Preview:
    """Raises MediaError, or OSError."""
    asset = thread.record(asset_id)
    data = preview_of(
        thread.workspace,
        asset,
        settings.limits,
        page,
        seconds,
        partial(isolated, settings, name_of(asset)),
        settings.fetch,
    )
    return Preview(preview_label(asset, page, seconds), base64.b64encode(data).decode())


def previews(thread: Thread, assets: Iterable[Asset], settings: Settings) -> list[Preview]:
    """Of the first that have one, as many as fit. The rest are named, so that a host can ask for them."""
    visual, shown, room = [asset["asset_id"] for asset in assets if has_preview(asset)], [], MOST_BYTES
    for asset_id in islice(visual, MOST_PREVIEWS):
        try:
            one = preview(thread, asset_id, settings)
        except (MediaError, OSError) as error:
            one = Preview(f"No preview of {asset_id}: {error}")
        if (room := room - len(one.base64) * 3 // 4) < 0:
            break
        shown.append(one)
    if rest := visual[len(shown) :]:
        shown.append(Preview(f"Not previewed here: {', '.join(rest)}."))
    return shown


def as_blocks(shown: Iterable[Preview]) -> list[dict[str, str]]:
    blocks = []
    for one in shown:
        blocks.append({"type": "text", "text": one.label})
        blocks += [{"type": "image", "mime_type": "image/jpeg", "base64": one.base64}] if one.base64 else []
    return blocks
