"""generate-code, from source that the caller wrote."""

from pathlib import Path

from omniio_langgraph.execution.job import Job
from omniio_langgraph.media.content import TextFile
from omniio_langgraph.providers.declaration import ProviderDeclaration
from omniio_langgraph.providers.model.syntax import check_syntax
from omniio_langgraph.providers.shared.source_names import extension_of, source_name

PROVIDER = ProviderDeclaration()


def run(job: Job) -> Path:
    text = TextFile.model_validate(job.params["content"]).ended
    name = source_name(job, f"program{extension_of(job.params['language'] or '')}")
    (path := job.out / name).write_text(text, "utf-8", newline="\n")
    if (verdict := check_syntax(name, text)).fault:
        job.shortfall(f"{name} is saved, but has a syntax error: {verdict.fault}.")
    job.notice(f"{name} has not been run. {verdict.extent}")
    return job.add_output(path, f"Source file {name}")
