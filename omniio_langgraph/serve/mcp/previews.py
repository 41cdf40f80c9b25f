"""Tool results that show what they describe, as image content."""

import json
from collections.abc import Sequence
from typing import Annotated, Any

from mcp.types import CallToolResult, ContentBlock, ImageContent, TextContent

from omniio_langgraph.errors import MediaError
from omniio_langgraph.harness.sight import Preview, preview, previews
from omniio_langgraph.registry.asset import Asset
from omniio_langgraph.serve.mcp.session import Session

Shown = Annotated[CallToolResult, dict[str, Any]]


def with_previews(result: dict[str, Any], assets: Sequence[Asset], session: Session) -> CallToolResult:
    return as_result(result, previews(session.thread, assets, session.settings))


def one_preview(session: Session, name: str, page: int | None, seconds: float | None) -> CallToolResult:
    if not (asset := session.find(name)):
        raise MediaError(f"There is no asset {name}. See list_assets.")
    shown = preview(session.thread, asset["asset_id"], session.settings, page, seconds)
    return as_result({"asset_id": asset["asset_id"], "measured": asset["measured"]}, [shown])


def as_result(result: dict[str, Any], shown: Sequence[Preview] = (), *, is_error: bool = False) -> CallToolResult:
    """The one block of text stays JSON, which clients parse. Its `previews` say what each picture is, in order."""
    result = result | ({"previews": [one.label for one in shown]} if shown else {})
    content: list[ContentBlock] = [TextContent(type="text", text=json.dumps(result, ensure_ascii=False, indent=2))]
    content += [ImageContent(type="image", data=one.base64, mimeType="image/jpeg") for one in shown if one.base64]
    return CallToolResult(content=content, structuredContent=result, isError=is_error)
