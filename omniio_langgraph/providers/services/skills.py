"""Each skill on any service: turn the job into a request that the model can take, then conform what comes back."""

import math
from collections.abc import Callable
from pathlib import Path

import numpy as np
from PIL import Image, ImageFilter, ImageOps

from omniio_langgraph.errors import ProviderError
from omniio_langgraph.execution.job import Job, Result
from omniio_langgraph.execution.secrecy import explain
from omniio_langgraph.media.audio.io import Samples, read_audio
from omniio_langgraph.media.content.storyboard import Storyboard
from omniio_langgraph.media.image.finishing import ratio_of
from omniio_langgraph.media.image.pictures import flatten, open_picture
from omniio_langgraph.media.image.subject import crop_around, plain_ground, subject_box
from omniio_langgraph.providers.model.prompting import prompt
from omniio_langgraph.providers.services import conform
from omniio_langgraph.providers.services.adapter import Adapter, Attachment, GenerationRequest, Utterance, adapter_for
from omniio_langgraph.providers.services.endpoint import Endpoint
from omniio_langgraph.providers.services.senses import attached, understand
from omniio_langgraph.providers.shared.casting import cast, wishes_of
from omniio_langgraph.providers.shared.inputs import content_of, direction_of, inputs_of
from omniio_langgraph.providers.shared.narration import LONGEST_LINE, narrate
from omniio_langgraph.providers.shared.spoken_lines import Line, lines_of
from omniio_langgraph.providers.shared.theme import theme_of
from omniio_langgraph.providers.shared.vocals import wants_vocals
from omniio_langgraph.providers.web.hits import query_of, save_hits

REFERENCE_PIXELS = 2048  # generators take no more from a reference
MOST_REFERENCES = 8  # within every image model's limit
KEPT = 0.85  # of a subject's box, which has a margin, for a crop to count as whole
CONTEXT_CHARACTERS = 300  # a sentence or two on each side is enough to carry the intonation


def serve(endpoint: Endpoint, job: Job) -> Result:
    service = adapter_for(endpoint.tuned(picture=bool(_pictures(job))), job)
    try:
        return _SKILLS.get(endpoint.skill, understand)(service)
    except ProviderError:
        raise
    except Exception as error:
        if not service.has_answered:  # so nothing was billed, and the next provider may try
            raise ProviderError(explain(error)) from None
        if isinstance(error, OSError):  # our own disk's fault: a remote job is kept for the next run
            raise
        job.remember_remote_job(None)  # the same job would give the same answer
        raise service.unknown(f"The answer of {{name}} could not be used ({error})") from error
    finally:
        service.client.close()


def _image(service: Adapter) -> Path:
    job, background = service.job, service.job.params.get("purpose") == "background"
    theme = theme_of(job) if background else None
    direction = direction_of(job) if background else _described(job)
    words = _prompt(job, direction=direction, background=background, theme=theme)
    pictures = [attached(picture, REFERENCE_PIXELS) for picture in _opened(job, MOST_REFERENCES)]
    return conform.image(service, service.image(GenerationRequest(words, pictures, _ratio(service))))


def _video(service: Adapter) -> Path:
    job, ratio = service.job, _ratio(service)
    if (paths := _pictures(job)) and any(item.part for item in job.inputs):  # a storyboard's shots take turns
        pictures = [open_picture(paths[(job.take - 1) % len(paths)], REFERENCE_PIXELS)]
    else:
        pictures = _opened(job, 1)
    frames = [_first_frame(picture, ratio or "16:9") for picture in pictures]
    words = _prompt(job, direction=direction_of(job) if frames else _described(job), first_frame=bool(frames))
    resolution = _at_least(job.params["resolution"], service.endpoint.resolutions)
    wanted = GenerationRequest(words, frames, ratio, _length(service), int(resolution))
    return conform.video(service, service.video(wanted))


def _music(service: Adapter) -> Path:
    job, story = service.job, content_of(service.job, Storyboard)
    direction = f"{direction_of(job)}\n{story.music if story else ''}".strip()
    wishes = {
        "mood": job.params["mood"] or job.params["style"],
        "tempo": job.params["tempo"],
        "loop": job.params["loop"],
    }
    seconds = job.params["duration_seconds"] + (conform.SEAM_SECONDS if job.params["loop"] else 0)
    instrumental = not wants_vocals(job, f"{job.params['mood'] or ''}\n{direction}")
    words = _prompt(job, direction=direction, seconds=seconds, instrumental=instrumental, **wishes)
    wanted = GenerationRequest(words, seconds=_length(service, seconds), instrumental=instrumental)
    return conform.sound(service, service.music(wanted), "music")


def _effect(service: Adapter) -> Path:
    return conform.sound(
        service, service.effect(GenerationRequest(_described(service.job), seconds=_length(service))), "sound"
    )


