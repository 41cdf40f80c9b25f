"""OpenAI, and the servers that copy its API. Every call is answered at once: there is nothing to resume or cancel."""

import base64
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from omniio_langgraph.errors import ProviderError
from omniio_langgraph.media.audio.sentences import as_words
from omniio_langgraph.media.audio.speech import Speech
from omniio_langgraph.media.audio.transcript import WHISPER_EARLY, Transcript
from omniio_langgraph.media.content.notes import Word
from omniio_langgraph.providers.services.adapter import Adapter, Attachment, GenerationRequest, Utterance
from omniio_langgraph.providers.services.failures import Failure
from omniio_langgraph.providers.services.transport import Declined
from omniio_langgraph.providers.tools.arguments import part_of

NO_SPEECH = 0.8  # Whisper's own estimate, above which its words are inventions over silence or music
WITHDRAWN, SUCCESSOR = "whisper-1", "gpt-transcribe"  # on 2027-02-26


class OpenAI(Adapter):
    def image(self, wanted: GenerationRequest) -> Path:
        size = "{}x{}".format(*wanted.size) if wanted.ratio else None
        request = self.with_arguments({"model": self.endpoint.model, "prompt": wanted.prompt, "size": size}, wanted)
        if wanted.pictures:
            field = "image" if len(wanted.pictures) == 1 else "image[]"  # local servers know only the first
            files = [(field, picture.upload(f"picture-{index}")) for index, picture in enumerate(wanted.pictures)]
            reply = self.json(self.submit("images/edits", data=request, files=files))
        else:
            reply = self.json(self.submit("images/generations", json=request))
        if encoded := part_of(reply, "data.0.b64_json"):
            return self.save(base64.b64decode(encoded))
        if not (url := part_of(reply, "data.0.url")):
            raise self.no_media()
        try:
            return self.download(url)
        except ProviderError as error:
            raise self.unknown(f"{error} The picture was already made") from None

    def speech(self, utterance: Utterance) -> Path:
        request = {
            "model": self.endpoint.model,
            "input": utterance.text,
            "voice": utterance.voice,
            "response_format": "wav",
        }
        return self.save(self.submit("audio/speech", json=self.with_arguments(request)).content)

    def answer(self, prompt: str, attachments: Sequence[Attachment]) -> str:
        content = [*map(_part, attachments), {"type": "text", "text": prompt}]
        request = self.with_arguments(
            {"model": self.endpoint.model, "messages": [{"role": "user", "content": content}]}
        )
        choice = part_of(self.json(self.submit("chat/completions", json=request)), "choices.0") or {}
        if (refusal := part_of(choice, "message.refusal")) or choice.get("finish_reason") == "content_filter":
            raise self.declined(Failure("refusal", refusal or ""))
        if not (text := str(part_of(choice, "message.content") or "").strip()):
            raise self.no_media()
        if choice.get("finish_reason") == "length":
            self.cut_off()
        return text

    def _transcribed(self, request: dict[str, Any], sound: Attachment) -> dict[str, Any]:
        """With times, if the model gives any. A request that is turned down is not billed."""
        if request["model"].startswith("gpt-"):
            request = _without_times(request)
        try:
            reply = self.json(self.submit("audio/transcriptions", data=request, files={"file": sound.upload("sound")}))
        except Declined as error:
            if error.status == 404 and request["model"] == WITHDRAWN and self.endpoint.kind == "openai":
                self.job.notice(f"{self.name} no longer has {WITHDRAWN}, so {SUCCESSOR} listened.")
                return self._transcribed(request | {"model": SUCCESSOR}, sound)
            is_the_format = error.status in (400, 422) and re.search("verbose_json|response_format", str(error))
            if is_the_format and request["response_format"] == "verbose_json":
                return self._transcribed(_without_times(request), sound)
            raise
        if reply.get("text") and not reply.get("segments"):
            self.job.notice(f"{request['model']} gives no times, so cuts and subtitles made from it may be far off.")
        return reply | {"language": reply.get("language") or part_of(reply, "languages.0.code")}

    def check(self) -> None:
        listed = [one.get("id") for one in self.json(self.ask("GET", "models")).get("data") or []]
        if self.endpoint.model not in listed:
            raise ProviderError(f"{self.name} does not list the model {self.endpoint.model}. Check its name.")

    def transcript(self, sound: Attachment, model: str, language: str | None) -> Transcript:
        fields = {"model": model, "language": language, "response_format": "verbose_json"}
        request = self.with_arguments(fields | {"timestamp_granularities[]": ["segment", "word"]})
        if request["response_format"] != "verbose_json":
            del request["timestamp_granularities[]"]
        reply = self._transcribed(request, sound)
        parts = reply.get("segments") or [{"text": reply.get("text") or "", "start": 0, "end": 0}]
        spoken = [part for part in parts if (part.get("no_speech_prob") or 0) < NO_SPEECH]
        timed = reply.get("words") or [word for part in spoken for word in part.get("words") or ()]
        words = [Word(word["word"], word["start"], word["end"]) for word in timed]
        segments = [Speech(part["text"], part["start"], part["end"]) for part in spoken]
        return Transcript(tuple(as_words(segments, words)), reply.get("language"), early=WHISPER_EARLY)


def _part(file: Attachment) -> dict[str, Any]:
    if file.mime_type == "application/pdf":
        return {"type": "file", "file": {"filename": "pages.pdf", "file_data": file.data_uri}}
    return {"type": "image_url", "image_url": {"url": file.data_uri}}


def _without_times(request: dict[str, Any]) -> dict[str, Any]:
    plain = {name: value for name, value in request.items() if name != "timestamp_granularities[]"}
    if plain["response_format"] == "verbose_json":
        plain["response_format"] = "json"
    if plain["model"].startswith(SUCCESSOR) and "language" in plain:
        plain["languages[]"] = plain.pop("language")
    return plain
