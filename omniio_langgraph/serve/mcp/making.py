"""The `generate_*` tools. Each gives the record of what it made, and its preview."""

import asyncio
from typing import Any

from omniio_langgraph.planning.paper_format import task_for
from omniio_langgraph.serve.mcp.plans import Json, Tools, notices_in, run_alone
from omniio_langgraph.serve.mcp.previews import Shown, with_previews
from omniio_langgraph.serve.mcp.records import as_record
from omniio_langgraph.serve.mcp.session import Call, Session


def making_tools(session: Session) -> Tools:
    async def make(kind: str, call: Call, prompt: str = "", **arguments: Any) -> Shown:
        made, state = await run_alone(session, task_for(kind, prompt, arguments), call)
        record = await asyncio.to_thread(as_record, made[0], session.thread) | {"notices": notices_in(state)}
        return await asyncio.to_thread(with_previews, record, made[:1], session)

    async def generate_image(prompt: str, call: Call, aspect_ratio: str = "1:1", quality: str = "standard") -> Shown:
        """Make a picture. With no image service, only abstract backgrounds. For lettering, plan a poster-design."""
        return await make("image", call, prompt, aspect_ratio=aspect_ratio, quality=quality)

    async def generate_video(
        prompt: str,
        call: Call,
        duration_seconds: float = 10,
        aspect_ratio: str = "16:9",
        first_frame_url: str | None = None,
    ) -> Shown:
        """Make one shot, from a first frame if one is given. For an edited video, plan a video-production."""
        shape = {"duration_seconds": duration_seconds, "aspect_ratio": aspect_ratio}
        return await make("video", call, prompt, first_frame_url=first_frame_url, **shape)

    async def generate_music(prompt: str, call: Call, duration_seconds: float = 30, instrumental: bool = True) -> Shown:
        """Make music of an exact length."""
        return await make("music", call, prompt, duration_seconds=duration_seconds, instrumental=instrumental)

    async def generate_sfx(prompt: str, call: Call, duration_seconds: float = 15.0) -> Shown:
        """Make a sound effect."""
        return await make("sfx", call, prompt, duration_seconds=duration_seconds)

    async def generate_speech(
        text: str, call: Call, voice: str = "neutral", language: str | None = None, speed: float = 1.0
    ) -> Shown:
        """Speak the text as it is. Its language is detected unless it is given."""
        return await make("speech", call, text, voice=voice, language=language, speed=speed)

    async def generate_3d(prompt: str, call: Call, reference_image_url: str | None = None) -> Shown:
        """Make a GLB with a 3D service or this server's own model. With neither, pass shapes to `run_plan`."""
        return await make("3d", call, prompt, reference_image_url=reference_image_url)

    async def generate_ppt(structure: Json, call: Call, style: str = "professional") -> Shown:
        """Make a deck from {title, slides: [{title, points}]}."""
        return await make("ppt", call, structure=structure, style=style)

    async def generate_word(structure: Json, call: Call, style: str = "professional") -> Shown:
        """Make a Word document from {title, sections: [{heading, paragraphs}]}."""
        return await make("word", call, structure=structure, style=style)

    async def generate_pdf(structure: Json, call: Call, style: str = "professional") -> Shown:
        """Make a PDF from {title, sections: [{heading, paragraphs}]}."""
        return await make("pdf", call, structure=structure, style=style)

    async def generate_excel(structure: Json, call: Call, style: str = "professional") -> Shown:
        """Make a spreadsheet from {title, sheets: [{name, headers, rows}]}."""
        return await make("excel", call, structure=structure, style=style)

    media: Tools = [generate_image, generate_video, generate_music, generate_sfx, generate_speech, generate_3d]
    return [*media, generate_ppt, generate_word, generate_pdf, generate_excel]
