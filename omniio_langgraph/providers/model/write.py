"""write, by the host model: it chooses the words, and code holds them to the request and the notes."""

from collections.abc import Callable
from functools import partial
from typing import Any

from omniio_langgraph.execution.job import Job
from omniio_langgraph.media.content import FORMS, Cards, Content
from omniio_langgraph.media.content.headline import with_headline
from omniio_langgraph.media.office.markdown_text import source
from omniio_langgraph.providers.declaration import ProviderDeclaration
from omniio_langgraph.providers.model.context_window import writer_messages
from omniio_langgraph.providers.model.drafts import Draft, DraftChecker
from omniio_langgraph.providers.model.model import Host, RepliesRejected
from omniio_langgraph.providers.model.remarks import content_and_remarks, text_and_remarks, with_remarks
from omniio_langgraph.providers.model.requirements import spoken_words
from omniio_langgraph.providers.shared.table_sources import from_notes
from omniio_langgraph.providers.shared.transcript import transcript_alone
from omniio_langgraph.providers.shared.write_spec import WriteSpec, write_spec_of

PROVIDER = ProviderDeclaration(name="host", takes="host", takes_brief=True)


def run(job: Job, host: Host) -> str:
    spec = write_spec_of(job)
    if spec.form == "answer" and not job.brief.change and (transcript := transcript_alone(spec)):
        return transcript  # a model could only copy it, slowly and with slips
    written = write(spec, host, spec.form)
    return written if isinstance(written, str) else written.model_dump_json()


def write(spec: WriteSpec, host: Host, template: str) -> Content | str:
    checker, form = DraftChecker(spec), FORMS.get(spec.form)
    messages = writer_messages(spec, host, template, spoken_words=spoken_words(spec), typed=bool(form))
    read: Callable[[Any], Draft] = partial(_typed_draft, form, spec) if form else text_and_remarks

    def check(reply: Any) -> list[str]:
        return checker.check(read(reply))

    try:
        if form:
            draft = read(host.ask(messages, with_remarks(form), check))
        else:
            draft = read(host.say(messages, check, _listener(spec, checker)))
    except RepliesRejected as rejected:
        draft = checker.salvage(rejected, rejected.draft and read(rejected.draft))
    checker.report(draft)
    written = draft[0]
    if isinstance(written, Cards):  # recipes pass a card its pictures, and no document
        return from_notes(written, spec.notes_of_files)
    return _with_sources(written, spec) if isinstance(written, str) and spec.form != "script" else written


def _typed_draft(form: type[Content], spec: WriteSpec, reply: Content) -> Draft:
    content, remarks = content_and_remarks(reply, form)
    return with_headline(content, spec.headline), remarks


def _listener(spec: WriteSpec, checker: DraftChecker) -> Callable[[str], None] | None:
    """Passes an answer on as it comes: word by word, or where there are files to check it against, line by line."""
    if spec.form != "answer" or spec.count or spec.min_words or spec.max_words or spec.headline:
        return None  # it can be judged only when it is whole
    checked = ""

    def listen(so_far: str) -> None:
        nonlocal checked
        start = so_far.partition("<")[0].rpartition("\n" if spec.sources else " ")[0].rstrip()  # "<" may open a remark
        if start != checked and checker.would_stand(checked := start):
            spec.job.stream_text(start)

    return listen


def _with_sources(text: str, spec: WriteSpec) -> str:
    """Text that rests on the web and links to none of it is given the list of what was read."""
    addresses = list(dict.fromkeys(one.notes.source for one in spec.sources if one.is_web))
    if not addresses or any(address in text for address in addresses):
        return text
    return f"{text}\n\nSources: {', '.join(map(source, addresses))}"
