"""Office files, text, source code and meshes. In a list of lines, one that starts with # is a heading."""

from pathlib import Path
from random import Random
from typing import Any

import openpyxl
import trimesh
from docx import Document
from pptx import Presentation


def plain(spec: dict[str, Any], path: Path, chance: Random) -> None:
    gap = "\n" if "csv" in spec else "\n\n"
    path.write_text(spec.get("source") or gap.join(spec.get("csv") or spec["markdown"]) + "\n", "utf-8")


def docx(spec: dict[str, Any], path: Path, chance: Random) -> None:
    document = Document()
    for line in spec["docx"]:
        if line.startswith("#"):
            document.add_heading(line.lstrip("# "), line.count("#"))
        else:
            document.add_paragraph(line)
    document.save(str(path))


def xlsx(spec: dict[str, Any], path: Path, chance: Random) -> None:
    book = openpyxl.Workbook()
    for line in spec["xlsx"]:
        book.active.append([int(cell) if cell.isdecimal() else cell for cell in line.split(",")])
    book.save(path)


def pptx(spec: dict[str, Any], path: Path, chance: Random) -> None:
    deck = Presentation()
    for title, body in spec["pptx"]:
        slide = deck.slides.add_slide(deck.slide_layouts[1])
        slide.shapes.title.text, slide.placeholders[1].text = title, body
    deck.save(str(path))


def pdf(spec: dict[str, Any], path: Path, chance: Random) -> None:
    import ctypes

    import pypdfium2
    from pypdfium2 import raw

    document = pypdfium2.PdfDocument.new()
    for lines in spec["pdf"]:
        page = document.new_page(595, 842)
        for number, line in enumerate(lines):
            text = raw.FPDFPageObj_NewTextObj(document, b"Helvetica", 22 if line.startswith("#") else 12)
            letters = ctypes.create_string_buffer(f"{line.lstrip('# ')}\0".encode("utf-16-le"))
            raw.FPDFText_SetText(text, ctypes.cast(letters, raw.FPDF_WIDESTRING))
            raw.FPDFPageObj_Transform(text, 1, 0, 0, 1, 72, 760 - 36 * number)
            raw.FPDFPage_InsertObject(page, text)
        page.gen_content()
    document.save(path)
    document.close()


def mesh(spec: dict[str, Any], path: Path, chance: Random) -> None:
    sizes = dict(spec["mesh"])
    getattr(trimesh.creation, sizes.pop("shape"))(**sizes).export(path)
