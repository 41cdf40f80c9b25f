"""understand-video: a video's facts, scenes, keyframes, lettering and transcript."""

from collections.abc import Mapping
from contextlib import closing
from copy import copy
from pathlib import Path
from typing import Any

from omniio_langgraph.errors import MediaError, ProviderError, install_hint
from omniio_langgraph.execution.job import Input, Job
from omniio_langgraph.media.audio.speech import Span
from omniio_langgraph.media.audio.transcript import clock
from omniio_langgraph.media.content.notes import FoundTable, Notes, Passage, PassageKind
from omniio_langgraph.media.formats.names import file_name
from omniio_langgraph.media.image import ocr
from omniio_langgraph.media.image.pictures import JPEG_QUALITY, open_picture
from omniio_langgraph.media.video.frames import Clip
from omniio_langgraph.media.video.scenes import distinct, find_scenes, keyframe_times, spread
from omniio_langgraph.providers.declaration import ProviderDeclaration
from omniio_langgraph.providers.model.prompting import prompt
from omniio_langgraph.providers.perception.hearing import hear
from omniio_langgraph.providers.perception.senses import Eyes, Senses
from omniio_langgraph.providers.shared.inputs import inputs_of
from omniio_langgraph.providers.shared.sound_files import range_of
from omniio_langgraph.registry.asset import name_of

PROVIDER = ProviderDeclaration(takes="senses")

KEYFRAME_PIXELS = 1920
SEEING_PIXELS = 1024
SMALL_CAPTIONS = 3  # a local model takes seconds for each
HOST_CAPTIONS = 8

Keyframes = Mapping[float, Path]


def run(job: Job, senses: Senses) -> str:
    item, detail = inputs_of(job, "video")[0], job.params["detail"]
    measured, name = item.asset["measured"], name_of(item.asset)
    start, end = range_of(job, measured["seconds"], name)
    span = Span(start, end or measured["seconds"])
    sound = "with sound" if measured["sound"] else "silent"
    summary = f"A {clock(round(measured['seconds']))} video, {measured['width']}x{measured['height']}, {sound}."
    notes = Notes(source=name, summary=summary, facts=_facts(measured))
    if detail == "facts":
        return notes.model_dump_json(exclude_defaults=True)
    if start or end:
        notes.caveats.append(f"Only {clock(span.start)} to {clock(span.end)} was watched.")
    if detail not in ("speech", "words"):
        _watch(job, senses, item, span, notes)
    if measured["sound"]:
        listening = copy(job)  # it shares the job's notices
        listening.params = job.params | {"detail": "full" if detail == "speech" else detail}
        heard = hear(listening, senses, item, start, end)
        notes.summary = f"{summary.removesuffix('sound.')}{heard.summary}."
        notes.facts |= heard.facts
        notes.passages += heard.passages
        notes.tables += heard.tables
        notes.caveats += heard.caveats
    else:
        notes.caveats.append("The video has no sound track, so there is no transcript.")
    return notes.model_dump_json(exclude_defaults=True)


def _facts(measured: Mapping[str, Any]) -> dict[str, Any]:
    return {
        "duration": f"{round(measured['seconds'], 2):g} seconds",
        "resolution": f"{measured['width']}x{measured['height']}",
        "width": measured["width"],
        "height": measured["height"],
        "frame rate": f"{measured['fps']:.4g} frames a second",
        "format": measured["format"].upper(),
        "sound": "yes" if measured["sound"] else "none",
    }


