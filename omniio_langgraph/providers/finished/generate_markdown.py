"""generate-markdown, from Markdown that the caller wrote."""

from pathlib import Path

from omniio_langgraph.execution.job import Job
from omniio_langgraph.media.content import TextFile
from omniio_langgraph.providers.declaration import ProviderDeclaration
from omniio_langgraph.providers.shared.markdown_file import save_markdown

PROVIDER = ProviderDeclaration()


def run(job: Job) -> Path:
    text = TextFile.model_validate(job.params["content"]).ended
    if (job.params["headline"] or "") not in text:
        job.notice("The text was saved as it is, so `headline` only names the file.")
    return save_markdown(job, text)
