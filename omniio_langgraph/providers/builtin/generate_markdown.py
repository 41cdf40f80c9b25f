"""generate-markdown, from text that is already written."""

from pathlib import Path

from omniio_langgraph.execution.job import Job
from omniio_langgraph.providers.declaration import ProviderDeclaration
from omniio_langgraph.providers.shared.markdown_file import assemble_markdown

PROVIDER = ProviderDeclaration()


def run(job: Job) -> Path:
    return assemble_markdown(job)
