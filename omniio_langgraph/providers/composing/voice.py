"""A video's voice: what its recordings say, and in which scene each sentence belongs."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from pydantic import TypeAdapter, ValidationError

from omniio_langgraph.errors import ProviderError
from omniio_langgraph.execution.job import Input, Job
from omniio_langgraph.media.audio.sentences import sentences as joined
from omniio_langgraph.media.content.storyboard import Scene
from omniio_langgraph.media.video.pacing import Sentence
from omniio_langgraph.media.video.phrasing import levels_of, phrases_in, snapped
from omniio_langgraph.media.video.script import Script, by_pauses, by_words, likeness, scenes_named
from omniio_langgraph.media.video.soundtrack import phrases_of
from omniio_langgraph.providers.composing.transcripts import said_in
from omniio_langgraph.providers.shared.inputs import inputs_of
from omniio_langgraph.providers.shared.sound_files import seconds_of
from omniio_langgraph.registry.asset import UPLOAD, name_of

SAME = 0.8  # the share of a text's words that another must have, to be taken for it
OVERRUN = 0.25  # seconds; an edit that ends further from its original's last word has moved the words


@dataclass(frozen=True)
class _Timing:
    text: str
    start: float
    end: float
    scene: int | None = None
    speaker: str | None = None


@dataclass(frozen=True)
class _Recording:
    item: Input
    sentences: list[Sentence]  # none, where its words are not known
    is_timed: bool  # by its maker, and so exactly


def voice_of(job: Job, scenes: Sequence[Scene], speeches: Sequence[Input]) -> list[Sentence]:
    """Speech that was made, or else an attached recording. Either every sentence has a scene, or none has."""
    made = [item for item in speeches if item.asset["provider"] != UPLOAD]
    narration = {number: scene.narration for number, scene in enumerate(scenes) if scene.narration.strip()}
    chosen = made or speeches[: None if narration else 1]
    recordings = [_recording(job, item, bool(narration) or job.params["subtitles"] != "none") for item in chosen]
    if len(recordings) > 1 and narration and not made:  # of several attachments, those that say any of it
        recordings = [
            one for one in recordings if not one.sentences or by_words(one.sentences, narration)
        ] or recordings
    if unused := [item for item in speeches if all(item is not one.item for one in recordings)]:
        voice, names = name_of(recordings[0].item.asset), ", ".join(name_of(item.asset) for item in unused)
        job.notice(f"The video's voice is {voice}, so {names} is not heard. Name it as a scene's `sound` to hear it.")
    if not recordings:
        return []
    # A storyboard with no narration is read out as it is shown.
    script = narration or {number: scene.words for number, scene in enumerate(scenes) if made and scene.words.strip()}
    placed = _as_numbered(recordings, narration, len(scenes)) or _as_said(job, recordings, script, bool(narration))
    if not placed and not narration and len(recordings) == len(scenes) > 1:
        placed = [replace(line, scene=number) for number, one in enumerate(recordings) for line in _unplaced(one)]
    if not placed and narration:
        job.shortfall(
            "The voice does not follow the scenes, because what it says could not be matched with their narration. "
            "Give generate-speech the storyboard, or put the recording's own words in each scene's `narration`."
        )
    return _with_pauses(placed or [line for one in recordings for line in _unplaced(one)], recordings)


def _recording(job: Job, item: Input, listen: bool) -> _Recording:
    line = Sentence("", 0, 0, recording=item.path, may_hurry=item.asset["subtype"] == "speech")
    if timings := _timings(job, item):
        said = [replace(line, **vars(replace(one, speaker=one.speaker or ""))) for one in timings]
    else:
        said = [
            replace(line, text=one.text, start=one.start, end=one.end, speaker=one.speaker, words=one.words)
            for one in joined(said_in(job, item, listen=listen))
        ]
    return _Recording(item, said, bool(timings))


def _timings(job: Job, recording: Input) -> list[_Timing]:
    """A task gives its files and their timings in the same order. An edit may have kept its original's."""

    def is_sibling(item: Input) -> bool:
        return all(item.asset.get(key) == recording.asset.get(key) for key in ("turn_id", "sources", "params"))

    timings = [item for item in inputs_of(job, "text") if item.asset["subtype"] == "timings"]
    speeches = [item for item in inputs_of(job, "audio") if item.task == recording.task and is_sibling(item)]
    own = [item for item in timings if item.task == recording.task and is_sibling(item)]
    is_own = len(own) == len(speeches)
    if not is_own and (len(timings) != 1 or recording.asset["subtype"] != "edit"):
        return []
    try:
        file = own[speeches.index(recording)] if is_own else timings[0]
        lines = [one for one in TypeAdapter(list[_Timing]).validate_json(file.path.read_bytes()) if one.end > one.start]
    except ValidationError:
        raise ProviderError("The narration's timings need `text`, `start` and `end` in each entry.") from None
    spare = seconds_of(recording) - max((line.end for line in lines), default=0)
    return lines if is_own or abs(spare) < OVERRUN else []


