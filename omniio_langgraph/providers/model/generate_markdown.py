"""generate-markdown, by the host model, when nobody has written the text yet."""

import re
from dataclasses import replace
from pathlib import Path

from omniio_langgraph.execution.brief import NEW_PROMPT
from omniio_langgraph.execution.job import Job
from omniio_langgraph.media.content import Document
from omniio_langgraph.media.formats.names import file_name
from omniio_langgraph.providers.declaration import ProviderDeclaration
from omniio_langgraph.providers.model.attachments import attached_sources
from omniio_langgraph.providers.model.model import Host
from omniio_langgraph.providers.model.write import write
from omniio_langgraph.providers.shared.inputs import content_of, inputs_of
from omniio_langgraph.providers.shared.markdown_file import assemble_markdown
from omniio_langgraph.providers.shared.transcript import transcript_alone
from omniio_langgraph.providers.shared.write_spec import write_spec_of

PROVIDER = ProviderDeclaration(name="host", takes="host", takes_brief=True)

_FINISHED = re.compile(r"# \S.*\n\s*\S")  # a title, and something under it
# A request may be laid out in Markdown too. A file that only looks like one costs a call, in which the model keeps it.
_LABEL = r"(?:your )?(?:task|goal|objective|instructions?|request|prompt|role|brief):?[ \t]*$"
_ORDER = (
    r"(?:please|you are|i (?:need|want)|write|draft|create|make|generate|compose|produce|prepare|give|list|explain"
    r"|describe|outline|summari[sz]e|translate|compare)\b"
)
_REQUEST = re.compile(rf"^#+ {_LABEL}|\A# (?:.*\n\s*(?:#.*\n\s*)*)?{_ORDER}", re.IGNORECASE | re.MULTILINE)


def run(job: Job, host: Host) -> Path:
    spec = write_spec_of(job)
    is_written = content_of(job, Document) or any(one.asset["subtype"] == "answer" for one in inputs_of(job, "text"))
    if is_written or (not job.brief.change and (not job.prompt.strip() or transcript_alone(spec))):
        return assemble_markdown(job)
    text = job.prompt.strip()
    is_finished = _FINISHED.match(text) and not _REQUEST.search(text) and not job.inputs
    if is_finished and (not job.brief.change or job.brief.change.startswith(NEW_PROMPT)):
        job.notice("The prompt was saved as typed. To have a file written from it, do not open it with a # title.")
        text = f"# {spec.headline}" + text[text.index("\n") :] if spec.headline else text
        return _saved(job, text, spec.headline)  # a model could only copy it
    spec = replace(spec, form="markdown", sources=[*spec.sources, *attached_sources(job)])
    text = str(write(spec, host, "markdown"))
    first, _, rest = text.partition("\n")
    if first.strip() in ("```markdown", "```md") and rest.endswith("```"):
        text = rest.removesuffix("```").strip()
    return _saved(job, text, spec.headline)


def _saved(job: Job, text: str, headline: str | None) -> Path:
    title = headline or (text.partition("\n")[0].removeprefix("# ") if text.startswith("# ") else "")
    path = job.out / file_name(title, "document", "md")
    path.write_text(f"{text}\n", "utf-8", newline="\n")
    return path
