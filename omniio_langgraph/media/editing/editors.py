"""A file and a list of edits in, the edited file and what changed out."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.editing.editor import Change, Editor, Options
from omniio_langgraph.media.editing.operations import Edit

# Each is imported when a file needs it, since each brings a library of its own.
_EDITORS = {
    "docx": ("word.document", "WordEditor"),
    "pptx": ("deck.presentation", "DeckEditor"),
    "xlsx": ("sheets.workbook", "WorkbookEditor"),
    "pdf": ("pdf.document", "PdfEditor"),
}
_FAULTS_OF_A_FILE = ("lxml", "pypdf", "zipfile")  # the packages whose exceptions mean that it is damaged


@dataclass(frozen=True)
class Edited:
    files: list[bytes]
    changes: list[Change]
    remarks: list[str]
    shortfalls: list[str]


def outline_of(path: Path, format: str) -> list[tuple[str, str]]:
    """Each address that an edit can name, and what is there."""
    with _opened(path, format, Options()) as editor:
        return list(editor.outline())


def edited(path: Path, format: str, edits: Sequence[Edit], options: Options) -> Edited:
    """All of the edits, in order, or a MediaError that names the first which cannot be made."""
    with _opened(path, format, options) as editor:
        changes = []
        for number, edit in enumerate(edits, 1):
            if number % 20 == 1:
                options.progress(f"Making edit {number} of {len(edits)}")
            changes.append(editor.apply_numbered(number, edit))
        files = editor.saved()
        return Edited(files, list(filter(None, changes)), list(dict.fromkeys(editor.remarks)), editor.shortfalls)


@contextmanager
def _opened(path: Path, format: str, options: Options) -> Iterator[Editor]:
    module, name = _EDITORS[format]
    try:
        yield getattr(import_module(f"{__package__}.{module}"), name)(path.read_bytes(), options)
    except Exception as error:
        if not isinstance(error, KeyError) and type(error).__module__.partition(".")[0] not in _FAULTS_OF_A_FILE:
            raise
        raise MediaError(
            f"Part of the {format.upper()} file is damaged or missing ({str(error)[:120]}). Save it again from the "
            "program that made it."
        ) from error
