"""Opening a PDF. pdfium is not safe across threads, even for different files, so all use of it goes through here."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from omniio_langgraph.errors import MediaError

PDFIUM_LOCK = threading.RLock()


@contextmanager
def open_pdf(source: Path | bytes) -> Iterator[Any]:
    """A `pypdfium2.PdfDocument`. Other threads wait until the block ends, so do slow work outside it."""
    with PDFIUM_LOCK:
        import pypdfium2

        try:
            document = pypdfium2.PdfDocument(source)
            try:
                document.init_forms()  # or a form's fields are not drawn
                yield document
            finally:
                document.close()
        except pypdfium2.PdfiumError as error:
            if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
                raise MediaError(
                    "It is an encrypted PDF. Open it with its password and save or print a copy without one."
                ) from None
            raise MediaError("The PDF is damaged or cut short. Download or export it again.") from None
