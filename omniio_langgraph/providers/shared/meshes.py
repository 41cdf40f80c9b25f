"""What the providers of 3D skills share: reading the job's model, its labels, and the viewer page."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from omniio_langgraph.errors import ProviderError
from omniio_langgraph.execution.job import Input, Job
from omniio_langgraph.media.canvas.theme import Theme
from omniio_langgraph.media.content.copy import Copy
from omniio_langgraph.media.formats.names import file_name
from omniio_langgraph.media.mesh.labels import MOST_LABELS, choose_labels, part_names
from omniio_langgraph.media.mesh.load import load_model
from omniio_langgraph.media.mesh.model import Label, Model
from omniio_langgraph.media.mesh.stage import MOST_TRIANGLES, Stage, stage_of
from omniio_langgraph.media.mesh.viewer import VIEWER_TRIANGLES, viewer_page
from omniio_langgraph.providers.shared.brand import brand_of
from omniio_langgraph.providers.shared.inputs import inputs_of
from omniio_langgraph.registry.asset import name_of

COMPANION_FORMATS = ("mtl", "bin")
PARTS_LISTED = 12


def model_input(job: Job) -> Input:
    items = inputs_of(job, "3d")
    if models := [item for item in items if format_of(item) not in COMPANION_FORMATS]:
        return models[0]
    raise ProviderError(f"{name_of(items[0].asset)} is part of a model, not a model. Attach it with its OBJ or glTF.")


def format_of(item: Input) -> str:
    return str(item.asset["measured"]["format"])


def stem_of(item: Input) -> str:
    return Path(name_of(item.asset)).stem


def model_of(job: Job, item: Input) -> Model:
    """The model, standing as the `up` parameter says. The user is told of anything that could not be read."""
    job.progress(f"Reading {name_of(item.asset)}")
    model = load_model(item.path, format_of(item), item.companions, job.settings.limits)
    for remark in model.remarks:
        job.notice(remark)
    return replace(model, up=up, up_is_known=True) if (up := job.params.get("up")) else model


def staged(job: Job, model: Model, theme: Theme, most_triangles: int = MOST_TRIANGLES) -> Stage:
    stage = stage_of(model, theme, most_triangles)
    for remark in stage.model.remarks:
        job.notice(remark)
    return stage


def labels_of(job: Job, model: Model, stage: Stage, wanted: Sequence[Any], count: int | None) -> list[Label]:
    chosen = choose_labels(model, stage, wanted, count)
    if chosen.unplaced:
        parts = ", ".join(part_names(model)[:PARTS_LISTED])
        job.shortfall(
            f"No part of the model is called {', '.join(map(repr, chosen.unplaced))}, so that is not marked. "
            f"Give its `position`{f', or name one of: {parts}' if parts else ''}."
        )
    if chosen.measured:
        job.notice(
            "The model names too few parts, so the marks include its measured extremes. Name places to choose them."
        )
    if count is None and len(wanted or model.labels) > MOST_LABELS:
        job.notice(f"Only the first {MOST_LABELS} places are marked, since more could not be read.")
    if len(chosen.labels) < (count or 0) and "hotspot_count" in job.params:
        job.shortfall(f"The model has only {len(chosen.labels)} distinct places to mark, not {count}. Give positions.")
    return chosen.labels


def viewer_of(job: Job, theme: Theme, copy: Copy | None) -> Path:
    item = model_input(job)
    if others := [
        name_of(e.asset) for e in inputs_of(job, "3d") if e is not item and format_of(e) not in COMPANION_FORMATS
    ]:
        job.shortfall(f"A viewer shows one model, so {', '.join(others)} is left out. Ask for a viewer of each.")
    model = model_of(job, item)
    stage = staged(job, model, theme, VIEWER_TRIANGLES)
    labels = labels_of(job, model, stage, job.params["hotspots"] or [], job.params["hotspot_count"])
    from_name = " ".join(stem_of(item).replace("_", " ").replace("-", " ").split())
    title = job.params["headline"] or (copy and copy.headline) or model.title or from_name[:1].upper() + from_name[1:]
    copy = (copy or Copy(headline=title)).model_copy(update={"headline": title})
    page = viewer_page(model, stage, labels, theme, copy, brand_of(job).logo_on(theme.background))
    path = job.out / file_name(stem_of(item), "viewer", "html")
    path.write_text(page, "utf-8", newline="\n")  # a script's hash depends on its line endings
    return job.add_output(path, f"3D viewer of {name_of(item.asset)}")
