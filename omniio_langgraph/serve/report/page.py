"""A thread's stored turns and assets, arranged for the template."""

from collections import Counter
from collections.abc import Mapping
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from omniio_langgraph.harness.reply.links import relink
from omniio_langgraph.registry.asset import UPLOAD, Asset, name_of
from omniio_langgraph.registry.thread import Thread, read_record
from omniio_langgraph.registry.turns import stored_turns, time_of_turn
from omniio_langgraph.serve.report.diagrams import graph_of, timeline_of
from omniio_langgraph.serve.report.exhibits import Exhibits
from omniio_langgraph.serve.terminal import usage_text

_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parent),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters["name"] = name_of


def report_page(thread: Thread, title: str) -> str:
    records = filter(None, (read_record(thread.workspace, asset_id) for asset_id in thread.asset_ids()))
    assets = {asset["asset_id"]: asset for asset in sorted(records, key=lambda asset: asset["turn_id"])}
    turns = [_turn(plan, outcome or {}, assets) for plan, outcome in reversed(list(stored_turns(thread)))]
    delivered = dict.fromkeys(asset["asset_id"] for turn in turns for asset in turn["deliverables"])
    files = {name: asset for name, asset in assets.items() if asset["type"] != "text"}
    groups = {
        "Deliverables": [files[name] for name in delivered if name in files],
        "Attached": [a for name, a in files.items() if a["provider"] == UPLOAD and name not in delivered],
        "Steps on the way": [a for name, a in files.items() if a["provider"] != UPLOAD and name not in delivered],
    }
    exhibits = Exhibits(thread)
    return _TEMPLATES.get_template("report.html").render(
        title=title,
        turns=turns,
        numbers={turn["id"]: number for number, turn in enumerate(turns, 1)},
        counts=Counter(task["status"] for turn in turns for task in turn["tasks"]),
        lineages=_lineages(files, delivered),
        gallery={heading: [exhibits.of(asset) for asset in group] for heading, group in groups.items() if group},
    )


def _turn(plan: Mapping[str, Any], outcome: Mapping[str, Any], assets: Mapping[str, Asset]) -> dict[str, Any]:
    tasks = outcome.get("tasks", [])
    return {
        "id": plan["turn_id"],
        "when": datetime.fromtimestamp(time_of_turn(plan["turn_id"]), UTC).strftime("%d %b %Y, %H:%M UTC"),
        "request": plan["request"],
        "revises": plan["revises"],
        "status": outcome.get("status", "stopped"),
        "reply": relink(outcome.get("reply", ""), lambda label, _: label.replace("\\", "")).replace("**", ""),
        "problems": outcome.get("problems", []),
        "usage": usage_text(outcome["usage"]) if "usage" in outcome else "",  # earlier releases stored none
        "tasks": tasks,
        "remarks": [(task, line) for task in tasks for line in filter(None, [task["error"], *task["notices"]])],
        "deliverables": [assets[name] for name in outcome.get("deliverables", []) if name in assets],
        "graph": graph_of(plan["tasks"], {task["id"]: task["status"] for task in tasks}),
        "timeline": timeline_of(tasks),
    }


def _lineages(files: Mapping[str, Asset], delivered: Mapping[str, None]) -> list[list[Asset]]:
    """For each deliverable that nothing replaces, its versions from the first."""
    replaced = {asset["source_asset_id"] for asset in files.values()}
    lineages = []
    for name in (name for name in delivered if name in files and name not in replaced):
        versions = [files[name]]
        while (earlier := files.get(versions[0]["source_asset_id"] or "")) and earlier not in versions:
            versions.insert(0, earlier)
        lineages.append(versions)
    return [versions for versions in lineages if len(versions) > 1]
