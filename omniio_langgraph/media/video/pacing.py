"""How long each scene lasts and when each sentence is spoken. Pure arithmetic on a storyboard."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, groupby
from pathlib import Path
from typing import TypeAlias
from unicodedata import east_asian_width

from omniio_langgraph.media.audio.speech import Speech
from omniio_langgraph.media.content.notes import Word
from omniio_langgraph.media.content.storyboard import Scene

LETTERS_A_SECOND = 16  # what subtitlers allow an adult reader
GLANCE = 1.4  # seconds for words to arrive, be found and leave
USUAL_SCENE = 2.8  # seconds; shorter feels hurried
SHORTEST_SCENE = 1.2
HURRIED = 0.45  # the share of its reading time below which a scene is better left out
SQUEEZED = 0.05  # and the share of its stated length, so that such scenes are all scaled alike
SPEEDS = (1.0, 1.04, 1.08, 1.12, 1.16, 1.2)  # a voice stays natural up to a fifth faster
TIGHT_PAUSE = 0.22  # seconds before each sentence and after a scene's last, at the least
TIGHTEST_PAUSE = 0.1  # and in a scene whose length is exact
EASY_PAUSE = 0.45
LONGEST_PAUSE = 0.9
STRETCHED = 3  # times its natural length, beyond which a scene drags
BRIEFEST, FRAME = 0.3, 1 / 30


@dataclass(frozen=True)
class Sentence:
    """`start` and `end` are in the recording; `at` is where it falls in the video."""

    text: str
    start: float
    end: float
    scene: int | None = None
    at: float = 0.0
    speed: float = 1.0
    recording: Path = Path()
    words: tuple[Word, ...] = ()  # at their times in the recording, where those are known
    speaker: str = ""
    pause: float | None = None  # before it, where that is to stay as it was recorded
    may_hurry: bool = True  # a person's own voice may not

    @property
    def seconds(self) -> float:
        return (self.end - self.start) / self.speed

    @property
    def speech(self) -> Speech:
        """At its times in the video."""
        words = (
            Word(one.text, *(self.at + (time - self.start) / self.speed for time in one[1:])) for one in self.words
        )
        return Speech(self.text, self.at, self.at + self.seconds, tuple(words), self.speaker)


Fit: TypeAlias = tuple[float, list[Sentence]]  # a scene's length, and the sentences that it has time for


@dataclass(frozen=True)
class Pacing:
    spans: dict[int, tuple[float, float]]  # start and end, by the number of each scene that was kept
    sentences: list[Sentence]

    @property
    def seconds(self) -> float:
        return max(end for _, end in self.spans.values())


def reading_seconds(scene: Scene) -> float:
    labels = scene.diagram.labels if scene.diagram and not scene.html else []
    letters = sum(2.5 if east_asian_width(letter) == "W" else 1 for letter in scene.words)
    return max(USUAL_SCENE, GLANCE + letters / LETTERS_A_SECOND + 0.5 * len(labels))


def pace(
    scenes: Sequence[Scene],
    sentences: Sequence[Sentence],
    seconds: float | None,
    wants: Mapping[int, float],
    sounds: Mapping[int, float] | None = None,
) -> Pacing:
    """Fit scenes and their narration to a length, or give them their natural one.

    Pauses shrink first, then the voice quickens, and only then are whole sentences and scenes left out.
    `wants` is the time that a scene's pictures, footage or motion would take, where that is more than usual, and
    `sounds` the time that its own sound would take after its narration.
    """
    spoken, after = {number: list[Sentence]() for number in range(len(scenes))}, sounds or {}
    for line in sentences:
        spoken.get(-1 if line.scene is None else line.scene, []).append(line)
    exact = {n: _exactly(one.seconds, spoken[n]) for n, one in enumerate(scenes) if one.exact and one.seconds}
    left = seconds and seconds - sum(length for length, _ in exact.values())
    if left is not None and (left < BRIEFEST if len(exact) < len(scenes) else abs(left) > FRAME):
        exact, left = {}, seconds  # the whole video's length is the stronger wish
    free = {number: lines for number, lines in spoken.items() if number not in exact}
    fitted = exact | (_fitted(scenes, free, left, wants, after) if free else {})
    kept = sorted(fitted)
    ends = list(accumulate(fitted[number][0] for number in kept))
    ends[-1] = seconds or ends[-1]
    spans = dict(zip(kept, zip([0.0, *ends], ends, strict=False), strict=True))
    return Pacing(spans, [line for n in kept for line in _placed(fitted[n][1], spans[n], after.get(n, 0))])


def run_on(sentences: Sequence[Sentence], seconds: float | None, *, keep_silence: bool = False) -> list[Sentence]:
    """Place recordings that know nothing of the scenes: as they were spoken, up to the last sentence that fits."""
    starts, at = list[float](), 0.0
    for _, run in groupby(sentences, lambda line: line.recording):
        lines = list(run)
        shift = at - (0 if keep_silence else max(0.0, lines[0].start - EASY_PAUSE))
        starts, at = [*starts, *(line.start + shift for line in lines)], lines[-1].end + shift + EASY_PAUSE

    def placed(speed: float) -> list[Sentence]:
        lines = [replace(line, at=start / speed, speed=speed) for line, start in zip(sentences, starts, strict=True)]
        return [line for line in lines if seconds is None or line.at + line.seconds <= seconds + 0.02]

    return max(map(placed, SPEEDS if all(line.may_hurry for line in sentences) else SPEEDS[:1]), key=len)


def _exactly(seconds: float, lines: Sequence[Sentence]) -> Fit:
    """A scene outlasts the length that it was given only for the sake of its first sentence."""
    for count in range(len(lines), 0, -1):
        for speed in SPEEDS:
            if _speaking(lines[:count], speed, TIGHTEST_PAUSE) <= seconds:
                return seconds, _hurried(lines[:count], speed)
    return max(seconds, _speaking(lines[:1], SPEEDS[-1], TIGHT_PAUSE)), _hurried(lines[:1], SPEEDS[-1])


def _fitted(
    scenes: Sequence[Scene],
    spoken: dict[int, list[Sentence]],
    seconds: float | None,
    wants: Mapping[int, float],
    after: Mapping[int, float],
) -> dict[int, Fit]:
    def least(number: int, speed: float) -> float:
        lines, stated = spoken[number], scenes[number].seconds
        if stated and not lines:
            return stated * SQUEEZED
        reading = 0 if lines else HURRIED * reading_seconds(scenes[number])
        return max(SHORTEST_SCENE, reading, _speaking(lines, speed, TIGHT_PAUSE))

    def natural(number: int) -> float:
        lines, scene = spoken[number], scenes[number]
        seen = scene.seconds or max(USUAL_SCENE if lines else reading_seconds(scene), wants.get(number, 0))
        sound = after.get(number, 0) + EASY_PAUSE if number in after and (lines or not scene.seconds) else 0
        return max(seen, _speaking(lines, 1, EASY_PAUSE) + sound)

    seconds = seconds or sum(map(natural, spoken))
    while (excess := sum(least(number, SPEEDS[-1]) for number in spoken) - seconds) > 0:
        if not _leave_one_out(spoken, scenes, excess):
            break
    speed = next((speed for speed in SPEEDS if sum(least(n, speed) for n in spoken) <= seconds), SPEEDS[-1])
    # Scenes keep the lengths that they state, so long as the others can take up the difference.
    lengths = {number: natural(number) for number in spoken if scenes[number].seconds}
    others, left = [number for number in spoken if number not in lengths], seconds - sum(lengths.values())
    if not (others and sum(least(n, speed) for n in others) <= left <= STRETCHED * sum(map(natural, others))):
        lengths, others, left = {}, list(spoken), seconds
    shares = _shared_out(left, [least(number, speed) for number in others], [natural(number) for number in others])
    lengths |= zip(others, shares, strict=True)
    return {number: (lengths[number], _hurried(lines, speed)) for number, lines in spoken.items()}


def _hurried(lines: Sequence[Sentence], speed: float) -> list[Sentence]:
    return [replace(line, speed=speed) if line.may_hurry else line for line in lines]


def _speaking(lines: Sequence[Sentence], speed: float, pause: float) -> float:
    return _length(_hurried(lines, speed), pause)


def _length(lines: Sequence[Sentence], pause: float) -> float:
    return sum(line.seconds for line in lines) + sum(_pauses(lines, pause)) + 2 * pause if lines else 0


def _pauses(lines: Sequence[Sentence], usual: float) -> list[float]:
    """Between them."""
    return [usual if line.pause is None else line.pause / line.speed for line in lines[1:]]


def _leave_one_out(spoken: dict[int, list[Sentence]], scenes: Sequence[Scene], excess: float) -> bool:
    """Give up what is missed least: a scene's further sentence, then a middle scene, and the opening last."""
    first, *others = spoken
    if wordy := [number for number, lines in spoken.items() if len(lines) > 1]:
        enough = [number for number in wordy if spoken[number][-1].seconds >= excess * SPEEDS[-1]]
        if enough:
            spoken[min(enough, key=lambda number: spoken[number][-1].seconds)].pop()
        else:
            spoken[max(reversed(wordy), key=lambda number: len(spoken[number]))].pop()
    elif middle := others[:-1]:
        del spoken[min(reversed(middle), key=lambda number: _worth(scenes[number]))]
    elif others and spoken[others[0]]:
        spoken[others[0]].pop()
    elif others:
        del spoken[others[0]]
    elif spoken[first]:
        spoken[first].pop()
    else:
        return False
    return True


