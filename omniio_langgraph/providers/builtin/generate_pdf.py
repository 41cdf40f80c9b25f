"""generate-pdf: a report, handout, letter or CV as a PDF."""

from pathlib import Path

from omniio_langgraph.execution.job import Job
from omniio_langgraph.media.canvas.fonts import drawable
from omniio_langgraph.media.canvas.style import read_style
from omniio_langgraph.media.content import Document
from omniio_langgraph.media.office.paging import on_white
from omniio_langgraph.media.office.pdf import pdf_document
from omniio_langgraph.media.office.wording import reworded, words_of
from omniio_langgraph.providers.declaration import ProviderDeclaration
from omniio_langgraph.providers.shared.documents import page_figures, required_content, save_document, setting_of
from omniio_langgraph.providers.shared.theme import report_missing_glyphs, theme_of

PROVIDER = ProviderDeclaration()


def run(job: Job) -> Path:
    document, theme = required_content(job, Document), theme_of(job)
    report_missing_glyphs(job, words_of(document))
    document = reworded(document, drawable)
    # A PDF is often printed, so its paper is white unless the style names another.
    if not theme.dark and not read_style(job.params["style"] or "").ground:
        theme = on_white(theme)
    (document, figures), setting = page_figures(job, document, theme), setting_of(job, document, theme)
    data, pages, setting = pdf_document(document, figures, setting, job.params["pages"], job.progress)
    return save_document(job, document, setting, data, pages, "pdf")
