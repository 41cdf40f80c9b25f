"""Any file's tables, read for their figures."""

from pathlib import Path

from omniio_langgraph.media.formats.sniff import FileKind
from omniio_langgraph.media.reading.documents import read_document
from omniio_langgraph.media.reading.reading import Reading
from omniio_langgraph.media.tables.numbers import settle_decimal_marks


def read_tables(path: Path, name: str, kind: FileKind, reading: Reading) -> None:
    """Scanned pages are not read."""
    if kind.format == "pdf":
        from omniio_langgraph.media.reading.pdf import read_pdf

        def pass_over(page: int) -> None:
            reading.doubt("Its scanned pages were not read. Pass the notes that understand-document takes of it.")

        read_pdf(path, reading, reading.limits, True, pass_over)
    else:
        read_document(path, name, kind, reading)
    settle_decimal_marks(reading.notes)
