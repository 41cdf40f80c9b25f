"""Tripo's v3 API: a 3D model from words or a picture. It has no call to cancel a task."""

from pathlib import Path
from urllib.parse import quote

import httpx

from omniio_langgraph.providers.services.adapter import Adapter, GenerationRequest
from omniio_langgraph.providers.services.failures import Cause, Failure, FinalError, failure_in
from omniio_langgraph.providers.services.remote import Handle, follow
from omniio_langgraph.providers.services.transport import body_of
from omniio_langgraph.providers.tools.arguments import part_of

_CODES: dict[int, Cause] = {2000: "busy", 2008: "refusal", 2010: "quota"}


class Tripo(Adapter):
    def failure_of(self, response: httpx.Response) -> Failure | None:
        """Any code but 0 is an error, even with HTTP 200."""
        if not (code := part_of(body_of(response), "code")):
            return super().failure_of(response)
        failure = failure_in(body_of(response), response.status_code)
        return Failure(_CODES.get(code, failure.cause), failure.words)

    def mesh(self, wanted: GenerationRequest) -> Path:
        return follow(self, lambda: self._start(wanted), self._collect)

    def check(self) -> None:
        self.ask("GET", "v3/account/balance")

    def _start(self, wanted: GenerationRequest) -> Handle:
        if wanted.pictures:
            upload = self.json(self.ask("POST", "v3/files", files={"file": wanted.pictures[0].upload("reference")}))
            route, fields = "image-to-model", {"input": upload["data"]["file_token"]}
        else:
            route, fields = "text-to-model", {"prompt": wanted.prompt[: self.endpoint.max_characters]}
        request = self.with_arguments({"model": self.endpoint.model, **fields}, wanted)
        return {"id": self.json(self.submit(f"v3/generation/{route}", json=request))["data"]["task_id"]}

    def _collect(self, handle: Handle) -> Path | None:
        task = self.json(self.ask("GET", f"v3/tasks/{quote(handle['id'], safe='')}"))["data"]
        if (status := task.get("status")) in ("queued", "running"):
            return None
        if status != "success":
            cause = "refusal" if status == "banned" else _CODES.get(task.get("error_code"), "other")
            raise FinalError(self.declined(Failure(cause, f"the task ended as {status}")))
        if not (url := part_of(task, "output.model_url")):
            raise FinalError(self.no_media())
        return self.download(url)
