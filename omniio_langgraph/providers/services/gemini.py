"""Google's Gemini: every capability goes through the Interactions endpoint."""

import base64
import io
import math
import re
import wave
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

from omniio_langgraph.media.audio.speech import Speech
from omniio_langgraph.media.audio.transcript import Transcript, timed_word
from omniio_langgraph.providers.services.adapter import Adapter, Attachment, GenerationRequest, Utterance
from omniio_langgraph.providers.services.failures import Failure, FinalError, failure_in
from omniio_langgraph.providers.services.remote import FIRST_POLL_SECONDS, Handle, follow
from omniio_langgraph.providers.services.transport import Declined

Json = dict[str, Any]
_PENDING = ("queued", "in_progress")
CONTINUATIONS = 4  # each is billed, and a reading of a few pages needs none
PCM_RATE = 24000  # of speech that comes with no header and states no rate


class Gemini(Adapter):
    stock_voices = (("female", "Aoede"), ("male", "Puck"), ("female", "Leda"), ("male", "Orus"))

    def key_header(self) -> dict[str, str]:
        return {"x-goog-api-key": self.key}

    def image(self, wanted: GenerationRequest) -> Path:
        return self._generate(wanted, {"response_format": {"type": "image", "aspect_ratio": wanted.ratio}})

    def video(self, wanted: GenerationRequest) -> Path:
        duration = wanted.seconds and f"{math.ceil(wanted.seconds)}s"
        form = {"type": "video", "delivery": "uri", "aspect_ratio": wanted.ratio, "duration": duration}
        task = {"video_config": {"task": "image_to_video" if wanted.pictures else "text_to_video"}}
        kept = {"background": True, "store": True}  # only a stored job can be polled, or picked up after a crash
        return self._generate(wanted, {"response_format": form, "generation_config": task, **kept})

    def music(self, wanted: GenerationRequest) -> Path:
        return self._generate(wanted, {"response_format": {"type": "audio"}})

    def speech(self, utterance: Utterance) -> Path:
        voice = {"speech_config": [{"voice": utterance.voice}]}
        fields = {"response_format": {"type": "audio"}, "generation_config": voice}
        blocks = self._output(self._request(utterance.text, (), fields))
        while not (path := self._media(blocks, "audio")):
            self.pause(FIRST_POLL_SECONDS)
        return path

    def answer(self, prompt: str, attachments: Sequence[Attachment]) -> str:
        if text := _text(self._output(self._request(prompt, attachments, {}))):
            return text
        raise self.no_media()

    def transcript(self, sound: Attachment, model: str, language: str | None) -> Transcript:
        mode = {"type": "verbatim", "timestamp_granularities": ["word"]}
        config = {"transcription_config": {"mode": mode, "language_codes": [language] if language else None}}
        blocks = self._output(self._request("", [sound], {"model": model, "generation_config": config}))
        notes = [note for block in blocks for note in block.get("annotations") or []]
        words = [note for note in notes if note.get("type") == "word_info" and note.get("text")]
        if not words:
            return Transcript((Speech(_text(blocks), 0, 0),))
        timed = [timed_word(word["text"], _seconds(word, "start"), _seconds(word, "end")) for word in words]
        return Transcript(tuple(timed), words[0].get("language_code"))

    def check(self) -> None:
        self.ask("GET", f"{self.endpoint.api_version}/models/{quote(self.endpoint.model or '', safe='')}")

    @property
    def _interactions(self) -> str:
        return f"{self.endpoint.api_version}/interactions"

    def _address(self, interaction_id: str) -> str:
        return f"{self._interactions}/{quote(interaction_id, safe='')}"

    def _request(
        self, text: str, files: Sequence[Attachment], fields: Json, wanted: GenerationRequest | None = None
    ) -> Json:
        content = [_block(file) for file in files] + ([{"type": "text", "text": text}] if text else [])
        request = {"model": self.endpoint.model, "input": [{"type": "user_input", "content": content}]}
        return self.with_arguments(request | {"store": False} | fields, wanted)  # or it keeps the user's files

    def _generate(self, wanted: GenerationRequest, fields: Json) -> Path:
        """The first reply may be finished or pending. Its id is remembered if it can be asked for again."""
        replies: list[Json] = []

        def start() -> Handle:
            request = self._request(wanted.prompt, wanted.pictures, fields, wanted)
            try:
                response = self.submit(self._interactions, json=request)
            except Declined as error:  # not every model runs in the background, and a 400 was not accepted
                if not (error.status == 400 and "background" in str(error) and request.pop("background", None)):
                    raise
                response = self.submit(self._interactions, json=request)
            replies.append(self.json(response))
            is_kept = request["store"] or replies[0].get("status") in _PENDING
            return {"id": replies[0].get("id", "")} if is_kept else {}

        def collect(handle: Handle) -> Path | None:
            if not handle:
                reply = replies[0]
            else:
                reply = replies.pop() if replies else self.json(self.ask("GET", self._address(handle["id"])))
            if reply.get("status") in _PENDING:
                return None
            try:
                return self._media(self._blocks(reply), fields["response_format"]["type"])
            except Declined as error:
                if error.status:  # the download's failure, not the job's
                    raise
                raise FinalError(error) from None

        def cancel(handle: Handle) -> None:
            if handle:
                self.tell("POST", f"{self._address(handle['id'])}/cancel")

        return follow(self, start, collect, cancel)

    def _output(self, request: Json) -> list[Json]:
        blocks: list[Json] = []
        for _ in range(CONTINUATIONS):
            reply = self.json(self.submit(self._interactions, json=request))
            while reply.get("status") in _PENDING:
                self.pause(4 * FIRST_POLL_SECONDS)
                reply = self.json(self.ask("GET", self._address(reply["id"])))
            blocks += self._blocks(reply)
            if reply.get("status") != "requires_continuation":
                break
            request = request | {"continuation_token": reply["continuation_token"]}
            if request["store"]:  # otherwise it has kept nothing, and needs the input again
                request = {name: value for name, value in request.items() if name != "input"}
                request["previous_interaction_id"] = reply["id"]
        if reply.get("status") in ("incomplete", "requires_continuation"):
            self.cut_off()
        return blocks

    def _blocks(self, reply: Json) -> list[Json]:
        steps = [step for step in reply.get("steps") or [] if step.get("type") == "model_output"]
        errors = [*(reply.get("errors") or []), *(step["error"] for step in steps if step.get("error"))]
        blocks = [block for step in steps for block in step.get("content") or []]
        if reply.get("status") in ("failed", "cancelled", "budget_exceeded") or (errors and not blocks):
            failure = failure_in({"status": reply.get("status"), "errors": errors})
            raise self.declined(Failure(failure.cause, failure.words or f"the job ended as {reply.get('status')}"))
        return blocks

    def _media(self, blocks: list[Json], kind: str) -> Path | None:
        """The last block of its kind, since drafts come first. None while its file is being processed."""
        found = [block for block in blocks if block.get("type") == kind and (block.get("data") or block.get("uri"))]
        if not found:
            raise self.no_media(_text(blocks))
        if encoded := found[-1].get("data"):
            return self.save(_with_header(base64.b64decode(encoded, altchars=b"-_"), found[-1]))
        uri = found[-1]["uri"]
        if not (name := re.search(r"(?:^|/v\w+/)(files/[\w-]+)", uri)):
            return self.download(uri)
        file = f"{self.endpoint.api_version}/{name[1]}"
        state = self.json(self.ask("GET", file)).get("state")
        if state == "FAILED":
            raise self.no_media()
        return None if state == "PROCESSING" else self.download(f"{self.base}{file}:download?alt=media", with_key=True)


def _block(file: Attachment) -> Json:
    kind = "document" if file.mime_type == "application/pdf" else file.mime_type.partition("/")[0]
    return {"type": kind, "mime_type": file.mime_type, "data": file.base64}


def _text(blocks: list[Json]) -> str:
    return "".join(block.get("text") or "" for block in blocks if block.get("type") == "text").strip()


def _seconds(word: Json, edge: str) -> float:
    return float((word.get(f"{edge}_offset") or "0").removesuffix("s"))


def _with_header(data: bytes, block: Json) -> bytes:
    """Older speech models send bare samples."""
    mime_type = (block.get("mime_type") or "").lower()
    if data.startswith(b"RIFF") or not mime_type.startswith(("audio/l16", "audio/pcm")):
        return data
    stated = re.search(r"rate=(\d+)", mime_type)
    with wave.open(buffer := io.BytesIO(), "wb") as file:
        file.setnchannels(block.get("channels") or 1)
        file.setsampwidth(2)
        file.setframerate(block.get("sample_rate") or (int(stated[1]) if stated else PCM_RATE))
        file.writeframes(data)
    return buffer.getvalue()
