"""Copying deliverables out of the workspace. A different file of the same name is never overwritten."""

import os
import secrets
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from omniio_langgraph.errors import OmniError
from omniio_langgraph.registry.asset import Asset, companion_ids, name_of
from omniio_langgraph.registry.thread import digest_of
from omniio_langgraph.registry.workspace import Workspace


def copy_out(assets: Sequence[Asset], workspace: Workspace, folder: Path) -> dict[str, str]:
    """Where each now lies, by its id. A file appears under its name whole, or not at all."""
    places: dict[str, str] = {}
    for asset in sorted(assets, key=lambda asset: not companion_ids(asset)):
        if asset["asset_id"] not in places:
            group = [asset, *(other for other in assets if other["asset_id"] in companion_ids(asset))]
            targets = next(some for some in _free_places(group, folder) if _copied(group, some, workspace))
            places |= {one["asset_id"]: str(target) for one, target in zip(group, targets, strict=True)}
    return places


def _free_places(group: Sequence[Asset], folder: Path) -> Iterator[list[Path]]:
    """A lone file is numbered. A model names its materials, so together they move to a numbered folder."""
    names = [Path(name_of(asset)) for asset in group]
    targets = [folder / name for name in names]
    for number in count(2):
        if all(map(_is_free_for, group, targets)):
            yield targets
        stem = f"{names[0].stem}-{number}"
        targets = [folder / stem / name if names[1:] else folder / name.with_stem(stem) for name in names]


def _is_free_for(asset: Asset, target: Path) -> bool:
    return not os.path.lexists(target) or (target.is_file() and digest_of(target.open("rb")) == asset["sha256"])


def _copied(group: Sequence[Asset], targets: Sequence[Path], workspace: Workspace) -> bool:
    """False if another process took one of the names meanwhile. A model comes after the files that it needs."""
    for asset, target in reversed(list(zip(group, targets, strict=True))):
        try:
            if not target.exists():
                _copy(asset, workspace, target)
        except OSError as error:
            raise OmniError(
                f"{target} could not be written: {error.strerror or error}. The file is still at "
                f"{workspace.address(asset['path'])}. Make room, or choose another folder."
            ) from None
        if not _is_free_for(asset, target):
            return False
    return True


def _copy(asset: Asset, workspace: Workspace, target: Path) -> None:
    target.parent.mkdir(exist_ok=True)
    with draft_of(target) as draft:
        with workspace.open(asset["path"]) as source, draft.open("xb") as copy:
            shutil.copyfileobj(source, copy)
        try:
            target.hardlink_to(draft)  # which, unlike a rename, never replaces a file
        except OSError:  # the name was taken, or the disk has no hard links
            if not os.path.lexists(target):
                draft.rename(target)


@contextmanager
def draft_of(target: Path) -> Iterator[Path]:
    """A hidden name beside it, which is gone afterwards."""
    draft = target.with_name(f".{secrets.token_hex(6)}.part")
    try:
        yield draft
    finally:
        draft.unlink(missing_ok=True)
