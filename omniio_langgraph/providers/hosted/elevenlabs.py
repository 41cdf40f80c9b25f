"""ElevenLabs: speech, music, effects and transcripts, each in one call."""

import math
from pathlib import Path
from typing import Any
from urllib.parse import quote

from omniio_langgraph.errors import ProviderError
from omniio_langgraph.media.audio.transcript import Segment, Transcript
from omniio_langgraph.providers.arguments import part_of
from omniio_langgraph.providers.hosted.adapter import Adapter, Attachment, Brief

OUTPUT_FORMAT = "mp3_44100_128"  # the best that every plan allows


class ElevenLabs(Adapter):
    _first_voice: str | None = None

    def key_header(self) -> dict[str, str]:
        return {"xi-api-key": self.key}

    def speech(self, text: str, before: str, after: str) -> Path:
        fields = {"text": text, "previous_text": before or None, "next_text": after or None}
        return self._sound(f"v1/text-to-speech/{quote(self._voice(), safe='')}", fields)

    def music(self, brief: Brief) -> Path:
        length = brief.seconds and math.ceil(brief.seconds * 1000)
        return self._sound("v1/music", {"prompt": brief.prompt, "music_length_ms": length}, brief)

    def effect(self, brief: Brief) -> Path:
        fields = {"text": brief.prompt, "duration_seconds": brief.seconds, "loop": self.job.params.get("loop") or None}
        return self._sound("v1/sound-generation", fields, brief)

    def transcript(self, sound: Attachment, model: str, language: str | None) -> Transcript:
        request = self.with_arguments({"model_id": model, "language_code": language, "timestamps_granularity": "word"})
        reply = self.json(self.submit("v1/speech-to-text", data=request, files={"file": sound.upload("sound")}))
        entries = reply.get("words") or []
        words = [Segment(word["text"], word.get("start") or 0, word.get("end") or 0) for word in _of(entries, "word")]
        events = dict.fromkeys(event["text"].strip("()[] ") for event in _of(entries, "audio_event"))
        return Transcript(tuple(words), reply.get("language_code"), ", ".join(events))

    def _sound(self, path: str, fields: dict[str, Any], brief: Brief | None = None) -> Path:
        request = self.with_arguments({"model_id": self.endpoint.model, **fields}, brief)
        return self.save(self.submit(path, params={"output_format": OUTPUT_FORMAT}, json=request).content)

    def _voice(self) -> str:
        """Stock voices come and go, so with none configured the account's first is taken."""
        voice = self.endpoint.voice or self._first_voice
        voice = self._first_voice = voice or part_of(self.json(self.ask("GET", "v2/voices")), "voices.0.voice_id")
        if not voice:
            raise ProviderError(f"The {self.name} account has no voice. Add one, and set `voice` to its id.")
        return voice


def _of(entries: list[dict[str, Any]], kind: str) -> list[dict[str, Any]]:
    return [entry for entry in entries if entry.get("type") == kind]
