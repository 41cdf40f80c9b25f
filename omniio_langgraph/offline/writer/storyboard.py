"""A video's scenes: a hook, a development and a close."""

from dataclasses import replace

from omniio_langgraph.media.content import Copy, Storyboard
from omniio_langgraph.media.content.storyboard import Scene
from omniio_langgraph.offline.writer.copy import write_copy
from omniio_langgraph.offline.writer.material import Line, Material
from omniio_langgraph.offline.writer.topics import heading_for, stretched
from omniio_langgraph.providers.shared.write_spec import Source
from omniio_langgraph.text.sentences import (
    WORDS_A_SECOND,
    as_phrase,
    as_sentence,
    clipped,
    shared_out,
    word_count,
)

USUAL_SECONDS = 15
QUICKEST_SCENE = 2.4  # seconds in which a few words can arrive, be read and leave
EASY_SCENE = 5.0  # seconds for a scene that carries a sentence
TITLE_WORDS = 8
CAPTION_WORDS = 16
PAUSE_SECONDS = 0.5  # of silence about each scene's narration


def write_storyboard(material: Material, count: int | None = None) -> Storyboard:
    spec, copy = material.spec, write_copy(material)
    spec = replace(spec, count=count) if count else spec
    seconds = spec.duration_seconds or (USUAL_SECONDS if not spec.count else spec.count * EASY_SCENE)
    most = spec.count or max(1, int(seconds / QUICKEST_SCENE))
    hook, close = _hook(copy), _close(copy)
    room = max(most - 2, 0)
    middle = _told(material, copy, room) or _found(material, room if spec.count else _easy(seconds, room), seconds)
    if any(scene.narration.rstrip(".") == hook.caption or scene.title == hook.caption for scene in middle):
        hook.caption, hook.narration = "", as_sentence(copy.headline)
    wanted = spec.count or min(most, max(len(middle) + 2, len(spec.pictures), 3 if spec.pictures else 2))
    gaps = wanted - 2 - len(middle)
    if gaps > 0 and spec.count and not spec.pictures:
        material.job.notice(f"There were words for only {len(middle) + 2} of the {spec.count} scenes. Add more detail.")
    for gap in range(gaps):  # a picture alone, between those with words
        middle.insert(min(2 * gap + 1, len(middle)), Scene())
    if most == 1:
        hook.caption, hook.action = close.caption or hook.caption, close.action
    scenes = [hook, *middle, close][:most]
    _fit_narration(scenes, (seconds - PAUSE_SECONDS * len(scenes)) * WORDS_A_SECOND if spec.narrated else 0)
    _cast(scenes, spec.pictures, material.job.take)
    for scene in scenes:
        scene.visual = ", ".join(dict.fromkeys(filter(None, [copy.art, scene.title, scene.caption])))
    return Storyboard(title=copy.headline, scenes=scenes)


def _easy(seconds: float, room: int) -> int:
    return min(room, max(1, round(seconds / EASY_SCENE) - 1))


def _hook(copy: Copy) -> Scene:
    caption = copy.subhead if 0 < word_count(copy.subhead) <= CAPTION_WORDS else copy.eyebrow
    said = [copy.headline, *([caption] if caption == copy.subhead else [])]
    return Scene(title=copy.headline, caption=caption, narration=" ".join(map(as_sentence, said)).strip())


def _close(copy: Copy) -> Scene:
    plain = ("Date", "Time", "Place", "Address", "Price")
    facts = [detail.value if detail.label in plain else f"{detail.label} {detail.value}" for detail in copy.details]
    said = [copy.headline, ", ".join(facts), copy.action] if facts or copy.action else []
    return Scene(
        title=copy.headline,
        caption=" · ".join(filter(None, [*facts, copy.link])),
        action=copy.action,
        narration=" ".join(as_sentence(text) for text in said if text),
    )


