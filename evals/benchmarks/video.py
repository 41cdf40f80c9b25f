"""compose-video beside moviepy, and how composing and understanding grow with a video's length."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import av
from PIL import Image
from skimage import data

from evals.benchmarks.measuring import Figure, peak_megabytes, timed
from omniio_langgraph import OmniInput, create_omni_graph

MOVIEPY = "moviepy==2.2.1"  # in an environment of its own, since it needs an older Pillow than ours
PHOTOS = {
    "coffee": "The first cup",
    "chelsea": "Someone is watching",
    "rocket": "Ready on the pad",
    "astronaut": "Meet the commander",
    "hubble_deep_field": "Further out",
}
PHOTO_WIDTH = 2400
SCENE_SECONDS = 6
SLIDESHOW_SECONDS, LONG_SLIDESHOW_SECONDS = 30, 300
SHORT_FILM_SECONDS, LONG_FILM_SECONDS = 360, 3600
FILM_RESOLUTION = 360  # so that the hour fits in the time that a benchmark may take
FLAT = 1.25  # the most that peak memory may grow at ten times the length


def run() -> list[Figure]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        files = [*(_photo(folder, name) for name in PHOTOS), _music(folder)]
        return [*_composing(folder, files), *_understanding(folder, files)]


def _composing(folder: Path, files: list[Path]) -> list[Figure]:
    warm_up = _slideshow(1, files)
    short, long = (
        measured(folder / f"slideshow-{seconds}", warm_up, _slideshow(seconds, files))
        for seconds in (SLIDESHOW_SECONDS, LONG_SLIDESHOW_SECONDS)
    )
    baseline = _moviepy_seconds(files, short["file"], folder / "moviepy.mp4")
    return [
        Figure("30-second 720p slideshow", short["seconds"], "s"),
        Figure("the same slideshow with moviepy", baseline, "s"),
        Figure("slideshow against moviepy", baseline / short["seconds"], "times faster", at_least=6),
        Figure("5-minute 720p slideshow", long["seconds"], "s"),
        Figure("peak memory for 30 seconds of slideshow", short["peak"], "MB"),
        Figure("peak memory for 5 minutes over that", long["peak"] / short["peak"], "times", at_most=FLAT),
    ]


def _understanding(folder: Path, files: list[Path]) -> list[Figure]:
    """Scenes, keyframes and the kind of sound. Captions are of a fixed few frames, and transcription is timed apart."""
    [reel] = _deliver(folder / "reel", _slideshow(SLIDESHOW_SECONDS, files, resolution=FILM_RESOLUTION))
    short, long = (
        measured(folder / f"film-{seconds}", _watching(reel), _watching(repeated(reel, seconds)))
        for seconds in (SHORT_FILM_SECONDS, LONG_FILM_SECONDS)
    )
    found = json.loads(Path(long["file"]).read_bytes())["facts"]["scenes"]
    growth = LONG_FILM_SECONDS / SHORT_FILM_SECONDS
    return [
        Figure("understanding six minutes of 360p video", short["seconds"], "s"),
        Figure("understanding an hour", long["seconds"], "s"),
        Figure("time for an hour over six minutes", long["seconds"] / short["seconds"], "times", at_most=growth),
        Figure("scenes found of the hour's 600", found, "scenes", at_least=570, at_most=630),
        Figure("peak memory for understanding six minutes", short["peak"], "MB"),
        Figure("peak memory for an hour over that", long["peak"] / short["peak"], "times", at_most=FLAT),
    ]


def slideshow_reel(folder: Path, **params: Any) -> tuple[Path, Path]:
    """Half a minute of moving photographs, and its music."""
    folder.mkdir()
    files = [*(_photo(folder, name) for name in PHOTOS), _music(folder)]
    return _deliver(folder / "reel", _slideshow(SLIDESHOW_SECONDS, files, **params))[0], files[-1]


def _photo(folder: Path, name: str) -> Path:
    """Enlarged to the size that a camera gives."""
    picture, path = Image.fromarray(getattr(data, name)()), folder / f"{name}.jpg"
    picture.resize((PHOTO_WIDTH, PHOTO_WIDTH * picture.height // picture.width)).save(path, quality=92)
    return path


def _music(folder: Path) -> Path:
    return _deliver(folder / "music", work_of("generate-music", [], duration_seconds=SLIDESHOW_SECONDS))[0]


def _slideshow(seconds: int, files: list[Path], **params: Any) -> dict[str, Any]:
    titles = list(PHOTOS.values())
    shown = [number % len(titles) for number in range(max(1, seconds // SCENE_SECONDS))]
    content = {"scenes": [{"title": titles[index], "picture": index} for index in shown]}
    return work_of("compose-video", files, content=content, duration_seconds=seconds, transition="fade", **params)


def _watching(film: Path) -> dict[str, Any]:
    return work_of("understand-video", [film], detail="brief")


def work_of(skill: str, files: list[Path], **params: Any) -> dict[str, Any]:
    task = {"id": "task", "skill": skill, "inputs": [file.name for file in files], "params": params}
    return {"files": list(map(str, files)), "plan": {"tasks": [task]}}


def repeated(reel: Path, seconds: int) -> Path:
    """The reel's packets over and over, which needs no encoding."""
    path = reel.with_name(f"film-{seconds}.mp4")
    with av.open(str(path), "w") as film:
        for start in range(0, seconds, SLIDESHOW_SECONDS):
            with av.open(str(reel)) as source:
                streams = list(film.streams) or [film.add_stream_from_template(stream) for stream in source.streams]
                for packet in source.demux():
                    if packet.stream and packet.pts is not None and packet.dts is not None and packet.pts >= 0:
                        shift = round(start / packet.time_base)
                        packet.pts, packet.dts = packet.pts + shift, packet.dts + shift
                        packet.stream = streams[packet.stream.index]
                        film.mux(packet)
    return path


