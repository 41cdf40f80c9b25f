"""Spoken sentences as cues that can be read at a glance."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from unicodedata import east_asian_width

from omniio_langgraph.media.video.pacing import Sentence

LINE_LETTERS = 42  # the broadcasters' usual line; a cue has two at most
CUE_LETTERS = 76  # a little under two lines, which leaves room to break at a comma
LINGER = 0.3  # seconds that a cue stays after its last word, if no other is due
_WORD = re.compile(r"[\u3040-\u30ff\u3400-\u9fff][、。，！？」）]*\s*|[^\s\u3040-\u30ff\u3400-\u9fff]+\s*")


@dataclass(frozen=True)
class Cue:
    text: str
    start: float
    end: float


def cues_of(sentences: Iterable[Sentence], seconds: float) -> list[Cue]:
    """A long sentence is divided, and its time with it."""
    cues = []
    for sentence in sentences:
        text = " ".join(sentence.text.split())
        parts = _divided(text, math.ceil(_width(text) / CUE_LETTERS))
        marks = list(accumulate(map(_width, parts), initial=0))
        times = [sentence.at + sentence.seconds * mark / max(marks[-1], 1) for mark in marks]
        cues += [Cue(part, *span) for part, span in zip(parts, pairwise(times), strict=True)]
    following = [*(cue.start for cue in cues[1:]), seconds]
    return [Cue(cue.text, cue.start, min(cue.end + LINGER, due)) for cue, due in zip(cues, following, strict=False)]


def as_srt(cues: Sequence[Cue]) -> str:
    texts = ("\n".join(_divided(cue.text, 1 + (_width(cue.text) > LINE_LETTERS))) for cue in cues)
    return "".join(
        f"{number}\n{_stamp(cue.start)} --> {_stamp(cue.end)}\n{text}\n\n"
        for number, (cue, text) in enumerate(zip(cues, texts, strict=True), 1)
    )


def _divided(text: str, parts: int) -> list[str]:
    """Parts of about one length, broken after a comma where there is one near."""
    words = _WORD.findall(text)
    if parts < 2 or len(words) < 2:
        return [text] if text else []
    target = _width(text) / parts
    widths = list(accumulate(map(_width, words)))

    def awkwardness(cut: int) -> float:
        return abs(widths[cut - 1] - target) - (target / 6 if words[cut - 1].rstrip()[-1] in ",;:.、，" else 0)

    cut = min(range(1, len(words)), key=awkwardness)
    return ["".join(words[:cut]).strip(), *_divided("".join(words[cut:]), parts - 1)]


def _width(text: str) -> int:
    return sum(2 if east_asian_width(letter) in "WF" else 1 for letter in text)


def _stamp(seconds: float) -> str:
    whole, thousandths = divmod(round(seconds * 1000), 1000)
    return f"{whole // 3600:02}:{whole // 60 % 60:02}:{whole % 60:02},{thousandths:03}"