def _speech(service: Adapter) -> list[Path]:
    """A request for each sentence: services give no times, and subtitles and `fit_seconds` need exact ones."""
    job, lines = service.job, lines_of(service.job)
    advice = f"Name more of {service.name}'s voices under `voices` in omniio.toml."
    voices = cast(job, lines, wishes_of(job, lines), service.voices_for, advice)
    scripts = {speaker: " ".join(line.text for line in lines if line.speaker == speaker) for speaker in voices}
    reached = dict.fromkeys(voices, 0)

    def speak(line: Line) -> Samples:
        script = scripts[line.speaker]
        start = max(script.find(line.text, reached[line.speaker]), reached[line.speaker])
        end = reached[line.speaker] = start + len(line.text)
        before, after = script[max(start - CONTEXT_CHARACTERS, 0) : start], script[end : end + CONTEXT_CHARACTERS]
        path = service.speech(Utterance(line.text, voices[line.speaker] or None, before.strip(), after.strip()))
        sound = read_audio(path, channels=1)
        path.unlink()
        return sound

    speaker = f"a synthetic voice ({service.endpoint.model})"
    return narrate(job, speak, service.endpoint.max_characters or LONGEST_LINE, voice=speaker)


def _mesh(service: Adapter) -> Path:
    job = service.job
    pictures = [attached(picture, REFERENCE_PIXELS) for picture in _opened(job, 1)]
    return conform.mesh(
        service, service.mesh(GenerationRequest(direction_of(job) if pictures else _described(job), pictures))
    )


def _search(service: Adapter) -> list[Path]:
    if hits := service.search(query := query_of(service.job)):
        return save_hits(service.job, hits)
    raise ProviderError(f"{service.name} found nothing for {query[:120]!r}. Try fewer or other words.")


_SKILLS: dict[str, Callable[[Adapter], Result]] = {
    "generate-image": _image,
    "generate-video": _video,
    "generate-music": _music,
    "generate-sfx": _effect,
    "generate-speech": _speech,
    "generate-3d": _mesh,
    "search": _search,
}


def _prompt(job: Job, **values: object) -> str:
    return prompt(job.skill, style=job.params.get("style"), feedback=job.feedback, **values)


def _described(job: Job) -> str:
    if direction := direction_of(job):
        return direction
    raise ProviderError(f"{job.skill} was not told what to make. Give the task a prompt.")


def _pictures(job: Job) -> list[Path]:
    """A background takes only its colours from the user's pictures, so they stay on this machine."""
    return [] if job.params.get("purpose") == "background" else [item.path for item in inputs_of(job, "image")]


def _opened(job: Job, most: int) -> list[Image.Image]:
    if len(paths := _pictures(job)) > most:
        job.notice(f"Of {len(paths)} pictures, the model was given only the first{f' {most}' if most > 1 else ''}.")
    return [open_picture(path, REFERENCE_PIXELS) for path in paths[:most]]


def _first_frame(picture: Image.Image, ratio: str) -> Attachment:
    """In the clip's shape, or the model would crop it blindly. The backdrop is extended rather than the subject cut."""
    picture, shape = flatten(picture), ratio_of(ratio)
    width = max(picture.width, picture.height * shape)
    size = round(width), round(width / shape)
    if ground := plain_ground(picture):
        return attached(ImageOps.pad(picture, size, color=ground), REFERENCE_PIXELS)
    left, top, right, bottom = subject = subject_box(picture)
    cropped = picture.crop(crop_around(picture.size, subject, shape))
    if min(cropped.width / picture.width / (right - left), cropped.height / picture.height / (bottom - top)) >= KEPT:
        return attached(cropped, REFERENCE_PIXELS)
    across, down = size[0] - picture.width, size[1] - picture.height
    edges = np.pad(
        np.asarray(picture), [(down // 2, down - down // 2), (across // 2, across - across // 2), (0, 0)], "edge"
    )
    frame = Image.fromarray(edges).filter(ImageFilter.GaussianBlur(max(size) / 25))
    frame.paste(picture, (across // 2, down // 2))
    return attached(frame, REFERENCE_PIXELS)


def _ratio(service: Adapter) -> str | None:
    if not (asked := service.job.params.get("aspect_ratio")):
        return None
    nearest: str = min(service.endpoint.ratios or [asked], key=lambda r: abs(math.log(ratio_of(r) / ratio_of(asked))))
    return nearest


def _length(service: Adapter, seconds: float | None = None) -> float | None:
    """The shortest length on offer that is long enough, since cutting is better than stretching."""
    if not (seconds := seconds or service.job.params.get("duration_seconds")):
        return None
    shortest, longest = service.endpoint.seconds or (0, math.inf)
    return _at_least(min(max(seconds, shortest), longest), service.endpoint.lengths)


def _at_least(wanted: float, offered: tuple[float, ...]) -> float:
    return min((value for value in offered if value >= wanted), default=max(offered, default=wanted))
