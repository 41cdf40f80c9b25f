"""A delivered file's words and pictures, read with ordinary libraries."""

import csv
import io
import shutil
import subprocess
import tempfile
import zipfile
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache, wraps
from pathlib import Path
from typing import Any, TypeVar

import av
import numpy as np
from PIL import Image, ImageOps

STILLS, VIDEOS = (".png", ".jpg", ".jpeg", ".webp"), (".mp4", ".mov", ".webm", ".mkv")
WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
Box = tuple[float, float, float, float]
_PAGE_PIXELS = 1400  # along the longer side
_STAMP = 60  # letters; a page with no more is taken for a scan
_T = TypeVar("_T")


def remembered(read: Callable[[Path], _T]) -> Callable[[Path], _T]:
    """Several checks read one file. It is read again once it has changed."""
    stored = lru_cache(maxsize=16)(lambda path, _content: read(path))
    return wraps(read)(lambda path: stored(path, hash(path.read_bytes())))


def text_of(path: Path) -> str:
    return "\n".join(pages_of(path))


@remembered
def pages_of(path: Path) -> list[str]:
    """The text of each page, slide, sheet or sampled frame. A table's row is one line."""
    match path.suffix.lower():
        case ".docx":
            return ["\n".join(_word_lines(path))]
        case ".pptx":
            from pptx import Presentation

            return ["\n".join(_slide_lines(slide)) for slide in Presentation(str(path)).slides]
        case ".xlsx":
            return ["\n".join(" | ".join(map(_shown, row)) for row in sheet.iter_rows()) for sheet in calculated(path)]
        case ".pdf":
            texts = [(page, page.get_textpage().get_text_range().replace("\r", "")) for page in pdf_of(path)]
            return [text if len(text) > _STAMP else f"{text}\n{lettering(_drawn(page))}" for page, text in texts]
        case ".html":
            from evals.jobs.checks.web import visit

            return [visit(path).text]
        case ".csv":
            return ["\n".join(" | ".join(row) for row in csv.reader(path.read_text("utf-8-sig").splitlines()))]
        case suffix if suffix in STILLS + VIDEOS:
            return [lettering(picture) for picture in pictures_of(path)]
    return [path.read_text("utf-8-sig")]


@remembered
def pictures_of(path: Path) -> list[Image.Image]:
    """A still, ten frames of a video and two at each end, or each page as it is drawn."""
    if path.suffix.lower() in STILLS:
        picture = ImageOps.exif_transpose(Image.open(path)).convert("RGBA")
        return [Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture).convert("RGB")]
    if path.suffix.lower() in VIDEOS:
        length = seconds_of(path)
        return frames_at(path, [0.5, 1.5, *(length * step / 11 for step in range(1, 11)), length - 1.5, length - 0.5])
    if path.suffix.lower() == ".html":
        from evals.jobs.checks.web import visit

        whole = visit(path).screenshot  # in overlapping screenfuls, so that a logo stays large enough to find
        tops = range(0, min(whole.height, 4000), 700)
        return [whole.crop((0, top, whole.width, top + 900)) for top in tops]
    return [_drawn(page) for page in pdf_of(path)]


def size_of(path: Path) -> tuple[int, int]:
    return (frames_at(path, [0]) if path.suffix.lower() in VIDEOS else pictures_of(path))[0].size


def seconds_of(path: Path) -> float:
    with av.open(str(path)) as container:
        return float((container.duration or 0) / av.time_base)


def frames_at(path: Path, times: Sequence[float]) -> list[Image.Image]:
    """The frame on show at each time, from the earliest to the latest."""
    waiting, found, shown = sorted(times), [], None
    with av.open(str(path)) as container:
        for frame in container.decode(video=0):
            while waiting and frame.time > waiting[0]:
                found.append(Image.fromarray((shown or frame).to_ndarray(format="rgb24")))
                waiting.pop(0)
            shown = frame
            if not waiting:
                break
    return found + [Image.fromarray(shown.to_ndarray(format="rgb24")) for _ in waiting if shown]


def lettering(picture: Image.Image) -> str:
    return "\n".join(text for text, _ in lettering_boxes(picture))


def lettering_boxes(picture: Image.Image) -> list[tuple[str, Box]]:
    read = _ocr()(np.asarray(picture.convert("RGB"))[..., ::-1], use_cls=False)
    boxes = zip(read.txts, read.boxes, strict=True) if getattr(read, "txts", None) else ()
    return [(text, (*corners.min(0), *corners.max(0))) for text, corners in boxes]


