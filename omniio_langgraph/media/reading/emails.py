"""Reading an email: who wrote to whom, what they wrote, and what they attached."""

import io
import mimetypes
from collections.abc import Iterator
from email import message_from_binary_file, policy
from pathlib import Path
from typing import Any

from omniio_langgraph.media.reading.enclosed import Reader, read_enclosed
from omniio_langgraph.media.reading.markup import read_html
from omniio_langgraph.media.reading.plain import read_plain
from omniio_langgraph.media.reading.reading import Reading
from omniio_langgraph.text.decoding import encoding_of

_HEADERS = ("From", "To", "Cc", "Date", "Subject")
_SIGNATURES = ("application/pkcs7-signature", "application/x-pkcs7-signature", "application/pgp-signature")


def read_email(path: Path, reading: Reading, read: Reader) -> None:
    with path.open("rb") as file:
        message = message_from_binary_file(file, policy=policy.default)
    for name in _HEADERS:
        # A header written in raw UTF-8 comes with its bytes escaped.
        if value := " ".join(
            str(message.get(name, "")).encode(errors="surrogateescape").decode(errors="replace").split()
        ):
            reading.add(f"{name}: {value}", "text", "header")
            reading.notes.facts[name.lower()] = value
    reading.notes.title = reading.notes.facts.get("subject", "")
    for number, part in enumerate(_parts(message), 1):
        kind, name = part.get_content_type(), part.get_filename()
        if part.defects or message.defects:
            reading.doubt("Part of the message is malformed or cut short, so something may be missing.")
        if kind in ("text/plain", "text/html") and not name and not part.is_attachment():
            (read_html if kind == "text/html" else read_plain)(_text(part), reading)
        elif kind == "multipart/encrypted" or kind.endswith("pkcs7-mime"):
            reading.doubt("The message is encrypted. Open it in your mail program, and save a decrypted copy.")
        elif kind not in _SIGNATURES:
            data = _bytes(part)
            name = name or f"attachment-{number}{mimetypes.guess_extension(kind) or ''}"
            read_enclosed(name, io.BytesIO(data), len(data), reading, read)


def _parts(part: Any) -> Iterator[Any]:
    """Of a message's alternative forms only HTML is read, since the plain one loses its tables."""
    if part.get_content_maintype() != "multipart" or part.get_content_subtype() == "encrypted":
        yield part
        return
    children = list(part.iter_parts())
    if part.get_content_subtype() == "alternative":
        worded = [child for child in children if child.get_body(("html", "plain")) is not None]
        children = [child for child in children if child not in worded[:-1]]
    for child in children:
        yield from _parts(child)


def _bytes(part: Any) -> bytes:
    if part.is_multipart():  # a forwarded message
        return b"".join(
            inner.as_bytes(policy=policy.SMTPUTF8.clone(refold_source="none")) for inner in part.get_payload()
        )
    if part.get_content_maintype() == "text" and part.get_content_charset():
        return _text(part).encode()
    return part.get_payload(decode=True) or b""


def _text(part: Any) -> str:
    data: bytes = part.get_payload(decode=True) or b""
    try:
        text = data.decode(part.get_content_charset() or "utf-8")
    except (LookupError, UnicodeError):  # the stated encoding is wrong
        text = data.decode(encoding_of(data) or "utf-8", "replace")
    return text.replace("\r\n", "\n").replace("\xa0", " ")
