"""Speech as cues that can be read at a glance, and as SRT and VTT files."""

import html
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from unicodedata import east_asian_width

from omniio_langgraph.media.audio.speech import Speech
from omniio_langgraph.media.content.notes import Word
from omniio_langgraph.text.alignment import as_text

LINE_LETTERS = 42  # the broadcasters' usual line
LINGER = 0.3  # seconds that a cue stays after its last word, if no other is due
BRIDGED = 0.25  # a shorter gap between two cues would be a flicker
LONG_PAUSE = 0.9  # a cue ends at one, so that no word is read long before it is said
_STOPS, _COMMAS = tuple(".?!。？！"), tuple(",;:、，—")
# SRT has no escapes, so what a player would take for a tag is written with look-alikes.
_TAGS = (
    (r"<(\s*/?\s*[A-Za-z][^<>]*)>", r"‹\1›"),
    (r"<(?=/?[A-Za-z])", "‹"),
    (r"\{", "｛"),
    (r"\}", "｝"),
    ("-->", "→"),
)


@dataclass(frozen=True)
class Cue:
    lines: tuple[tuple[Word, ...], ...]
    start: float
    end: float
    speaker: str = ""

    @property
    def words(self) -> list[Word]:
        return [word for line in self.lines for word in line]

    @property
    def rows(self) -> list[str]:
        return [as_text(word.text for word in line) for line in self.lines]

    @property
    def text(self) -> str:
        return as_text(word.text for word in self.words)


def cues_of(speech: Iterable[Speech], seconds: float, letters: int = LINE_LETTERS, lines: int = 2) -> list[Cue]:
    """A long sentence is divided into cues of at most so many lines of so many letters."""
    parts = [
        (words, said)
        for said in speech
        for phrase in _phrases(said.timed)
        for words in _fitting(phrase, letters, lines)
    ]
    parts.sort(key=lambda part: part[0][0].start)
    cues = []
    for (words, said), due in zip(parts, [*(words[0].start for words, _ in parts[1:]), seconds], strict=False):
        rows = _divided(words, min(lines, math.ceil(_width(words) / letters)))
        linger, bridged = (LINGER, BRIDGED) if said.lingers else (0, 0)
        end = due if due - words[-1].end < linger + bridged else words[-1].end + linger
        cues.append(Cue(tuple(map(tuple, rows)), words[0].start, min(end, seconds), said.speaker))
    return [cue for cue in cues if cue.end > cue.start]


def as_srt(cues: Sequence[Cue]) -> str:
    blocks = []
    for number, cue in enumerate(cues, 1):
        text = "\n".join(cue.rows)
        for tag, look_alike in _TAGS:
            text = re.sub(tag, look_alike, text)
        text = re.sub(r"\\(?=[Nnh])", "＼", text)
        blocks.append(f"{number}\n{_stamp(cue.start, ',')} --> {_stamp(cue.end, ',')}\n{text}\n\n")
    return "".join(blocks)


def as_vtt(cues: Sequence[Cue]) -> str:
    blocks = ["WEBVTT\n\n"]
    for cue in cues:
        voice = f"<v {html.escape(' '.join(cue.speaker.split()), False)}>" if cue.speaker else ""
        text = html.escape("\n".join(cue.rows), False)
        blocks.append(f"{_stamp(cue.start, '.')} --> {_stamp(cue.end, '.')}\n{voice}{text}\n\n")
    return "".join(blocks)


WRITERS = {"srt": as_srt, "vtt": as_vtt}


def _phrases(words: Sequence[Word]) -> Iterator[Sequence[Word]]:
    pauses = [at for at in range(1, len(words)) if words[at].start - words[at - 1].end > LONG_PAUSE]
    return (words[first:last] for first, last in pairwise([0, *pauses, len(words)]) if last > first)


def _fitting(words: Sequence[Word], letters: int, lines: int) -> Iterator[Sequence[Word]]:
    """As few parts as will do, each of which can be broken into lines that fit."""
    for part in _divided(words, math.ceil(_width(words) / (letters * lines))):
        if len(part) == 1 or all(_width(row) <= letters or len(row) == 1 for row in _divided(part, lines)):
            yield part
        else:
            for half in _divided(part, 2):
                yield from _fitting(half, letters, lines)


def _divided(words: Sequence[Word], parts: int) -> list[Sequence[Word]]:
    """Parts of about one length, broken after a stop or a comma where there is one near."""
    if parts < 2 or len(words) < 2:
        return [words]
    widths = list(accumulate(_width([word]) + 1 for word in words))
    target, reach = widths[-1] * (parts // 2) / parts, widths[-1] / parts

    def awkwardness(cut: int) -> float:
        last, pause = words[cut - 1].text.rstrip("\"'”’)"), words[cut].start - words[cut - 1].end
        ease = 0.4 if last.endswith(_STOPS) else 0.25 if last.endswith(_COMMAS) or pause > 0.25 else 0
        hangs = not ease and len(last) <= 3 and last.isascii()  # "of", "the" and "and" belong to what follows
        return abs(widths[cut - 1] - target) - reach * (ease - 0.12 * hangs)

    cut = min(range(1, len(words)), key=awkwardness)
    return [*_divided(words[:cut], parts // 2), *_divided(words[cut:], parts - parts // 2)]


def _width(words: Sequence[Word]) -> int:
    return sum(2 if east_asian_width(letter) in "WF" else 1 for letter in as_text(word.text for word in words))


def _stamp(seconds: float, mark: str) -> str:
    whole, thousandths = divmod(round(seconds * 1000), 1000)
    return f"{whole // 3600:02}:{whole // 60 % 60:02}:{whole % 60:02}{mark}{thousandths:03}"
