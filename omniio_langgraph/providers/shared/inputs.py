"""Reading a job's inputs, for the providers that ship with the package."""

from typing import TypeVar

from pydantic import ValidationError

from omniio_langgraph.errors import MediaError
from omniio_langgraph.execution.job import Input, Job
from omniio_langgraph.media.content import FORMS, Content, Notes
from omniio_langgraph.media.content.sizes import size_problems
from omniio_langgraph.media.formats.modality import Modality
from omniio_langgraph.providers.shared.table_sources import with_sources

C = TypeVar("C", bound=Content)


def inputs_of(job: Job, *types: Modality) -> list[Input]:
    return [item for item in job.inputs if item.asset["type"] in types]


def content_of(job: Job, form: type[C]) -> C | None:
    """The job's content in this form, from its `content` parameter or else from a `write` task.

    A chart, table or sheet that names a `source` comes with that input's numbers.
    """
    if (given := job.params.get("content")) is not None:
        try:
            content: C | None = form.model_validate(given)
        except ValidationError:
            return None  # validation has shown that it fits another of the skill's forms
    else:
        content = next(iter(_written(job, form)), None)
    content = content and with_sources(content, job)
    if content and (problems := size_problems(content)):  # a writer's, or with a source's rows: no plan showed those
        raise MediaError(" ".join(problems))
    return content


def notes_of(job: Job) -> list[Notes]:
    return _written(job, Notes)


def notes_on(job: Job, subject: Input) -> Notes | None:
    """The notes among the job's inputs that were taken of this file."""
    for item in inputs_of(job, "text"):
        if item.asset["subtype"] == "notes" and not item.part and subject.asset["asset_id"] in item.asset["sources"]:
            return Notes.model_validate_json(item.path.read_bytes())
    return None


def texts_of(job: Job) -> list[str]:
    """The text inputs that are not whole typed content: answers, scripts and selected parts."""
    plain = [item for item in inputs_of(job, "text") if item.part or item.asset["subtype"] not in FORMS]
    return [item.path.read_text("utf-8") for item in plain]


def direction_of(job: Job) -> str:
    """What a generating skill is asked to make: the prompt, then any direction that a writer added."""
    return "\n".join(text for text in [job.prompt, *texts_of(job)] if text.strip())


def _written(job: Job, form: type[C]) -> list[C]:
    whole = [item for item in inputs_of(job, "text") if not item.part and FORMS.get(item.asset["subtype"]) is form]
    return [form.model_validate_json(item.path.read_bytes()) for item in whole]
