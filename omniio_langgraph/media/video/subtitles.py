"""Speech as cues that can be read at a glance, and as SRT and VTT files."""

import html
import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from math import inf
from unicodedata import east_asian_width

from omniio_langgraph.media.audio.speech import Speech
from omniio_langgraph.media.canvas.layout.runs import pieces_in
from omniio_langgraph.media.content.notes import Word
from omniio_langgraph.text.alignment import as_text, gap_between

LINE_LETTERS = 42  # the broadcasters' usual line
LINGER = 0.3  # seconds that a cue stays after its last word, if no other is due
BRIDGED = 0.25  # a shorter gap between two cues would be a flicker
LONG_PAUSE = 0.9  # a cue ends at one, so that no word is read long before it is said
READING_PACE, FASTEST_PACE = 17, 21  # letters a second: at ease, and the most that is asked of a reader
CUE_COST = 2.5  # against the strain of a break, so that what fits one cue is never made two
# English words that open a phrase, and so belong with what follows.
_OPENING = frozenset(
    re.findall(
        r"\w+",
        "a an the my our your their its and but or if because when that which of to in on at for with from by as "
        "into than about just only very every is are was were has have had will would can could "
        "one two three four five six seven eight nine ten",
    )
)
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


def cues_of(
    speech: Iterable[Speech], seconds: float, letters: int = LINE_LETTERS, lines: int = 2, cuts: Sequence[float] = ()
) -> list[Cue]:
    """A long sentence is divided into cues of at most so many lines of so many letters. None lingers past a cut."""
    parts = [
        (rows, said) for said in speech for words in _phrases(said.timed) for rows in _fitting(words, letters, lines)
    ]
    parts.sort(key=lambda part: part[0][0][0].start)
    cues = []
    for (rows, said), due in zip(parts, [*(rows[0][0].start for rows, _ in parts[1:]), seconds], strict=False):
        linger, bridged = (LINGER, BRIDGED) if said.lingers else (0, 0)
        end = due if due - rows[-1][-1].end < linger + bridged else rows[-1][-1].end + linger
        end = min([end, *cuts[bisect_left(cuts, rows[-1][-1].end - 0.01) :][:1]])
        cues.append(Cue(tuple(map(tuple, rows)), rows[0][0].start, min(end, seconds), said.speaker))
    return [cue for cue in cues if cue.end > cue.start]


def with_time_to_read(cues: Sequence[Cue], seconds: float) -> list[Cue]:
    """Each stays until it has been read, unless the next is due."""
    dues = [*(cue.start for cue in cues[1:]), seconds]
    return [
        replace(cue, end=max(cue.end, min(cue.start + _width(cue.words) / READING_PACE, due)))
        for cue, due in zip(cues, dues, strict=False)
    ]


def faults_of(cues: Sequence[Cue]) -> dict[str, list[int]]:
    """The numbers of the cues that have each fault, from 1."""
    dues = [*(cue.start for cue in cues[1:]), inf]
    found = {
        f"Faster than {FASTEST_PACE} letters a second": [
            _width(cue.words) > FASTEST_PACE * (cue.end - cue.start) for cue in cues
        ],
        f"More than two lines of {LINE_LETTERS} letters": [
            len(cue.lines) > 2 or max(map(_width, cue.lines)) > LINE_LETTERS for cue in cues
        ],
        "Still shown when the next starts": [cue.end > due for cue, due in zip(cues, dues, strict=False)],
    }
    return {fault: [at for at, one in enumerate(has, 1) if one] for fault, has in found.items() if any(has)}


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


def _fitting(words: Sequence[Word], letters: int, lines: int) -> list[list[Sequence[Word]]]:
    """The lines of each cue. Cues are few and of a like length, and break where the speaker might."""
    widths = [0, *accumulate(_width([word]) + len(gap_between(word.text, word.text)) for word in words)]
    strain = [0, *map(_strain, words, words[1:]), 0]
    for place in _inside_words(words):
        strain[place] = 6

    def fits(first: int, last: int) -> bool:
        return last - first == 1 or widths[last] - widths[first] <= letters + 1

    def layouts(first: int, last: int) -> Iterator[tuple[float, list[int]]]:
        spare = 1 - (widths[last] - widths[first]) / (letters * lines)
        cost = CUE_COST + 2 * spare**2 + strain[last]
        if fits(first, last):
            yield cost, [first, last]
            return
        for cut in (cut for cut in range(first + 1, last) if lines > 1 and fits(first, cut) and fits(cut, last)):
            uneven = abs(widths[first] + widths[last] - 2 * widths[cut]) / letters
            yield cost + 0.4 * strain[cut] + uneven, [first, cut, last]

    best: list[tuple[float, list[int]]] = [(0, [])]  # for the words before each place: the cost, and the last cue
    for last in range(1, len(words) + 1):
        firsts = range(min(bisect_left(widths, widths[last] - lines * (letters + 1)), last - 1), last)
        best.append(min((best[first][0] + cost, edges) for first in firsts for cost, edges in layouts(first, last)))
    cues, last = [], len(words)
    while last:
        cues.append([words[start:end] for start, end in pairwise(best[last][1])])
        last = best[last][1][0]
    return cues[::-1]


def _inside_words(words: Sequence[Word]) -> Iterator[int]:
    """In a script with no spaces, the places between characters at which no line may break."""
    joints = {place for place in range(1, len(words)) if not gap_between(words[place - 1].text, words[place].text)}
    if joints:
        pieces = pieces_in(as_text(word.text for word in words))
        breaks = set(accumulate(len("".join(piece.split())) for piece in pieces))
        ends = [0, *accumulate(len(word.text.strip()) for word in words)]
        yield from (place for place in joints if ends[place] not in breaks)


def _strain(before: Word, after: Word) -> float:
    """How awkward a break between two words is."""
    last = before.text.rstrip("\"'”’)」")
    if last.endswith(_STOPS + _COMMAS):
        return 0 if last.endswith(_STOPS) else 0.2
    if last.lower() in _OPENING or last.isdigit():
        return 5.5
    return 0.8 if after.start - before.end > 0.25 or after.text in _OPENING else 2


def _width(words: Sequence[Word]) -> int:
    return sum(2 if east_asian_width(letter) in "WF" else 1 for letter in as_text(word.text for word in words))


def _stamp(seconds: float, mark: str) -> str:
    whole, thousandths = divmod(round(seconds * 1000), 1000)
    return f"{whole // 3600:02}:{whole // 60 % 60:02}:{whole % 60:02}{mark}{thousandths:03}"
