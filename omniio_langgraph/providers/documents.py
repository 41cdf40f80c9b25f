"""What the providers of pages, documents and decks share."""

from collections.abc import Iterator
from typing import Any

from omniio_langgraph.errors import ProviderError
from omniio_langgraph.execution.job import Input, Job
from omniio_langgraph.media.content import Content, Document
from omniio_langgraph.media.fonts import missing_glyphs
from omniio_langgraph.media.office.figures import Figure
from omniio_langgraph.media.pictures import open_picture
from omniio_langgraph.providers.inputs import C, content_of, inputs_of, notes_on

FIGURE_SIDE = 1800  # pixels: sharp across a slide, a page at 250 dpi or a large screen
GLYPHS_NAMED = 12


def required_content(job: Job, form: type[C]) -> C:
    if (content := content_of(job, form)) is None:
        name = form.__name__.lower()
        raise ProviderError(f"There is no {name} to set. Pass `content`, or a `write` task whose form is {name}.")
    return content


def titled(job: Job, document: Document) -> Document:
    """The document under the exact title that was asked for, if one was."""
    return document.model_copy(update={"title": job.params.get("headline") or document.title})


def figures_of(job: Job, subject: str, longest: int = FIGURE_SIDE) -> list[Figure]:
    """The input pictures, in the order in which content numbers them."""
    return [Figure(open_picture(item.path, longest), alt_text(job, item, subject)) for item in inputs_of(job, "image")]


def alt_text(job: Job, item: Input, subject: str) -> str:
    """A caption from the file's notes, or else what it illustrates."""
    notes = notes_on(job, item)
    return next((passage.text for passage in notes.passages if passage.kind == "caption"), subject) if notes else subject


def words_of(content: Content) -> str:
    """Everything that a reader would see."""

    def strings(value: Any) -> Iterator[str]:
        if isinstance(value, str):
            yield value
        elif isinstance(value, dict):
            yield from strings([inner for key, inner in value.items() if key not in {"kind", "layout", "art"}])
        elif isinstance(value, list):
            for inner in value:
                yield from strings(inner)

    return " ".join(strings(content.model_dump()))


def glyphs_lacking(content: Content) -> str:
    """The letters that no bundled font has, named for a message."""
    letters = missing_glyphs(words_of(content))
    named = ", ".join(f"{letter} (U+{ord(letter):04X})" for letter in letters[:GLYPHS_NAMED])
    return named + (f" and {len(letters) - GLYPHS_NAMED} more" if len(letters) > GLYPHS_NAMED else "")