def _worth(scene: Scene) -> tuple[bool, bool]:
    """A price, a date or a diagram is missed more than a phrase, and a phrase more than a bare picture."""
    words = scene.words.strip() + scene.narration
    return bool(scene.diagram or scene.html) or any(map(str.isdigit, words)), bool(words)


def _shared_out(seconds: float, least: list[float], natural: list[float]) -> list[float]:
    natural = [max(pair) for pair in zip(least, natural, strict=True)]
    if not sum(least) < seconds < sum(natural):
        weights = least if seconds <= sum(least) else natural
        return [seconds * weight / sum(weights) for weight in weights]
    share = (seconds - sum(least)) / (sum(natural) - sum(least))
    return [low + share * (high - low) for low, high in zip(least, natural, strict=True)]


def _placed(lines: Sequence[Sentence], span: tuple[float, float], sound: float) -> list[Sentence]:
    """What room there is for a sound comes after them."""
    spare, count = span[1] - span[0] - _length(lines, 0), 2 + sum(line.pause is None for line in lines[1:])
    pause = min(LONGEST_PAUSE, spare / count, max(TIGHT_PAUSE, (spare - sound) / count))
    steps = (line.seconds + gap for line, gap in zip(lines, _pauses(lines, pause), strict=False))
    starts = accumulate(steps, initial=span[0] + min(pause, EASY_PAUSE))
    return [replace(line, at=at) for line, at in zip(lines, starts, strict=False)]