@cache
def _ocr() -> Any:
    from rapidocr import RapidOCR

    return RapidOCR(
        params={
            "Global.log_level": "critical",
            "Det.limit_side_len": 320,
            "EngineConfig.onnxruntime.intra_op_num_threads": 1,
        }
    )


def pdf_of(path: Path) -> Any:
    import pypdfium2

    document = pypdfium2.PdfDocument(_printed(path))
    document.init_forms()
    return document


@remembered
def _printed(path: Path) -> bytes:
    return path.read_bytes() if path.suffix.lower() == ".pdf" else _converted(path, "pdf")


@remembered
def calculated(path: Path) -> Any:
    """The workbook's values. Formulas that were saved with no result are worked out by LibreOffice."""
    import openpyxl

    values = openpyxl.load_workbook(path, data_only=True)
    results = [values[sheet][cell.coordinate].value for sheet, cell in formula_cells(path)]
    if None in results or results.count(0) * 2 > len(results):
        with tempfile.TemporaryDirectory() as scratch:
            openpyxl.load_workbook(path).save(bare := Path(scratch, "bare.xlsx"))  # which drops stale results
            return openpyxl.load_workbook(io.BytesIO(_converted(bare, "xlsx")), data_only=True)
    return values


def formula_cells(path: Path) -> list[tuple[str, Any]]:
    import openpyxl

    book = openpyxl.load_workbook(path)
    return [(sheet.title, cell) for sheet in book for row in sheet.iter_rows() for cell in row if cell.data_type == "f"]


def shapes_of(holder: Any) -> Iterator[Any]:
    for shape in holder.shapes:
        yield from shapes_of(shape) if hasattr(shape, "shapes") else [shape]


def paragraph_text(paragraph: Any, without: tuple[str, ...] = ("del", "moveFrom")) -> str:
    """As it reads with tracked changes accepted, or rejected if it is to be without `ins` and `moveTo`."""
    hidden = [WORD + tag for tag in without]
    parts = paragraph.iter("{*}t", WORD + "delText", WORD + "br", WORD + "tab")
    return "".join(part.text or " " for part in parts if next(part.iterancestors(*hidden), None) is None)


def _word_lines(path: Path) -> Iterator[str]:
    from docx import Document

    document = Document(str(path))
    margins: list[Any] = [
        link.target_part for link in document.part.rels.values() if link.reltype.endswith(("header", "footer"))
    ]
    for root in (document.element.body, *(part.element for part in margins)):
        for block in root.iter(WORD + "p", WORD + "tr"):
            if next(block.iterancestors(WORD + "tr", WORD + "p"), None) is None:
                yield " | ".join(paragraph_text(paragraph) for paragraph in block.iter(WORD + "p"))


def _slide_lines(slide: Any) -> Iterator[str]:
    for shape in shapes_of(slide):
        if getattr(shape, "has_table", False):
            yield from (" | ".join(cell.text for cell in row.cells) for row in shape.table.rows)
        elif getattr(shape, "has_chart", False):
            for plot in shape.chart.plots:
                for series in plot.series:
                    yield from (
                        f"{name} | {value}" for name, value in zip(plot.categories, series.values, strict=False)
                    )
        elif hasattr(shape, "image"):
            yield lettering(Image.open(io.BytesIO(shape.image.blob)))
        else:
            yield from ("".join(line.xpath(".//*[local-name()='t']/text()")) for line in shape.element.xpath(".//a:p"))


def _shown(cell: Any) -> str:
    if isinstance(cell.value, int | float):
        return f"{cell.value * 100:.4f}%" if "%" in cell.number_format else f"{cell.value:.4f}".rstrip("0").rstrip(".")
    return "" if cell.value is None else str(cell.value)


def _drawn(page: Any) -> Image.Image:
    picture: Image.Image = page.render(scale=_PAGE_PIXELS / max(page.get_size())).to_pil()
    return picture.convert("RGB")


def _converted(path: Path, suffix: str) -> bytes:
    zipfile.ZipFile(path).close()  # LibreOffice would open a broken file as plain text
    with tempfile.TemporaryDirectory() as scratch:
        source = shutil.copy(path, Path(scratch, f"file{path.suffix.lower()}"))
        profile = f"-env:UserInstallation={Path(scratch, 'profile').as_uri()}"
        command = ["soffice", profile, "--headless", "--convert-to", suffix, "--outdir", f"{scratch}/out", str(source)]
        subprocess.run(command, capture_output=True, timeout=300, check=True)
        return Path(scratch, "out", f"file.{suffix}").read_bytes()
