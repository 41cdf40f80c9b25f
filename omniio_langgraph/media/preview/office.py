"""An Office file as a PDF, drawn by LibreOffice."""

import shutil
import threading
from pathlib import Path
from subprocess import DEVNULL, Popen, TimeoutExpired

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.preview.kinds import libreoffice
from omniio_langgraph.media.stopping import on_stop

MOST_SECONDS = 120  # a 100-slide deck takes about 20
_AT_ONCE = threading.Semaphore(2)  # each takes some 300 MB
_SETTINGS = Path(__file__).with_name("libreoffice.xcu")


def office_pdf(path: Path, format: str, scratch: Path) -> Path:
    """With a profile of its own, in which links are not followed and macros are not run."""
    folder = scratch / "libreoffice"
    (folder / "user").mkdir(parents=True)
    shutil.copyfile(_SETTINGS, folder / "user/registrymodifications.xcu")
    source = shutil.copyfile(path, folder / f"pages.{format}")  # its own name may be wrong, or look like an option
    command = [str(libreoffice()), f"-env:UserInstallation={folder.as_uri()}", "--headless", "--convert-to", "pdf"]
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
