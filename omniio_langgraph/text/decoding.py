"""Bytes to text."""

import codecs
import re
from pathlib import Path

import chardet

from omniio_langgraph.errors import MediaError

TERMINAL_CODE = r"\x1b\[[\d;?]*[A-Za-z]"


def encoding_of(data: bytes) -> str | None:
    """Python's name for the encoding of these bytes, or None if they are not text."""
    # chardet would take a coloured log for binary data, and a file that starts "BMI,age" for a bitmap.
    data = b" " * (data[:1].isalnum() and b"\0" not in data) + re.sub(TERMINAL_CODE.encode(), b"", data)
    # The defaults look at 200 kB only, and guess DOS code pages.
    found = chardet.detect(
        data, encoding_era=chardet.EncodingEra.MODERN_WEB, max_bytes=len(data) or 1, prefer_superset=False
    )["encoding"]
    name = codecs.lookup(found).name if found else None
    if name in ("utf-16-le", "utf-16-be"):  # chardet takes figures in one byte order for Chinese in the other
        return "utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"
    return name


def read_text(path: Path, encoding: str | None = None) -> tuple[str, str]:
    """A file's text, with Unix line ends and no byte order mark, and the encoding that it was read in."""
    data = path.read_bytes()
    try:
        name = codecs.lookup(encoding).name if encoding else encoding_of(data)
        if name is None:
            raise MediaError("It holds binary data, not text. Save it as UTF-8 text, or name its `encoding`.")
        text = data.decode(name)
    except LookupError:
        raise MediaError(f"{encoding!r} is not a text encoding. Name one such as utf-8, cp1252 or shift_jis.") from None
    except UnicodeError:
        raise MediaError(f"Its text is not valid {name}. Save it as UTF-8, or name its `encoding`.") from None
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n"), name


def is_unicode(encoding: str) -> bool:
    return encoding == "ascii" or encoding.startswith("utf")
