"""A thread's assets and earlier turns, in the form that planning may see."""

import mimetypes
from collections.abc import Collection, Iterable, Mapping
from typing import Any, cast

from omniio_langgraph.execution.task_result import TaskReport
from omniio_langgraph.media.formats.kinds import FileKind
from omniio_langgraph.media.formats.limits import LONG_CSV_BYTES
from omniio_langgraph.media.formats.measure import describe
from omniio_langgraph.media.formats.modality import Modality
from omniio_langgraph.planning.plan import Plan
from omniio_langgraph.planning.situation import EarlierTurn, Source
from omniio_langgraph.registry.asset import UPLOAD, Asset, companion_ids, former_id, name_of, words_name
from omniio_langgraph.registry.thread import Thread
from omniio_langgraph.registry.turns import stored_turns


def sources_of(assets: Mapping[str, Asset], refused: Mapping[str, str], kept: Mapping[str, Asset]) -> dict[str, Source]:
    """A refused file is there under its own name, so that a plan which uses it fails in that place alone."""
    kept_as = {asset["asset_id"]: name for name, asset in kept.items()}
    assets = {asset["asset_id"]: asset for asset in kept.values()} | dict(assets)
    companions = {name for asset in assets.values() for name in companion_ids(asset)}
    words = {name_of(asset): asset_id for asset_id, asset in assets.items() if asset["subtype"] == "words"}
    sources = {
        asset_id: Source(
            asset_id,
            asset["params"].get("name", name_of(asset)) if asset["provider"] == UPLOAD else name_of(asset),
            asset["type"],
            asset["subtype"],
            asset["description"],
            asset["provider"] == UPLOAD,
            asset["turn_id"],
            asset_id in companions,
            former_id(asset),
            facts=describe(FileKind(asset["type"], asset["measured"].get("format", ""), ""), asset["measured"]).strip(),
            kept_as=kept_as.get(asset_id, ""),
            format=asset["measured"].get("format", ""),
            is_template=asset["provider"] == UPLOAD and bool(asset["measured"].get("template")),
            is_long_csv=_is_long_csv(asset["measured"]),
            words=words.get(words_name(asset["sha256"]), ""),
        )
        for asset_id, asset in assets.items()
    }
    for name, cause in refused.items():
        family = (mimetypes.guess_type(name)[0] or "").partition("/")[0].replace("model", "3d")
        modality = cast(Modality, family if family in ("image", "video", "audio", "3d") else "document")
        sources[name] = Source(name, name, modality, upload=True, error=cause)
    return sources


def _is_long_csv(measured: Mapping[str, Any]) -> bool:
    return measured.get("format") in ("csv", "tsv") and measured.get("bytes", 0) > LONG_CSV_BYTES


def notes_of(reports: Iterable[TaskReport]) -> list[str]:
    return [note for report in reports for note in (*report["notices"], report["error"]) if note]


def read_history(thread: Thread, known: Collection[str], this_turn: str) -> list[EarlierTurn]:
    """The turns that this state descends from. One whose assets it lacks belongs to another branch of the thread."""
    history = []
    for plan, outcome in stored_turns(thread):
        results = outcome["results"] if outcome else {}
        mentioned = [*plan["uses"], *(asset_id for asset_ids in results.values() for asset_id in asset_ids)]
        if plan["turn_id"] != this_turn and all(asset_id in known for asset_id in mentioned):
            history.append(
                EarlierTurn(
                    plan["turn_id"],
                    plan["request"],
                    Plan.model_validate(plan["plan"]),
                    plan["revises"],
                    made=plan["inherited"] | (outcome["made"] if outcome else {}),
                    results=results,
                    complete=bool(outcome and outcome["status"] == "done"),
                    tasks=plan["tasks"],
                    staged=plan.get("staged", ()),
                    notes=notes_of(outcome["tasks"]) if outcome else (),
                    heard=plan.get("heard", ""),
                    reworks=outcome.get("reworks", {}) if outcome else {},
                )
            )
    return history