def _moviepy_seconds(files: list[Path], ours: str, path: Path) -> float:
    script = Path(__file__).with_name("baselines") / "moviepy_slideshow.py"
    *photos, music = map(str, files)
    brief = {"photos": dict(zip(photos, PHOTOS.values(), strict=True)), "music": music, "seconds": SLIDESHOW_SECONDS}
    command = ["uv", "run", "--no-project", "--isolated", "--quiet", "--with", MOVIEPY, "python", str(script)]
    seconds = float(subprocess.check_output([*command, json.dumps(brief), str(path)]).split()[-1])
    check_same_encoding(Path(ours), path)
    return seconds


def check_same_encoding(ours: Path, theirs: Path, frames_apart: int = 0) -> None:
    (settings, frames), (their_settings, their_frames) = _encoding(ours), _encoding(theirs)
    if settings != their_settings or abs(frames - their_frames) > frames_apart:
        raise RuntimeError(f"The two videos differ: {frames} and {their_frames} frames, {settings ^ their_settings}")


def _encoding(path: Path) -> tuple[set[str], int]:
    """Its size and the settings that x264 writes into what it makes, and its frames."""
    settings = path.read_bytes().partition(b"options: ")[2].partition(b"\0")[0].decode().split()
    with av.open(str(path)) as media:
        video = media.streams.video[0]
        return {f"{video.width}x{video.height}", *settings}, video.frames


def _deliver(workspace: Path, work: dict[str, Any]) -> list[Path]:
    given = OmniInput(messages=[], attachments=list(map(Path, work["files"])), plan=work["plan"])
    out = create_omni_graph(workspace=workspace).invoke(given)
    if out["status"] != "done":
        raise RuntimeError(" ".join(out["problems"]))
    return [workspace / out["assets"][asset_id]["path"] for asset_id in out["deliverables"]]


def measured(workspace: Path, warm_up: dict[str, Any], work: dict[str, Any]) -> dict[str, Any]:
    """In a process of its own, so that the peak is its own too."""
    command = [sys.executable, "-m", "evals.benchmarks.video", str(workspace), json.dumps(warm_up), json.dumps(work)]
    return {"peak": peak_megabytes(command), **json.loads(workspace.with_suffix(".json").read_bytes())}


def _time(workspace: Path, warm_up: dict[str, Any], work: dict[str, Any]) -> None:
    """Loading the libraries is left out of the time, as it is for moviepy."""
    _deliver(workspace, warm_up)
    files: list[Path] = []
    seconds = timed(lambda: files.extend(_deliver(workspace, work)))
    workspace.with_suffix(".json").write_text(json.dumps({"seconds": seconds, "file": str(files[0])}))


if __name__ == "__main__":
    _time(Path(sys.argv[1]), *map(json.loads, sys.argv[2:]))
