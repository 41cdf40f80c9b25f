"""An Office file as a PDF to hand on, and a PDF's pages as pictures."""

import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

from PIL import Image

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.editing.xml import child, every, first, parse, serialised
from omniio_langgraph.media.formats.pdfs import open_pdf
from omniio_langgraph.media.preview.kinds import libreoffice
from omniio_langgraph.media.preview.office import office_pdf
from omniio_langgraph.media.scratch import scratch_folder

INSTALL = "Install LibreOffice (`apt install libreoffice`, or `brew install --cask libreoffice`)"
SLIDE_PIXELS = 2560
MOST_DRAWN_SLIDES = 100  # all are held in memory
UPRIGHT_LETTERS = 95  # columns as wide as this in all fit an upright page
USUAL_COLUMN = 9  # letters
EMU_TO_THE_INCH = 914_400
_BEFORE_PAGE_SETUP = (
    "sheetData sheetCalcPr sheetProtection protectedRanges scenarios autoFilter sortState dataConsolidate "
    "customSheetViews mergeCells phoneticPr conditionalFormatting dataValidations hyperlinks printOptions pageMargins"
)


def exported(data: bytes, format: str, fonts: Sequence[Path]) -> tuple[bytes, bool]:
    """The PDF, and whether its text is real. Without LibreOffice only slides can be drawn, as pictures."""
    if not libreoffice() and format != "pptx":
        raise MediaError(f"A {format.upper()} file is exported by LibreOffice, which is not installed. {INSTALL}.")
    with scratch_folder() as folder:
        (path := folder / f"file.{format}").write_bytes(_fitted_to_pages(data) if format == "xlsx" else data)
        if not libreoffice():
            return _drawn_slides(path), False
        return office_pdf(path, format, folder, fonts, is_preview=False).read_bytes(), True


def page_pictures(
    data: bytes, pages: Sequence[int], dpi: float, width: int | None, megapixels: float
) -> Iterator[tuple[Image.Image, float]]:
    """Each with its dots to the inch. A width overrules `dpi`."""
    for index in pages:
        with open_pdf(data) as pdf, closing(pdf[index]) as page:
            across, down = page.get_size()
            scale = width / across if width else dpi / 72
            size = max(1, round(across * scale)), max(1, round(down * scale))
            if size[0] * size[1] > megapixels * 1e6:
                raise MediaError(
                    f"{size[0]}x{size[1]} is over {megapixels:g} megapixels (`limits.megapixels`). Ask for less."
                )
            picture = page.render(scale=scale).to_pil().convert("RGB")
        yield picture.crop((0, 0, *size)), scale * 72  # pdfium rounds up


def _drawn_slides(path: Path) -> bytes:
    import pptx

    from omniio_langgraph.media.office.slides.preview import slide_drawings

    drawings = slide_drawings(path, MOST_DRAWN_SLIDES + 1, None)
    if len(drawings) > MOST_DRAWN_SLIDES:
        raise MediaError(f"A deck of over {MOST_DRAWN_SLIDES} slides is exported only by LibreOffice. {INSTALL}.")
    deck = pptx.Presentation(str(path))
    hidden = {at for at, slide in enumerate(deck.slides) if slide.element.get("show") in ("0", "false")}
    shown = [one for at, (_, one) in enumerate(drawings) if at not in hidden] or [drawings[0][1]]
    slides = [one.picture(SLIDE_PIXELS / max(one.size)) for one in shown]
    dpi = slides[0].width * EMU_TO_THE_INCH / (deck.slide_width or EMU_TO_THE_INCH)
    slides[0].save(packed := io.BytesIO(), "PDF", save_all=True, append_images=slides[1:], resolution=dpi, quality=92)
    return packed.getvalue()


def _fitted_to_pages(data: bytes) -> bytes:
    """A sheet with no scale or breaks of its own is printed one page wide, so that no row is cut in two."""
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(packed := io.BytesIO(), "w") as target:
        for name in source.namelist():
            is_sheet = re.fullmatch(r"xl/worksheets/[^/]+\.xml", name)
            target.writestr(name, _fitted(source.read(name)) if is_sheet else source.read(name))
    return packed.getvalue()


def _fitted(part: bytes) -> bytes:
    from openpyxl.utils import column_index_from_string

    sheet = parse(part)
    own = "x:sheetPr/x:pageSetUpPr[@fitToPage='1' or @fitToPage='true'] | x:pageSetup[@scale!=100] | x:colBreaks"
    if every(sheet, own) or not every(sheet, "x:sheetData"):
        return part
    last = re.search(r"([A-Z]{1,3})\d+$", first(sheet, "x:dimension/@ref") or "")
    widths = dict.fromkeys(range(1, column_index_from_string(last[1]) + 1 if last else 1), float(USUAL_COLUMN))
    for span in every(sheet, "x:cols/x:col[@width]"):
        covered = range(int(span.get("min", 1)), min(int(span.get("max", 1)), len(widths)) + 1)
        widths |= dict.fromkeys(covered, float(span.get("width")))
    child(child(sheet, "x:sheetPr"), "x:pageSetUpPr", after="tabColor outlinePr").set("fitToPage", "1")
    setup = child(sheet, "x:pageSetup", after=_BEFORE_PAGE_SETUP)
    across = -(-sum(widths.values()) // (3 * UPRIGHT_LETTERS)) or 1  # any smaller, and it could not be read
    setup.attrib.update({"fitToWidth": str(int(across)), "fitToHeight": "0"})
    if sum(widths.values()) > UPRIGHT_LETTERS and not setup.get("orientation"):
        setup.set("orientation", "landscape")
    return serialised(sheet)
