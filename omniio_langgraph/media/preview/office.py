"""An Office file as a PDF, drawn by LibreOffice."""

import io
import json
import os
import re
import shutil
import threading
import zipfile
from collections.abc import Iterable, Sequence
from contextlib import suppress
from html import escape
from pathlib import Path
from subprocess import DEVNULL, Popen, TimeoutExpired

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.preview.kinds import libreoffice
from omniio_langgraph.media.stopping import on_stop

MOST_SECONDS = 120  # a 100-slide deck takes about 20
_AT_ONCE = threading.Semaphore(2)  # each takes some 300 MB
_SETTINGS = Path(__file__).with_name("libreoffice.xcu")
_COMMENTS_IN_MARGIN = (  # for LibreOffice before 7.5, whose export has no option for it
    '<item oor:path="/org.openoffice.Office.Writer/Print/Content"><prop oor:name="Note"><value>4</value></prop></item>'
)
_PROGRAMS = {"docx": "writer", "pptx": "impress", "xlsx": "calc"}
_TWINNED = ("Arial", "Helvetica", "Times New Roman", "Courier New", "Calibri", "Cambria")  # LibreOffice brings twins
_SEARCHED_BYTES = 2_000_000  # of each part, for the names of fonts and the scripts in use


def office_pdf(path: Path, format: str, scratch: Path, fonts: Sequence[Path] = (), *, is_preview: bool = True) -> Path:
    """With a profile of its own, in which links are not followed and macros are not run.

    A preview shows a Word file's comments in the margin. Any other PDF is tagged for screen readers.
    """
    folder = scratch / "libreoffice"
    (folder / "user/fonts").mkdir(parents=True)
    source = shutil.copyfile(path, folder / f"pages.{format}")  # its own name may be wrong, or look like an option
    markup = _markup_of(source)
    stand_ins = _stand_ins(markup)
    for number, font in enumerate([*fonts, *_bundled_fonts(markup, stand_ins.values())]):
        shutil.copyfile(font, folder / f"user/fonts/{number}{font.suffix}")
    has_comments = is_preview and ":commentReference" in markup
    settings = _SETTINGS.read_text("utf-8").replace("</oor:items>", f"{_COMMENTS_IN_MARGIN * has_comments}</oor:items>")
    (folder / "user/registrymodifications.xcu").write_text(settings, "utf-8")
    options = {"UseTaggedPDF": not is_preview, "ExportNotesInMargin": has_comments}
    chosen = json.dumps({name: {"type": "boolean", "value": "true"} for name, is_on in options.items() if is_on})
    target = f"pdf:{_PROGRAMS[format]}_pdf_Export:{chosen}" if any(options.values()) else "pdf"
    command = [str(libreoffice()), f"-env:UserInstallation={folder.as_uri()}", "--headless", "--convert-to", target]
    command += ["--outdir", str(folder), str(source)]
    environment = _with_aliases(stand_ins, folder / "fonts.conf")
    with _AT_ONCE, Popen(command, stdin=DEVNULL, stdout=DEVNULL, stderr=DEVNULL, env=environment) as run:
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


def substitutions(data: bytes, pdf: bytes) -> dict[str, str]:
    """The fonts that an Office file names and its PDF lacks, each with the one that the PDF has in its place."""
    embedded = b" ".join(re.findall(rb"/BaseFont\s*/([\w+-]+)", pdf)).decode()

    def has(font: str) -> bool:
        return font.replace(" ", "") in embedded

    named = _stand_ins(_markup_of(io.BytesIO(data))).items()
    return {name: other for name, other in named if has(other) and not has(name) and name not in _TWINNED}


def _markup_of(path: Path | io.BytesIO) -> str:
    parts = []
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
        for name in (name for name in archive.namelist() if name.endswith(".xml")):
            with archive.open(name) as part:
                text = part.read(_SEARCHED_BYTES).decode(errors="ignore")
            parts.append(text.encode("ascii", "ignore").decode() if "/theme/" in name else text)  # it lists all scripts
    return "".join(parts)


def _stand_ins(markup: str) -> dict[str, str]:
    """The bundled font that is nearest to each that the file names. A font of symbols has none."""
    from omniio_langgraph.media.office.slides.scheme import stand_in

    names = set(re.findall(r'(?:<a:latin typeface|w:ascii|<name val)="(\w[\w .-]*)"', markup))
    return {name: stand_in(name) for name in sorted(names) if not re.search("(?i)symbol|dings|math|emoji", name)}


def _with_aliases(stand_ins: dict[str, str], settings: Path) -> dict[str, str] | None:
    """An environment in which each serves only where neither the font nor the system's twin of it is installed."""
    usual = Path(os.environ.get("FONTCONFIG_FILE") or "/etc/fonts/fonts.conf")
    if not stand_ins or not usual.is_file():
        return None
    alias = '<alias binding="same"><family>{}</family><accept><family>{}</family></accept></alias>'
    aliases = "".join(alias.format(*pair) for pair in stand_ins.items())
    settings.write_text(f"<fontconfig>{aliases}<include>{escape(str(usual))}</include></fontconfig>", "utf-8")
    return {**os.environ, "FONTCONFIG_FILE": str(settings)}


def _bundled_fonts(markup: str, stand_ins: Iterable[str]) -> list[Path]:
    """Those that it names, those that its scripts need, and Arial's twin."""
    from omniio_langgraph.media.canvas.fonts import ARIMO, fallback_families, families, font_files

    named = [family for family in families() if f'"{family}"' in markup]
    wanted = dict.fromkeys([ARIMO, *named, *stand_ins, *fallback_families(markup)[1:]])
    return [file for family in wanted for file in font_files(family)]
