"""Text, Word files, PDFs and forms, from a few marks: # heading, - bullet, | table row, **bold**, --- new page."""

import io
import json
from importlib.resources import files
from itertools import groupby
from pathlib import Path
from random import Random
from typing import Any

from docx import Document
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Mm, Pt, RGBColor
from pypdf import PdfWriter, generic

from evals.jobs.media.pictures import photographed

_FORM_TOP, _FORM_STEP, _PAGE_HEIGHT = 150, 36, 842  # points


def text(recipe: dict[str, Any], path: Path, chance: Random) -> None:
    path.write_text(recipe["text"], recipe.get("encoding", "utf-8"))


def word(recipe: dict[str, Any], path: Path, chance: Random) -> None:
    """`edits` makes a second version of the same text."""
    document, content = Document(), recipe["word"]
    for old, new in recipe.get("edits", {}).items():
        content = content.replace(old, new)
    section = document.sections[0]
    section.page_width, section.page_height = Mm(210), Mm(297)
    document.styles["Normal"].font.name, document.styles["Normal"].font.size = "Georgia", Pt(10.5)
    for level in (1, 2):
        document.styles[f"Heading {level}"].font.color.rgb = RGBColor(0x22, 0x2B, 0x3A)
    section.header.paragraphs[0].text = recipe.get("header", "")
    section.footer.paragraphs[0]._p.append(OxmlElement("w:fldSimple", {qn("w:instr"): "PAGE"}))
    for block in _blocks(content):
        if isinstance(block, list):
            table = document.add_table(0, len(block[0]), "Table Grid")
            for row in block:
                for cell, value in zip(table.add_row().cells, row, strict=True):
                    cell.text = value
        elif block.startswith("#"):
            document.add_heading(block.lstrip("# "), block.count("#"))
        else:
            style = "List Bullet" if block.startswith("- ") else None
            _add_runs(document.add_paragraph(style=style), block.removeprefix("- "), chance)
    document.save(str(path))


def pdf(recipe: dict[str, Any], path: Path, chance: Random) -> None:
    """The pages numbered in `scanned` are pictures, with no text to select."""
    import pypdfium2

    content = _typeset(recipe["pdf"], [])
    writer, drawn = PdfWriter(clone_from=io.BytesIO(content)), pypdfium2.PdfDocument(content)
    for number in recipe.get("scanned", ()):
        page = drawn[number - 1].render(scale=150 / 72).to_pil()
        photographed(page, chance, tilt=0.6, ground="white").save(scan := io.BytesIO(), "PDF", resolution=150)
        writer.remove_page(number - 1, clean=True)
        writer.merge(number - 1, scan)
    writer.write(path)


def form(recipe: dict[str, Any], path: Path, chance: Random) -> None:
    """`fields` gives each field's label. A name that starts with Check is a tick box."""
    writer = PdfWriter(clone_from=io.BytesIO(_typeset(recipe["form"], list(recipe["fields"].values()))))
    widgets = []
    for number, name in enumerate(recipe["fields"]):
        top, is_box = _PAGE_HEIGHT - _FORM_TOP - number * _FORM_STEP + 6, name.startswith("Check")
        widget = {"/Type": "/Annot", "/Subtype": "/Widget", "/T": name, "/F": 4, "/MK": {"/BC": [0.4], "/BG": [0.95]}}
        widget["/Rect"] = [290, top - 20, 310 if is_box else 540, top]
        if is_box:
            looks = {"/Yes": _look(writer, "4 10 m 8 5 l 16 16 l S"), "/Off": _look(writer, "")}
            widget |= {"/FT": "/Btn", "/V": "/Off", "/AS": "/Off", "/AP": {"/N": looks}}
        else:
            widget |= {"/FT": "/Tx", "/DA": generic.TextStringObject("/Helv 10 Tf 0 g")}
        widgets.append(writer._add_object(_as_pdf(widget)))
    font = {"/Type": "/Font", "/Subtype": "/Type1", "/BaseFont": "/Helvetica", "/Encoding": "/WinAnsiEncoding"}
    writer.pages[0][generic.NameObject("/Annots")] = _as_pdf(widgets)
    whole = {"/Fields": widgets, "/DR": {"/Font": {"/Helv": writer._add_object(_as_pdf(font))}}}
    writer.root_object[generic.NameObject("/AcroForm")] = writer._add_object(_as_pdf(whole))
    writer.write(path)


def _blocks(content: str) -> list[str | list[list[str]]]:
    blocks: list[str | list[list[str]]] = []
    for is_table, group in groupby(filter(None, content.splitlines()), lambda line: line.startswith("|")):
        lines = list(group)
        blocks += [[[cell.strip() for cell in line[1:].split("|")] for line in lines]] if is_table else lines
    return blocks


def _add_runs(paragraph: Any, line: str, chance: Random) -> None:
    """Years of editing leave a sentence in pieces, cut in the middle of words."""
    for number, part in enumerate(line.split("**")):
        while part:
            cut = chance.randint(9, 60)
            paragraph.add_run(part[:cut]).bold = True if number % 2 else None
            part = part[cut:]


def _typeset(content: str, labels: list[str]) -> bytes:
    import typst

    data = {"blocks": _blocks(content), "labels": labels, "top": _FORM_TOP, "step": _FORM_STEP}
    layout = (files(__package__) / "page.typ").read_bytes()
    return bytes(typst.compile(layout, sys_inputs={"data": json.dumps(data)}, ignore_system_fonts=True))


def _look(writer: PdfWriter, strokes: str) -> Any:
    stream = generic.DecodedStreamObject()
    stream.set_data(f"0.4 G 0.5 0.5 19 19 re S 0 G 2 w {strokes}".encode())
    stream.update(_as_pdf({"/Type": "/XObject", "/Subtype": "/Form", "/BBox": [0, 0, 20, 20]}))
    return writer._add_object(stream)


def _as_pdf(value: Any) -> Any:
    if isinstance(value, generic.PdfObject):
        return value
    if isinstance(value, dict):
        return generic.DictionaryObject({generic.NameObject(key): _as_pdf(part) for key, part in value.items()})
    if isinstance(value, list):
        return generic.ArrayObject(map(_as_pdf, value))
    if isinstance(value, str):
        return generic.NameObject(value) if value.startswith("/") else generic.TextStringObject(value)
    return generic.NumberObject(value) if isinstance(value, int) else generic.FloatObject(value)
