"""render-3d: studio pictures of a model, a turntable video, or a dimensioned drawing."""

from collections.abc import Iterator
from pathlib import Path

from omniio_langgraph.errors import ProviderError
from omniio_langgraph.execution.job import Input, Job
from omniio_langgraph.media.canvas.typeset import Format
from omniio_langgraph.media.formats.names import file_name
from omniio_langgraph.media.mesh.camera import Camera, cameras_for
from omniio_langgraph.media.mesh.drafting.sheet import drawing_of
from omniio_langgraph.media.mesh.model import METRES, Array, Model, length_text
from omniio_langgraph.media.mesh.pictures import stills, turntable
from omniio_langgraph.media.video.encode import FPS, encode_video
from omniio_langgraph.media.video.planes import Size, frame_size
from omniio_langgraph.providers.declaration import ProviderDeclaration
from omniio_langgraph.providers.shared.meshes import labels_of, model_input, model_of, staged, stem_of, title_of
from omniio_langgraph.providers.shared.theme import report_missing_glyphs, theme_of
from omniio_langgraph.providers.shared.video_rendering import ratio_of
from omniio_langgraph.registry.asset import name_of

PROVIDER = ProviderDeclaration()

# For each kind: its ratio, its shorter side, and its formats with the usual one first.
USUAL = {
    "render": ("4:3", 1200, ("png", "jpg", "webp")),
    "drawing": ("297:210", 1654, ("pdf", "png")),
    "turntable": ("16:9", 720, ("mp4", "webm", "mov")),
}
TURN_SECONDS = 6
TURNTABLE_TRIANGLES = 300_000  # each is drawn in every frame, and more would be smaller than a pixel
MOST_MEGAPIXELS = 12  # a picture is drawn at four times its pixels
FOUND_LABELS = 3  # for a model that has none of its own
QUALITY = 93
LIKELY_METRES = (0.001, 10)  # the longest side of a part that is drawn
NOT_ON_A_DRAWING = ("views", "count", "labelled", "style", "aspect_ratio", "duration_seconds")


def run(job: Job) -> Path | list[Path]:
    kind, item = job.params["kind"], model_input(job)
    ratio, side, formats = USUAL[kind]
    if (format := job.params["format"] or formats[0]) not in formats:
        raise ProviderError(
            f"A {kind} cannot be {format.upper()}. Choose from: {', '.join(formats)}; or change `kind`."
        )
    if kind == "drawing":
        return _drawing(job, item, "pdf" if format == "pdf" else "png", job.params["resolution"] or side)
    size = frame_size(ratio_of(job.params["aspect_ratio"] or ratio), job.params["resolution"] or side)
    if size[0] * size[1] > MOST_MEGAPIXELS * 1e6:
        raise ProviderError(
            f"{size[0]}x{size[1]} is over the limit of {MOST_MEGAPIXELS} megapixels. Lower `resolution`."
        )
    draw = _turntable if kind == "turntable" else _stills
    return draw(job, item, model_of(job, item), size, format)


def _drawing(job: Job, item: Input, format: Format, height: int) -> Path:
    model, notes, unit = model_of(job, item), job.params["labels"] or [], job.params["unit"] or "mm"
    if not all(isinstance(note, str) for note in notes):
        raise ProviderError("On a drawing, `labels` are the notes in its title block. Give each as plain text.")
    if unused := [f"`{name}`" for name in NOT_ON_A_DRAWING if job.params[name]]:
        job.notice(f"A drawing chooses its own views, on white A4, so it does not use {', '.join(unused)}.")
    title, source = job.params["headline"] or title_of(item, model), name_of(item.asset)
    report_missing_glyphs(job, " ".join([title, *notes]))
    drawing = drawing_of(model, title=title, source=source, notes=notes, unit=unit, format=format, height=height)
    job.notice(f"The drawing shows, as measured on {source}: {drawing.summary}.")
    for remark in [*drawing.omissions, *_unit_doubts(model, source, unit)]:
        job.notice(remark)
    (path := job.out / file_name(stem_of(item), "drawing", format)).write_bytes(drawing.data)
    return job.add_output(path, f"Dimensioned drawing of {source}")


