"""What a reasoning host is told, whether it is a LangChain agent or an MCP client."""

import json
from collections.abc import Mapping
from typing import Any

from omniio_langgraph.errors import MediaError, suggestion
from omniio_langgraph.harness.context import Harness
from omniio_langgraph.media.content import FORMS
from omniio_langgraph.media.content.prose import as_markdown
from omniio_langgraph.planning.selector.prompting import highest_first, render
from omniio_langgraph.planning.skills.catalogue import offered_in
from omniio_langgraph.planning.skills.describing import content_schemas, skill_page
from omniio_langgraph.planning.skills.skill import Skill
from omniio_langgraph.registry.asset import Asset, name_of
from omniio_langgraph.registry.thread import Thread

PAGE = 12_000  # characters of text in one tool result: about 3,000 tokens
ASSETS_LISTED = 40
_ASSEMBLED = ("image", "video", "audio", "document", "code")


def plan_schema(harness: Harness) -> dict[str, Any]:
    """Loose on purpose: the harness validates a plan itself, and reports every problem where a schema reports one."""
    names = {"type": "array", "items": {"type": "string"}}
    task = {
        "id": {"type": "string"},
        "skill": {
            "type": "string",
            "enum": sorted(skill.name for skill in _offered(harness) if skill.level != "advice"),
        },
        "prompt": {"type": "string"},
        "params": {"type": "object", "additionalProperties": True},
        "inputs": names,
        "take": {"type": "integer"},
        "change": {"type": "string"},
        "patch": {"type": "array", "items": {"type": "object", "additionalProperties": True}},
    }
    if any(skill.level == "advice" for skill in harness.catalogue.values()):
        task["advice"] = names
    plan = {
        "tasks": {"type": "array", "items": {"type": "object", "properties": task, "required": ["id"]}},
        "deliver": names | {"description": "Default: what nothing consumes."},
        "revises": {"type": "string", "description": "The id of an earlier plan, or of an asset that it made."},
        "drop": names,
        "keep": {"type": "object", "additionalProperties": True},
    }
    return {"type": "object", "properties": plan, "required": ["tasks"]}


def catalogue_prompt(harness: Harness) -> str:
    return render("agent", skills=_offered(harness), detail=False)


def kept_prompt(kept: Mapping[str, str]) -> str:
    return render("kept", kept=kept)


def planning_guide(harness: Harness) -> str:
    return render("guide", skills=_offered(harness), detail=True)


def _offered(harness: Harness) -> list[Skill]:
    return highest_first(offered_in(harness.catalogue, harness.settings.offered_skills))


def skill_text(harness: Harness, name: str) -> str:
    if name not in (names := [skill.name for skill in _offered(harness)]):
        raise MediaError(f"There is no skill {name!r}. {suggestion(name, names)}")
    skill = harness.catalogue[name]
    return "\n\n".join(filter(None, [skill_page(skill), content_schemas(skill)]))


def result_text(state: Mapping[str, Any]) -> str:
    """A finished turn of the graph. The reply's id is the turn's, by which a revision names its plan."""
    reply = state["messages"][-1]
    if state["status"] == "invalid":
        listed = "\n".join(f"- {problem}" for problem in state["problems"])
        return f"Nothing ran. Correct every problem, then send the whole plan again:\n{listed}"
    text = reply.text
    if len(text) > PAGE:
        texts = [name for name in state["deliverables"] if state["assets"][name]["type"] == "text"]
        cut = f"\n\n[Cut here. To read on, look up {', '.join(texts)}, or ask a `write` task your question.]\n\n"
        text = text[: PAGE * 3 // 4] + cut + text[-PAGE // 4 :]  # the end has the files, notes and problems
    return f"Plan {reply.id}: {state['status']}.\n\n{text}"


def assets_text(assets: Mapping[str, Asset], query: str) -> str:
    lines = [
        f"{asset_id} {name_of(asset)} ({asset['type']}/{asset['subtype']}, plan {asset['turn_id']}): "
        f"{asset['description']}"
        for asset_id, asset in reversed(list(assets.items()))
    ]
    found = [line for line in lines if all(word in line.casefold() for word in query.casefold().split())]
    more = [f"And {len(found) - ASSETS_LISTED} older. Narrow the query."] if len(found) > ASSETS_LISTED else []
    return "\n".join([*found[:ASSETS_LISTED], *more]) or "No asset matches."


def asset_text(thread: Thread, asset_id: str, offset: int) -> str:
    """A record, and a page of its words if it is text or code, or else of the content that it was assembled from."""
    asset = thread.record(asset_id)
    facts: dict[str, Any] = {key: value for key, value in asset.items() if key != "sha256"}
    facts["params"] = {name: value for name, value in asset["params"].items() if name != "content"}
    record = json.dumps(facts, ensure_ascii=False)
    if content := content_behind(thread, asset):
        text = f"Its content, for a `patch`: {json.dumps(content, ensure_ascii=False)}"
    elif asset["type"] not in ("text", "code") or asset["mime_type"] == "text/html":  # mostly embedded media
        return record
    elif form := FORMS.get(asset["subtype"]):
        text = as_markdown(form.model_validate_json(thread.read(asset_id)))
    else:
        text = thread.read(asset_id)
    offset = max(offset, 0)
    more = f"\n\n[{len(text):,} characters in all. Next offset: {offset + PAGE}.]" if len(text) > offset + PAGE else ""
    return f"{record}\n\n{text[offset : offset + PAGE]}{more}"


def content_behind(thread: Thread, asset: Asset) -> Any:
    """The typed content that an asset holds or was assembled from, if any."""
    if "content" in asset["params"]:
        return asset["params"]["content"]
    forms = {"dialogue"} if asset["type"] == "audio" else FORMS.keys() - {"notes", "review"}
    for one in [asset, *map(thread.record, asset["sources"] if asset["type"] in _ASSEMBLED else ())]:
        if one["type"] == "text" and one["subtype"] in forms:
            return FORMS[one["subtype"]].model_validate_json(thread.read(one["asset_id"])).model_dump(mode="json")
    return None
