"""Bringing a service's file to the ratio, length and format that were asked for, and saying what that took."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from omniio_langgraph.errors import MediaError
from omniio_langgraph.execution.checks import RATIO_TOLERANCE, SECONDS_TOLERANCE
from omniio_langgraph.media.audio.io import RATE, read_audio
from omniio_langgraph.media.audio.mixing import fade, fit, is_seamless, loop, seamless
from omniio_langgraph.media.audio.streams import retimed
from omniio_langgraph.media.formats.names import file_name
from omniio_langgraph.media.formats.sniff import identify
from omniio_langgraph.media.image.finishing import ratio_of
from omniio_langgraph.media.image.pictures import flatten, open_picture
from omniio_langgraph.media.image.subject import crop_around, subject_box
from omniio_langgraph.media.video.encode import FPS, encode_video
from omniio_langgraph.media.video.footage import covering
from omniio_langgraph.media.video.frames import Clip
from omniio_langgraph.media.video.planes import Planes, frame_size
from omniio_langgraph.providers.services.adapter import Adapter
from omniio_langgraph.providers.shared.sound_files import loop_seconds, save_sound

SEAM_SECONDS = 0.5  # blended away where a loop's end meets its start
FADE_SECONDS = 1.5
SLOWEST = 2 / 3  # a clip that is too short is slowed this far, and past that repeated
UNNOTICED_SECONDS = 0.25  # a codec's padding is not worth a notice
JPEG_QUALITY = 92


def image(service: Adapter, source: Path) -> Path:
    job, picture = service.job, open_picture(source)
    if (ratio := job.params.get("aspect_ratio")) and not _has_shape(picture.size, ratio):
        job.notice(f"{service.name} made a {picture.width}x{picture.height} picture, which was cropped to {ratio}.")
        picture = picture.crop(crop_around(picture.size, subject_box(picture), ratio_of(ratio)))
    purpose, extension = job.params.get("purpose") or "picture", job.params.get("format") or "png"
    path = job.out / file_name(job.prompt, purpose, extension)
    if identify(source).format == extension and picture.size == open_picture(source).size:
        source.replace(path)  # as it came, with any content credentials
    else:
        (flatten(picture) if extension == "jpg" else picture).save(path, quality=JPEG_QUALITY)
    return job.add_output(path, _description(service, purpose), subtype=purpose)


def video(service: Adapter, source: Path) -> Path:
    job = service.job
    ratio, seconds, resolution = (job.params[name] for name in ("aspect_ratio", "duration_seconds", "resolution"))
    path = job.out / file_name(job.prompt, "clip", "mp4")
    with closing(Clip(source)) as clip:
        changes = [] if _has_shape(clip.size, ratio) else [f"cropped to {ratio}"]
        speed = min(1.0, max(clip.seconds / seconds, SLOWEST))
        if abs(clip.seconds - seconds) > SECONDS_TOLERANCE / 2:
            how = "cut" if speed == 1 else "slowed" if speed > SLOWEST else "slowed and repeated"
            changes.append(f"{how} to {seconds:g} s")
        made = f"{service.name} made a {clip.seconds:.3g} s clip of {clip.size[0]}x{clip.size[1]}"
        if changes:
            job.notice(f"{made}, which was {' and '.join(changes)}.")
        elif min(clip.size) < resolution * 0.95:  # models round to their own block size
            job.notice(f"{made}, below the {resolution}p that was asked for.")
        as_it_came = not changes and clip.codec == "h264" and identify(source).format == "mp4"
        if not as_it_came:
            track = loop(read_audio(source), RATE, seconds * speed) if clip.sound else None
            sound = None if track is None else retimed([fade(track, RATE, fade_out=0.1)], speed)
            encode_video(path, _frames(service, clip, speed), sound=sound)
    return job.add_output(source.replace(path) if as_it_came else path, _description(service, "clip"))


def sound(service: Adapter, source: Path, kind: str) -> Path:
    job, samples = service.job, read_audio(source)
    if not (made := len(samples) / RATE):
        raise MediaError("it holds no sound")
    looped, seconds = job.params["loop"], job.params["duration_seconds"] or made
    if looped:
        size = round(loop_seconds(seconds, job.params["format"]) * RATE)
        if len(samples) != size or not is_seamless(samples):
            seam = min(SEAM_SECONDS, seconds / 4)
            samples = fit(seamless(loop(samples, RATE, size / RATE + seam), RATE, seam), size)
    else:
        repeats = kind == "music" and seconds - made > UNNOTICED_SECONDS
        samples = loop(samples, RATE, seconds) if repeats else fit(samples, round(seconds * RATE))
        if repeats or made - seconds > UNNOTICED_SECONDS:
            samples = fade(samples, RATE, fade_out=min(FADE_SECONDS, seconds / 4))
    if abs(made - seconds) > UNNOTICED_SECONDS + looped * SEAM_SECONDS:
        how = "cut" if made > seconds else "repeated" if looped or kind == "music" else "padded with silence"
        job.notice(f"{service.name} made {made:.3g} s of {kind}, which was {how} to {seconds:g} s.")
    return save_sound(job, samples, job.prompt, kind, _description(service, kind), looped)


def mesh(service: Adapter, source: Path) -> Path:
    job = service.job
    path = source.replace(job.out / file_name(job.prompt, "model", identify(source).format))
    return job.add_output(path, _description(service, "3D model"))


def _frames(service: Adapter, clip: Clip, speed: float) -> Iterator[Planes]:
    params, subject = service.job.params, subject_box(clip.picture(clip.at(clip.seconds / 2), 512))
    left, top, right, bottom = crop_around(clip.size, subject, ratio := ratio_of(params["aspect_ratio"]))
    window = frame_size(ratio, min(params["resolution"], right - left, bottom - top))
    count = round(params["duration_seconds"] * FPS)
    for index in range(count):
        if not index % FPS:
            service.job.progress("Fitting the clip", index / count)
        yield covering(clip, index / FPS * speed % clip.seconds, window, subject)


def _has_shape(size: tuple[int, int], ratio: str) -> bool:
    return abs(size[0] / size[1] / ratio_of(ratio) - 1) <= RATIO_TOLERANCE


def _description(service: Adapter, what: str) -> str:
    return f"Generated {what} ({service.endpoint.model}): {service.job.prompt}".removesuffix(": ")
