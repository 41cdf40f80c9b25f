"""What our writers' templates say of the canvas and of edits, for a caller who writes those itself."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from omniio_langgraph.execution.job import Job
from omniio_langgraph.media.content import Notes
from omniio_langgraph.media.editing.edit_lists import EDITS
from omniio_langgraph.providers.model.prompting import prompt, prompt_block
from omniio_langgraph.providers.shared.write_spec import Source, WriteSpec

_BLOCKS = {"cards": "design", "deck": "design", "storyboard": "design", "page": "part", "document": "fields"}
_ABOUT_THE_REPLY = ("`unable`", "shown as an outline")  # only our own writer is shown one, or gives the other


def rules_for(forms: Sequence[str], *, takes_edits: bool) -> list[str]:
    """As lines, each under a heading."""
    lines = [line for form in forms if form in _BLOCKS for line in _of_a_form(form)]
    return list(dict.fromkeys(filter(str.strip, [*lines, *(_of_edits() if takes_edits else ())])))


def _of_a_form(form: str) -> Iterator[str]:
    job = Job("write", "", {}, "", [], Path())
    spec = WriteSpec(job, [Source(Notes(source=""), "image")], form)
    values = {"conversation": (), "draft": "", "change": "", "files": (), "has_sources": False, "spoken_words": 0}
    text = prompt_block(f"write/{form}", _BLOCKS[form], spec=spec, typed=True, **values)
    yield from () if text.startswith("#") else [f"# Writing a {form} yourself"]
    yield from text.splitlines()
    yield from prompt("write/caller", spec=spec).splitlines()


def _of_edits() -> Iterator[str]:
    by_format = {format: prompt("edit/rules", format=format, tracked=False).splitlines()[1:] for format in EDITS}
    by_formats: dict[str, list[str]] = {}
    for line in dict.fromkeys(line for lines in by_format.values() for line in lines):
        if line.strip() and not any(words in line for words in _ABOUT_THE_REPLY):
            formats = ", ".join(format.upper() for format, lines in by_format.items() if line in lines)
            by_formats.setdefault(formats, []).append(line)
    for formats, lines in by_formats.items():
        yield from [f"# Writing edits yourself: {formats}", *lines]
