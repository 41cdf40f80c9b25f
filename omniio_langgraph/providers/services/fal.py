"""fal's queue. Its fields differ by model, so they come from services.toml or from `arguments`."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any
from uuid import UUID

from omniio_langgraph.providers.services.adapter import Adapter, GenerationRequest
from omniio_langgraph.providers.services.failures import FinalError, failure_in
from omniio_langgraph.providers.services.remote import Handle, follow
from omniio_langgraph.providers.services.transport import Declined
from omniio_langgraph.providers.tools.arguments import part_of


class Fal(Adapter):
    def key_header(self) -> dict[str, str]:
        return {"Authorization": f"Key {self.key}"}

    def image(self, wanted: GenerationRequest) -> Path:
        return self._generate(wanted, "image")

    def video(self, wanted: GenerationRequest) -> Path:
        return self._generate(wanted, "video")

    def music(self, wanted: GenerationRequest) -> Path:
        return self._generate(wanted, "audio")

    effect = music

    def mesh(self, wanted: GenerationRequest) -> Path:
        return self._generate(wanted, "glb")

    def check(self) -> None:
        """It has no call for this, so it is asked about a job that does not exist."""
        app = "/".join((self.endpoint.model or "").split("/")[:2])
        try:
            self.ask("GET", f"{app}/requests/{UUID(int=0)}/status")
        except Declined as error:
            if error.status != 404:
                raise

    def _generate(self, wanted: GenerationRequest, kind: str) -> Path:
        def start() -> Handle:
            usual = {"prompt": wanted.prompt, "image_url": wanted.pictures[0].data_uri if wanted.pictures else None}
            request = self.with_arguments({} if self.endpoint.is_mapped else usual, wanted)
            reply = self.json(self.submit(self.endpoint.model or "", json=request))
            return {name: reply[name] for name in ("status_url", "response_url", "cancel_url")}

        def collect(handle: Handle) -> Path | None:
            status = self.json(self.ask("GET", handle["status_url"]))
            if status.get("status") != "COMPLETED":
                return None
            if status.get("error"):  # there is no failed state
                raise FinalError(self.declined(failure_in(status)))
            try:
                reply = self.json(self.ask("GET", handle["response_url"]))
            except Declined as error:
                if error.status in (400, 422, 500):  # the model's own verdict, which is what this address holds
                    raise FinalError(error) from None
                raise
            if not (url := self._result(reply, kind)):
                raise FinalError(self.no_media())
            return self.download(url)

        return follow(self, start, collect, lambda handle: self.tell("PUT", handle["cancel_url"]))

    def _result(self, reply: dict[str, Any], kind: str) -> str | None:
        if self.endpoint.result:
            return next((url for _, url in _links(part_of(reply, self.endpoint.result))), None)
        links = list(_links(reply))
        named = [url for place, url in links if kind in place or url.partition("?")[0].endswith(f".{kind}")]
        return named[0] if named else links[0][1] if len(links) == 1 else None


def _links(value: Any, place: str = "") -> Iterator[tuple[str, str]]:
    if isinstance(value, str) and value.startswith(("http://", "https://")):
        yield place, value
    elif isinstance(value, Mapping | list):
        for name, item in value.items() if isinstance(value, Mapping) else enumerate(value):
            yield from _links(item, f"{place}.{name}")
