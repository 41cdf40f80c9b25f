"""Copying deliverables out of the workspace. A different file of the same name is never overwritten."""

import shutil
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from omniio_langgraph.registry.asset import Asset, companion_ids, name_of
from omniio_langgraph.registry.thread import digest_of
from omniio_langgraph.registry.workspace import Workspace


def copy_out(assets: Sequence[Asset], workspace: Workspace, folder: Path) -> dict[str, str]:
    """Where each now lies, by its id."""
    places: dict[str, str] = {}
    for asset in sorted(assets, key=lambda asset: not companion_ids(asset)):
        if asset["asset_id"] not in places:
            group = [asset, *(other for other in assets if other["asset_id"] in companion_ids(asset))]
            for one, target in zip(group, _free_places(group, folder), strict=True):
                _copy(one, workspace, target)
                places[one["asset_id"]] = str(target)
    return places


def _free_places(group: Sequence[Asset], folder: Path) -> list[Path]:
    """A lone file is numbered. A model names its materials, so together they move to a numbered folder."""
    names = [Path(name_of(asset)) for asset in group]
    targets = [folder / name for name in names]
    for number in count(2):
        if all(map(_is_free_for, group, targets)):
            break
        stem = f"{names[0].stem}-{number}"
        targets = [folder / stem / name if names[1:] else folder / name.with_stem(stem) for name in names]
    return targets


def _is_free_for(asset: Asset, target: Path) -> bool:
    return not target.exists() or (target.is_file() and digest_of(target.open("rb")) == asset["sha256"])


def _copy(asset: Asset, workspace: Workspace, target: Path) -> None:
    if not target.exists():
        target.parent.mkdir(exist_ok=True)
        with workspace.open(asset["path"]) as source, target.open("xb") as copy:
            shutil.copyfileobj(source, copy)
