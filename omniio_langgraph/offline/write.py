"""write, with no model: the request's and the notes' own words, picked and arranged."""

from collections.abc import Callable
from dataclasses import replace

from omniio_langgraph.errors import Declined
from omniio_langgraph.execution.job import Job
from omniio_langgraph.media.content import Content, Copy
from omniio_langgraph.media.content.plain_page import as_page
from omniio_langgraph.media.content.posters import as_card
from omniio_langgraph.offline.answers.answer import write_answer
from omniio_langgraph.offline.writer.cards import write_cards
from omniio_langgraph.offline.writer.chart import write_chart
from omniio_langgraph.offline.writer.checks import refuse_absent_subject, shortfalls
from omniio_langgraph.offline.writer.copy import write_copy
from omniio_langgraph.offline.writer.deck import write_deck
from omniio_langgraph.offline.writer.dialogue import write_dialogue
from omniio_langgraph.offline.writer.document import write_document
from omniio_langgraph.offline.writer.material import Material
from omniio_langgraph.offline.writer.post import write_post, write_script
from omniio_langgraph.offline.writer.storyboard import write_storyboard
from omniio_langgraph.offline.writer.workbook import write_workbook
from omniio_langgraph.planning.skills.catalogue import Catalogue
from omniio_langgraph.providers.shared.inputs import inputs_of
from omniio_langgraph.providers.shared.write_spec import write_spec_of

WRITERS: dict[str, Callable[[Material], Content | str]] = {
    "answer": write_answer,
    "cards": write_cards,
    "chart": write_chart,
    "copy": write_copy,
    "deck": write_deck,
    "dialogue": write_dialogue,
    "document": write_document,
    "post": write_post,
    "script": write_script,
    "storyboard": write_storyboard,
    "workbook": write_workbook,
}


def run(job: Job, catalogue: Catalogue) -> str:
    spec = write_spec_of(job)
    if spec.form == "highlights":
        raise Declined("Choosing the best moments needs a model (--model). Or give their times as `content`.")
    is_design = spec.is_poster or spec.form == "page"  # of which it can give only the words
    material = Material(replace(spec, form="copy", kind=None, count=None) if is_design else spec, catalogue)
    for file in inputs_of(job, "document"):  # only a long CSV comes unread
        from omniio_langgraph.offline.answers.long_tables import long_table_answer, read_whole  # loads DuckDB

        if figures := long_table_answer(material, file):
            return figures
        material = Material(replace(material.spec, sources=[read_whole(job)]), catalogue)
    if material.spec.form in ("cards", "deck", "document", "post", "script", "storyboard"):
        refuse_absent_subject(material)
    written = WRITERS[material.spec.form](material)
    for shortfall in shortfalls(material, written):
        job.shortfall(shortfall)
    for span in material.remarks if material.spec.form != "answer" else ():
        job.notice(f"“{material.parsed.tokens.shown(span)}” was taken for a remark. Put it in quotes to print it.")
    if material.is_for_children:
        job.notice(
            "The shortest, plainest sentences were picked for young readers. Rewording them needs a model (--model)."
        )
    if miss := material.spec.length_fault(written):
        job.shortfall(f"{miss} It is made of your own words; cutting them or adding to them needs a model (--model).")
    if is_design and isinstance(written, Copy):
        what = spec.kind if spec.is_poster else "page"
        job.notice(f"The {what} has a preset layout. Designing one freely needs a model (--model).")
        written = as_card(written) if spec.is_poster else as_page(written)
    return written if isinstance(written, str) else written.model_dump_json()
