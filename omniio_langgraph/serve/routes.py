"""Files over HTTP: uploads in, and assets out by id."""

import asyncio
import shutil
import tempfile
from pathlib import Path

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from omniio_langgraph.config import Settings
from omniio_langgraph.execution.secrecy import explain
from omniio_langgraph.registry.asset import name_of
from omniio_langgraph.registry.staging import stage
from omniio_langgraph.registry.thread import read_record
from omniio_langgraph.registry.workspace import Workspace

ASSETS, UPLOADS = "/omniio/assets", "/omniio/uploads"
_HEADERS = {"X-Content-Type-Options": "nosniff", "Referrer-Policy": "no-referrer", "Cache-Control": "private"}
# A page gets an origin of its own, so that it cannot call this server's API, and it can load nothing.
_SANDBOX = (
    "sandbox allow-scripts allow-popups; default-src 'none'; form-action 'none'; script-src 'unsafe-inline'; "
    "style-src 'unsafe-inline'; img-src data: blob:; media-src data: blob:; font-src data:"
)
_PLAYED = ("video/", "audio/", "application/pdf")  # browsers' own players refuse to run in a sandbox


def file_routes(workspace: Workspace, settings: Settings) -> Starlette:
    async def upload(request: Request) -> Response:
        limit = settings.limits.file_megabytes
        too_large = _refusal(413, f"The file is larger than {limit:g} MB. Raise file_megabytes under [limits].")
        if request.headers.get("content-type", "").startswith("multipart/"):
            return _refusal(415, "Send the file's bytes as the body, not as a form.")
        if int(request.headers.get("content-length", 0)) > limit * 1e6:
            return too_large
        scratch = Path(await asyncio.to_thread(tempfile.mkdtemp, prefix="omniio-"))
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
            await asyncio.to_thread(shutil.rmtree, scratch, ignore_errors=True)
        return JSONResponse({"attachment": reference}, 201)

    def download(request: Request) -> Response:
        asset = read_record(workspace, request.path_params["asset_id"])
        if not asset or not workspace.exists(asset["path"]):
            return _refusal(404, "There is no such asset. It may have been deleted.")
        scratch = Path(tempfile.mkdtemp(prefix="omniio-"))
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

    return Starlette(
        routes=[
            Route(f"{UPLOADS}/{{name}}", upload, methods=["POST"]),
            Route(f"{ASSETS}/{{asset_id}}", download),
            Route(f"{ASSETS}/{{asset_id}}/{{name}}", download),  # the name is only for the person who saves it
        ]
    )


class _ScratchResponse(FileResponse):
    """Removes an object store's local copy however the response ends. A bad range skips background tasks."""

    scratch: Path

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            await asyncio.to_thread(shutil.rmtree, self.scratch, ignore_errors=True)


def _refusal(status: int, detail: str) -> Response:
    return JSONResponse({"detail": detail}, status)
