"""File names that a person would choose, in the order that a person would sort them."""

import re
import unicodedata
from pathlib import PureWindowsPath

STEM_BYTES = 120  # with an extension, safe on every file system
_UNSAID = ("cards", "document", "handout", "model", "report", "workbook")  # beside a title, these tell a client nothing
_EDITS = ("edited", "edit", "joined", "mix", "with-music")
_EDITED = re.compile(rf"(?:-(?:{'|'.join(_EDITS)}))+$")


def file_name(title: str, kind: str, extension: str) -> str:
    """("Winter Keepsake", "poster", "png") gives winter-keepsake-poster.png. An edit of an edit has one suffix."""
    plain = re.sub("['’\u200c\u200d\ufe00-\ufe0f\u20e3]", "", unicodedata.normalize("NFC", title).lower())
    words = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in plain).split()  # M: vowel signs
    words = _EDITED.sub("", "-".join(words)).split("-") if kind in _EDITS else words
    stem = "-".join(words[:5])[:40].rstrip("-")
    if stem and kind in _UNSAID:
        return f"{stem}.{extension}"
    return f"{stem}-{kind}.{extension}".lstrip("-") if not stem.endswith(kind) else f"{stem}.{extension}"


def safe_name(name: str) -> str:
    """Someone else's file name, without folders or the characters that a file system refuses."""
    path = PureWindowsPath(re.sub(r'[\x00-\x1f\x7f<>:"|?*\ud800-\udfff]', "_", name).rstrip(". "))
    return (path.stem.encode()[:STEM_BYTES].decode(errors="ignore") or "file") + path.suffix[:16]


def natural_key(name: str) -> list[tuple[int, str]]:
    """Sorts image2 before image10."""
    return [(int(digits or -1), text) for digits, text in re.findall(r"([0-9]{1,18})|([^0-9]+)", name.casefold())]
