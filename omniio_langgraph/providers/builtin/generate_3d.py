"""generate-3d with no service: a model built from parts that the caller passes or the host model writes."""

from pathlib import Path

from omniio_langgraph.errors import MediaError, ProviderError
from omniio_langgraph.execution.job import Job
from omniio_langgraph.media.content.prose import as_markdown
from omniio_langgraph.media.content.shapes import Shapes
from omniio_langgraph.media.formats.names import file_name
from omniio_langgraph.media.image.pictures import open_picture
from omniio_langgraph.media.mesh.building import build_model
from omniio_langgraph.media.mesh.writing import model_files
from omniio_langgraph.providers.declaration import ProviderDeclaration
from omniio_langgraph.providers.model.model import Host, RepliesRejected
from omniio_langgraph.providers.model.prompting import prompt
from omniio_langgraph.providers.perception.senses import senses_for
from omniio_langgraph.providers.shared.inputs import content_of, direction_of, inputs_of, notes_of, notes_on

PROVIDER = ProviderDeclaration(takes="host", stand_in=True)

SEEING_PIXELS = 1568
CHARACTERS_PER_TOKEN = 1.5  # of the context that notes may fill: about half of it
_SETTING = "name a 3D service under `providers.generate-3d` in omniio.toml"


def run(job: Job, host: Host | None) -> Path:
    shapes = content_of(job, Shapes)
    if shapes is None:
        if host is None:
            raise ProviderError(
                "Making a 3D model needs a host model to describe its parts (`--model`), or the parts as `content`. "
                f"Or {_SETTING}."
            )
        shapes = _written(job, host)
        job.notice(f"The model is stylised: {host.name} built it from simple solids. For a sculpted one, {_SETTING}.")
    job.progress("Building the model")
    model = build_model(shapes)
    for remark in model.remarks:
        job.notice(remark)
    path = job.out / file_name(shapes.title, "model", "glb")
    path.write_bytes(model_files(model, "glb", path.stem)[path.name])
    return job.add_output(path, f"3D model: {shapes.title}" if shapes.title else "3D model")


def _written(job: Job, host: Host) -> Shapes:
    material = "\n\n".join([*map(as_markdown, notes_of(job)), *_seen(job, host)])
    if not (direction := direction_of(job)) and not material:
        raise ProviderError("Nothing says what to model. Describe the object, or attach a picture of it.")
    if len(material) > (room := int(host.context_tokens * CHARACTERS_PER_TOKEN)):
        job.notice(f"The source material is too long for {host.name}, so only its first {room:,} characters were used.")
    request = prompt(
        "generate-3d",
        direction=direction,
        material=material[:room],
        style=job.params["style"],
        take=job.take,
        feedback=job.feedback,
    )
    job.progress(f"Asking {host.name} for the parts")
    try:
        return host.ask([("system", job.instructions), ("user", request)], Shapes, _faults)
    except RepliesRejected as rejected:
        if isinstance(rejected.draft, Shapes):
            return rejected.draft  # building it either raises its fault or reports it
        raise


def _faults(shapes: Shapes) -> list[str]:
    try:
        return list(build_model(shapes).remarks)
    except MediaError as error:
        return [str(error)]


def _seen(job: Job, host: Host) -> list[str]:
    """A description of each picture that no notes describe."""
    unread = [item for item in inputs_of(job, "image") if not notes_on(job, item)]
    eyes = senses_for(job.settings, host, job).eyes
    if not unread:
        return []
    if eyes is None:
        job.shortfall(f"{host.name} cannot see, so the picture was not used. Describe it, or name a model that sees.")
        return []
    question = prompt("caption", small=True) if eyes.small else prompt("structure")
    descriptions = [eyes.look([open_picture(item.path, SEEING_PIXELS)], question) for item in unread]
    if eyes.small:
        job.notice(f"The picture was described by {eyes.label}, a small local model, so the likeness may be loose.")
    return [f"An attached picture shows: {text}" for text in descriptions]
