"""Opening a delivered file with ordinary libraries: is it what its tag says, and is there anything in it?"""

import ast
from dataclasses import dataclass, field
from pathlib import Path

import av
import lxml.html
import numpy as np
import trimesh
from PIL import Image

from evals.metrics import browser, signals
from evals.metrics.office import document_text
from evals.metrics.previews import companions_of, previews_of

_RATIOS = ((1, 1), (4, 5), (5, 4), (2, 3), (3, 2), (3, 4), (4, 3), (9, 16), (16, 9))
_FRAMES_SEEN = 4
_HAND_WRITTEN = 5000  # characters; a longer script is a library, and not the answer


class Blank(Exception):
    """The file decodes, and holds nothing."""


@dataclass
class Opened:
    measured: list[str] = field(default_factory=list)
    words: str = ""
    quality: float | None = None
    frames: list[Image.Image] = field(default_factory=list)  # whose lettering is still to be read
    has_sound: bool = False


def open_file(modality: str, path: Path) -> Opened:
    """Raises Blank, or whatever the decoder raises."""
    readers = {"image": _image, "audio": _audio, "video": _video, "document": _document, "code": _code}
    opened = readers.get(modality, _mesh)(path)
    opened.measured.insert(0, f"{path.suffix.lstrip('.').lower()} file")
    return opened


def _shape(width: int, height: int) -> list[str]:
    near = [f"ratio {x}:{y}" for x, y in _RATIOS if abs(width / height / (x / y) - 1) < 0.01]
    return [f"{width}x{height} pixels", *near]


def _image(path: Path) -> Opened:
    with previews_of(path, 1)[0] if path.suffix.lower() == ".svg" else Image.open(path) as file:
        picture = Image.alpha_composite(Image.new("RGBA", file.size, "grey"), file.convert("RGBA")).convert("RGB")
    if signals.is_flat(picture):
        raise Blank
    return Opened(_shape(*picture.size), quality=signals.picture_quality(picture), frames=[picture])


def _sound(path: Path) -> signals.Samples:
    with av.open(str(path)) as container:
        mono = av.AudioResampler("flt", "mono", signals.RATE)
        frames = container.decode(audio=0) if container.streams.audio else ()
        parts = [part.to_ndarray()[0] for frame in frames for part in mono.resample(frame)]
    return np.concatenate(parts, dtype=np.float32) if parts else np.zeros(0, np.float32)


def _audio(path: Path) -> Opened:
    with av.open(str(path)) as container:
        if not container.streams.audio or any(stream.frames > 1 for stream in container.streams.video):
            raise ValueError("not a sound file")
    if signals.is_silent(sound := _sound(path)):
        raise Blank
    return Opened([f"{round(len(sound) / signals.RATE)} seconds"], quality=signals.sound_quality(sound), has_sound=True)


def _video(path: Path) -> Opened:
    with av.open(str(path)) as container:
        if container.format.name.endswith(("_pipe", "image2", "gif")):
            raise ValueError("a picture")
        seconds, frames = (container.duration or 0) / av.time_base, list[Image.Image]()
        for frame in container.decode(video=0):
            if len(frames) < _FRAMES_SEEN and (frame.time or 0) >= seconds * (len(frames) + 0.5) / _FRAMES_SEEN:
                frames.append(Image.fromarray(frame.to_ndarray(format="rgb24")))
    if not (shown := [frame for frame in frames if not signals.is_flat(frame)]):
        raise Blank
    has_sound = not signals.is_silent(_sound(path))
    measured = [f"{round(seconds)} seconds", *_shape(*shown[0].size), "with sound" if has_sound else "silent"]
    quality = sum(map(signals.picture_quality, shown)) / len(frames)
    return Opened(measured, quality=quality, frames=shown, has_sound=has_sound)


def _document(path: Path) -> Opened:
    text, pages, pictures = document_text(path)
    frames = [picture for picture in pictures if not signals.is_flat(picture)]
    if not (text.strip() or frames):
        raise Blank
    return Opened([f"{pages} pages"] if pages else [], text, frames=frames[:_FRAMES_SEEN])


def _code(path: Path) -> Opened:
    source = path.read_text("utf-8")
    if "\0" in source:
        raise ValueError("not text")
    if path.suffix in (".py", ".python") and not ast.parse(source).body:
        raise Blank
    if not source.strip():
        raise Blank
    return _page(path, source) if path.suffix.lower() in (".html", ".htm") else Opened(words=source)


def _page(path: Path, source: str) -> Opened:
    """The words that a browser shows, and the page's own scripts, which are all that tells what its buttons do."""
    page = lxml.html.document_fromstring(source.encode(), lxml.html.HTMLParser(encoding="utf-8"))
    scripts = [text.strip() for text in page.xpath("//script/text()") if len(text) < _HAND_WRITTEN]
    if browser.chromium():
        shown = browser.shown_text(path, companions_of(path))
    else:
        shown = " ".join(page.xpath("//body//text()[not(ancestor::script | ancestor::style | ancestor::*[@hidden])]"))
    if not shown.strip() and _shows_nothing(path):
        raise Blank
    return Opened(words="\nScript: ".join([" ".join(shown.split()), *filter(None, scripts)]))


def _shows_nothing(page: Path) -> bool:
    if not browser.chromium():
        return all(map(signals.is_flat, previews_of(page, 1)))
    return all(signals.is_flat(picture) for _, picture in browser.screenfuls(page, companions_of(page), 2)[0])


def _mesh(path: Path) -> Opened:
    scene = trimesh.load_scene(path)
    if scene.is_empty or not scene.extents.any():
        raise Blank
    size = " by ".join(f"{side:.3g}" for side in scene.extents)
    return Opened([f"size {size}"], quality=signals.mesh_quality(scene.to_mesh()))
