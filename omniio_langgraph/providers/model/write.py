"""write, by the host model: it chooses the words, and code holds them to the request and the notes."""

from omniio_langgraph.execution.job import Job
from omniio_langgraph.media.content import FORMS, Content
from omniio_langgraph.media.office.markdown import source
from omniio_langgraph.providers.declaration import ProviderDeclaration
from omniio_langgraph.providers.model.context_window import files_for
from omniio_langgraph.providers.model.drafts import DraftChecker
from omniio_langgraph.providers.model.model import Host
from omniio_langgraph.providers.model.prompting import conversation
from omniio_langgraph.providers.model.requirements import spoken_words, with_headline
from omniio_langgraph.providers.shared.transcript import transcript_alone
from omniio_langgraph.providers.shared.write_spec import WriteSpec, write_spec_of

PROVIDER = ProviderDeclaration(name="host", takes="host")


def run(job: Job, host: Host) -> str:
    spec = write_spec_of(job)
    if spec.form == "answer" and (transcript := transcript_alone(spec)):
        return transcript  # a model could only copy it, slowly and with slips
    written = write(spec, host, spec.form)
    return written if isinstance(written, str) else written.model_dump_json()


def write(spec: WriteSpec, host: Host, template: str) -> Content | str:
    files = files_for(spec, host)
    messages = conversation(f"write/{template}", spec=spec, files=files, spoken_words=spoken_words(spec))
    checker = DraftChecker(spec)
    if form := FORMS.get(spec.form):
        return checker.accept(
            lambda: with_headline(host.ask(messages, form, lambda one: checker.check(with_headline(one, spec))), spec)
        )
    text = checker.accept(lambda: host.say(messages, checker.check))
    return text if spec.form == "script" else _with_sources(text, spec)


def _with_sources(text: str, spec: WriteSpec) -> str:
    """Text that rests on the web and links to none of it is given the list of what was read."""
    addresses = list(dict.fromkeys(one.notes.source for one in spec.sources if one.is_web))
    if not addresses or any(address in text for address in addresses):
        return text
    return f"{text}\n\nSources: {', '.join(map(source, addresses))}"
