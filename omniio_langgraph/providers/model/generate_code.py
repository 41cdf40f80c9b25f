"""generate-code: source files from the host model. They are saved and syntax-checked, and never run."""

import re
from dataclasses import replace
from pathlib import Path

from markdown_it import MarkdownIt

from omniio_langgraph.errors import ProviderError
from omniio_langgraph.execution.job import Job
from omniio_langgraph.media.formats.names import safe_name
from omniio_langgraph.providers.declaration import ProviderDeclaration
from omniio_langgraph.providers.model.attachments import attached_sources
from omniio_langgraph.providers.model.context_window import room_in, writer_messages
from omniio_langgraph.providers.model.model import Host, RepliesRejected
from omniio_langgraph.providers.model.syntax import check_syntax
from omniio_langgraph.providers.shared.source_names import FILE_NAME, extension_of, source_name
from omniio_langgraph.providers.shared.write_spec import write_spec_of

PROVIDER = ProviderDeclaration(name="host", takes="host", takes_brief=True)

_ELIDED = re.compile(
    r"(?im)^\s*(?:#|//|/\*|<!--|--)\W*(?:(?:the )?rest of (?:the |your )?\w+|your code here|existing code)"
)


def run(job: Job, host: Host) -> list[Path]:
    spec = write_spec_of(job)
    spec = replace(spec, form="code", sources=[*spec.sources, *attached_sources(job)])
    if sum(len(source.text.encode()) for source in spec.sources if source.kind == "code") > room_in(host):
        raise ProviderError(
            f"The attached code is more than {host.name} can read. Attach only the files to be changed, or set "
            "`host.context_tokens` if its context is larger."
        )
    messages = writer_messages(spec, host, "code")
    try:
        reply = host.say(messages, lambda reply: _problems(_files_in(reply, job)))
    except RepliesRejected as rejected:
        if not _files_in(reply := rejected.draft or "", job):
            raise
        job.shortfall(f"The code is saved, but the model did not put this right: {' '.join(rejected.problems)}")
    paths = []
    files = _blocks_by_name(job.brief.draft) | _files_in(reply, job)
    for name, text in ((name, text) for name, text in files.items() if text.strip()):
        (path := job.out / name).write_text(text, "utf-8", newline="\n")
        paths.append(job.add_output(path, f"Source file {name}"))
        job.notice(f"{name} has not been run. {check_syntax(name, text).extent}")
    return paths


def _files_in(reply: str, job: Job) -> dict[str, str]:
    """The fenced blocks that carry a file's name. If none does, the longest block is the program.

    An empty one removes that file of the draft.
    """
    blocks = [token for token in MarkdownIt().parse(reply) if token.type == "fence" and token.content.strip()]
    draft = _blocks_by_name(job.brief.draft)
    files = {name: text for name, text in _blocks_by_name(reply).items() if text.strip() or name in draft}
    if blocks and not files:
        block = max(blocks, key=lambda block: len(block.content))
        suffix = extension_of(block.info.strip() or job.params.get("language") or "")
        alike = [name for name in draft if name.endswith(suffix) or suffix == ".txt"]
        files = {alike[0] if len(alike) == 1 else f"program{suffix}": block.content}
    if len(files) == 1 and len(draft) <= 1 and job.params.get("name"):
        [(written, text)] = files.items()
        return dict.fromkeys(draft, "") | {source_name(job, written): text}
    return files


def _blocks_by_name(text: str) -> dict[str, str]:
    blocks = (token for token in MarkdownIt().parse(text) if token.type == "fence")
    return {safe_name(name[0]): block.content for block in blocks if (name := FILE_NAME.search(block.info))}


def _problems(files: dict[str, str]) -> list[str]:
    problems = [] if files else ["There is no fenced block of code. Open each with its language and its file's name."]
    for name, text in files.items():
        if text.strip() and (fault := check_syntax(name, text).fault):
            problems.append(f"{name} has a syntax error: {fault}.")
        if elided := _ELIDED.search(text):
            problems.append(f"{name} leaves code out at “{elided[0].strip()}”. Write the whole file.")
    return problems
