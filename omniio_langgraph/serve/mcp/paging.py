"""Long results, a part at a time. Hosts limit a result in tokens, which follow bytes better than characters."""

import json
from collections.abc import Sequence
from typing import Any

MOST_BYTES = 40_000  # at most about 17,000 tokens in any script, and Claude Code takes 25,000


def text_page(key: str, text: str, offset: int, characters: int = MOST_BYTES) -> dict[str, Any]:
    """`offset` counts characters."""
    start = max(offset, 0)
    part = text[start : start + max(characters, 0)].encode(errors="replace")[:MOST_BYTES].decode(errors="ignore")
    return {key: part, "truncated": False, **_onward(start + len(part), len(text))}


def list_page(key: str, items: Sequence[Any], offset: int) -> dict[str, Any]:
    """`offset` counts items. A page has at least one."""
    start = end = max(offset, 0)
    room = MOST_BYTES
    for item in items[start:]:
        room -= len(json.dumps(item, ensure_ascii=False, indent=6).encode(errors="replace"))
        if room < 0 and end > start:
            break
        end += 1
    return {key: list(items[start:end]), **_onward(end, len(items))}


def _onward(reached: int, size: int) -> dict[str, Any]:
    return {"truncated": True, "next_offset": reached} if reached < size else {}
