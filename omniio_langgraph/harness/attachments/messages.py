"""Taking the media out of messages, and leaving references in their place."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from langchain_core.messages import BaseMessage

from omniio_langgraph.config import Settings
from omniio_langgraph.errors import OmniError
from omniio_langgraph.execution.secrecy import explain
from omniio_langgraph.harness.attachments.blocks import attachment_in, block_name, words_of
from omniio_langgraph.harness.attachments.uploads import register_uploads
from omniio_langgraph.media.formats.names import natural_key
from omniio_langgraph.media.scratch import scratch_folder
from omniio_langgraph.registry.asset import Asset
from omniio_langgraph.registry.thread import Thread

_REFERENCE = re.compile(r"\[Attach(?:ed|ment refused): .*\]", re.DOTALL)
_ATTACHED = re.compile(r"\[Attached: .*, asset (\w+_[0-9a-f]{20}), ")


@dataclass
class Ingested:
    assets: list[Asset] = field(default_factory=list)
    refused: dict[str, str] = field(default_factory=dict)
    messages: list[BaseMessage] = field(default_factory=list)  # rewritten, under their old ids


def request_in(message: BaseMessage) -> str:
    blocks = [message.content] if isinstance(message.content, str) else message.content
    return "\n".join(words for block in blocks if (words := words_of(block)) and not _REFERENCE.fullmatch(words))


def reference_to(asset: Asset) -> dict[str, str]:
    text = f"[Attached: {asset['params']['name']}, asset {asset['asset_id']}, {asset['description']}]"
    return {"type": "text", "text": text}


def refusal_of(cause: str) -> dict[str, str]:
    return {"type": "text", "text": f"[Attachment refused: {cause}]"}


def asset_referred_to(block: Any) -> str | None:
    found = _ATTACHED.match(words_of(block) or "")
    return found[1] if found else None


def ingest_attachments(
    paths: Sequence[Path],
    messages: Sequence[BaseMessage],
    thread: Thread,
    turn_id: str,
    settings: Settings,
) -> Ingested:
    """Register the paths and every block of the user's messages that is not words."""
    carriers = [m for m in messages if m.type == "human" and isinstance(m.content, list)]
    places = [(m, index) for m in carriers for index, block in enumerate(m.content) if words_of(block) is None]
    if not paths and not places:
        return Ingested()
    files = [(path.name, path) for path in paths]
    refused: dict[str, str] = {}
    entries: list[tuple[str, int | None]] = []
    with scratch_folder() as folder:
        for number, (message, index) in enumerate(places, 1):
            name = block_name(message.content[index], number)
            try:
                files.append((name, _saved(message.content[index], name, folder / str(number), settings)))
                entries.append((name, len(files) - 1))
            except (OmniError, OSError, ValueError) as error:
                refused[name] = f"{name}: {explain(error)}"
                entries.append((name, None))
        assets, unreadable = register_uploads(files, thread, turn_id, settings)
    refused |= unreadable
    contents: dict[int, tuple[BaseMessage, list[Any]]] = {}
    for (message, index), (name, position) in zip(places, entries, strict=True):
        _, content = contents.setdefault(id(message), (message, list(message.content)))
        asset = None if position is None else assets.get(position)
        content[index] = reference_to(asset) if asset else refusal_of(refused[name])
    rewritten = [message.model_copy(update={"content": content}) for message, content in contents.values()]
    return Ingested(_in_natural_order([assets[number] for number in sorted(assets)]), refused, rewritten)


def _saved(block: Any, name: str, folder: Path, settings: Settings) -> Path:
    attachment = attachment_in(block, name)
    folder.mkdir()
    if attachment.data is None:
        from omniio_langgraph.providers.web.fetch import fetch

        return fetch(attachment.url, folder, settings)
    (folder / "block").write_bytes(attachment.data)
    return folder / "block"


def _in_natural_order(assets: list[Asset]) -> list[Asset]:
    """A numbered series is sorted, since a shell gives 1, 10, 2. Other files stay in the order given."""
    series: dict[str, list[Asset]] = {}
    names = [re.sub(r"\d+", "#", Path(asset["params"]["name"]).stem.casefold()) + asset["type"] for asset in assets]
    for name, asset in zip(names, assets, strict=True):
        series.setdefault(name, []).append(asset)
    ordered = {
        name: iter(sorted(group, key=lambda a: natural_key(a["params"]["name"]))) for name, group in series.items()
    }
    return list({asset["asset_id"]: asset for asset in (next(ordered[name]) for name in names)}.values())
