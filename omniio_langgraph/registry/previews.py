"""An asset's preview: made on demand, and kept under the hash of its file. It is no asset itself."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from operator import call
from pathlib import Path
from typing import Any

from omniio_langgraph.config import FetchSettings, Limits
from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.preview.kinds import libreoffice, preview_kind, why_no_preview
from omniio_langgraph.media.scratch import scratch_folder
from omniio_langgraph.registry.asset import Asset, companion_ids, name_of
from omniio_langgraph.registry.results import signature_of
from omniio_langgraph.registry.thread import read_record
from omniio_langgraph.registry.workspace import Workspace

Run = Callable[[partial[Any]], Any]


def previews_key(asset: Asset) -> str:
    return f"previews/{asset['sha256']}"


def has_preview(asset: Asset) -> bool:
    return not why_no_preview(asset["type"], asset["measured"])


def preview_label(asset: Asset, page: int | None = None, seconds: float | None = None) -> str:
    """What the preview shows, for a model that is about to see it."""
    whole = {"video": "frames from start to end", "model": "four views", "picture": ""}
    kind = preview_kind(asset["type"], asset["measured"])
    part = f"page {page}" if page else f"at {seconds:g} s" if seconds is not None else whole.get(kind, "its pages")
    caveat = "approximate where marked roughly; none of its writer's scripts is run" * (kind == "web")
    return ", ".join(filter(None, [f"Preview of {name_of(asset)} ({asset['asset_id']})", part, caveat]))


def preview_of(
    workspace: Workspace,
    asset: Asset,
    limits: Limits,
    page: int | None = None,
    seconds: float | None = None,
    run: Run = call,
    browser: FetchSettings | None = None,
) -> bytes:
    """A JPEG of the whole asset, or of one page or moment. `asset` must be the workspace's own record.

    `run` is given each piece of work that parses the file. Raises MediaError, with the reason, if there is none.
    """
    if cause := why_no_preview(asset["type"], asset["measured"], page, seconds):
        raise MediaError(f"{name_of(asset)} {cause}")
    companions = list(filter(None, (read_record(workspace, asset_id) for asset_id in companion_ids(asset))))
    tool = _best_tool(preview_kind(asset["type"], asset["measured"]), browser)
    key = f"{previews_key(asset)}/{signature_of(page, seconds, [one['sha256'] for one in companions], tool)}.jpg"
    with suppress(FileNotFoundError), workspace.open(key) as file:
        return file.read()
    with scratch_folder() as scratch:
        files: Mapping[str, Path] = {name_of(one): workspace.local_copy(one["path"], scratch) for one in companions}
        path, measured = workspace.local_copy(asset["path"], scratch), asset["measured"]
        if preview_kind(asset["type"], measured) == "office":
            path, measured = _as_pdf(workspace, asset, path, scratch, run), {"format": "pdf"}
        drawn: tuple[bytes, bool] = run(
            partial(_drawn, page, seconds, path, asset["type"], measured, files, limits, browser)
        )
    data, is_rough = drawn
    if not (tool and is_rough):  # a tool that failed once may work next time
        with suppress(OSError):  # with a full disk it can still be shown
            workspace.write(key, data)
    return data


def _best_tool(kind: str, browser: FetchSettings | None) -> str:
    """The program, if there is one, without which this kind is drawn only roughly."""
    from omniio_langgraph.media.preview.chromium import can_draw

    if kind == "web" and browser and can_draw(browser):
        return "Chromium"
    return "LibreOffice" if kind == "slides" and libreoffice() else ""


def _drawn(page: int | None, seconds: float | None, *subject: Any) -> tuple[bytes, bool]:
    from omniio_langgraph.media.preview.pictures import MOST_TILES, Subject, as_jpeg, tiles_of

    tiles = tiles_of(Subject(*subject), MOST_TILES, page, seconds)
    return as_jpeg(tiles), any(label.endswith(", roughly") for label, _ in tiles)


def _as_pdf(workspace: Workspace, asset: Asset, path: Path, scratch: Path, run: Run) -> Path:
    """Kept too, since a host that asks for one page often asks for another."""
    from omniio_langgraph.media.preview.office import office_pdf

    if not workspace.exists(key := f"{previews_key(asset)}/pages.pdf"):
        workspace.put(key, run(partial(office_pdf, path, asset["measured"]["format"], scratch)))
    return workspace.local_copy(key, scratch)
