"""Telling apart the deliverables of a turn that would have one name."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import count
from pathlib import PurePath

from omniio_langgraph.execution.task_result import TaskResult
from omniio_langgraph.harness.task_results import assets_along
from omniio_langgraph.planning.task_graph import TaskGraph
from omniio_langgraph.registry.asset import Asset, companion_ids, name_of

_ROOM = 64  # bytes of a stem, which leaves enough for what is added


def distinct_names(
    task_graph: TaskGraph,
    outcomes: Mapping[str, TaskResult],
    assets: Mapping[str, Asset],
    new: Collection[str],
    delivered: Sequence[str],
    revised: Collection[str],
) -> dict[str, str]:
    """By asset id, for those that need another. Those of different tasks gain the task's id, and of one task a number.

    The `new` ones give way to the others. `delivered` is what an agent's earlier plans made for the same message, less
    what is being `revised`. A name that the plan gives on purpose supersedes one of those.
    """
    named = {task["id"] for task in task_graph["tasks"] if "naming" in task}
    entries = {
        asset_id: (entry, edge["source"] in named)
        for entry, edges in task_graph["deliver"].items()
        for edge in edges
        for asset_id in assets_along(edge, outcomes)
        if edge["is_task"] and asset_id in assets and assets[asset_id]["type"] not in ("text", "code")
        if not companion_ids(assets[asset_id])  # a model and its materials name each other, and get a folder
    }
    replaced = {*revised, *entries, *(assets[one]["source_asset_id"] for one in entries)}
    outside = {_key(assets[one]) for one in delivered if one in assets and one not in replaced}
    sharing = Counter(key for key, _ in {(_key(assets[one]), entry) for one, (entry, _) in entries.items()})
    taken, names = set[str](), dict[str, str]()
    for asset_id in sorted(entries, key=lambda one: one in new):
        asset, (entry, is_named) = assets[asset_id], entries[asset_id]
        path = PurePath(name_of(asset))
        labelled, last = _labelled(asset, entry, is_named), assets.get(asset["source_asset_id"] or "")
        is_shared = sharing[_key(asset)] > 1 and (asset_id in new or _key(asset) in taken)
        was_labelled = asset_id in new and last and name_of(last) == labelled + path.suffix
        stem = labelled if is_shared or (not is_named and (was_labelled or _key(asset) in outside)) else path.stem
        name, numbers = stem + path.suffix, count(2)
        while name.casefold() in taken or (name.casefold() in outside and not is_named):
            name = f"{_short(stem)}-{next(numbers)}{path.suffix}"
        taken.add(name.casefold())
        names |= {asset_id: name} if name != path.name else {}
    return names


def with_copies(result: TaskResult, copies: Mapping[str, Asset]) -> TaskResult:
    def swapped(ids: Sequence[str]) -> list[str]:
        return [copies[one]["asset_id"] if one in copies else one for one in ids]

    return result | {
        "report": result["report"] | {"asset_ids": swapped(result["report"]["asset_ids"])},
        "outputs": swapped(result["outputs"]),
        "extras": {subtype: swapped(ids) for subtype, ids in result["extras"].items()},
    }


def _key(asset: Asset) -> str:
    return name_of(asset).casefold()  # as most disks compare them


def _labelled(asset: Asset, entry: str, is_named: bool) -> str:
    label = "-".join(re.findall(r"[^\W_]+", entry.rpartition(".")[2].lower()))[:16]
    stem = _short(PurePath(name_of(asset)).stem)
    stem = stem if is_named else stem.removesuffix(f"-{asset['subtype']}")
    return stem if f"-{stem}".endswith(f"-{label}") or not label else f"{stem}-{label}"


def _short(stem: str) -> str:
    return stem.encode()[:_ROOM].decode(errors="ignore")
