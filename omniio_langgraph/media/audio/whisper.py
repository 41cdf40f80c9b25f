"""Speech to timed words, on this machine. Whisper hears only what the voice detector passes."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate
from pathlib import Path
from typing import Any

import numpy as np

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.audio.io import Samples, track_of
from omniio_langgraph.media.audio.languages import language_code
from omniio_langgraph.media.audio.speech import Speech
from omniio_langgraph.media.audio.transcript import WHISPER_EARLY, Transcript, clock, timed_word
from omniio_langgraph.media.audio.voice_activity import RATE, Utterance, utterances
from omniio_langgraph.media.audio.whisper_model import load_whisper
from omniio_langgraph.media.content.notes import Word
from omniio_langgraph.text.alignment import gap_between

WINDOW_SECONDS = 30  # Whisper's cost is by the window, so utterances are packed into one without their pauses
REPETITIVE = 2.4  # text that compresses this well is the model stuck in a loop
# Whisper tidies fillers away unless the text before had some. A longer prompt makes it invent them.
HESITANT = {"en": "Um, well, uh, yes."}


def transcribe(
    model_name: str,
    path: Path,
    start: float = 0,
    end: float | None = None,
    language: str | None = None,
    progress: Callable[[str, float | None], None] = lambda message, fraction: None,
) -> Transcript:
    """With no speech in the range, the model is not even loaded."""
    track = track_of(path)
    last = end or (track and track.seconds)

    def reached(seconds: float) -> None:
        progress(f"Listened to {clock(seconds)}", min(seconds / last, 1) if last else None)

    code = language_code(language) if language else None
    words: list[Speech] = []
    for window in _windows(utterances(path, start, end, reached)):
        model = load_whisper(model_name)
        if code and code not in model.supported_languages:
            raise MediaError(f"{model_name} does not know the language {language!r}. Leave it out, or name another.")
        heard, detected = _heard(model, window, code)
        if heard:
            code = detected
            words += heard
    return Transcript(tuple(words), code, early=WHISPER_EARLY) if words else Transcript()


def _windows(spoken: Iterable[Utterance]) -> Iterator[list[Utterance]]:
    window: list[Utterance] = []
    for utterance in spoken:
        if window and sum(item.seconds for item in window) + utterance.seconds > WINDOW_SECONDS:
            yield window
            window = []
        window.append(utterance)
    if window:
        yield window


def _heard(model: Any, window: list[Utterance], language: str | None) -> tuple[list[Speech], str]:
    """A lone word among sentences is often passed over, so whatever gave no word is heard again without them."""
    words, language = _decode(model, np.concatenate([utterance.samples for utterance in window]), language)
    heard = list(_placed(words, window))
    missed = [one for one in window if not any(0 <= word.start - one.start <= one.seconds for word in heard)]
    if heard and missed:
        heard += _placed(_decode(model, np.concatenate([one.samples for one in missed]), language)[0], missed)
    return sorted(heard, key=lambda word: word.start), language


def _decode(model: Any, sound: Samples, language: str | None, careful: bool = False) -> tuple[list[Word], str]:
    """Greedy first, which is fast and nearly always right. No sampling, so that the same file gives the same words."""
    language = language or (model.detect_language(sound)[0] if model.model.is_multilingual else "en")
    found, _ = model.transcribe(
        sound,
        language=language,
        initial_prompt=HESITANT.get(language),
        temperature=0,
        word_timestamps=True,
        condition_on_previous_text=False,
        **{"beam_size": 5, "repetition_penalty": 1.3} if careful else {"beam_size": 1},
    )
    words = []
    for segment in found:
        if segment.seek and len(sound) / RATE - segment.seek / model.frames_per_second < 1:
            break  # a second pass over so little hears the end of the last word as another
        if segment.compression_ratio > REPETITIVE and not careful:
            return _decode(model, sound, language, careful=True)
        doubtful = segment.no_speech_prob > 0.4 and segment.avg_logprob < -0.9
        echoed = segment.text.strip() == HESITANT.get(language)
        if not doubtful and not echoed and any(letter.isalnum() for letter in segment.text):
            words += segment.words
        if segment.end > len(sound) / RATE - 0.45:
            break  # what is left is the detector's margin, which would cost a window and invite invented words
    return whole_words(words), language


def _placed(words: list[Word], window: list[Utterance]) -> Iterator[Speech]:
    """Times in the packed window become times in the file."""
    offsets = [0, *accumulate(utterance.seconds for utterance in window[:-1])]
    for word in words:
        # Whisper starts a word where the pause before it starts, so its later part shows which utterance holds it.
        index = bisect_right(offsets, max((word.start + word.end) / 2, word.end - 0.3)) - 1
        utterance = window[index]
        first, last = np.clip([word.start - offsets[index], word.end - offsets[index]], 0, utterance.seconds)
        yield timed_word(word.text, utterance.start + float(first), utterance.start + float(last))


def whole_words(pieces: list[Any]) -> list[Word]:
    """Whisper's words, but that it times "3.5", "well-known" and "l'eau" in pieces. Each keeps a space before it."""
    words: list[Word] = []
    for piece in pieces:
        text = piece.word.strip()
        if not text:
            continue
        runs_on = words and piece.word[0] != " " and gap_between(words[-1].text, text)
        if runs_on or (words and not any(map(str.isalnum, text)) and piece.word[0] != " "):
            words[-1] = Word(words[-1].text + text, words[-1].start, float(piece.end))
        else:
            words.append(Word(piece.word.rstrip(), float(piece.start), float(piece.end)))
    return words
