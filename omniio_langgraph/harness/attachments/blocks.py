"""Reading a message's content blocks, in each of the forms that clients send."""

import base64
import binascii
import mimetypes
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import unquote, unquote_to_bytes

from omniio_langgraph.errors import MediaError

_WORDS = {"text", "input_text", "output_text"}
_NAME_KEYS = ("filename", "file_name", "name", "title")
_MIME_KEYS = ("mime_type", "mimeType", "media_type", "mediaType")
_URL_KEYS = ("url", "image_url", "video_url", "audio_url", "file_url", "file_uri", "fileUri")
_DATA_KEYS = ("base64", "data", "file_data", "image")
_NOT_PATH = re.compile(r"^[^/?#]*//[^/?#]*|[?#].*", re.DOTALL)
_WEB = ("http://", "https://")


@dataclass(frozen=True)
class Attachment:
    """A file that a block carries: its bytes, or the address at which to fetch them."""

    name: str
    data: bytes | None = None
    url: str = ""


def words_of(block: Any) -> str | None:
    """The text of a block that is the user's own words, and None for any other."""
    if isinstance(block, str):
        return block
    return str(block.get("text", "")) if isinstance(block, Mapping) and block.get("type") in _WORDS else None


def block_name(block: Any, number: int) -> str:
    fields = _flattened(block)
    url, data = _url_and_data(fields)
    # Only an address's path names the file: its other parts may hold a password or a signature.
    if name := _first(fields, _NAME_KEYS) or unquote(PurePosixPath(_NOT_PATH.sub("", url)).name):
        return name
    mime = _first(fields, _MIME_KEYS) or (re.split("[;,]", data[5:100])[0] if data.startswith("data:") else "")
    kind = str(fields.get("type", "block")).removeprefix("input_").removesuffix("_url")
    format = _first(fields, ("format",))
    extension = f".{format}" if format.isalnum() else mimetypes.guess_extension(mime or format) or ""
    return f"{kind}-{number}{extension}"


def attachment_in(block: Any, name: str) -> Attachment:
    """Raises MediaError for a block that holds nothing that we can use."""
    fields = _flattened(block)
    url, data = _url_and_data(fields)
    source = fields.get("source")
    is_plain = fields.get("source_type") == "text" or (isinstance(source, Mapping) and source.get("type") == "text")
    if text := _first(fields, ("text",)) or (is_plain and _first(fields, _DATA_KEYS + _URL_KEYS)):
        return Attachment(name, text.encode(errors="replace"))
    if raw := next((fields[key] for key in _DATA_KEYS if isinstance(fields.get(key), bytes)), None):
        return Attachment(name, raw)
    if data:
        return Attachment(name, _decoded(data))
    if url.lower().startswith(_WEB):
        return Attachment(name, url=url)
    if url:
        raise MediaError("Its address is not http, https or data. Send the file's bytes, or attach it by path.")
    if fields.get("file_id") or fields.get("fileId") or fields.get("source_type") == "id":
        raise MediaError("It names a file held by a model's vendor, which we cannot open. Send the file itself.")
    raise MediaError(f"A block of type {fields.get('type')!r} with no data cannot be used. Send base64 data or a URL.")


def _url_and_data(fields: Mapping[str, Any]) -> tuple[str, str]:
    """Some clients put a data URI where an address goes, and others an address where the data goes."""
    url, data = _first(fields, _URL_KEYS).strip(), _first(fields, _DATA_KEYS)
    if url.startswith("data:"):
        return "", data or url
    return (data, "") if data[:8].lower().startswith(_WEB) else (url, data)


def _decoded(text: str) -> bytes:
    if text.startswith("data:"):
        header, _, text = text.partition(",")
        if not header.endswith(";base64"):
            return unquote_to_bytes(text)
    compact = "".join(text.split()).rstrip("=")
    try:
        return base64.b64decode(compact + "=" * (-len(compact) % 4), altchars=b"-_", validate=True)
    except (binascii.Error, ValueError):
        raise MediaError("Its data is not valid base64. Encode the file again.") from None


def _flattened(block: Any, depth: int = 3) -> dict[str, Any]:
    """The forms differ mostly in how deep they nest the same few keys. Outer keys win."""
    if not isinstance(block, Mapping) or depth == 0:
        return {}
    inner = {key: value for nested in block.values() for key, value in _flattened(nested, depth - 1).items()}
    return {**block, **inner, **{key: value for key, value in block.items() if not isinstance(value, Mapping)}}


def _first(fields: Mapping[str, Any], keys: tuple[str, ...]) -> str:
    return next((fields[key] for key in keys if isinstance(fields.get(key), str) and fields[key]), "")
