"""Telling text formats apart: by the extension where the content fits it, else by the content."""

import re
from pathlib import PurePath

from omniio_langgraph.media.formats.kinds import FileKind, kind_of, refusal

_NUMBER = r"[-+]?[\d.]+(?:e[-+]?\d+)?"
_PROLOGUE = r"\A\s*+(?:<\?.*?\?>\s*|<!--.*?-->\s*|<!doctype svg[^\[>]*(?:\[.*?\])?\s*>\s*)*+"
_JSON_START = r'\A\s*(?:\{\s*["}]|\[\s*(?:[\[{"\]]|(?:[-\d.]+|true|false|null)\s*(?:,|\]\s*\Z)))'

# Tried in this order on a file whose extension is missing or does not fit.
_SIGNS = {
    "svg": _PROLOGUE + r"<(?:svg:)?svg[\s>]",
    "html": _PROLOGUE + r"<(?:!doctype html|html|head|body|table)[\s>]",
    "gltf": r'\A\s*\{(?=.*"asset"\s*:\s*\{)(?=.*"(?:meshes|accessors|scenes)"\s*:)',
    "jsonl": r"\A\s*\{[^\n]*\}\s*\n\s*\{",
    "json": _JSON_START,
    "stl": r"\A\s*solid\b[^\n]*\s+(?:facet|endsolid)",
    "off": r"\A(?:\s*#[^\n]*\n)*+\s*[CN]*OFF\s*(?:#[^\n]*\s+)*+\d",
    "obj": rf"^[ \t]*v(?:[ \t]+{_NUMBER}){{3}}",
    "mtl": r"^[ \t]*newmtl\s",
    "vtt": r"\AWEBVTT",
    "ass": r"\A\s*\[Script Info\]",
    "ttml": _PROLOGUE + r"<tt\s[^>]*/ttml",
    "eml": r"\A(?=(?:[^\r\n]+\r?\n)*?From:)(?=(?:[^\r\n]+\r?\n)*?(?:MIME-Version|Message-ID|Received):)[\w-]+:",
    "srt": r"\A\s*\d+\s+\d+:\d\d:\d\d[,.]\d+ -->",
    "xyz": rf"\A(?:\s*(?:#|//)[^\n]*\n)*+\s*(?:{_NUMBER}(?:[ \t]+{_NUMBER}){{2,8}}[ \t\r]*\n){{4}}",
}
# With the right extension, less is needed. A format in neither table fits any text.
_FITS = _SIGNS | {
    "svg": r"<(?:svg:)?svg[\s>]",
    "html": r"<[a-z!]",
    "gltf": r"\A\s*\{",
    "json": r'\A\s*(?:[\[{"]|```|//|/\*|(?:[-\d.]+|true|false|null)\s*\Z)',
    "jsonl": r"\A\s*(?:[\[{]|```)",
    "stl": r"\A\s*solid",
    "eml": r"\A(?:From [^\n]*\n)?[\w-]+:",
    "obj": r"^[ \t]*(?:v|mtllib)\s",
    "mtl": r"^[ \t]*(?:newmtl\s|#)",
    "xyz": rf"^[ \t]*{_NUMBER}(?:[ \t,;]+{_NUMBER}){{2}}",
}
_UNREAD = {
    "ps": r"\A%!PS",
    "fbx": r"\A; FBX",
    "step": r"\AISO-10303",
    "usda": r"\A#usda",
    "dae": _PROLOGUE + "<COLLADA",
    "pcd": r"\A# \.PCD",
    "lfs": r"\Aversion https://git-lfs",
}
_ALIASES = {"htm": "html", "xhtml": "html", "markdown": "md", "ndjson": "jsonl", "geojson": "json", "tab": "tsv"}
_ALIASES |= dict.fromkeys(("text", "log", "rst", "adoc", "org"), "txt") | {"ssa": "ass", "dfxp": "ttml"}
_ANY_TEXT = ("csv", "tsv", "md", "txt", "css", "js", "py")


def text_kind(text: str, name: str) -> FileKind:
    """The kind of a file that starts with this text."""
    extension = PurePath(name).suffix[1:].lower()
    extension = _ALIASES.get(extension, extension)
    if unread := next((format for format, sign in _UNREAD.items() if _shows(sign, text)), None):
        raise refusal(unread)
    if text.startswith("{\\rtf"):  # often saved under .doc
        return FileKind("document", "rtf", "application/rtf")
    named = kind_of(extension)
    if named and (extension in _ANY_TEXT or (extension in _FITS and _shows(_FITS[extension], text))):
        return named
    if extension == "ipynb":
        return FileKind("code", extension, "application/x-ipynb+json")
    found = next((format for format, sign in _SIGNS.items() if _shows(sign, text)), None)
    # A drawing or a model often comes under an extension, such as .xml, that is also some language's.
    if not named and found not in ("svg", "stl") and (language := _language(name, text)):
        return FileKind("code", language, "text/plain")
    return kind_of(found or _delimited(text) or "txt") or FileKind("document", "txt", "text/plain")


def _shows(sign: str, text: str) -> bool:
    return re.search(sign, text, re.IGNORECASE | re.MULTILINE | re.DOTALL) is not None


def _language(name: str, text: str) -> str | None:
    from pygments.lexers import find_lexer_class_for_filename

    if find_lexer_class_for_filename(name) or find_lexer_class_for_filename(name.lower()):
        return (PurePath(name).suffix[1:] or name).lower()
    if text.startswith("#!"):
        return "py" if "python" in text.partition("\n")[0] else "sh"
    return None


def _delimited(text: str) -> str | None:
    lines = [re.sub(r'"[^"]*"', "", line) for line in text.splitlines()[:20] if line.strip()]
    for format, delimiter in (("tsv", "\t"), ("csv", ";"), ("csv", ",")):
        counts = {line.count(delimiter) for line in lines}
        if len(lines) > 1 and len(counts) == 1 and counts != {0} and not lines[0].endswith("."):
            return format
    return None
