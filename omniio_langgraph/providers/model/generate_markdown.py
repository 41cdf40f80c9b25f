"""generate-markdown, by the host model, when nobody has written the text yet."""

from dataclasses import replace
from pathlib import Path

from omniio_langgraph.execution.job import Job
from omniio_langgraph.media.content import Document
from omniio_langgraph.providers.declaration import ProviderDeclaration
from omniio_langgraph.providers.model.attachments import attached_sources
from omniio_langgraph.providers.model.model import Host
from omniio_langgraph.providers.model.write import write
from omniio_langgraph.providers.shared.inputs import content_of, inputs_of
from omniio_langgraph.providers.shared.markdown_file import assemble_markdown, save_markdown
from omniio_langgraph.providers.shared.transcript import transcript_alone
from omniio_langgraph.providers.shared.write_spec import write_spec_of

PROVIDER = ProviderDeclaration(name="host", takes="host", takes_brief=True)


def run(job: Job, host: Host) -> Path:
    spec = write_spec_of(job)
    is_written = content_of(job, Document) or any(one.asset["subtype"] == "answer" for one in inputs_of(job, "text"))
    if is_written or (not job.brief.change and (not job.prompt.strip() or transcript_alone(spec))):
        return assemble_markdown(job)
    spec = replace(spec, form="markdown", sources=[*spec.sources, *attached_sources(job)])
    text = str(write(spec, host, "markdown"))
    first, _, rest = text.partition("\n")
    if first.strip() in ("```markdown", "```md") and rest.endswith("```"):
        text = rest.removesuffix("```").strip()
    return save_markdown(job, f"{text}\n")