def _unit_doubts(model: Model, source: str, unit: str) -> list[str]:
    longest, taken = float(model.extents.max()), model.unit or unit
    is_likely = LIKELY_METRES[0] <= longest * METRES[taken] <= LIKELY_METRES[1]
    if not model.unit:
        reason = "states no unit"
    elif model.unit_is_nominal:
        reason = "is in metres only by glTF's rule, which many exporters ignore"
    elif is_likely:
        return []
    else:
        reason = "states its unit"
    unlikely = "" if is_likely else ", which is unlikely for a part"
    return [
        f"{source} {reason}, so its longest side is taken to be {length_text(longest, unit=taken)}{unlikely}. "
        f"If its numbers are not in {taken}, give their unit as edit-3d's `unit`, and draw the result."
    ]


def _stills(job: Job, item: Input, model: Model, size: Size, format: str) -> list[Path]:
    theme, headline, views = theme_of(job), job.params["headline"] or "", job.params["views"] or []
    stage, wanted = staged(job, model, theme), job.params["labels"] or []
    cameras = cameras_for(views, job.params["count"], job.params["projection"], job.take)
    if left_out := [view for view in views[len(cameras) :] if view not in views[: len(cameras)]]:
        job.shortfall(f"With {len(cameras)} pictures there is none of: {', '.join(left_out)}. Ask for more.")
    labels = []
    if wanted or job.params["labelled"]:
        labels = labels_of(job, model, stage, wanted, None if wanted or model.labels else FOUND_LABELS)
    report_missing_glyphs(job, " ".join([headline, *(f"{label.text} {label.note}" for label in labels)]))
    named = job.params["labelled"] or any(camera.orthographic for camera in cameras)
    captions = [_caption(model, camera) for camera in cameras] if named else []
    pictures = stills(stage, cameras, theme, size, headline=headline, labels=labels, captions=captions)
    paths: list[Path] = []
    for camera, picture in zip(cameras, pictures, strict=True):
        job.progress(f"Drawing the {camera.name} view", len(paths) / len(cameras))
        path = job.out / file_name(stem_of(item), camera.name.replace(" ", "-"), format)
        picture.save(path, quality=QUALITY)
        paths.append(job.add_output(path, f"{_view_name(camera)} of {name_of(item.asset)}"))
    return paths


def _turntable(job: Job, item: Input, model: Model, size: Size, format: str) -> Path:
    theme, headline = theme_of(job), job.params["headline"] or ""
    report_missing_glyphs(job, headline)
    if job.params["labels"] or job.params["labelled"]:
        job.notice("A turntable carries no labels. Ask for labelled renders, or a viewer with hotspots.")
    projection = "orthographic" if job.params["projection"] == "orthographic" else "perspective"
    start = cameras_for(job.params["views"] or [], 1, projection, job.take)[0]
    stage = staged(job, model, theme, TURNTABLE_TRIANGLES)
    count = round((job.params["duration_seconds"] or TURN_SECONDS) * FPS)

    def frames() -> Iterator[Array]:
        for index, frame in enumerate(turntable(stage, start, theme, size, count, headline)):
            job.progress("Drawing the turntable", index / count)
            yield frame

    path = encode_video(job.out / file_name(stem_of(item), "turntable", format), frames())
    return job.add_output(path, f"One full turn of {name_of(item.asset)}")


def _view_name(camera: Camera) -> str:
    return camera.name.capitalize() + " view" * (not camera.name.startswith("angle"))


def _caption(model: Model, camera: Camera) -> tuple[str, str]:
    """The view's name, and for one along an axis, what the model measures across and down the picture."""
    if not camera.orthographic:
        return _view_name(camera), ""
    if camera.yaw % 90 or camera.pitch % 90:
        return _view_name(camera), "Orthographic"
    across, down = abs(camera.rotation[:2]).round() @ model.dimensions
    return _view_name(camera), f"Orthographic · {length_text(across, down, unit=model.unit)}"
