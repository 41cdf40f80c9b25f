"""edit-3d: closing, scaling, painting and converting a model."""

import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np

from omniio_langgraph.errors import ProviderError
from omniio_langgraph.execution.job import COMPANION, Input, Job
from omniio_langgraph.media.mesh.closing import closed
from omniio_langgraph.media.mesh.headers import gltf_tree
from omniio_langgraph.media.mesh.materials import painted
from omniio_langgraph.media.mesh.model import METRES, Model, length_text
from omniio_langgraph.media.mesh.writing import fitted, losses, model_files
from omniio_langgraph.providers.declaration import ProviderDeclaration
from omniio_langgraph.providers.shared.meshes import format_of, model_input, model_of, stem_of
from omniio_langgraph.registry.asset import name_of

PROVIDER = ProviderDeclaration()

EDITS = ("close", "scale", "size", "unit", "colour", "finish", "up")
DIMENSIONS = ("width", "height", "depth")
NOT_KEPT = ("animations", "skins", "cameras")  # of a glTF


def run(job: Job) -> Path:
    item = model_input(job)
    source, stem = format_of(item), stem_of(item)
    model = model_of(job, item)
    format = job.params["format"] or ("ply" if source == "xyz" and job.params["close"] else source)
    path = job.out / f"{stem}.{format}"
    if format == source and not item.companions and not any(job.params[name] for name in EDITS):
        return job.add_output(Path(shutil.copyfile(item.path, path)), f"{name_of(item.asset)}, unchanged")

    if job.params["close"]:
        job.progress("Closing the surface")
        model, how = closed(model)
        job.notice(how)
    model = painted(_scaled(job, model), job.params["colour"], job.params["finish"])
    for name, data in model_files(model, format, stem).items():
        (job.out / name).write_bytes(data)
        if name != path.name:
            job.add_output(job.out / name, f"Part of {path.name}; keep them in one folder", subtype=COMPANION)
    for loss in [*losses(model, format), *_motion_lost(item)]:
        job.notice(loss)
    written = fitted(model, format)
    size = length_text(*written.dimensions, unit=written.unit)
    if job.params["scale"] or job.params["size"] or job.params["unit"]:
        job.notice(f"{path.name} now measures {size} (width, height, depth).")
    return job.add_output(path, f"{name_of(item.asset)} as {format.upper()}, {size}")


def _scaled(job: Job, model: Model) -> Model:
    factor, size, along = job.params["scale"], job.params["size"], job.params["along"]
    if factor and size:
        raise ProviderError("`scale` and `size` both set how large the model is. Give one of them.")
    if size:
        present = model.dimensions.max() if along == "longest" else model.dimensions[DIMENSIONS.index(along)]
        if not present:
            raise ProviderError(f"The model is flat, with no {along} to scale. Set `along` to another dimension.")
        factor = size / present
    if unit := job.params["unit"]:
        if not size and model.unit not in ("", unit) and not model.unit_is_nominal:
            job.notice(
                f"The file's numbers were in {model.unit}, and it measured {model.size_text}. `unit` reads them as "
                f"{unit} instead, which multiplies its size by {METRES[unit] / METRES[model.unit]:g}. To keep its "
                "size, leave `unit` out: each format gets the unit that it needs."
            )
        model = replace(model, unit=unit, unit_is_nominal=False)
    return model.moved(np.eye(3) * factor) if factor else model


def _motion_lost(item: Input) -> list[str]:
    tree = gltf_tree(item.path) if format_of(item) in ("glb", "gltf") else {}
    lost = [name for name in NOT_KEPT if tree.get(name)]
    return [f"The model is written in its rest pose, without its {' or '.join(lost)}."] if lost else []
