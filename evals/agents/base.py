"""The model alone."""

import base64
import json
import mimetypes
import re
from pathlib import Path
from typing import Any

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import BaseMessage, HumanMessage

from evals.agents.interface import Question, Response, tagged
from evals.tags import modality_of

_FENCED = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)
_TEXT_SUFFIXES = {".csv", ".tsv", ".md", ".txt", ".json", ".html"}
_REFUSALS = (400, 415, 422)


def answer(question: Question) -> Response:
    model, blocks = question.required_model, [_block(tag, path) for tag, path in question.files.items()]
    message = HumanMessage([*blocks, {"type": "text", "text": question.request}])
    media = [block for block in blocks if block["type"] != "text"]
    try:
        if lost := [block["mime_type"] for block in media if not _reaches(model, message, block)]:
            return Response(supported=False, problems=[f"The model does not take {', '.join(lost)}."])
        reply = model.invoke([message])
    except Exception as error:
        if media and (isinstance(error, ValueError) or getattr(error, "status_code", None) in _REFUSALS):
            return Response(supported=False, problems=[f"An input was refused ({type(error).__name__})."])
        raise
    return _response(question, reply)


def _block(tag: str, path: Path) -> dict[str, Any]:
    """Code and plain documents go as text, which every model takes."""
    modality = modality_of(tag)
    if modality == "code" or path.suffix.lower() in _TEXT_SUFFIXES:
        return {"type": "text", "text": f"{path.name}:\n{path.read_text('utf-8', errors='replace')}"}
    mime_type = (mimetypes.guess_type(path)[0] or "application/octet-stream").replace("/x-wav", "/wav")
    kind = mime_type.split("/")[0] if mime_type.startswith(("image/", "audio/", "video/")) else "file"
    named = {"filename": path.name} if kind == "file" else {}
    return {"type": kind, "mime_type": mime_type, "base64": base64.b64encode(path.read_bytes()).decode(), **named}


def _reaches(model: BaseChatModel, message: BaseMessage, block: dict[str, Any]) -> bool:
    """No exception does not mean that a block arrived: some clients drop one while they build the request."""
    kind = "pdf" if block["mime_type"] == "application/pdf" else block["type"]
    if model.profile and kind != "file" and not dict(model.profile).get(f"{kind}_inputs"):
        return False
    payload = getattr(model, "_get_request_payload", None)
    return payload is None or block["base64"] in json.dumps(payload([message]), default=str)


def _response(question: Question, reply: BaseMessage) -> Response:
    """Fenced code and media blocks become files, so that the model gets credit for all that it can make."""
    made: dict[str, tuple[str, Path]] = {}

    def link(modality: str, suffix: str, data: bytes) -> str:
        path = question.folder / f"made-{len(made)}{suffix}"
        path.write_bytes(data)
        made[path.name] = (modality, path)
        return f"[](asset:{path.name})"

    parts = []
    block: Any
    for block in reply.content_blocks:
        if block["type"] == "text":
            parts.append(
                _FENCED.sub(lambda code: link("code", f".{code[1] or 'txt'}", code[2].encode()), block["text"])
            )
        elif block["type"] in ("image", "audio", "video", "file") and block.get("base64"):
            suffix = mimetypes.guess_extension(block.get("mime_type", "")) or ".bin"
            parts.append(link(block["type"].replace("file", "document"), suffix, base64.b64decode(block["base64"])))
    return Response(*tagged(question, "\n\n".join(parts), made, ()))
