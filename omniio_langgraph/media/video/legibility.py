"""Which scenes' words cannot be read, kept in the MP4 itself for a review to find.

It is known only once every frame has been written, so it follows them, in a `free` box, which players pass over.
"""

import re
from collections.abc import Sequence
from pathlib import Path

_MARK = b"omniio unreadable: "
_TAIL = 512  # bytes


def mark_unreadable(path: Path, scenes: Sequence[str]) -> None:
    content = b"free" + _MARK + ", ".join(scenes).encode()
    with path.open("ab") as file:
        file.write((len(content) + 4).to_bytes(4) + content)


def unreadable_in(path: Path) -> str:
    """Such as "scene 2, scene 5". Nothing, for a video that was not drawn here."""
    with path.open("rb") as file:
        file.seek(max(path.stat().st_size - _TAIL, 0))
        found = re.search(_MARK + rb"(scene \d+(?:, scene \d+)*)\Z", file.read())
    return found[1].decode() if found else ""
