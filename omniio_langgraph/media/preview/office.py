"""An Office file as a PDF, drawn by LibreOffice."""

import json
import shutil
import threading
import zipfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL, Popen, TimeoutExpired

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.preview.kinds import libreoffice
from omniio_langgraph.media.stopping import on_stop

MOST_SECONDS = 120  # a 100-slide deck takes about 20
_AT_ONCE = threading.Semaphore(2)  # each takes some 300 MB
_SETTINGS = Path(__file__).with_name("libreoffice.xcu")
_PROGRAMS = {"docx": "writer", "pptx": "impress", "xlsx": "calc"}
_SEARCHED_BYTES = 2_000_000  # of each part, for the names of fonts and the scripts in use


def office_pdf(path: Path, format: str, scratch: Path, fonts: Sequence[Path] = (), *, is_preview: bool = True) -> Path:
    """With a profile of its own, in which links are not followed and macros are not run.

    A preview shows a Word file's comments in the margin. Any other PDF is tagged for screen readers.
    """
    folder = scratch / "libreoffice"
    (folder / "user/fonts").mkdir(parents=True)
    shutil.copyfile(_SETTINGS, folder / "user/registrymodifications.xcu")
    source = shutil.copyfile(path, folder / f"pages.{format}")  # its own name may be wrong, or look like an option
    markup = _markup_of(source)
    for number, font in enumerate([*fonts, *_bundled_fonts(markup)]):
        shutil.copyfile(font, folder / f"user/fonts/{number}{font.suffix}")
    options = {"UseTaggedPDF": not is_preview, "ExportNotesInMargin": is_preview and ":commentReference" in markup}
    chosen = json.dumps({name: {"type": "boolean", "value": "true"} for name, is_on in options.items() if is_on})
    target = f"pdf:{_PROGRAMS[format]}_pdf_Export:{chosen}" if any(options.values()) else "pdf"
    command = [str(libreoffice()), f"-env:UserInstallation={folder.as_uri()}", "--headless", "--convert-to", target]
    with _AT_ONCE, Popen([*command, "--outdir", folder, source], stdin=DEVNULL, stdout=DEVNULL, stderr=DEVNULL) as run:
        try:
            with on_stop(run.terminate):
                run.wait(MOST_SECONDS)
        except TimeoutExpired:
            run.terminate()  # the launcher passes this on to the program itself, which it could not do for a kill
            raise MediaError(f"LibreOffice did not draw {path.name} in {MOST_SECONDS} s. Try a shorter file.") from None
    if not (pdf := source.with_suffix(".pdf")).is_file():
        raise MediaError(
            f"LibreOffice could not open {path.name}. Check that its Writer, Impress and Calc are installed."
        )
    return pdf


def _markup_of(path: Path) -> str:
    parts = []
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
        for name in (name for name in archive.namelist() if name.endswith(".xml")):
            with archive.open(name) as part:
                text = part.read(_SEARCHED_BYTES).decode(errors="ignore")
            parts.append(text.encode("ascii", "ignore").decode() if "/theme/" in name else text)  # it lists all scripts
    return "".join(parts)


def _bundled_fonts(markup: str) -> list[Path]:
    """Those that it names, those that its scripts need, and Arial's twin."""
    from omniio_langgraph.media.canvas.fonts import ARIMO, fallback_families, families, font_files

    named = [family for family in families() if f'"{family}"' in markup]
    wanted = dict.fromkeys([ARIMO, *named, *fallback_families(markup)[1:]])
    return [file for family in wanted for file in font_files(family)]
