"""Pictures, video and sound as data URIs, in forms that every browser plays."""

import base64
import io
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.audio.io import stream_audio, write_audio
from omniio_langgraph.media.image.subject import subject_box
from omniio_langgraph.media.scratch import scratch_folder
from omniio_langgraph.media.video.encode import encode_video
from omniio_langgraph.media.video.frames import Clip
from omniio_langgraph.media.video.planes import Planes

PICTURE_QUALITY = 86  # no visible loss on photos, nor round a poster's lettering
COPY_BYTES = 40 * 2**20  # a larger video is encoded again, smaller, because the page must be read whole to open
MOST_BYTES = 150 * 2**20  # past this a browser may refuse the address that holds it
CLOSE_UP_PIXELS = 520  # the least that stays sharp across half a page
CLOSE_UP_SHARE = 0.45  # of the picture; any more would only repeat it
LOGO_SIDE = 800
VIDEO_SIDE = 1280
VIDEO_FPS = 30

Progress = Callable[[str, float], None]


@dataclass(frozen=True)
class Picture:
    source: str
    alt: str
    width: int
    height: int
    subject: tuple[float, float, float, float] = (0, 0, 1, 1)
    cut_out: bool = False
    close_up: str = ""  # its subject alone, where the picture is sharp enough for that

    @property
    def ratio(self) -> float:
        return round(self.width / self.height, 4)

    @property
    def focus(self) -> str:
        """The CSS position that keeps the subject in view under any crop that is large enough to hold it."""
        left, top, right, bottom = self.subject
        margins = ((left, 1 - right), (top, 1 - bottom))
        return " ".join(f"{before / (before + after) if before + after else 0.5:.0%}" for before, after in margins)


@dataclass(frozen=True)
class Recording:
    source: str
    label: str
    ratio: float | None = None  # None for sound alone
    still: str = ""
    seconds: float = 0


def data_uri(data: bytes, mime_type: str) -> str:
    return f"data:{mime_type};base64,{base64.b64encode(data).decode()}"


def picture_uri(image: Image.Image) -> str:
    """The picture as WebP, which keeps transparency and drops the camera's metadata."""
    packed = io.BytesIO()
    image.save(packed, "WEBP", quality=PICTURE_QUALITY, method=2)
    return data_uri(packed.getvalue(), "image/webp")


def embed_picture(image: Image.Image, alt: str, *, cropped: bool = False) -> Picture:
    """`cropped` says that the page may crop it, so its subject must be found."""
    clear = image.mode == "RGBA" and image.getchannel("A").histogram()[0] > image.width * image.height / 20
    left, top, right, bottom = subject_box(image) if cropped else (0, 0, 1, 1)
    subject = (left, top, right, bottom)
    close_up = _close_up(image, subject) if cropped and not clear else ""
    return Picture(picture_uri(image), alt, image.width, image.height, subject, clear, close_up)


def embed_logo(logo: Image.Image) -> Picture:
    """With no loss, which would show on its flat colours."""
    (logo := logo.copy()).thumbnail((LOGO_SIDE, LOGO_SIDE), Image.Resampling.LANCZOS)
    logo.save(packed := io.BytesIO(), "WEBP", lossless=True, method=1)
    return Picture(data_uri(packed.getvalue(), "image/webp"), "Logo", *logo.size)


def embed_video(path: Path, label: str, progress: Progress) -> Recording:
    with closing(Clip(path)) as clip:
        # Late enough for an opening title to have faded in.
        still = picture_uri(clip.picture(clip.at(min(1.5, clip.seconds / 3)), VIDEO_SIDE))
        if _plays_anywhere(path, clip):
            source = _file_uri(path, "video/mp4", path.name)
        else:
            with scratch_folder() as folder:
                sound = stream_audio(path) if clip.sound else None
                copy = encode_video(Path(folder, "copy.mp4"), _frames(clip, progress), fps=VIDEO_FPS, sound=sound)
                source = _file_uri(copy, "video/mp4", path.name)
        return Recording(source, label, round(clip.size[0] / clip.size[1], 4), still, clip.seconds)


def embed_sound(path: Path, label: str, mime_type: str) -> Recording:
    if mime_type == "audio/mpeg":
        return Recording(_file_uri(path, mime_type, path.name), label)
    with scratch_folder() as folder:
        copy = write_audio(Path(folder, "copy.mp3"), stream_audio(path))
        return Recording(_file_uri(copy, "audio/mpeg", path.name), label)


def _close_up(image: Image.Image, subject: tuple[float, float, float, float]) -> str:
    left, top, right, bottom = (share * side for share, side in zip(subject, image.size * 2, strict=True))
    side = max(right - left, bottom - top, CLOSE_UP_PIXELS)
    if side > min(image.size) or side**2 > image.width * image.height * CLOSE_UP_SHARE:
        return ""
    across = min(max((left + right - side) / 2, 0), image.width - side)
    down = min(max((top + bottom - side) / 2, 0), image.height - side)
    return picture_uri(image.crop((round(across), round(down), round(across + side), round(down + side))))


def _plays_anywhere(path: Path, clip: Clip) -> bool:
    container = clip.stream.container
    sounds = {track.codec_context.name for track in container.streams.audio if track.codec_context}
    picture = clip.codec == "h264" and clip.stream.pix_fmt in {"yuv420p", "yuvj420p"}
    return picture and sounds <= {"aac"} and "mp4" in container.format.name and path.stat().st_size <= COPY_BYTES


def _frames(clip: Clip, progress: Progress) -> Iterator[Planes]:
    scale = min(1, VIDEO_SIDE / max(clip.size))
    size = round(clip.size[0] * scale), round(clip.size[1] * scale)
    count = max(1, round(clip.seconds * VIDEO_FPS))
    for index in range(count):
        if index % VIDEO_FPS == 0:
            progress(f"Converting {clip.path.name} for the web", index / count)
        yield clip.planes(clip.at(index / VIDEO_FPS), size)


def _file_uri(path: Path, mime_type: str, name: str) -> str:
    if path.stat().st_size > MOST_BYTES:
        raise MediaError(f"{name} is too long to embed in a page (over {MOST_BYTES >> 20} MB). Trim it first.")
    return data_uri(path.read_bytes(), mime_type)
