"""What the providers of 3D skills share: reading the job's model, its labels, and putting it on a page."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from omniio_langgraph.errors import ProviderError
from omniio_langgraph.execution.job import Input, Job
from omniio_langgraph.media.canvas.pages.models import Exhibit
from omniio_langgraph.media.canvas.theme import Theme
from omniio_langgraph.media.mesh.labels import MOST_LABELS, choose_labels, part_names
from omniio_langgraph.media.mesh.load import load_model
from omniio_langgraph.media.mesh.materials import painted
from omniio_langgraph.media.mesh.model import Label, Model
from omniio_langgraph.media.mesh.stage import MOST_TRIANGLES, Stage, stage_of
from omniio_langgraph.media.mesh.viewer import VIEWER_TRIANGLES, exhibit_of
from omniio_langgraph.providers.shared.inputs import inputs_of
from omniio_langgraph.registry.asset import name_of

COMPANION_FORMATS = ("mtl", "bin")
PARTS_LISTED = 12


def model_inputs(job: Job) -> list[Input]:
    items = inputs_of(job, "3d")
    if models := [item for item in items if format_of(item) not in COMPANION_FORMATS]:
        return models
    raise ProviderError(f"{name_of(items[0].asset)} is part of a model, not a model. Attach it with its OBJ or glTF.")


def model_input(job: Job) -> Input:
    return model_inputs(job)[0]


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


def exhibited(
    job: Job,
    item: Input,
    theme: Theme,
    hotspots: Sequence[Any] = (),
    colour: str = "",
    home: tuple[float, float] | None = None,
) -> tuple[Model, Exhibit]:
    """`hotspots` are a written page's own. Otherwise the task's parameters mark its first model."""
    model = model_of(job, item)
    stage, is_first = staged(job, model, theme, VIEWER_TRIANGLES), item is model_input(job)
    wanted = hotspots or (is_first and job.params["hotspots"]) or []
    labels = labels_of(job, model, stage, wanted, None if hotspots else job.params["hotspot_count"])
    if hotspots and len(labels) != len(hotspots):
        raise ProviderError(
            f'A <model-viewer> takes up to {MOST_LABELS} hotspots, each with `data-position="x y z"` in the file\'s '
            f"coordinates, or a `data-part` among: {', '.join([*part_names(model)[:PARTS_LISTED], 'top', 'base'])}."
        )
    still = stage_of(painted(model, colour), theme, VIEWER_TRIANGLES) if colour else None
    return model, exhibit_of(stage, labels, title_of(item, model), home, still)


def title_of(item: Input, model: Model) -> str:
    words = " ".join(stem_of(item).replace("_", " ").replace("-", " ").split())
    return model.title or words[:1].upper() + words[1:]
