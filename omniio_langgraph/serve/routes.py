"""Files over HTTP: uploads in, and assets and their previews out by id."""

import asyncio
import os
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from omniio_langgraph.config import Settings, load_settings
from omniio_langgraph.errors import MediaError
from omniio_langgraph.execution.isolation import isolated
from omniio_langgraph.execution.secrecy import explain
from omniio_langgraph.harness.reply.links import ASSETS, PREVIEWS, UPLOADS
from omniio_langgraph.media.scratch import new_scratch, remove_scratch
from omniio_langgraph.registry.asset import name_of
from omniio_langgraph.registry.previews import preview_of
from omniio_langgraph.registry.staging import stage
from omniio_langgraph.registry.thread import read_record
from omniio_langgraph.registry.workspace import Workspace

_HEADERS = {"X-Content-Type-Options": "nosniff", "Referrer-Policy": "no-referrer", "Cache-Control": "private"}
# A page gets an origin of its own, so that it cannot call this server's API, and it can load nothing.
_SANDBOX = (
    "sandbox allow-scripts allow-popups; default-src 'none'; form-action 'none'; script-src 'unsafe-inline'; "
    "style-src 'unsafe-inline'; img-src data: blob:; media-src data: blob:; font-src data:"
)
_READ_BY_CLIENTS = ["content-location", "x-pagination-next", "x-pagination-total"]  # LangGraph's SDK needs these
_PLAYED = ("video/", "audio/", "application/pdf")  # browsers' own players refuse to run in a sandbox


def create_file_app(
    workspace: str | os.PathLike[str] = ".omniio", config: str | os.PathLike[str] | Mapping[str, Any] | None = None
) -> Starlette:
    """The routes that take uploads and serve assets, for `http.app` in langgraph.json or to mount in an app of yours.

    Pass the graph's own `workspace` and `config`. Raises ConfigError.
    """
    return file_routes(Workspace(workspace), load_settings(config))


def file_routes(workspace: Workspace, settings: Settings) -> Starlette:
    async def upload(request: Request) -> Response:
        limit = settings.limits.file_megabytes
        too_large = _refusal(413, f"The file is larger than {limit:g} MB. Raise file_megabytes under [limits].")
        if request.headers.get("content-type", "").startswith("multipart/"):
            return _refusal(415, "Send the file's bytes as the body, not as a form.")
        if int(request.headers.get("content-length", 0)) > limit * 1e6:
            return too_large
        scratch = await asyncio.to_thread(new_scratch)
        try:
            with await asyncio.to_thread((scratch / "body").open, "wb", 0) as file:
                size = 0
                async for chunk in request.stream():
                    if (size := size + len(chunk)) > limit * 1e6:
                        return too_large
                    await asyncio.to_thread(file.write, chunk)
            reference = await asyncio.to_thread(stage, workspace, request.path_params["name"], scratch / "body")
        except OSError as error:
            return _refusal(507, explain(error))
        finally:
            await asyncio.to_thread(remove_scratch, scratch)
        return JSONResponse({"attachment": reference}, 201)

    def download(request: Request) -> Response:
        asset = read_record(workspace, request.path_params["asset_id"])
        if not asset or not workspace.exists(asset["path"]):
            return _refusal(404, "There is no such asset. It may have been deleted.")
        scratch = new_scratch()
        policy = {} if asset["mime_type"].startswith(_PLAYED) else {"Content-Security-Policy": _SANDBOX}
        response = _ScratchResponse(
            workspace.local_copy(asset["path"], scratch),
            headers=_HEADERS | policy | {"ETag": f'"{asset["sha256"]}"'},
            media_type=asset["mime_type"],
            filename=name_of(asset),
            content_disposition_type="inline",
        )
        response.scratch = scratch
        return response

    def preview(request: Request) -> Response:
        if not (asset := read_record(workspace, request.path_params["asset_id"])):
            return _refusal(404, "There is no such asset. It may have been deleted.")
        try:
            jpeg = preview_of(
                workspace,
                asset,
                settings.limits,
                run=partial(isolated, settings, name_of(asset)),
                browser=settings.fetch,
            )
            return Response(jpeg, headers=_HEADERS, media_type="image/jpeg")
        except (MediaError, OSError) as error:
            return _refusal(404, explain(error))

    # A LangGraph server puts its app's middleware round all of its routes, so this admits a chat app to the API too.
    everything: dict[str, Any] = {"allow_methods": ["*"], "allow_headers": ["*"], "expose_headers": _READ_BY_CLIENTS}
    return Starlette(
        middleware=[
            Middleware(
                CORSMiddleware,
                settings.allowed_origins,
                allow_credentials=True,
                allow_private_network=True,
                **everything,
            )
        ],
        routes=[
            Route(f"{UPLOADS}/{{name}}", upload, methods=["POST"]),
            Route(f"{ASSETS}/{{asset_id}}", download),
            Route(f"{ASSETS}/{{asset_id}}/{{name}}", download),  # the name is only for the person who saves it
            Route(f"{PREVIEWS}/{{asset_id}}", preview),
        ],
    )


class _ScratchResponse(FileResponse):
    """Removes an object store's local copy however the response ends. A bad range skips background tasks."""

    scratch: Path

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            await asyncio.to_thread(remove_scratch, self.scratch)


def _refusal(status: int, detail: str) -> Response:
    return JSONResponse({"detail": detail}, status)
