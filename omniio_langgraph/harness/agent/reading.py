"""Results and assets as text, for a reasoning host."""

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from omniio_langgraph.errors import MediaError
from omniio_langgraph.harness.refused import can_be_corrected
from omniio_langgraph.media.content import FORMS
from omniio_langgraph.media.content.prose import as_markdown
from omniio_langgraph.media.formats.measure import counted
from omniio_langgraph.media.scratch import scratch_folder
from omniio_langgraph.registry.asset import Asset, name_of
from omniio_langgraph.registry.thread import Thread
from omniio_langgraph.text.decoding import read_text
from omniio_langgraph.text.prompts import untagged

PAGE = 12_000  # characters of text in one tool result: about 3,000 tokens
ASSETS_LISTED = 40
SHORT_BYTES = 8_000  # a text file up to this size is shown unasked
SHOWN_ROWS = 30  # of a longer table
MOST_READ_BYTES = 5_000_000
_ASSEMBLED = ("image", "video", "audio", "document", "code")
_TABLES, _SUBTITLES = ("csv", "tsv"), ("srt", "vtt", "ass", "ssa")
_PLAIN = ("txt", "md", "json", "jsonl", *_TABLES, *_SUBTITLES)
_COUNTED = ("slides", "pages", "sheets", "rows", "files", "triangles", "points")


def result_text(state: Mapping[str, Any], thread: Thread) -> str:
    """A finished turn of the graph. The reply's id is the turn's, by which a revision names its plan."""
    reply = state["messages"][-1]
    if state["status"] == "invalid":
        listed = "\n".join(f"- {problem}" for problem in state["problems"])
        if can_be_corrected(thread, reply.id):
            how = f'send only what changes, with "revises": "{reply.id}". A null removes a parameter'
            return f"Nothing ran. Correct every problem, and {how}:\n{listed}"
        return f"Nothing ran. Correct every problem, then send the whole plan again:\n{listed}"
    text, made = reply.text, [state["assets"][name] for name in state["deliverables"]]
    if len(text) > PAGE:
        texts = [asset["asset_id"] for asset in made if asset["type"] == "text"]
        cut = f"\n\n[Cut here. To read on, look up {', '.join(texts)}, or ask a `write` task your question.]\n\n"
        text = text[: PAGE * 3 // 4] + cut + text[-PAGE // 4 :]  # the end has the files, notes and problems
    files = [asset for asset in made if asset["type"] != "text"]
    sizes = [f"- {name_of(asset)}: {', '.join(_measures(asset))}" for asset in files[:ASSETS_LISTED]]
    parts = [f"Plan {reply.id}: {state['status']}.", text, "\n".join(["**Measured**", *sizes]) if sizes else ""]
    return "\n\n".join(filter(None, [*parts, *_contents(files, thread)]))


def is_plain(asset: Asset) -> bool:
    """Whether its file is text that can be read as it is."""
    is_source = asset["type"] == "code" and asset["mime_type"] != "text/html"  # a page is mostly embedded media
    is_text = is_source or (asset["type"] == "document" and asset["measured"].get("format") in _PLAIN)
    return is_text and asset["measured"].get("bytes", 0) <= MOST_READ_BYTES


def words_in(asset: Asset, thread: Thread) -> str:
    """Of a plain file, in whatever encoding. Raises MediaError."""
    with scratch_folder() as folder:
        return read_text(thread.fetch(asset, folder))[0]


def as_data(asset: Asset, text: str, extent: str = "whole") -> str:
    return f'<file asset="{asset["asset_id"]}" extent="{extent}">\n{untagged(text.rstrip())}\n</file>'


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
    """A record, and a page of its words if it is text, or else of the content that it was assembled from."""
    asset = thread.record(asset_id)
    facts: dict[str, Any] = {key: value for key, value in asset.items() if key != "sha256"}
    facts["params"] = {name: value for name, value in asset["params"].items() if name != "content"}
    record = json.dumps(facts, ensure_ascii=False)
    if content := content_behind(thread, asset):
        text = f"Its content, for a `patch`: {json.dumps(content, ensure_ascii=False)}"
    elif is_plain(asset):
        text = words_in(asset, thread)
    elif asset["type"] != "text":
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
    if asset["measured"].get("format") in _SUBTITLES:
        return None
    if "content" in asset["params"]:
        return asset["params"]["content"]
    forms = {"dialogue"} if asset["type"] == "audio" else FORMS.keys() - {"notes", "review"}
    for one in [asset, *map(thread.record, asset["sources"] if asset["type"] in _ASSEMBLED else ())]:
        if one["type"] == "text" and one["subtype"] in forms:
            return FORMS[one["subtype"]].model_validate_json(thread.read(one["asset_id"])).model_dump(mode="json")
    return None


def _measures(asset: Asset) -> Iterator[str]:
    measured = asset["measured"]
    if "width" in measured and asset["type"] == "document":  # in points
        yield f"{measured['width'] * 25.4 / 72:.0f}x{measured['height'] * 25.4 / 72:.0f} mm"
    elif "width" in measured and asset["type"] in ("image", "video"):
        yield f"{measured['width']}x{measured['height']} px"
    if measured.get("transparent"):
        yield "transparent"
    if "seconds" in measured:
        yield f"{round(measured['seconds'], 2):g} s"
    if asset["type"] == "video":
        yield "with sound" if measured.get("sound") else "silent"
    if "extent" in measured:
        yield measured["extent"]
    if "watertight" in measured:
        yield f"{'watertight' if measured['watertight'] else 'not watertight'}, {counted(measured['shells'], 'shells')}"
    if unit := next((unit for unit in _COUNTED if measured.get(unit)), None):
        yield counted(measured[unit], unit)
    yield counted(measured.get("bytes", 0), "bytes")


def _contents(files: list[Asset], thread: Thread) -> Iterator[str]:
    """Tables and subtitles, which have no preview: whole if they are short, and else their start."""
    room = PAGE
    for asset in files:
        if room > 0 and is_plain(asset) and asset["measured"].get("format") in (*_TABLES, *_SUBTITLES):
            with suppress(MediaError, OSError):
                whole = words_in(asset, thread)
                start = "\n".join(whole.split("\n", SHOWN_ROWS + 1)[: SHOWN_ROWS + 1])[:SHORT_BYTES]
                text = whole if len(whole) <= min(SHORT_BYTES, room) else start
                room -= len(text)
                yield as_data(asset, text, "whole" if text == whole else "start")
