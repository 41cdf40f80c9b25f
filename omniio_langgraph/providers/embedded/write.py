"""write, with no model: the request's and the notes' own words, picked and arranged."""

from collections.abc import Callable

from omniio_langgraph.execution.job import Job
from omniio_langgraph.media.content import Content
from omniio_langgraph.providers.commission import commission_of
from omniio_langgraph.providers.extractive.copy import write_copy
from omniio_langgraph.providers.extractive.material import Material
from omniio_langgraph.providers.extractive.storyboard import write_storyboard

WRITERS: dict[str, Callable[[Material], Content | str]] = {
    "copy": write_copy,
    "storyboard": write_storyboard,
}


def run(job: Job) -> str:
    material = Material(commission_of(job))
    written = WRITERS[material.commission.form](material)
    if material.is_for_children:
        job.notice(
            "The shortest, plainest sentences were picked for young readers. Rewording them needs a model (--model)."
        )
    return written if isinstance(written, str) else written.model_dump_json()
