"""Which files have a preview. This imports no renderer."""

import shutil
from collections.abc import Mapping
from typing import Any

_BY_TYPE = {"image": "picture", "video": "video", "3d": "model"}
_BY_FORMAT = {"pdf": "pdf", "docx": "office", "pptx": "slides", "xlsx": "office", "html": "web", "mtl": "", "bin": ""}
_ON_A_MAC = "/Applications/LibreOffice.app/Contents/MacOS/soffice"
_ON_WINDOWS = r"C:\Program Files\LibreOffice\program\soffice.exe"


def libreoffice() -> str | None:
    return next(filter(None, map(shutil.which, ("soffice", "libreoffice", _ON_A_MAC, _ON_WINDOWS))), None)


def preview_kind(modality: str, measured: Mapping[str, Any]) -> str:
    """Empty for a file with nothing to look at."""
    return _BY_FORMAT.get(measured.get("format", ""), _BY_TYPE.get(modality, ""))


def why_no_preview(
    modality: str, measured: Mapping[str, Any], page: int | None = None, seconds: float | None = None
) -> str:
    """The rest of a sentence that begins with the file's name. Empty if there is one."""
    kind = preview_kind(modality, measured)
    if not kind:
        return "has nothing to look at. Read it with its understand-* skill."
    if kind == "office" and not libreoffice():
        return "can be previewed only with LibreOffice, which is not installed."
    if page is not None and kind not in ("pdf", "office", "slides", "web"):
        return "has no pages. Leave `page` out."
    if seconds is not None and kind != "video":
        return "is no video. Leave `seconds` out."
    if seconds is not None and not 0 <= seconds <= measured.get("seconds", seconds):
        return f"has no moment at {seconds:g} s. It lasts {measured.get('seconds', 0):g} s."
    return ""
