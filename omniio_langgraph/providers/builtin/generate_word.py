"""generate-word: a report, handout, letter or CV as a Word file."""

from pathlib import Path

from omniio_langgraph.execution.job import Job
from omniio_langgraph.media.content import Document
from omniio_langgraph.media.office.paging import on_white
from omniio_langgraph.media.office.word import word_document
from omniio_langgraph.providers.declaration import ProviderDeclaration
from omniio_langgraph.providers.shared.documents import (
    note_rare_glyphs,
    page_figures,
    required_content,
    save_document,
    setting_of,
)
from omniio_langgraph.providers.shared.theme import theme_of

PROVIDER = ProviderDeclaration()


def run(job: Job) -> Path:
    document, theme = required_content(job, Document), theme_of(job)
    if theme.dark:
        job.notice("The Word file takes the theme's colours on white paper. Ask for a PDF to have dark pages.")
    note_rare_glyphs(job, document)
    figures = page_figures(job, document)
    data, pages = word_document(document, figures, setting_of(job, on_white(theme)), job.params["pages"], job.progress)
    return save_document(job, document, data, pages, "docx")
