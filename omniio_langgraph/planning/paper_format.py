"""The graphs and tool arguments of the paper's own release, in the terms of a plan."""

import re
from collections.abc import Mapping
from typing import Any

_TAGS = re.compile(r"\s*<declare>(.*)</declare>\s*", re.DOTALL)
_MEDIA = {"image", "video", "sfx", "music", "speech", "3d"}
_TYPES = _MEDIA | {"ppt", "word", "pdf", "excel", "code", "markdown"}
_TAKES_A_PICTURE = {"image", "video", "3d"}
_PICTURES = ("first_frame_url", "reference_image_url")
_DEFAULTS = {"voice": "neutral", "style": "professional"}  # that release's way of saying "no preference"


def without_tags(text: str) -> str:
    return tagged[1] if (tagged := _TAGS.fullmatch(text)) else text


def as_plan(graph: Mapping[str, Any]) -> dict[str, Any]:
    """A graph whose tasks have a `type` and no `skill`. Any other is returned as it is."""
    nodes = graph.get("tasks", [])
    if not nodes or not all(
        isinstance(n, Mapping) and "skill" not in n and n.keys() & {"type", "asset_ref"} for n in nodes
    ):
        return dict(graph)
    by_id = {str(node.get("id")): node for node in nodes}
    tasks = [_task(node, by_id) for node in nodes if not node.get("asset_ref")]
    return {"deliver": [task.get("id") for task in tasks] or [n["asset_ref"] for n in nodes], **graph, "tasks": tasks}


def task_for(kind: str, prompt: Any, arguments: Mapping[str, Any]) -> dict[str, Any]:
    """The skill, prompt, parameters and inputs that one of that release's `generate_*` calls stands for."""
    params = {name: value for name, value in arguments.items() if value not in (None, _DEFAULTS.get(name))}
    params.pop("quality", None)  # a provider's setting here
    if params.pop("instrumental", True) is False:
        prompt = f"{prompt}, with vocals"
    if isinstance(params.get("structure"), Mapping):
        params["content"] = _content(kind, params.pop("structure"))
    inputs = [params.pop(name) for name in _PICTURES if name in params]
    skill = f"generate-{kind}" if kind in _TYPES else kind
    return {"skill": skill, "prompt": params.pop("text", prompt), "params": params, "inputs": inputs}


def _task(node: Mapping[str, Any], by_id: Mapping[str, Mapping[str, Any]]) -> dict[str, Any]:
    kind, params = str(node.get("type")), node.get("params")
    task = task_for(kind, node.get("prompt"), params if isinstance(params, Mapping) else {})
    needs = node.get("depends_on") or []
    for name in map(str, needs if isinstance(needs, list) else [needs]):
        source = by_id.get(name)
        # Between other media, an edge there only set an order and moved no data.
        if not source or kind not in _MEDIA or (kind in _TAKES_A_PICTURE and source.get("type", "image") == "image"):
            task["inputs"].append((source or {}).get("asset_ref") or name)
    others = {
        key: value for key, value in node.items() if key not in ("type", "prompt", "params", "depends_on", "asset_ref")
    }
    return others | task


def _content(kind: str, structure: Mapping[str, Any]) -> Any:
    title = structure.get("title", "")
    match kind, structure:
        case "ppt", {"slides": list()} if _all_have(structure["slides"], {"title", "points"}):
            slides = [{"title": s.get("title", ""), "bullets": s.get("points", [])} for s in structure["slides"]]
            return {"title": title, "slides": [{"layout": "title", "title": title}] * bool(title) + slides}
        case "excel", {"sheets": list()} if _all_have(structure["sheets"], {"name", "headers", "rows"}):
            return {"title": title, "sheets": [_sheet(sheet) for sheet in structure["sheets"]]}
        case "word" | "pdf", {"sections": list()} if _all_have(structure["sections"], {"heading", "paragraphs"}):
            return {"title": title, "blocks": [block for part in structure["sections"] for block in _blocks(part)]}
    return structure  # our own content, or else something that validation will explain


def _all_have(entries: list[Any], keys: set[str]) -> bool:
    return all(isinstance(entry, Mapping) and entry.keys() <= keys for entry in entries)


def _sheet(sheet: Mapping[str, Any]) -> dict[str, Any]:
    columns = [{"name": name} for name in _listed(sheet.get("headers"))]
    return {"name": sheet.get("name", ""), "columns": columns, "rows": sheet.get("rows", [])}


def _blocks(section: Mapping[str, Any]) -> list[dict[str, Any]]:
    heading = [{"kind": "heading", "text": section["heading"]}] if section.get("heading") else []
    return heading + [{"text": text} for text in _listed(section.get("paragraphs"))]


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]
