"""Any file's tables, read for their figures."""

from pathlib import Path

from omniio_langgraph.config import Limits
from omniio_langgraph.media.formats.limits import damaged
from omniio_langgraph.media.formats.sniff import FileKind
from omniio_langgraph.media.reading.documents import read_document
from omniio_langgraph.media.reading.reading import Reading
from omniio_langgraph.media.tables.numbers import settle_decimal_marks


def read_tables(path: Path, name: str, kind: FileKind, reading: Reading, limits: Limits, unrounded: bool) -> None:
    """A workbook's values are `unrounded`, or else as its cells show them. Scanned pages are not read."""
    if kind.format == "pdf":
        from omniio_langgraph.media.reading.pdf import read_pdf

        def pass_over(page: int) -> None:
            reading.doubt("Its scanned pages were not read. Pass the notes that understand-document takes of it.")

        read_pdf(path, reading, limits, True, pass_over)
    elif kind.format == "xlsx" and unrounded:
        from omniio_langgraph.media.reading.sheets import read_workbook

        try:
            read_workbook(path, reading, unrounded=True)
        except (KeyError, ValueError, TypeError, AttributeError, IndexError, SyntaxError) as error:
            raise damaged(kind.format) from error
    else:
        read_document(path, name, kind, reading)
    settle_decimal_marks(reading.notes)