def _as_numbered(recordings: Sequence[_Recording], narration: Script, scenes: int) -> list[Sentence]:
    """Timings name the scenes of the storyboard that was read out, which may not be this one."""
    lines = [line for one in recordings for line in one.sentences]
    numbers = [-1 if line.scene is None else line.scene for line in lines]
    if not all(one.is_timed for one in recordings) or not all(0 <= number < scenes for number in numbers):
        return []
    texts = (likeness(line.text, narration.get(number, "")) for line, number in zip(lines, numbers, strict=True))
    return lines if not narration or all(share >= SAME for share in texts) else []


def _as_said(job: Job, recordings: Sequence[_Recording], script: Script, is_asked: bool) -> list[Sentence]:
    """By the words where they are known, and otherwise by the pauses."""
    if not script:
        return []
    is_known, is_read = all(one.sentences for one in recordings), _were_read_from(job, recordings, script)
    if is_known:
        orders = [recordings, sorted(recordings, key=lambda one: _likeliest_scene(one, script))][: len(recordings)]
        tries = [by_words([line for one in order for line in one.sentences], script) for order in orders]
        if placed := max(tries, key=lambda lines: len({line.scene for line in lines})):
            unsaid = sorted(script.keys() - {line.scene for line in placed})
            if unsaid and is_asked:
                job.shortfall(f"The voice does not say the narration of {scenes_named(unsaid)}. Have it spoken too.")
            return _cleanly_cut(placed, recordings) if is_asked or not unsaid else []
    if not is_read and (is_known or not is_asked):
        return []
    if numbered := _as_numbered(recordings, {}, max(script) + 1):  # its maker has reworded the script
        return numbered
    if all(likeness(_prompt_of(one), " ".join(script.values())) >= SAME for one in recordings):
        recordings = sorted(recordings, key=lambda one: _likeliest_scene(one, script))
    phrases = [
        Sentence("", *span, recording=one.item.path, may_hurry=one.item.asset["subtype"] == "speech")
        for one in recordings
        for span in phrases_in(levels_of(one.item.path))
    ]
    if (placed := by_pauses(phrases, script)) and not is_read:
        job.shortfall(
            "The voice's words are not known, so it was shared among the scenes by its pauses, and may be out of "
            "step. Add its understand-audio notes to the inputs."
        )
    elif placed and len(script) > 1:
        job.notice("The voice came with no timings, so it was shared among the scenes by its pauses.")
    return placed


def _were_read_from(job: Job, recordings: Sequence[_Recording], script: Script) -> bool:
    """From this storyboard, or from a prompt that has its words."""
    stories = {item.asset["asset_id"] for item in inputs_of(job, "text") if item.asset["subtype"] == "storyboard"}
    return all(
        one.item.asset["subtype"] == "speech"
        and (
            (stories.intersection(one.item.asset["sources"]) and not job.params.get("content"))
            or likeness(_prompt_of(one), " ".join(script.values())) >= SAME
        )
        for one in recordings
    )


def _prompt_of(recording: _Recording) -> str:
    """Its start, which a result's description quotes unless its provider wrote another."""
    return recording.item.asset["description"].partition(":")[2]


def _likeliest_scene(recording: _Recording, script: Script) -> int:
    text = " ".join(line.text for line in recording.sentences) or _prompt_of(recording)
    return max(script, key=lambda number: likeness(text, script[number]) + likeness(script[number], text))


def _cleanly_cut(lines: Sequence[Sentence], recordings: Sequence[_Recording]) -> list[Sentence]:
    exact = {(line.recording, line.start, line.end) for one in recordings if one.is_timed for line in one.sentences}
    cut = []
    for path, run in groupby(lines, lambda line: line.recording):
        own = list(run)
        cut += own if all((path, line.start, line.end) in exact for line in own) else snapped(own, levels_of(path))
    return cut


def _unplaced(recording: _Recording) -> list[Sentence]:
    item, lines = recording.item, [replace(line, scene=None) for line in recording.sentences]
    if lines:
        return lines if recording.is_timed else snapped(lines, levels_of(item.path))
    may_hurry = item.asset["subtype"] == "speech"
    return [Sentence("", *span, recording=item.path, may_hurry=may_hurry) for span in phrases_of(item.path)]


def _with_pauses(lines: list[Sentence], recordings: Sequence[_Recording]) -> list[Sentence]:
    """Within a scene, a recording that was not made a sentence at a time runs on as it was spoken."""
    timed = {one.item.path for one in recordings if one.is_timed}
    return lines[:1] + [
        replace(line, pause=max(line.start - before.end, 0))
        if line.recording == before.recording and line.recording not in timed
        else line
        for before, line in pairwise(lines)
    ]
