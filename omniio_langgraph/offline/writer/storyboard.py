"""A video's scenes: a hook, a development and a close."""

from omniio_langgraph.media.content import Copy, Storyboard
from omniio_langgraph.media.content.storyboard import Scene
from omniio_langgraph.offline.writer.copy import WHEN_AND_WHERE, write_copy
from omniio_langgraph.offline.writer.material import Line, Material
from omniio_langgraph.offline.writer.topics import heading_for, stretched
from omniio_langgraph.providers.shared.write_spec import Source
from omniio_langgraph.text.sentences import WORDS_A_SECOND, as_phrase, as_sentence, clipped, shared_out, word_count

USUAL_SECONDS = 15
QUICKEST_SCENE = 2.4  # seconds in which a few words can arrive, be read and leave
EASY_SCENE = 5.0  # seconds for a scene that carries a sentence
SCENE_POINTS = 3
TITLE_WORDS = 8
CAPTION_WORDS = 16
PAUSE_SECONDS = 0.5  # of silence about each scene's narration


def write_storyboard(material: Material, count: int | None = None) -> Storyboard:
    spec, copy = material.spec, write_copy(material)
    count = count or spec.count
    seconds = spec.duration_seconds or (USUAL_SECONDS if not count else count * EASY_SCENE)
    most = count or max(1, int(seconds / QUICKEST_SCENE))
    hook, close = _hook(copy), _close(copy)
    room = max(most - 2, 0)
    easy = min(room, max(1, round(seconds / EASY_SCENE) - 1))
    middle = _told(material, copy, room) or _found(material, room if count else easy, seconds)
    if any(scene.narration.rstrip(".") == hook.caption or scene.title == hook.caption for scene in middle):
        hook.caption, hook.narration = "", as_sentence(copy.headline)
    wanted = count or min(most, max(len(middle) + 2, len(spec.pictures), 3 if spec.pictures else 2))
    gaps = wanted - 2 - len(middle)
    if gaps > 0 and count and not spec.pictures:
        material.fall_short(len(middle) + 2, count, "scenes")
    for gap in range(gaps):  # a picture alone, between those with words
        middle.insert(min(2 * gap + 1, len(middle)), Scene())
    if not room:  # the first scene has to carry what the others would have
        points = copy.points[:SCENE_POINTS] if material.brief.points or material.brief.quoted else []
        hook.caption = " · ".join(filter(None, [hook.caption, *points, close.caption if most == 1 else ""]))
        hook.action = close.action if most == 1 else ""
    scenes = [hook, *middle, close][:most]
    _fit_narration(scenes, (seconds - PAUSE_SECONDS * len(scenes)) * WORDS_A_SECOND if spec.narrated else 0)
    _cast(scenes, spec.pictures, material.job.take)
    for scene in scenes:
        scene.visual = ", ".join(dict.fromkeys(filter(None, [copy.art, scene.title, scene.caption])))
    return Storyboard(title=copy.headline, scenes=scenes)


def _hook(copy: Copy) -> Scene:
    caption = copy.subhead if 0 < word_count(copy.subhead) <= CAPTION_WORDS else copy.eyebrow
    said = [copy.headline, *([caption] if caption == copy.subhead else [])]
    return Scene(title=copy.headline, caption=caption, narration=" ".join(map(as_sentence, said)).strip())


def _close(copy: Copy) -> Scene:
    plain = (*WHEN_AND_WHERE, "Price")
    facts = [detail.value if detail.label in plain else f"{detail.label} {detail.value}" for detail in copy.details]
    said = [copy.headline, ", ".join(facts), copy.action] if facts or copy.action else []
    caption, narration = " · ".join(filter(None, [*facts, copy.link])), " ".join(map(as_sentence, filter(None, said)))
    return Scene(title=copy.headline, caption=caption, action=copy.action, narration=narration)


def _told(material: Material, copy: Copy, room: int) -> list[Scene]:
    """Scenes from the user's own points or steps. Where time is short, they share a scene."""
    brief = material.brief
    if brief.steps and len(brief.steps) <= room:
        numbered = [(f"Step {number}", _scene(step)) for number, step in enumerate(brief.steps, 1)]
        return [one.model_copy(update={"caption" if one.title else "title": step}) for step, one in numbered]
    points = copy.points if brief.points or brief.quoted or brief.steps or not material.found_lines else []
    if word_count(copy.subhead) > CAPTION_WORDS and (brief.points or not material.found_lines):
        points = [copy.subhead, *points]
    scenes = []
    for first, *others in filter(None, shared_out(points[: SCENE_POINTS * room], max(room, 1))):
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
    lines = material.within(words, material.found_lines) if material.spec.narrated else []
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
    """Pictures in their order, spread over the scenes."""
    for at, scene in enumerate(scenes):
        if pictures and scene.picture is None:
            turn = at * len(pictures) // len(scenes) if len(pictures) > len(scenes) else at
            scene.picture = (turn + take - 1) % len(pictures)
