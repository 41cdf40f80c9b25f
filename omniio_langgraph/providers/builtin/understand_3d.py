"""understand-3d: a model's measured facts, rendered views and their caption."""

from PIL import Image

from omniio_langgraph.errors import MediaError, ProviderError, install_hint
from omniio_langgraph.execution.job import Input, Job
from omniio_langgraph.media.content.notes import Notes, Passage, PassageKind
from omniio_langgraph.media.formats.names import file_name
from omniio_langgraph.media.mesh.materials import surface_colours
from omniio_langgraph.media.mesh.model import Model
from omniio_langgraph.media.mesh.pictures import PLAIN_VIEWS, plain_views
from omniio_langgraph.media.mesh.survey import survey
from omniio_langgraph.providers.declaration import ProviderDeclaration
from omniio_langgraph.providers.model.prompting import prompt
from omniio_langgraph.providers.perception.senses import Eyes, Senses
from omniio_langgraph.providers.shared.meshes import format_of, model_input, model_of, stem_of
from omniio_langgraph.registry.asset import name_of

PROVIDER = ProviderDeclaration(takes="senses")


def run(job: Job, senses: Senses) -> str:
    item = model_input(job)
    model = model_of(job, item)
    notes = survey(model, format_of(item), name_of(item.asset))
    if job.params["detail"] == "full" or (job.params["detail"] == "brief" and senses.has_host):
        _look(job, senses.eyes, model, _views(job, item, model), notes)
    return notes.model_dump_json(exclude_defaults=True)


def _views(job: Job, item: Input, model: Model) -> list[Image.Image]:
    job.progress("Drawing the views")
    pictures = plain_views(model)
    for view, picture in zip(PLAIN_VIEWS, pictures, strict=True):
        picture.save(path := job.out / file_name(stem_of(item), view, "jpg"), quality=90)
        job.add_output(path, f"{view.capitalize()} view of {name_of(item.asset)}", subtype="view")
    return pictures


def _look(job: Job, eyes: Eyes | None, model: Model, pictures: list[Image.Image], notes: Notes) -> None:
    if eyes is None:
        notes.caveats.append(f"Models are not described without a model that sees. Run {install_hint('local')}.")
        job.notice(notes.caveats[-1])
        return
    coloured = any(surface_colours(piece) is not None for piece in model.pieces)
    asked: dict[PassageKind, str] = {"caption": ""}
    if job.params["question"]:
        asked["answer"] = job.params["question"]
    try:
        for kind, question in asked.items():
            about = {"views": PLAIN_VIEWS, "cloud": not model.triangles, "coloured": coloured, "question": question}
            shown = pictures[:1] if eyes.small else pictures  # a small model cannot compare pictures
            if text := eyes.look(shown, prompt("model-views", small=eyes.small, **about)).strip():
                notes.passages.append(Passage(text=text, kind=kind))
    except (MediaError, ProviderError) as error:
        notes.caveats.append(f"The views could not be looked at: {error}")
        (job.notice if job.params["detail"] == "brief" else job.shortfall)(f"{notes.source}: {notes.caveats[-1]}")
    if any(passage.kind in asked for passage in notes.passages):
        doubt = ", a small local model, and may be wrong" if eyes.small else ""
        notes.caveats.append(f"The description is of rendered views, by {eyes.label}{doubt}.")
