"""Words that must not be heard: a tone takes their place, and nothing moves in time."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate

import numpy as np

from omniio_langgraph.errors import ProviderError
from omniio_langgraph.execution.job import Input, Job
from omniio_langgraph.media.audio.io import Samples
from omniio_langgraph.media.audio.pauses import Levels
from omniio_langgraph.media.audio.speech import Span, Speech, speech_of
from omniio_langgraph.media.audio.splicing import Piece
from omniio_langgraph.media.audio.streams import Blocks
from omniio_langgraph.media.audio.word_cuts import Script
from omniio_langgraph.providers.editing.cuts import stretch_in
from omniio_langgraph.providers.editing.words import speech_heard
from omniio_langgraph.providers.shared.sound_files import seconds_of

HERTZ, LEVEL = 1000, 0.07
EASING, MARGIN = 0.005, 0.03  # seconds: in which the tone comes and goes, and that it takes on each side of a word
MASK = "•••"


def bleeps_of(job: Job, recordings: Sequence[Input]) -> list[Span]:
    """At their times in the recordings laid end to end. A quotation means every time that it is said."""
    spans, speech = [], speech_heard(job, recordings) if job.params["bleep"] else []
    script = Script([word for said in speech for word in said.timed], Levels([]))
    for entry in map(str, job.params["bleep"] or ()):
        if stretch := stretch_in(entry):
            spans.append(stretch)
        elif not speech:
            raise ProviderError('No words are known of the recording. Give `bleep` times, such as "12.4-13.1".')
        else:
            found = script.find(entry, [], usually="all")
            spans += [Span(script.words[a].start - MARGIN, script.words[b - 1].end + MARGIN) for a, b, _ in found]
    return spans


def masked(speech: Sequence[Speech], bleeps: Sequence[Span]) -> list[Speech]:
    """So that no subtitle gives away what was bleeped."""

    def hidden(said: Speech) -> Speech:
        words = [
            word._replace(text=MASK) if any(a < (word.start + word.end) / 2 < b for a, b in bleeps) else word
            for word in said.timed
        ]
        if tuple(words) == said.timed:
            return said
        return replace(said, text=speech_of(words).text, words=tuple(words))

    return list(map(hidden, speech))


def bleeped(
    sound: Blocks, rate: int, bleeps: Sequence[Span], pieces: Sequence[Piece], recordings: Sequence[Input]
) -> Iterator[Samples]:
    """`sound` is these pieces of the recordings, one after another."""
    starts = zip(recordings, accumulate(map(seconds_of, recordings), initial=0.0), strict=False)
    offsets, spans, at = {one.path: offset for one, offset in starts}, [], 0
    for piece, placed in zip(pieces, accumulate((one.seconds for one in pieces), initial=0.0), strict=False):
        for bleep in bleeps if piece.path in offsets else ():
            start, end = (min(max(time - offsets[piece.path] - piece.start, 0), piece.seconds) for time in bleep)
            spans += [Span(placed + start, placed + end)] if end > start else []
    for block in sound:
        times, share = np.arange(at, at := at + len(block)) / rate, np.zeros(len(block))
        for start, end in (span for span in spans if len(times) and span.end > times[0] and span.start < times[-1]):
            share = np.maximum(share, np.interp(times, [start - EASING, start, end, end + EASING], [0, 1, 1, 0]))
        if share.any():
            tone = LEVEL * np.sin(2 * np.pi * HERTZ * times) * share
            block = (block * (1 - share[:, None]) + tone[:, None]).astype(np.float32)
        yield block
