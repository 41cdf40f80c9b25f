"""The words in a delivered document."""

from pathlib import Path

import openpyxl
from docx import Document
from PIL import Image
from pptx import Presentation

from omniio_langgraph.media.formats.pdfs import open_pdf


def document_text(path: Path) -> tuple[str, int | None, list[Image.Image]]:
    """Its text, its pages or slides if it has a fixed number, and the pages that are only pictures."""
    match path.suffix.lower():
        case ".pdf":
            with open_pdf(path) as pdf:
                texts = [page.get_textpage().get_text_bounded() for page in pdf]
                scans = [pdf[at].render().to_pil().copy() for at, text in enumerate(texts[:4]) if not text.strip()]
            return "\n".join(texts), len(texts), scans
        case ".docx":
            paragraphs = Document(str(path)).element.body.xpath(".//w:p")
            return "\n".join(paragraph.text for paragraph in paragraphs), None, []
        case ".pptx":
            slides = Presentation(str(path)).slides
            return "\n".join(text for slide in slides for text in slide.element.xpath(".//a:t/text()")), len(slides), []
        case ".xlsx":
            rows = (row for sheet in openpyxl.load_workbook(path, data_only=True) for row in sheet.values)
            return "\n".join(" ".join(str(cell) for cell in row if cell is not None) for row in rows), None, []
        case ".png" | ".jpg" | ".jpeg":  # as most of UniM's own documents are
            with Image.open(path) as picture:
                return "", 1, [picture.convert("RGB")]
    text = path.read_text("utf-8")
    if "\0" in text:
        raise ValueError("not text")
    return text, None, []
