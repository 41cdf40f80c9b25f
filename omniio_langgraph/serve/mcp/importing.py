"""Taking in files that were made elsewhere, and the registry of the paper's own release."""

import json
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any, cast

from omniio_langgraph.config import Settings
from omniio_langgraph.errors import MediaError, OmniError, suggestion
from omniio_langgraph.execution.isolation import isolated
from omniio_langgraph.media.formats.modality import MODALITIES, Modality
from omniio_langgraph.registry.asset import FORMER_ID, UPLOAD, Asset, former_id
from omniio_langgraph.registry.thread import Thread, read_record
from omniio_langgraph.registry.turns import new_turn_id
from omniio_langgraph.serve.mcp.records import label_turn

DESCRIPTION_LENGTH = 200


def register(path: Path, entry: Mapping[str, Any], replaces: str | None, thread: Thread, settings: Settings) -> Asset:
    """Store a file that was made elsewhere. `entry` has the keys of a record there."""
    from omniio_langgraph.media.formats.measure import describe, measure
    from omniio_langgraph.media.formats.sniff import identify

    kind, modality = isolated(settings, path.name, partial(identify, path)), entry.get("type")
    if modality not in MODALITIES:
        raise MediaError(f"{modality!r} is no type of asset. {suggestion(str(modality), MODALITIES)}")
    if modality != kind.type and not {modality, kind.type} <= {"document", "code", "text"}:
        raise MediaError(f"{path.name} is of type {kind.type}, not {modality}. Register it as that.")
    measured = isolated(settings, path.name, partial(measure, path, kind, settings.limits))
    turn_id, params = new_turn_id(), entry.get("params_used")
    former = {FORMER_ID: entry["asset_id"]} if entry.get("asset_id") else {}
    fields: dict[str, Any] = {
        "subtype": str(entry.get("subtype") or kind.format),
        "description": " ".join(str(entry.get("description") or describe(kind, measured)).split())[:DESCRIPTION_LENGTH],
        "params": {**(params if isinstance(params, Mapping) else {}), "name": path.name, **former},
        "turn_id": turn_id,
        "source_asset_id": replaces,
        "sources": [],
        "mime_type": kind.mime_type,
        "provider": UPLOAD,
        "measured": measured,
    }
    asset = thread.add(path, path.name, cast(Modality, "document" if modality == "text" else modality), fields)
    if entry.get("turn_id"):
        label_turn(thread, turn_id, str(entry["turn_id"]), entry.get("completed_at"))
    return asset


def import_registry(path: Path, thread: Thread, settings: Settings) -> tuple[int, list[str]]:
    """How many records were added, and why others were not. Running it again adds only what is new."""
    try:
        entries = json.loads(path.read_bytes())
    except (OSError, ValueError, RecursionError) as error:
        raise OmniError(f"{path} cannot be read as JSON: {error}. Check the path.") from None
    if not isinstance(entries, dict) or not all(isinstance(entry, dict) for entry in entries.values()):
        raise OmniError(f"{path} is not a registry.json, which maps each asset's id to its record. Check the path.")
    records = filter(None, (read_record(thread.workspace, asset_id) for asset_id in thread.asset_ids()))
    known = {old: asset["asset_id"] for asset in records if (old := former_id(asset))}
    before, problems = len(known), []
    for old, entry in entries.items():
        if old in known or entry.get("status", "completed") != "completed":
            continue
        url = str(entry.get("url"))
        beside = path.with_name(url.replace("\\", "/").rpartition("/")[2] or "-")  # the folder may have been moved
        try:
            if not (file := next((file for file in (Path(url), beside) if file.is_file()), None)):
                raise MediaError(f"{url} does not exist. Put the file beside {path.name}.")
            replaces = known.get(str(entry.get("depends_on")))
            known[old] = register(file, entry | {"asset_id": old}, replaces, thread, settings)["asset_id"]
        except (MediaError, OSError, ValueError) as error:
            problems.append(f"{old}: {error}")
    return len(known) - before, problems
