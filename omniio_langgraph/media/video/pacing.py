"""How long each scene lasts and when each sentence is spoken. Pure arithmetic on a storyboard."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from unicodedata import east_asian_width

from omniio_langgraph.media.content.storyboard import Scene

LETTERS_A_SECOND = 16  # what subtitlers allow an adult reader
GLANCE = 1.4  # seconds for words to arrive, be found and leave
USUAL_SCENE = 2.8  # seconds; shorter feels hurried
SHORTEST_SCENE = 1.2
HURRIED = 0.45  # the share of its reading time below which a scene is better left out
SQUEEZED = 0.05  # and the share of its stated length, so that such scenes are all scaled alike
SPEEDS = (1.0, 1.04, 1.08, 1.12, 1.16, 1.2)  # a voice stays natural up to a fifth faster
TIGHT_PAUSE = 0.22  # seconds before each sentence and after a scene's last, at the least
EASY_PAUSE = 0.45
LONGEST_PAUSE = 0.9


@dataclass(frozen=True)
class Sentence:
    """`start` and `end` are in the recording; `at` is where it falls in the video."""

    text: str
    start: float
    end: float
    scene: int | None = None
    at: float = 0.0
    speed: float = 1.0

    @property
    def seconds(self) -> float:
        return (self.end - self.start) / self.speed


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
    scenes: Sequence[Scene], sentences: Sequence[Sentence], seconds: float | None, wants: Mapping[int, float]
) -> Pacing:
    """Fit scenes and their narration to a length, or give them their natural one.

    Pauses shrink first, then the voice quickens, and only then are whole sentences and scenes left out.
    `wants` is the time that a scene's pictures, footage or motion would take, where that is more than usual.
    """
    spoken = {number: [line for line in sentences if line.scene == number] for number in range(len(scenes))}

    def least(number: int, speed: float) -> float:
        lines, stated = spoken[number], scenes[number].seconds
        if stated and not lines:
            return stated * SQUEEZED
        reading = 0 if lines else HURRIED * reading_seconds(scenes[number])
        return max(SHORTEST_SCENE, reading, _speaking(lines, speed, TIGHT_PAUSE))

    def natural(number: int) -> float:
        lines, scene = spoken[number], scenes[number]
        seen = scene.seconds or max(USUAL_SCENE if lines else reading_seconds(scene), wants.get(number, 0))
        return max(seen, _speaking(lines, 1, EASY_PAUSE))

    seconds = seconds or sum(map(natural, spoken))
    while (excess := sum(least(number, SPEEDS[-1]) for number in spoken) - seconds) > 0:
        if not _leave_one_out(spoken, scenes, excess):
            break
    speed = next((speed for speed in SPEEDS if sum(least(n, speed) for n in spoken) <= seconds), SPEEDS[-1])
    lengths = _shared_out(seconds, [least(number, speed) for number in spoken], [natural(n) for n in spoken])
    ends = [*accumulate(lengths[:-1]), seconds]
    spans = dict(zip(spoken, zip([0.0, *ends], ends, strict=False), strict=True))
    return Pacing(spans, [line for number in spoken for line in _placed(spoken[number], spans[number], speed)])


def run_on(sentences: Sequence[Sentence], seconds: float | None, *, may_hurry: bool) -> list[Sentence]:
    """Place a recording that knows nothing of the scenes: as it was spoken, up to the last sentence that fits."""
    skipped = max(0.0, sentences[0].start - EASY_PAUSE) if sentences else 0.0

    def placed(speed: float) -> list[Sentence]:
        lines = [replace(line, at=(line.start - skipped) / speed, speed=speed) for line in sentences]
        return [line for line in lines if seconds is None or line.at + line.seconds <= seconds + 0.02]

    return max(map(placed, SPEEDS if may_hurry else SPEEDS[:1]), key=len)


def _speaking(lines: Sequence[Sentence], speed: float, pause: float) -> float:
    return sum(line.seconds for line in lines) / speed + pause * (len(lines) + 1) if lines else 0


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


def _placed(lines: Sequence[Sentence], span: tuple[float, float], speed: float) -> list[Sentence]:
    lines = [replace(line, speed=speed) for line in lines]
    pause = min(LONGEST_PAUSE, (span[1] - span[0] - sum(line.seconds for line in lines)) / (len(lines) + 1))
    starts = accumulate((line.seconds + pause for line in lines), initial=span[0] + min(pause, EASY_PAUSE))
    return [replace(line, at=at) for line, at in zip(lines, starts, strict=False)]
