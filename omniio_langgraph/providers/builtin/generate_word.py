"""generate-word: a report, handout, letter or CV as a Word file."""

from pathlib import Path

from omniio_langgraph.execution.job import Job
from omniio_langgraph.media.canvas.brand import Brand, branded
from omniio_langgraph.media.canvas.charts.drawing import remarks_on
from omniio_langgraph.media.canvas.fonts import own_name
from omniio_langgraph.media.canvas.theme import make_theme
from omniio_langgraph.media.content import Chart, Document
from omniio_langgraph.media.content.prose import parts_in
from omniio_langgraph.media.office.paging import Setting, on_white
from omniio_langgraph.media.office.word import word_document
from omniio_langgraph.media.office.word_fonts import can_embed
from omniio_langgraph.media.office.word_template import WordTemplate
from omniio_langgraph.providers.declaration import ProviderDeclaration
from omniio_langgraph.providers.shared.brand import brand_of, template_of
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
    document, attached = required_content(job, Document), template_of(job, "docx")
    template = WordTemplate(attached.path) if attached else None
    setting = _template_setting(job, template) if template else _own_setting(job, document)
    note_rare_glyphs(job, document)
    if template and (document.landscape or document.type_size):
        job.shortfall("The template sets the page and the type, so `landscape` and `type_size` were not applied.")
    for remark in dict.fromkeys(remark for chart in parts_in(document, Chart) for remark in remarks_on(chart)):
        job.notice(remark)
    document, figures = page_figures(job, document, setting.theme)
    data, pages, setting = word_document(document, figures, setting, job.params["pages"], job.progress, template)
    if template and (unfilled := template.unfilled()):
        job.notice(f"The template's header or footer still says {', '.join(unfilled[:4])}. Fill that in, in Word.")
    return save_document(job, document, setting, data, pages, "docx")


def _own_setting(job: Job, document: Document) -> Setting:
    theme = theme_of(job)
    if theme.dark:
        job.notice("The Word file takes the theme's colours on white paper. Ask for a PDF to have dark pages.")
    for family in (family for family in brand_of(job).fonts if not can_embed(family)):
        job.notice(
            f"The font {own_name(family)} shows only where it is installed: a Word file can carry only a TrueType "
            "font whose licence allows it."
        )
    return setting_of(job, document, on_white(theme))


def _template_setting(job: Job, template: WordTemplate) -> Setting:
    """The theme serves only for charts, diagrams and icons."""
    stated = job.params["brand"] or {}
    unused = [name for name, value in [("style", job.params["style"]), *stated.items()] if value and name != "colours"]
    if unused:
        job.notice(f"The template sets the Word file's look, so these were not applied: {', '.join(unused)}.")
    if template.had_pictures:
        job.notice("Pictures in the template's body were left out with its sample text. Those in its headers are kept.")
    colours = tuple(stated.get("colours", ())) or template.colours or brand_of(job).colours
    theme = on_white(branded(make_theme("modern", colours), Brand(colours)))
    return Setting(theme, job.params["kind"], given_frame=template.frame)
