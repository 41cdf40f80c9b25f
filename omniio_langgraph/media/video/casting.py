"""Which picture each scene shows, and the shots into which scenes are cut."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path

from omniio_langgraph.media.content.storyboard import Scene

LONGEST_STILL = 7.0  # seconds on one framing of a still before the eye wants another
END_CARD_LETTERS = 110  # more words than this are a scene, not a sign-off
DIAGRAMS = ("flow", "cycle", "bars", "vectors")
LAYOUTS = ("", "caption", "title", "end", *DIAGRAMS)  # the presets that we frame and place. Any other is a whole page


@dataclass(frozen=True)
class Source:
    """A picture, or a clip if it has a length."""

    path: Path
    seconds: float | None = None
    sound: bool = False
    whole: bool = False  # a poster, chart or card: never cropped or written over
    scene: int | None = None  # the scene for which it was generated
    on_a_page: bool = False  # a written scene shows it as an <img>
    track: Path | None = None  # a clip's own sound, where that is given as a file of its own
    track_start: float = 0.0  # the second of the clip at which that starts


@dataclass(frozen=True)
class Shot:
    scene: Scene
    source: Source | None
    start: float
    end: float
    number: int  # of its scene, among those shown
    visit: int = 0  # how many shots showed this source before
    enter: float = 0.0  # the second at which a clip is entered
    opens: bool = True  # the scene's words arrive in this shot
    closes: bool = True
    end_card: bool = False
    name: str = "scene 1"  # as the storyboard numbers it

    @property
    def seconds(self) -> float:
        return self.end - self.start

    @property
    def has_words(self) -> bool:
        """Ones that we place."""
        return not is_written(self.scene) and bool((self.scene.title + self.scene.caption + self.scene.action).strip())

    @property
    def is_directed(self) -> bool:
        """A scene's points are in its first picture."""
        return self.scene.is_directed and self.opens and self.source is not None

    @property
    def steady(self) -> bool:
        """Its words stay in place while the scene's pictures change."""
        return self.has_words and not (self.opens and self.closes)


def cast(scenes: dict[int, Scene], sources: Sequence[Source]) -> dict[int, list[Source]]:
    """Each scene's sources, so that every one is shown. A scene that names none takes one that is still unseen."""
    given = [source for source in sources if source.scene is None]
    made = {source.scene: source for source in sources}
    shown: dict[int, list[Source]] = {number: [] for number in scenes}
    pictured = [number for number, scene in scenes.items() if takes_picture(scene)]
    for number in pictured:
        index = scenes[number].picture
        named = given[index] if index is not None and 0 <= index < len(given) else None
        if source := named if named and scenes[number].is_directed else made.get(number) or named:
            shown[number].append(source)
    pictured = [number for number in pictured if not is_written(scenes[number])]  # a page has only what it names
    unseen = [one for one in given if not one.on_a_page and not any(one in chosen for chosen in shown.values())]
    again = cycle(given)
    for number in pictured:
        if given and not shown[number]:
            shown[number].append(unseen.pop(0) if unseen else next(again))
    # What is left follows the picture that came before it, so that a sequence keeps its order.
    earlier = [source for number in pictured[:-1] for source in shown[number]]
    signs_off = len(pictured) > 2 and all(source in earlier for source in shown[pictured[-1]])
    typed = [number for number, scene in scenes.items() if not is_written(scene)]
    if not (hosts := (pictured[:-1] if signs_off else pictured) or typed[:1]):
        return shown
    hosts = [number for number in hosts if not scenes[number].is_directed] or hosts
    for source in unseen:
        before = given[given.index(source) - 1]
        after = [number for number in hosts if before in shown[number]]
        shown[after[0] if after else min(hosts, key=lambda number: len(shown[number]))].append(source)
    return _evened(shown, hosts, unseen)


def is_written(scene: Scene) -> bool:
    """Its page is the writer's or the user's own, and has the whole frame."""
    return bool(scene.html.strip()) or scene.preset not in LAYOUTS


def takes_picture(scene: Scene) -> bool:
    is_drawn = scene.preset == "title" or (scene.diagram and scene.diagram.labels)
    return scene.framing != "none" and (is_written(scene) or not is_drawn)


def shots_of(scenes: dict[int, Scene], spans: dict[int, tuple[float, float]], sources: Sequence[Source]) -> list[Shot]:
    shown = cast({number: scenes[number] for number in spans}, sources)
    uses = Counter(source for chosen in shown.values() for source in chosen)
    visits: Counter[Source | None] = Counter()
    shots = []
    for position, (number, (start, end)) in enumerate(spans.items()):
        scene, chosen, name = scenes[number], shown[number], f"scene {number + 1}"
        last = position == len(spans) - 1 and position > 0
        is_end = scene.preset == "end" if scene.preset else last and _signs_off(scene, chosen, uses, len(spans))
        if is_end and not (is_written(scene) or scene.is_directed):
            still = next((source for source in [*chosen, *sources] if not source.seconds), None)
            keepsake = still if takes_picture(scene) else None
            shots.append(Shot(scene, keepsake, start, end, position, end_card=True, name=name))
            continue
        is_held = is_written(scene) or scene.is_directed or scene.framing == "whole"
        if len(chosen) == 1 and not (chosen[0].seconds or chosen[0].whole or is_held):
            chosen = chosen * (1 + int((end - start) // LONGEST_STILL))
        cuts: list[Source | None] = [*chosen] or [None]
        each = (end - start) / len(cuts)
        for index, source in enumerate(cuts):
            enter = _entry(scene, source, visits[source], uses[source], each) if source and source.seconds else 0
            span = start + index * each, start + (index + 1) * each
            opens, closes = index == 0, index == len(cuts) - 1
            shots.append(Shot(scene, source, *span, position, visits[source], enter, opens, closes, name=name))
            visits[source] += 1
    return shots


def _evened(shown: dict[int, list[Source]], hosts: list[int], extra: list[Source]) -> dict[int, list[Source]]:
    """Where leftovers would crowd one scene, deal them round all of them instead."""
    counts = [len(shown[number]) for number in hosts]
    if max(counts) <= max(min(counts) + 2, 1.5 * sum(counts) / len(counts)):
        return shown
    evened = {number: [source for source in chosen if source not in extra] for number, chosen in shown.items()}
    for index, source in enumerate(extra):
        evened[hosts[index * len(hosts) // len(extra)]].append(source)
    return evened


def _signs_off(scene: Scene, chosen: list[Source], uses: Counter[Source], scenes: int) -> bool:
    """The last scene becomes an end card, unless it has something of its own to show."""
    brief = 0 < len(scene.title + scene.caption + scene.action) <= END_CARD_LETTERS
    seen = len(chosen) <= 1 and all(uses[source] > 1 for source in chosen)
    free = not scene.diagram and scene.start is None and scene.framing in ("auto", "none")
    return brief and seen and free and (scenes > 2 or bool(scene.action))


def _entry(scene: Scene, source: Source, visit: int, uses: int, seconds: float) -> float:
    """Where the storyboard says, or else spread through the clip; early enough, if it can be, to last the shot."""
    latest = max(0.0, (source.seconds or 0) - seconds)
    named = scene.start is not None and source.scene is None
    return min(latest, (scene.start or 0) if named else (source.seconds or 0) * visit / uses)
