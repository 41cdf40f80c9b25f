"""The tools that read a file or the web, with their notes in the shapes of the paper's own release."""

import asyncio
from collections.abc import Iterable
from typing import Any

from omniio_langgraph.media.content.notes import Notes, Passage
from omniio_langgraph.media.content.prose import as_markdown
from omniio_langgraph.serve.mcp.paging import list_page, text_page
from omniio_langgraph.serve.mcp.plans import Json, Tools, notices_in, run_alone
from omniio_langgraph.serve.mcp.records import url_of
from omniio_langgraph.serve.mcp.session import Call, Session

_KINDS = {"speech": "speech", "music": "music"}


def reading_tools(session: Session) -> Tools:
    async def read(call: Call, **task: Any) -> tuple[list[Notes], Json, Json]:
        """The notes, the keys that every result has, and the final state."""
        made, state = await run_alone(session, task, call)
        texts = [await asyncio.to_thread(session.thread.read, asset["asset_id"]) for asset in made]
        notes = [Notes.model_validate_json(text) for text in texts]
        captions = _of_kind(notes[0], "caption")[:1]
        shared = {
            "description": " ".join([notes[0].summary, *(passage.text for passage in captions)]),
            "asset_id": next(iter(made[0]["sources"]), None),
            "notices": list(dict.fromkeys([*notes[0].caveats, *notices_in(state)])),
        }
        return notes, shared, state

    async def understand_video(video_url: str, call: Call, offset: int = 0) -> Json:
        """Describe a video, scene by scene, and transcribe it. Takes a path, a URL or an asset's id."""
        (notes, *_), shared, _ = await read(call, skill="understand-video", inputs=[video_url])
        moments = sorted(_of_kind(notes, "caption", "lettering", "speech"), key=lambda passage: passage.start or 0)
        page = list_page("moments", [{"time": _span(p), "description": p.text} for p in moments], offset)
        shown = list(zip(moments[max(offset, 0) :], page.pop("moments"), strict=False))
        timeline = [entry for passage, entry in shown if passage.kind != "speech"]
        transcript = _transcript(passage for passage, _ in shown)
        return shared | {"timeline": timeline, "transcript": transcript, "facts": notes.facts} | page

    async def understand_audio(audio_url: str, call: Call, subtype: str | None = None, offset: int = 0) -> Json:
        """Transcribe speech, or measure music or other sound. The kind is detected, whatever `subtype` says."""
        (notes, *_), shared, _ = await read(call, skill="understand-audio", inputs=[audio_url])
        transcript = _transcript(notes.passages)
        found = "speech" if transcript else _KINDS.get(str(notes.facts.get("kind")), "sfx")
        return shared | {"subtype": found, "analysis": notes.facts} | text_page("transcript", transcript, offset)

    async def understand_document(document_url: str, call: Call, offset: int = 0) -> Json:
        """Read a PDF, Office, table, text or source file as Markdown. Takes a path, a URL or an asset's id."""
        (notes, *_), shared, _ = await read(call, skill="understand-document", inputs=[document_url])
        return shared | text_page("content", as_markdown(notes), offset)

    async def understand_3d(file_url: str, call: Call) -> Json:
        """Measure a mesh or point cloud, and render views of it. Takes a path, a URL or an asset's id."""
        (notes, *_), shared, state = await read(call, skill="understand-3d", inputs=[file_url])
        made = [state["assets"][asset_id] for task in state["tasks"] for asset_id in task["asset_ids"]]
        names = {"vertices": "vertices", "faces": "triangles", "materials": "materials", "file_format": "format"}
        names |= {"dimensions": "size", "is_watertight": "watertight"}
        return shared | {
            "mesh_info": notes.facts | {theirs: notes.facts.get(ours) for theirs, ours in names.items()},
            "render_paths": [url_of(asset, session.thread) for asset in made if asset["type"] == "image"],
            "render_method": "embedded",
        }

    async def search(query: str, call: Call, count: int = 5) -> Json:
        """Search the web with the configured service."""
        found, _, _ = await read(call, skill="search", params={"query": query, "max_results": count})
        passages = [" ".join(passage.text for passage in notes.passages) for notes in found]
        results = [{"title": n.title, "url": n.source, "description": p} for n, p in zip(found, passages, strict=True)]
        return {"query": query, "results": results}

    async def browse(url: str, call: Call, max_chars: int = 6000, offset: int = 0) -> Json:
        """Read a page's main text, or the file at an address."""
        (notes, *_), shared, _ = await read(call, skill="browse", params={"url": url})
        page = text_page("content", as_markdown(notes), offset, max_chars)
        return {"url": notes.source, **page, "warning": " ".join(shared["notices"]) or None}

    return [understand_video, understand_audio, understand_document, understand_3d, search, browse]


def _of_kind(notes: Notes, *kinds: str) -> list[Passage]:
    return [passage for passage in notes.passages if passage.kind in kinds]


def _transcript(passages: Iterable[Passage]) -> str:
    return "\n".join(
        " ".join(filter(None, [f"[{_clock([said.start or 0])}]", said.span and f"({said.span})", said.attributed]))
        for said in passages
        if said.kind == "speech"
    )


def _span(passage: Passage) -> str:
    return _clock(moment for moment in (passage.start, passage.end) if moment is not None) or passage.place


def _clock(moments: Iterable[float]) -> str:
    return "-".join("{:02d}:{:02d}".format(*divmod(int(moment), 60)) for moment in moments)
