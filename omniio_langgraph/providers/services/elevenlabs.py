"""ElevenLabs: speech, music, effects and transcripts, each in one call."""

import math
import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any
from urllib.parse import quote

from omniio_langgraph.errors import ProviderError
from omniio_langgraph.media.audio.speech import Speech
from omniio_langgraph.media.audio.transcript import Transcript, timed_word
from omniio_langgraph.providers.services.adapter import Adapter, Attachment, GenerationRequest, Utterance

OUTPUT_FORMAT = "mp3_44100_128"  # the best that every plan allows
VOICES_PER_PAGE = 100  # the most that it lists at once


class ElevenLabs(Adapter):
    def key_header(self) -> dict[str, str]:
        return {"xi-api-key": self.key}

    def speech(self, utterance: Utterance) -> Path:
        fields = {
            "text": utterance.text,
            "previous_text": utterance.before or None,
            "next_text": utterance.after or None,
        }
        return self._sound(f"v1/text-to-speech/{quote(utterance.voice or '', safe='')}", fields)

    def voices_for(self, asked: str) -> Iterator[str]:
        """Then the account's voices whose id, name and labels (gender, accent) match most of the words.

        Stock voices come and go, so with none configured the account's first is the usual one.
        """
        if asked or self.endpoint.voice:
            yield from super().voices_for(asked)
        if not (asked or self.endpoint.voice or self._account_voices):
            raise ProviderError(f"The {self.name} account has no voice. Add one, and set `voice` to its id.")

        def matches(voice: dict[str, Any]) -> int:
            traits = [
                voice["voice_id"],
                (voice.get("name") or "").partition(" - ")[0],
                *(voice.get("labels") or {}).values(),
            ]
            return len(
                set(re.findall(r"\w+", asked.casefold())) & set(" ".join(filter(None, traits)).casefold().split())
            )

        ranked = sorted(self._account_voices, key=matches, reverse=True)
        yield from (voice["voice_id"] for voice in ranked if matches(voice) or not asked)

    def music(self, wanted: GenerationRequest) -> Path:
        length = wanted.seconds and math.ceil(wanted.seconds * 1000)
        fields = {"prompt": wanted.prompt, "music_length_ms": length, "force_instrumental": wanted.instrumental}
        return self._sound("v1/music", fields, wanted)

    def effect(self, wanted: GenerationRequest) -> Path:
        fields = {
            "text": wanted.prompt,
            "duration_seconds": wanted.seconds,
            "loop": self.job.params.get("loop") or None,
        }
        return self._sound("v1/sound-generation", fields, wanted)

    def transcript(self, sound: Attachment, model: str, language: str | None) -> Transcript:
        request = self.with_arguments({"model_id": model, "language_code": language, "timestamps_granularity": "word"})
        reply = self.json(self.submit("v1/speech-to-text", data=request, files={"file": sound.upload("sound")}))
        entries = reply.get("words") or []
        words: list[Speech] = []
        for word in _of(entries, "word"):  # a time may be null
            start = word["start"] if word.get("start") is not None else words[-1].end if words else 0
            words.append(timed_word(word["text"], start, word.get("end") or start))
        events = dict.fromkeys(event["text"].strip("()[] ") for event in _of(entries, "audio_event"))
        return Transcript(tuple(words), reply.get("language_code"), ", ".join(events))

    def check(self) -> None:
        self.ask("GET", "v2/voices", params={"page_size": 1})

    def _sound(self, path: str, fields: dict[str, Any], wanted: GenerationRequest | None = None) -> Path:
        request = self.with_arguments({"model_id": self.endpoint.model, **fields}, wanted)
        return self.save(self.submit(path, params={"output_format": OUTPUT_FORMAT}, json=request).content)

    @cached_property
    def _account_voices(self) -> list[dict[str, Any]]:
        return self.json(self.ask("GET", "v2/voices", params={"page_size": VOICES_PER_PAGE})).get("voices") or []


def _of(entries: list[dict[str, Any]], kind: str) -> list[dict[str, Any]]:
    return [entry for entry in entries if entry.get("type") == kind]
