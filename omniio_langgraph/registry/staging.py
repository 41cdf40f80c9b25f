"""Files that a remote caller sends ahead of its message. They wait in the workspace, which every server can reach."""

import re
import secrets
import time
from pathlib import Path

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.formats.names import safe_name
from omniio_langgraph.registry.workspace import Workspace

SCHEME = "upload:"
KEPT_HOURS = 24
_TOKEN = re.compile(r"\d{10}-[0-9a-f]{32}")


def stage(workspace: Workspace, name: str, file: Path) -> str:
    """The reference by which a turn attaches this file. Files that have waited too long are removed on the way."""
    for token in workspace.names("uploads"):
        if _TOKEN.fullmatch(token) and _has_expired(token):
            workspace.remove(f"uploads/{token}")
    token = f"{int(time.time())}-{secrets.token_hex(16)}"
    workspace.put(f"uploads/{token}/{safe_name(name)}", file)
    return f"{SCHEME}{token}"


def staged_file(workspace: Workspace, reference: str, scratch: Path) -> Path:
    token = reference.removeprefix(SCHEME)
    if not (_TOKEN.fullmatch(token) and not _has_expired(token) and (names := workspace.names(f"uploads/{token}"))):
        raise MediaError(f"{reference} is unknown, or more than {KEPT_HOURS} hours old. Upload the file again.")
    return workspace.local_copy(f"uploads/{token}/{names[0]}", scratch)


def _has_expired(token: str) -> bool:
    return time.time() - int(token.partition("-")[0]) > KEPT_HOURS * 3600
