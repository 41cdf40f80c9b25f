"""write, by the host model: it chooses the words, and code holds them to the request and the notes."""

from omniio_langgraph.execution.job import Job
from omniio_langgraph.media.content import FORMS, Content
from omniio_langgraph.media.office.markdown import source
from omniio_langgraph.providers.commission import Commission, commission_of
from omniio_langgraph.providers.extractive.answers.whole import transcript_alone
from omniio_langgraph.providers.host.demands import spoken_words, with_headline
from omniio_langgraph.providers.host.editor import Editor
from omniio_langgraph.providers.host.fitting import files_for
from omniio_langgraph.providers.host.model import Host
from omniio_langgraph.providers.host.prompting import conversation


def run(job: Job, host: Host) -> str:
    order = commission_of(job)
    if order.form == "answer" and (transcript := transcript_alone(order)):
        return transcript  # a model could only copy it, slowly and with slips
    written = write(order, host, order.form)
    return written if isinstance(written, str) else written.model_dump_json()


def write(order: Commission, host: Host, template: str) -> Content | str:
    files = files_for(order, host)
    messages = conversation(f"write/{template}", order=order, files=files, spoken_words=spoken_words(order))
    editor = Editor(order)
    if form := FORMS.get(order.form):
        return editor.accept(
            lambda: with_headline(host.ask(messages, form, lambda one: editor.check(with_headline(one, order))), order)
        )
    text = editor.accept(lambda: host.say(messages, editor.check))
    return text if order.form == "script" else _with_sources(text, order)


def _with_sources(text: str, order: Commission) -> str:
    """Text that rests on the web and links to none of it is given the list of what was read."""
    addresses = list(dict.fromkeys(one.notes.source for one in order.sources if one.is_web))
    if not addresses or any(address in text for address in addresses):
        return text
    return f"{text}\n\nSources: {', '.join(map(source, addresses))}"
