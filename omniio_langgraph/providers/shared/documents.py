"""What the providers of pages, documents and decks share."""

import math
from dataclasses import replace
from pathlib import Path

from omniio_langgraph.errors import ProviderError
from omniio_langgraph.execution.job import Input, Job
from omniio_langgraph.media.canvas.fonts import missing_glyphs
from omniio_langgraph.media.canvas.theme import Theme
from omniio_langgraph.media.content import Content, Document
from omniio_langgraph.media.content.review import LAYOUT
from omniio_langgraph.media.content.sizes import MOST_PAGES, check_size, estimated_pages
from omniio_langgraph.media.formats.names import file_name
from omniio_langgraph.media.image.ocr import can_read_lettering, read_lettering
from omniio_langgraph.media.image.pictures import open_picture
from omniio_langgraph.media.office.blocks import check_blocks, parts_of
from omniio_langgraph.media.office.drawings import with_drawings
from omniio_langgraph.media.office.figures import Figure
from omniio_langgraph.media.office.page_parts import faults_of
from omniio_langgraph.media.office.paging import Setting
from omniio_langgraph.media.office.wording import printable, reworded, words_of
from omniio_langgraph.providers.shared.brand import brand_of
from omniio_langgraph.providers.shared.inputs import C, content_of, inputs_of, notes_on
from omniio_langgraph.providers.shared.rebuilds import own_up_to_rebuild

FIGURE_SIDE = 1800  # pixels: sharp across a slide, a page at 250 dpi or a large screen
GLYPHS_NAMED = 12
LOGO_WORDS = 7  # a name and a motto


def required_content(job: Job, form: type[C]) -> C:
    """The job's content, under the exact title that was asked for, if one was."""
    if (content := content_of(job, form)) is None:
        name = form.__name__.lower()
        raise ProviderError(f"There is no {name} to set. Pass `content`, or a `write` task whose form is {name}.")
    if headline := job.params.get("headline"):
        content = content.model_copy(update={"title" if "title" in form.model_fields else "headline": headline})
    if isinstance(content, Document):
        check_size("pages or so", estimated_pages(content), MOST_PAGES)
        check_blocks(content)
    is_drawn = inputs_of(job, "image") or (isinstance(content, Document) and _draws(content))
    if not words_of(content).strip() and not is_drawn and not getattr(content, "sheets", None):
        raise ProviderError(f"The {form.__name__.lower()} has no words in it. Say what it should hold.")
    own_up_to_rebuild(job)
    return reworded(content, printable)


def _draws(document: Document) -> bool:
    return bool(parts_of(document.blocks)) or any(block.svg or block.lines for block in document.blocks)


def figures_of(job: Job, subject: str, longest: int = FIGURE_SIDE) -> list[Figure]:
    """The input pictures, in the order in which content numbers them."""
    return [Figure(open_picture(item.path, longest), alt_text(job, item, subject)) for item in inputs_of(job, "image")]


def page_figures(job: Job, document: Document, theme: Theme) -> tuple[Document, list[Figure]]:
    """The input pictures and then the document's own drawings, and the document that names them all by number."""
    figures = figures_of(job, document.title)
    wanted = [(one.picture, one.kind == "picture" and not (one.svg or one.html)) for one in document.blocks]
    report_missing_pictures(job, "Block", wanted, len(figures))
    # Beside a letter or a CV, a picture full of words is a source, such as the advert, and no logo or portrait.
    if job.params["kind"] in ("letter", "cv") and all(block.picture is None for block in document.blocks):
        figures = [figure for figure in figures if not can_read_lettering() or _words_in(figure) <= LOGO_WORDS]
    return with_drawings(document, figures, theme)


def report_missing_pictures(job: Job, place: str, wanted: list[tuple[int | None, bool]], count: int) -> None:
    """`wanted` has, for each block or slide, the picture that it names and whether it is nothing without one."""
    missing = [
        str(number)
        for number, (index, needs_one) in enumerate(wanted, 1)
        if (needs_one if index is None else not 0 <= index < count)
    ]
    if missing:
        job.shortfall(
            f"{place} {', '.join(missing)} has no picture to show: the task's inputs hold {count}. Add the picture to "
            "`inputs`, and give its place among them, from 0, as `picture`."
        )


def _words_in(figure: Figure) -> int:
    return sum(len(passage.text.split()) for passage in read_lettering(figure.image))


def alt_text(job: Job, item: Input, subject: str) -> str:
    """A caption from the file's notes, or else what it illustrates."""
    notes = notes_on(job, item)
    captions = [passage.text for passage in notes.passages if passage.kind == "caption"] if notes else []
    return printable(captions[0]) if captions else subject


def note_rare_glyphs(job: Job, content: Content) -> None:
    """For a file that keeps such characters, and leaves drawing them to whoever opens it."""
    if letters := missing_glyphs(words_of(content)):
        named = ", ".join(f"{letter} (U+{ord(letter):04X})" for letter in letters[:GLYPHS_NAMED])
        job.notice(f"No bundled font has {named}. The text is kept, and shows if the reader has a font for it.")


def setting_of(job: Job, document: Document, theme: Theme) -> Setting:
    logo = brand_of(job).logo_on(theme.background)
    mark = Figure(logo, "Logo") if logo else None
    return Setting(
        theme,
        job.params["kind"],
        job.params["paper"],
        job.take,
        logo=mark,
        landscape=document.landscape,
        type_size=document.type_size,
    )


def save_document(job: Job, document: Document, setting: Setting, data: bytes, length: float, extension: str) -> Path:
    """`length` counts the last page by how full it is, if that is known."""
    pages = math.ceil(length)
    for fault in faults_of(parts_of(document.blocks), setting):
        job.shortfall(f"{LAYOUT}a part: {fault}")
    if (asked := job.params["pages"]) not in {None, pages}:
        how, advice = ("even set tightly", "Shorten the") if pages > asked else ("even set loosely", "Supply more")
        how, about = "in the template's styles" if setting.given_frame else how, "about " * (extension == "docx")
        job.shortfall(
            f"The text takes {about}{pages} page{'s' * (pages > 1)}, not {asked}, {how}. "
            f"{advice} text, or change `pages`."
        )
    elif setting.size != (usual := replace(setting, looseness=0).size):
        job.notice(
            f"To fill {pages} page{'s' * (pages > 1)}, the type is {setting.size:g} pt in place of {usual:g} pt."
        )
    elif pages > 1 and length % 1:
        about, full = "about " * (extension == "docx"), max(round(length % 1 * 20), 1) * 5
        job.notice(f"The text takes {about}{pages} pages, and the last is about {full}% full.")
    kind = job.params["kind"]
    path = job.out / file_name(document.title, kind, extension)
    path.write_bytes(data)
    name = "CV" if kind == "cv" else kind.capitalize()
    return job.add_output(path, f"{name}: {document.title}" if document.title else name)
