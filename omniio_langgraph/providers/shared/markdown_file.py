"""A document, notes or the prompt itself, as one Markdown file."""

from pathlib import Path

from omniio_langgraph.errors import MediaError
from omniio_langgraph.execution.job import Input, Job
from omniio_langgraph.media.canvas.theme import make_theme
from omniio_langgraph.media.content import FORMS, Document
from omniio_langgraph.media.formats.names import file_name
from omniio_langgraph.media.office import markdown
from omniio_langgraph.media.office.blocks import check_blocks
from omniio_langgraph.media.office.drawings import with_drawings
from omniio_langgraph.media.office.markdown_text import source
from omniio_langgraph.media.office.paging import on_white
from omniio_langgraph.media.office.wording import words_of
from omniio_langgraph.providers.shared.documents import figures_of
from omniio_langgraph.providers.shared.inputs import content_of, inputs_of, notes_of
from omniio_langgraph.registry.asset import UPLOAD, name_of
from omniio_langgraph.text.decoding import read_text
from omniio_langgraph.text.language import guess_language

FIGURE_SIDE = 1200  # pixels: pictures are held in the text itself, so they are kept modest
TITLE_LETTERS = 80  # a longer first line is a paragraph


def assemble_markdown(job: Job) -> Path:
    document, notes = content_of(job, Document), notes_of(job)
    texts = [item for item in inputs_of(job, "text") if item.part or item.asset["subtype"] not in FORMS]
    title, parts = job.params.get("headline") or "", list[str]()
    if document:
        check_blocks(document)
        title = title or document.title
        shown = any(block.picture is not None for block in document.blocks)
        figures = figures_of(job, title, FIGURE_SIDE) if shown else []
        document, figures = with_drawings(document, figures, on_white(make_theme()))
        parts += markdown.document_parts(document, figures, guess_language(words_of(document)))
    elif notes:
        title = title or (notes[0].title or f"Notes on {notes[0].source}" if len(notes) == 1 else "Notes")
        parts += map(_text, texts)
        for one in notes:
            if len(notes) > 1:
                parts.append(markdown.heading(one.title or one.source, 2))
            parts += markdown.notes_parts(one, 3 if len(notes) > 1 else 2)
    else:
        written = [_text(item) for item in texts]
        first, _, rest = job.prompt.strip().partition("\n")
        if not title and len(first) <= TITLE_LETTERS:
            # A writer's text that has its own title needs no other.
            title, prompt = "" if written and written[0].startswith("# ") else first, rest
        else:
            prompt = job.prompt
        parts += [*markdown.paragraphs(prompt), *written]
    files = [name_of(item.asset) for item in job.inputs if not (notes or document) or item.asset["type"] != "text"]
    if sources := [name for name in dict.fromkeys([*(one.source for one in notes), *files]) if name]:
        parts += ["## Sources", "\n".join(f"- {source(name)}" for name in sources)]
    if title.strip() or not parts:
        parts.insert(0, markdown.heading(title or "Notes", 1))
    stem = Path(notes[0].source).stem if notes and title.endswith(notes[0].source or "\0") else title
    path = job.out / file_name(stem, "notes" if notes and not document else "document", "md")
    path.write_text("\n\n".join(part for part in parts if part) + "\n", "utf-8", newline="\n")
    return job.add_output(path, f"Markdown: {title}" if title else "A Markdown document")


def save_markdown(job: Job, text: str) -> Path:
    title = job.params.get("headline") or (text.partition("\n")[0][2:] if text.startswith("# ") else "")
    path = job.out / file_name(title, "document", "md")
    path.write_text(text, "utf-8", newline="\n")
    return path


def _text(item: Input) -> str:
    """What a writer gave is Markdown already. Anyone else's text is kept as typed."""
    try:
        text = read_text(item.path)[0].strip()
    except MediaError:
        return ""  # an empty part; it is still named among the sources
    return "\n\n".join(markdown.paragraphs(text)) if item.part or item.asset["provider"] == UPLOAD else text