def _told(material: Material, copy: Copy, room: int) -> list[Scene]:
    """Scenes from the user's own points or steps. Where time is short, they go two to a scene."""
    if steps := material.brief.steps:
        scenes = [_scene(step) for step in steps]
        for number, scene in enumerate(scenes, 1):
            scene.title, scene.caption = (
                (scene.title, f"Step {number}") if scene.title else (f"Step {number}", scene.caption)
            )
        if len(scenes) <= room:
            return scenes
    points = steps or (
        copy.points if material.brief.points or material.brief.quoted or not material.found_lines else []
    )
    if word_count(copy.subhead) > CAPTION_WORDS and not material.found_lines:
        points = [copy.subhead, *points]
    if not (points and room):
        return []
    if len(points) > 3 * room:
        material.job.notice(f"There was time for {3 * room} of your {len(points)} points. Ask for a longer video.")
    scenes = []
    for first, *others in shared_out(points[: 3 * room], min(room, len(points))):
        scene = _scene(first)
        scene.caption = " · ".join(filter(None, [scene.caption, *others]))
        scene.narration = " ".join(map(as_sentence, [first, *others]))
        scenes.append(scene)
    return scenes


def _scene(text: str) -> Scene:
    field = "title" if word_count(text) <= TITLE_WORDS else "caption"
    return Scene.model_validate({field: text, "narration": as_sentence(text)})


def _found(material: Material, room: int, seconds: float) -> list[Scene]:
    """Scenes from what the files say, each entering the clip where its words were spoken."""
    if not (material.found_lines and room):
        return []
    words = int((seconds - PAUSE_SECONDS * (room + 2)) * WORDS_A_SECOND) - word_count(material.title) - 1
    narrated = material.spec.narrated
    lines = material.within(words, material.found_lines) if narrated else []
    lines = stretched(lines or material.best(room, material.found_lines, longest=CAPTION_WORDS), room)
    taken = [material.title]
    return [_scene_of(group, material, taken) for group in shared_out(lines, min(room, len(lines)))]


def _scene_of(lines: list[Line], material: Material, taken: list[str]) -> Scene:
    scene = _scene(material.phrase(lines[0]))
    if not scene.title and material.spec.narrated:
        scene.title, scene.caption = heading_for(lines, material, taken), ""
    elif not scene.title:
        scene.caption = as_phrase(clipped(scene.caption, CAPTION_WORDS + 4))
    scene.narration = " ".join(as_sentence(line.text) for line in lines)
    source = material.spec.sources[lines[0].source]
    if source.kind == "video":
        scene.picture, scene.start = material.spec.pictures.index(source), lines[0].start
    return scene


def _fit_narration(scenes: list[Scene], words: float) -> None:
    """Silences whole scenes until the rest can be said: what is on screen anyway goes first."""
    repeated = [scene for scene in reversed(scenes[1:-1]) if scene.narration.startswith(scene.title or "\0")]
    for scene in [*repeated, scenes[0], *reversed(scenes)]:
        left = [other for other in scenes if other.narration]
        if sum(word_count(other.narration) for other in left) <= words or (words and len(left) == 1):
            return
        scene.narration = ""


def _cast(scenes: list[Scene], pictures: list[Source], take: int) -> None:
    """Pictures in their order, spread over the scenes. A clip is entered at its own scene changes."""
    if not pictures:
        return
    for at, scene in enumerate(scenes):
        if scene.picture is None:
            turn = at * len(pictures) // len(scenes) if len(pictures) > len(scenes) else at
            scene.picture = (turn + take - 1) % len(pictures)
    for index, picture in enumerate(pictures):
        mine = [scene for scene in scenes if scene.picture == index]
        cuts = sorted(
            {passage.start for passage in picture.notes.passages if passage.kind != "speech" and passage.start}
        )
        if picture.kind == "video" and len(cuts) >= len(mine) and all(scene.start is None for scene in mine):
            for scene, run in zip(mine[1:], shared_out(cuts, max(len(mine), 1))[1:], strict=True):
                scene.start = run[0]
            for scene in mine[:1]:
                scene.start = 0
