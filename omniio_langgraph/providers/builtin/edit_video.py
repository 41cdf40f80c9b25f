"""edit-video: trim, join, retime, reframe or convert clips, or take frames or the sound out of them."""

import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

from omniio_langgraph.errors import ProviderError
from omniio_langgraph.execution.job import Input, Job
from omniio_langgraph.media.audio.io import FORMATS, RATE, Samples, write_audio
from omniio_langgraph.media.audio.transcript import clock
from omniio_langgraph.media.content.sizes import check_size
from omniio_langgraph.media.formats.names import file_name
from omniio_langgraph.media.image.finishing import ratio_of
from omniio_langgraph.media.image.pictures import JPEG_QUALITY
from omniio_langgraph.media.video.canvas import Canvas
from omniio_langgraph.media.video.cutting import Cut, Piece, within
from omniio_langgraph.media.video.encode import FPS, encode_video, padded, standard_rate
from omniio_langgraph.media.video.gif import GIF_FPS, encode_gif
from omniio_langgraph.media.video.logo import logo_layer
from omniio_langgraph.media.video.planes import Planes, Size, even, picture_of
from omniio_langgraph.media.video.soundtrack import bed, gain_to, mixed
from omniio_langgraph.media.video.stage import mosaic
from omniio_langgraph.providers.declaration import ProviderDeclaration
from omniio_langgraph.providers.shared.brand import brand_of
from omniio_langgraph.providers.shared.inputs import inputs_of
from omniio_langgraph.providers.shared.sound_files import range_of, seconds_of
from omniio_langgraph.providers.shared.video_sound import role_of
from omniio_langgraph.registry.asset import UPLOAD, name_of

PROVIDER = ProviderDeclaration()

GIF_SIDE = 480  # pixels; a GIF has no compression to speak of
GIF_SAMPLES, LOGO_SAMPLES = 12, 6
UNDER = -27.0  # LUFS of a sound that is mixed under a clip's own
ROUNDING = 0.06  # seconds by which a clip may fall short of the asked length unremarked
LARGEST_SIDE = 8192  # the most that H.264 players decode
_TIME = r"(?:\d+:){0,2}\d+(?:\.\d+)?"


def run(job: Job) -> Path | list[Path]:
    clips, params = inputs_of(job, "video"), job.params
    turns = int(params["rotate"]) // 90
    fit = params["fit"] or ("crop" if params["aspect_ratio"] or len(clips) == 1 else "blur")
    cut = Cut(_pieces(job, clips), _size(job, clips[0], turns), params["speed"], fit, turns)
    name, extension = Path(name_of(clips[0].asset)).stem, params["format"]
    if extension in ("png", "jpg"):
        return _stills(job, _with_logo(job, cut), name)
    check_size("seconds", cut.seconds, job.settings.limits.duration_seconds)
    if params["count"] or params["times"]:
        raise ProviderError("`count` and `times` take still frames out of a video. Set `format` to png or jpg.")
    path = job.out / file_name(name, "sound" if extension in FORMATS else "edit", extension)
    if extension in FORMATS:
        if (sound := _sound(job, cut)) is None:
            raise ProviderError(f"{name_of(clips[0].asset)} has no sound to take out. Attach a video that has some.")
        if (job.params["brand"] or {}).get("logo"):
            job.notice("The result is only sound, so it has no logo.")
        write_audio(path, padded(sound, round(cut.seconds * RATE)))
        return job.add_output(path, f"The sound of {name_of(clips[0].asset)}", subtype="sound")
    cut = _with_logo(job, cut)
    if extension == "gif":
        samples = list(map(picture_of, cut.frames(_evenly(cut, GIF_SAMPLES))))
        encode_gif(path, map(picture_of, _frames(job, cut, Fraction(GIF_FPS))), samples)
    else:
        fps = standard_rate(clips[0].asset["measured"].get("fps") or FPS)
        encode_video(path, _frames(job, cut, fps), fps=fps, sound=_sound(job, cut))
    names = " and ".join(name_of(clip.asset) for clip in clips)
    return job.add_output(path, f"{cut.seconds:.1f} seconds edited from {names}")


def _pieces(job: Job, clips: list[Input]) -> list[Piece]:
    """All times are those of the clips laid end to end, before any change of speed."""
    joined = [Piece(clip.path, 0, seconds_of(clip), clip.asset["measured"]["sound"]) for clip in clips]
    total, name = sum(piece.seconds for piece in joined), name_of(clips[0].asset) if len(clips) == 1 else "The video"
    start, end = range_of(job, total, name)
    spans = [(max(a, start), min(b, end or total)) for a, b in _spans(job, "keep") or [(0, total)]]
    for first, last in _spans(job, "remove"):
        spans = [part for a, b in spans for part in ((a, min(b, first)), (max(a, last), b))]
    pieces = [piece for span in spans for piece in within(joined, *span)]
    if not pieces:
        raise ProviderError(f"{name} lasts {total:.1f} s, and these times leave nothing of it. Check them.")
    asked_end = max([job.params["end"] or 0, *(last for _, last in _spans(job, "keep"))])
    if asked_end > total + ROUNDING:
        job.notice(f"{name} ends at {total:.1f} s, before the {asked_end:g} s that was asked for.")
    if not (seconds := job.params["duration_seconds"]):
        return pieces
    if (left := sum(piece.seconds for piece in pieces) / job.params["speed"]) < seconds - ROUNDING:
        job.shortfall(f"Only {left:.1f} s of video is there, not {seconds:g} s. Slow it down, or join another clip.")
    return within(pieces, 0, seconds * job.params["speed"])


