"""The tools for the registry and the configuration."""

import asyncio

from omniio_langgraph.errors import MediaError
from omniio_langgraph.execution.provider import EMBEDDED
from omniio_langgraph.media.scratch import scratch_folder
from omniio_langgraph.serve.mcp.importing import register
from omniio_langgraph.serve.mcp.paging import list_page
from omniio_langgraph.serve.mcp.plans import Json, Tools
from omniio_langgraph.serve.mcp.previews import Shown, as_result, one_preview
from omniio_langgraph.serve.mcp.records import as_record
from omniio_langgraph.serve.mcp.session import Session


def registry_tools(session: Session) -> Tools:
    thread = session.thread

    async def check_config() -> Json:
        """Which provider would run each skill, and what the others still need."""
        return await asyncio.to_thread(_configuration, session)

    def get_asset(asset_id: str) -> Shown:
        """The record of an asset, with the path of its file as `url`, and the `content` that a patch would change."""
        from omniio_langgraph.harness.agent.reading import content_behind

        if not (asset := session.find(asset_id)):
            return as_result({"error": f"There is no asset {asset_id}. See list_assets."}, is_error=True)
        content = content_behind(thread, asset)
        return as_result(as_record(asset, thread) | ({"content": content} if content else {}))

    async def preview_asset(asset_id: str, page: int | None = None, seconds: float | None = None) -> Shown:
        """Look at a picture, document, video or 3D model: whole, one `page` from 1, or the frame at `seconds`."""
        return await asyncio.to_thread(one_preview, session, asset_id, page, seconds)

    def list_assets(offset: int = 0) -> Json:
        """The records of this thread's files, newest first."""
        records = [as_record(a, thread) for a in reversed(session.assets().values()) if a["type"] != "text"]
        return list_page("assets", records, offset)

    async def register_asset(
        asset_type: str,
        url: str,
        description: str,
        params_used: Json | None = None,
        subtype: str | None = None,
        depends_on: str | None = None,
    ) -> Json:
        """Copy a file that you made into the registry. `depends_on` is the id of the version that it replaces."""
        entry = {"type": asset_type, "description": description, "params_used": params_used, "subtype": subtype}
        return await asyncio.to_thread(_register, session, url, entry | {"turn_id": session.label}, depends_on)

    def set_turn(turn_id: str) -> Json:
        """Label what is made from now on. Optional."""
        session.label = turn_id
        return {"turn_id": turn_id}

    return [check_config, get_asset, preview_asset, list_assets, register_asset, set_turn]


def _register(session: Session, url: str, entry: Json, depends_on: str | None) -> Json:
    from omniio_langgraph.harness.attachments.uploads import readable_path
    from omniio_langgraph.providers.web.fetch import fetch

    earlier = session.find(depends_on) if depends_on else None
    if depends_on and not earlier:
        raise MediaError(f"There is no asset {depends_on} for it to replace. See list_assets.")
    with scratch_folder() as folder:
        is_remote = url.lower().startswith(("http://", "https://"))
        path = fetch(url, folder, session.settings) if is_remote else readable_path(url, session.settings)
        asset = register(path, entry, earlier["asset_id"] if earlier else None, session.thread, session.settings)
    return as_record(asset, session.thread)


def _configuration(session: Session) -> Json:
    harness = session.harness
    active = {skill: chain[0] for skill in sorted(harness.chains) if (chain := harness.usable(skill))}
    lacking = {skill: " ".join(filter(None, (p.lacks() for p in chain))) for skill, chain in harness.chains.items()}
    return {
        "active_providers": {skill: provider.name for skill, provider in active.items()},
        "ready": list(active),
        "missing": {skill: needs for skill, needs in lacking.items() if needs},
        "always_free": [skill for skill in active if any(p.name == EMBEDDED for p in harness.usable(skill))],
        "notes": [f"{skill} is a procedural stand-in." for skill, provider in active.items() if provider.stand_in],
        "config_files": [str(path) for path in session.config_files],
    }