def _watch(job: Job, senses: Senses, item: Input, span: Span, notes: Notes) -> None:
    scenes = find_scenes(item.path, *span, lambda share: job.progress("Finding the scenes", share))
    rows = [
        [str(number), str(round(float(start), 3)), str(round(float(end), 3))]
        for number, (start, end) in enumerate(scenes, 1)
    ]
    notes.facts["scenes"] = len(scenes)
    notes.tables.append(FoundTable(title="Scenes", header=["Scene", "Start (s)", "End (s)"], rows=rows))
    keyframes = {}
    with closing(Clip(item.path)) as clip:
        notes.facts["codec"] = clip.codec.upper().replace("H264", "H.264")
        for number, time in enumerate(keyframe_times(scenes, job.params["keyframes"]), 1):
            job.progress("Taking keyframes", None)
            path = job.out / file_name(Path(notes.source).stem, f"keyframe-{number}", "jpg")
            clip.picture(clip.at(time), KEYFRAME_PIXELS).save(path, quality=JPEG_QUALITY)
            keyframes[time] = job.add_output(path, f"{notes.source} at {clock(time)}", subtype="keyframe")
        if clip.damaged:
            _tell(job, notes, f"Parts of {notes.source} are damaged, and were stepped over.")
    notes.facts["keyframes at"] = [clock(time) for time in keyframes]
    if len(scenes) > len(keyframes):
        notes.caveats.append(
            f"Only {len(keyframes)} of {len(scenes)} scenes were looked at. Raise `keyframes` for more."
        )
    if job.params["detail"] == "full" or senses.has_host:
        _look(job, senses.eyes, keyframes, notes)
        _read(job, keyframes, notes)
        notes.passages.sort(key=lambda passage: passage.start or 0)


def _look(job: Job, eyes: Eyes | None, keyframes: Keyframes, notes: Notes) -> None:
    if eyes is None:
        return _tell(job, notes, f"Frames are not described without a model that sees. Run {install_hint('local')}.")
    times, question = distinct(keyframes), job.params["question"]
    chosen = [times[index] for index in spread(len(times), SMALL_CAPTIONS if eyes.small else HOST_CAPTIONS)]
    try:
        for time in chosen:
            job.progress(f"Looking at {clock(time)}", None)
            picture = open_picture(keyframes[time], SEEING_PIXELS)
            _note(notes, eyes.look([picture], prompt("caption", small=eyes.small)), "caption", time)
        if question and eyes.small:  # it cannot compare pictures, so it is asked of one
            time = chosen[len(chosen) // 2]
            picture = open_picture(keyframes[time], SEEING_PIXELS)
            _note(notes, eyes.look([picture], prompt("look", small=True, question=question)), "answer", time)
        elif question:
            pictures = [open_picture(keyframes[time], SEEING_PIXELS) for time in times]
            answer = eyes.look(pictures, prompt("watch", times=list(map(clock, times)), question=question))
            notes.passages.append(Passage(text=answer.strip(), kind="answer", place="keyframes"))
    except (MediaError, ProviderError) as error:
        notes.caveats.append(f"The frames could not be looked at: {error}")
        job.shortfall(f"{notes.source}: {notes.caveats[-1]}")
    if notes.passages:
        doubt = ", a small local model, and may be wrong" if eyes.small else ""
        notes.caveats.append(f"Descriptions are of single frames, by {eyes.label}{doubt}.")
    return None


def _read(job: Job, keyframes: Keyframes, notes: Notes) -> None:
    if not ocr.can_read_lettering():
        return _tell(
            job, notes, f"Lettering in video is not read without the local extra. Run {install_hint('local')}."
        )
    before = ""
    for time, path in keyframes.items():
        job.progress(f"Reading the lettering at {clock(time)}", None)
        text = "\n".join(line.text for line in ocr.read_lettering(open_picture(path)))
        _note(notes, text if text != before else "", "lettering", time)
        before = text
    if any(passage.kind == "lettering" for passage in notes.passages):
        notes.caveats.append(ocr.CAVEAT)
    return None


def _note(notes: Notes, text: str, kind: PassageKind, time: float) -> None:
    if text.strip():
        notes.passages.append(Passage(text=text.strip(), kind=kind, place=clock(time), start=round(time, 2)))


def _tell(job: Job, notes: Notes, message: str) -> None:
    notes.caveats.append(message)
    job.notice(message)
