"""What kind of file this is."""

import codecs
from pathlib import Path, PurePath

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.formats.binary import binary_format
from omniio_langgraph.media.formats.kinds import FileKind, kind_of, refusal

__all__ = ["FileKind", "identify"]

HEAD_BYTES = 65536  # enough to pass the comments at the top of a text format


def identify(path: Path, name: str | None = None) -> FileKind:
    """Type a binary file by its bytes, and a text file by its name where the content fits that."""
    name = name or path.name
    extension = PurePath(name).suffix[1:].lower()
    try:
        with path.open("rb") as file:
            head = file.read(HEAD_BYTES)
    except OSError as error:
        raise MediaError(f"It cannot be opened: {error.strerror}. Check it and attach it again.") from None
    if not head:
        raise MediaError("The file is empty. Save or download it again.")
    format = _declared_format(path, head, extension)
    if format is None:
        if kind := _text_kind(head, name):
            return kind
        # A binary STL that is cut short or padded has only its name to go by; measuring tells which it is.
        format = extension if extension == "stl" or not kind_of(extension) else ""
    kind = kind_of(format)
    if kind is None:
        raise refusal(format)
    if kind.type in ("audio", "video"):
        from omniio_langgraph.media.formats.recordings import recording_kind

        return recording_kind(path, kind)
    return kind


def _declared_format(path: Path, head: bytes, extension: str) -> str | None:
    if head.removeprefix(codecs.BOM_UTF8).lstrip().startswith(b"%PDF-"):
        return "pdf"
    if head.startswith((b"ply\n", b"ply\r")) and b"format " in head:
        return "ply"
    # Text can start like a signature ("BMI,age", "ID3,name"), but holds no NUL unless it is UTF-16 or UTF-32.
    if b"\0" not in head or (head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) and extension != "stl"):
        return None
    return binary_format(path, head, extension) or ("pdf" if b"%PDF-1." in head[:1024] else None)


def _text_kind(head: bytes, name: str) -> FileKind | None:
    from omniio_langgraph.media.formats.textual import text_kind
    from omniio_langgraph.text.decoding import encoding_of

    encoding = encoding_of(head)
    return text_kind(head.decode(encoding, "replace").removeprefix("\ufeff"), name) if encoding else None
