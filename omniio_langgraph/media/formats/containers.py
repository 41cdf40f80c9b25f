"""Checks that need only a container's table of contents."""

import re
import zipfile
from pathlib import Path

from omniio_langgraph.config import Limits
from omniio_langgraph.media.formats.limits import check_limit

_UNKNOWN_LENGTH = 0x7FFF0000  # a recorder that writes to a pipe declares this much, or more
MOST_FILES = 1000  # in an archive or an email, however deeply they are nested
_SLACK_BYTES = 64  # writers disagree on whether the header and padding count


def check_unpacked_size(archive: zipfile.ZipFile, limits: Limits) -> None:
    """`zipfile` unpacks no more than a part declares, so the declared sizes can be trusted."""
    check_limit(limits, "unpacked_megabytes", sum(part.file_size for part in archive.infolist()) / 1e6)


def is_cut_short(path: Path) -> bool:
    """Whether a RIFF, AIFF, MP3 or ISO media file declares more bytes than it has, or a text STL lacks its end."""
    size = path.stat().st_size
    with path.open("rb") as file:
        head = file.read(12)
        if head[:4] in (b"RIFF", b"FORM"):
            declared = int.from_bytes(head[4:8], "little" if head[:4] == b"RIFF" else "big")
            return size + _SLACK_BYTES < declared < _UNKNOWN_LENGTH
        if head.startswith(b"solid"):
            file.seek(max(0, size - 1024))
            tail = file.read().lower()
            return b"vertex" in tail and not re.search(rb"end ?solid|endfacet\s*$", tail)
        if head[4:8] == b"ftyp":
            at = 0
            while at + 8 <= size:
                file.seek(at)
                box = file.read(16)
                length = int.from_bytes(box[8:16] if box[:4] == b"\0\0\0\1" else box[:4])
                if length < 8 or at + length > size:  # phones append data of their own after the last box
                    return length >= 8 and box[4:8] in (b"mdat", b"moov", b"meta", b"moof")
                at += length
        elif head[:3] == b"ID3" or head[:1] == b"\xff":
            tag = 10 + sum(byte << 7 * (3 - place) for place, byte in enumerate(head[6:10])) if head[0] != 0xFF else 0
            file.seek(tag)
            frame = file.read(64)
            at = max(frame.find(b"Xing"), frame.find(b"Info"))
            if at > 0 and frame[at + 7 : at + 8] == b"\x0f":
                return size < 0.9 * int.from_bytes(frame[at + 12 : at + 16])  # retagging moves it a little
    return False
