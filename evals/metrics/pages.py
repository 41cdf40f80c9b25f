"""The pages of a PDF, and of an Office file as LibreOffice draws it."""

import json
import shutil
import threading
from importlib.resources import files
from pathlib import Path
from subprocess import DEVNULL, Popen, TimeoutExpired
from tempfile import TemporaryDirectory

import numpy as np

from evals.metrics.contact_sheets import room
from evals.metrics.failures import ReadingFailed
from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.formats.pdfs import open_pdf
from omniio_langgraph.media.preview.kinds import libreoffice
from omniio_langgraph.media.preview.pictures import SHEET_SIDE, Tile

_MOST_SECONDS = 300
_AT_ONCE = threading.Semaphore(2)  # each takes some 300 MB
_WINDOW = (1300, 900)  # points of a worksheet, about what a large screen shows
# Comments stand beside the text, and a worksheet is whole, as on a screen: paper would cut its charts in two.
_EXPORTS = {"docx": ("writer", "ExportNotesInMargin"), "xlsx": ("calc", "SinglePageSheets")}


def pdf_pages(path: Path, sheets: int, window: tuple[int, int] | None = None) -> list[Tile]:
    """As many as fit so many sheets: the first ones, then others spread to the last. `window` keeps their top left."""
    with open_pdf(path) as pdf:
        count, tiles = len(pdf), []
        most = sheets * (4 if window else room(*pdf[0].get_size())[1])
        first = most // 2
        spread = np.linspace(first, count - 1, most - first).round().astype(int).tolist()
        for at in range(count) if count <= most else [*range(first), *spread]:
            width, height = pdf[at].get_size()
            shown = (min(width, window[0]), min(height, window[1])) if window else (width, height)
            crop = (0, height - shown[1], width - shown[0], 0)
            picture = pdf[at].render(min(SHEET_SIDE / max(shown), 2), crop=crop).to_pil().convert("RGB")
            tiles.append((f"{at + 1} of {count}" + ", its top left" * any(crop), picture))
    return tiles


def office_pages(path: Path, format: str, sheets: int) -> list[Tile]:
    """With tracked changes marked. Links are not followed and macros are not run."""
    target = "pdf"
    if format in _EXPORTS:
        program, option = _EXPORTS[format]
        target = f"pdf:{program}_pdf_Export:{json.dumps({option: {'type': 'boolean', 'value': 'true'}})}"
    with TemporaryDirectory(prefix="omniio-eval-") as scratch:
        (folder := Path(scratch)).joinpath("user").mkdir()
        settings = files("omniio_langgraph.media.preview").joinpath("libreoffice.xcu").read_bytes()
        (folder / "user/registrymodifications.xcu").write_bytes(settings)
        source = shutil.copyfile(path, folder / f"pages.{format}")
        command = [str(libreoffice()), f"-env:UserInstallation={folder.as_uri()}", "--headless", "--convert-to", target]
        with _AT_ONCE, Popen([*command, "--outdir", folder, source], stdout=DEVNULL, stderr=DEVNULL) as run:
            try:
                run.wait(_MOST_SECONDS)
            except TimeoutExpired:
                run.terminate()  # the launcher passes this on, which it could not do for a kill
                raise ReadingFailed(f"LibreOffice did not draw {path.name} in {_MOST_SECONDS} s. Try again.") from None
        if not (pdf := source.with_suffix(".pdf")).is_file():
            raise MediaError(f"LibreOffice could not open {path.name}.")
        return pdf_pages(pdf, sheets, _WINDOW if format == "xlsx" else None)
