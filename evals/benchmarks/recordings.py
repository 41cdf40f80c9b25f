"""Cutting and captioning beside the ffmpeg program, replacing the sound, and how memory grows with length."""

import json
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import av
import numpy as np
from langgraph.checkpoint.memory import InMemorySaver

from evals.agents.coder.kit import ffmpeg
from evals.benchmarks.measuring import Figure, timed
from evals.benchmarks.video import FLAT, check_same_encoding, measured, repeated, slideshow_reel, work_of
from omniio_langgraph import Job, OmniInput, create_omni_graph
from omniio_langgraph.media.video.encode import CODECS, FPS, THREADS

SHORT, LONG = 300, 3000  # seconds
LONG_RESOLUTION = 240  # so that fifty minutes fit in the time that a benchmark may take
SENTENCE, CUT_EVERY = 3, 5  # seconds, and sentences
WORDS = ("the", "heap", "needs", "water", "leaves", "and", "patience")


def run() -> list[Figure]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        reel, music = slideshow_reel(folder / "sharp")
        talk = repeated(reel, SHORT)
        small = slideshow_reel(folder / "small", resolution=LONG_RESOLUTION)[0]
        return [*_captioning(folder, talk), *_new_sound(folder, talk, music), *_memory(folder, small)]


def _sentences(seconds: int) -> Iterator[dict[str, Any]]:
    """Each ends in its own number, by which it can be quoted."""
    for number in range(seconds // SENTENCE):
        texts = [*WORDS, f"{1000 + number}."]
        starts = (SENTENCE * number + np.linspace(0.2, SENTENCE - 0.5, len(texts))).round(2).tolist()
        words = [(text, start, start + 0.28) for text, start in zip(texts, starts, strict=True)]
        yield {"kind": "speech", "text": " ".join(texts), "start": starts[0], "end": words[-1][2], "words": words}


def _captioning(folder: Path, talk: Path) -> list[Figure]:
    """The transcript is given by a provider that answers at once, and counts its calls."""
    sentences, calls = list(_sentences(SHORT)), list[str]()

    def transcript(job: Job) -> str:
        calls.append(job.skill)
        return json.dumps({"passages": sentences})

    workspace = folder / "captions"
    graph = create_omni_graph(
        workspace=workspace, checkpointer=InMemorySaver(), providers={"understand-video": transcript}
    )
    files: list[Path] = []

    def edit(**params: Any) -> None:
        given = OmniInput(messages=[], attachments=[talk], plan=work_of("edit-video", [talk], **params)["plan"])
        out = graph.invoke(given, {"configurable": {"thread_id": "talk"}})
        if out["status"] != "done":
            raise RuntimeError(" ".join(out["problems"]))
        files[:] = [workspace / out["assets"][asset_id]["path"] for asset_id in out["deliverables"]]

    edit(subtitles="burnt", duration_seconds=2)  # loads the libraries
    before, cut = len(calls), sentences[1::CUT_EVERY]
    params = {"remove_words": [one["text"] for one in cut], "subtitles": "both"}
    lit = timed(lambda: edit(**params, subtitle_style="words"))
    ours = timed(lambda: edit(**params))
    theirs = _ffmpeg_seconds(talk, files, [int(one["start"]) for one in cut], folder / "ffmpeg.mp4")
    return [
        Figure("20 cuts by quotation and captions on 5 minutes of 720p", ours, "s"),
        Figure("the same with the ffmpeg program", theirs, "s"),
        Figure("cutting and captioning against ffmpeg", ours / theirs, "times as long", at_most=1.3),
        Figure("with each word lit, against ffmpeg's plain lines", lit / theirs, "times as long"),
        Figure("transcriptions for two more edits", len(calls) - before, "calls", at_most=0),
    ]


def _ffmpeg_seconds(talk: Path, ours: list[Path], cuts: list[int], path: Path) -> float:
    video, subtitles = ours
    with av.open(str(video)) as media:
        frames = media.streams.video[0].frames
    kept = "not(" + "+".join(f"gte(t,{start})*lt(t,{start + SENTENCE})" for start in cuts) + ")"
    picture = f"select='{kept}',setpts=N/{FPS}/TB,subtitles={subtitles.name}:force_style='BorderStyle=3'"
    codec, options, sound_codec = CODECS[".mp4"]
    command = [
        str(ffmpeg()),
        "-v",
        "error",
        "-i",
        str(talk),
        "-vf",
        picture,
        "-af",
        f"aselect='{kept}',asetpts=N/SR/TB",
    ]
    command += ["-c:v", codec, "-preset", options["preset"], "-crf", options["crf"], "-threads", str(THREADS)]
    command += ["-r", str(FPS), "-frames:v", str(frames), "-c:a", sound_codec, "-aac_coder", "fast", "-b:a", "128k"]
    seconds = timed(
        lambda: subprocess.run([*command, "-movflags", "+faststart", str(path)], cwd=subtitles.parent, check=True)
    )
    check_same_encoding(video, path, frames_apart=FPS)
    return seconds


def _new_sound(folder: Path, talk: Path, music: Path) -> list[Figure]:
    warm_up = work_of("edit-video", [talk, music], duration_seconds=1)
    copied = measured(folder / "copied", warm_up, work_of("edit-video", [talk, music]))["seconds"]
    # Leaving out the last frame is the least that has the picture encoded again.
    encoded = measured(folder / "encoded", warm_up, work_of("edit-video", [talk, music], end=-1 / FPS))["seconds"]
    return [
        Figure("a new sound track on 5 minutes of 720p", copied, "s"),
        Figure("that against encoding the picture again", encoded / copied, "times faster", at_least=10),
    ]


def _memory(folder: Path, reel: Path) -> list[Figure]:
    peaks = []
    for seconds in (SHORT, LONG):
        talk, subtitles, sentences = repeated(reel, seconds), folder / f"{seconds}.vtt", list(_sentences(seconds))
        cues = (f"{_stamp(one['start'])} --> {_stamp(one['end'])}\n{one['text']}" for one in sentences)
        subtitles.write_text("\n\n".join(["WEBVTT", *cues]), "utf-8")
        remove = [f"{one['start']}-{one['end']:.2f}" for one in sentences[1::CUT_EVERY]]
        warm_up = work_of("edit-video", [reel], duration_seconds=1)
        work = work_of("edit-video", [talk, subtitles], subtitles="burnt", remove=remove)
        peaks.append(measured(folder / f"memory-{seconds}", warm_up, work)["peak"])
    return [
        Figure("peak memory to cut and caption 5 minutes of 240p", peaks[0], "MB"),
        Figure("peak memory for 50 minutes over that", peaks[1] / peaks[0], "times", at_most=FLAT),
    ]


def _stamp(seconds: float) -> str:
    return f"00:{int(seconds // 60):02}:{seconds % 60:06.3f}"