def _spans(job: Job, parameter: str) -> list[tuple[float, float]]:
    spans = []
    for text in job.params[parameter] or ():
        match = re.fullmatch(rf"\s*({_TIME})\s*(?:-|–|to)\s*({_TIME})\s*", str(text))
        if not match or _seconds(match[1]) >= _seconds(match[2]):
            raise ProviderError(
                f'{text!r} in `{parameter}` is not a stretch of time. Write it as "5-12" or "0:05-1:12".'
            )
        spans.append((_seconds(match[1]), _seconds(match[2])))
    return spans


def _seconds(time: object) -> float:
    if not re.fullmatch(_TIME, text := str(time).strip()):
        raise ProviderError(f'{time!r} is not a time. Write it in seconds, or as "1:12".')
    return float(sum(float(part) * 60**place for place, part in enumerate(reversed(text.split(":")))))


def _size(job: Job, first: Input, turns: int) -> Size:
    """The first clip's size, or its largest crop of the asked ratio, unless a size is given."""
    width, height = (first.asset["measured"][side] for side in ("width", "height")[:: -1 if turns % 2 else 1])
    across, down, shape = job.params["width"], job.params["height"], job.params["aspect_ratio"]
    ratio = ratio_of(shape) if shape else across / down if across and down else width / height
    whole = job.params["fit"] in ("blur", "pad")
    natural = min(width, height) * max(ratio, 1) if whole else min(width, height * ratio)
    if job.params["format"] == "gif":
        natural = min(natural, GIF_SIDE * min(ratio, 1))
    wide = across or (down * ratio if down else natural)
    # Sides must be even, so a small picture grows a little until it can have the ratio.
    sizes = [(even(wide + more), even((wide + more) / ratio)) for more in range(0, 200 if shape else 1, 2)]
    size = next((size for size in sizes if abs(size[0] / size[1] / ratio - 1) < 0.008), sizes[0])
    if max(size) > LARGEST_SIDE:
        raise ProviderError(f"{size[0]}x{size[1]} is larger than players can show. Keep within {LARGEST_SIDE} pixels.")
    if (across or size[0], down or size[1]) != size:
        job.notice(f"The size is {size[0]}x{size[1]}, since a video's sides must be even and keep its ratio.")
    return (size[1], size[0]) if turns % 2 else size


def _with_logo(job: Job, cut: Cut) -> Cut:
    """The configuration's logo is left off stills, and off our own films, which have it already."""
    brand, is_asked = brand_of(job), bool((job.params["brand"] or {}).get("logo"))
    is_ours = all(
        clip.asset["subtype"] != "shot" and clip.asset["provider"] != UPLOAD for clip in inputs_of(job, "video")
    )
    if not brand.logo or (not is_asked and (is_ours or job.params["format"] in ("png", "jpg"))):
        return cut
    canvas = Canvas((cut.size[1], cut.size[0]) if cut.turns % 2 else cut.size)
    under = mosaic(list(map(picture_of, cut.frames(_evenly(cut, LOGO_SAMPLES)))), canvas.page)
    without = "" if is_asked else ' To leave it out, set `brand` to {"logo": null}.'
    job.notice(f"The brand's logo is set in the top right corner.{without}")
    return replace(cut, logo=logo_layer(brand, canvas, under))


def _frames(job: Job, cut: Cut, fps: Fraction) -> Iterator[Planes]:
    count = max(1, round(cut.seconds * fps))
    for index, frame in enumerate(cut.frames(float(index / fps) for index in range(count))):
        if index % FPS == 0:
            job.progress("Editing the video", index / count)
        yield frame


def _sound(job: Job, cut: Cut) -> Iterator[Samples] | None:
    given = inputs_of(job, "audio")
    choice = job.params["sound"] or ("replace" if given else "keep")
    if choice in ("replace", "mix") and not given:
        raise ProviderError(f"There is no sound to {choice} with. Add an audio file to the inputs.")
    sounds = cut.sounds() if choice in ("keep", "mix") else []
    own = bool(sounds)
    for item in given if choice in ("replace", "mix") else ():
        role = role_of(job, item)
        gain = gain_to(UNDER, item.path) if own and role == "music" else 1
        sounds += bed(item.path, seconds_of(item), cut.seconds, gain, repeats=role == "music")
    return mixed(sounds, [], cut.seconds) if sounds else None


def _evenly(cut: Cut, count: int) -> list[float]:
    return [cut.seconds * (number + 0.5) / count for number in range(count)]


def _stills(job: Job, cut: Cut, name: str) -> list[Path]:
    times = sorted(map(_seconds, job.params["times"] or ())) or _evenly(cut, job.params["count"] or 1)
    if times[-1] > cut.seconds + ROUNDING:
        raise ProviderError(
            f"The video lasts {cut.seconds:.1f} s, so it has no frame at {times[-1]:g} s. Ask for less."
        )
    paths = []
    for number, (time, frame) in enumerate(zip(times, cut.frames(times), strict=True), 1):
        job.progress("Taking frames", number / len(times))
        path = job.out / file_name(name, f"frame-{number}", job.params["format"])
        picture_of(frame).save(path, quality=JPEG_QUALITY)
        paths.append(job.add_output(path, f"The frame at {clock(time)}", subtype="frame"))
    return paths
