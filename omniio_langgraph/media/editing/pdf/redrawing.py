"""A page set again as a picture, over which its words lie unseen so that they can still be searched and copied."""

import io
import zlib
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby
from typing import Any

from PIL import Image, ImageChops
from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject, NameObject, TextStringObject

from omniio_langgraph.media.editing.pdf.letters import Box, Frame, Letter, around, runs_of
from omniio_langgraph.media.editing.pdf.objects import as_pdf, stream, upright

LOSSLESS_BYTES = 500_000  # print packs into less; a scan or a photo does not, and becomes a JPEG
ASCENT, DESCENT, WIDTH = 800, 200, 500  # of every unseen letter, in thousandths of its size
_CMAP = (
    "/CIDInit /ProcSet findresource begin 12 dict begin begincmap /CMapName /Unseen def /CMapType 2 def\n"
    "1 begincodespacerange <0000> <FFFF> endcodespacerange\n{}"
    "endcmap CMapName currentdict /CMap defineresource pop end end"
)


def redraw(pdf: PdfWriter, page: Any, frame: Frame, picture: Image.Image, letters: Sequence[Letter]) -> None:
    """Nothing of its earlier contents stays on it."""
    codes = {text: code for code, text in enumerate(dict.fromkeys([" ", *(one.text for one in letters)]), 1)}
    width, height = frame.size
    lines = [f"q {' '.join(f'{number:.4f}' for number in upright(frame).ctm)} cm"]
    lines.append(f"q {width:.4f} 0 0 {height:.4f} 0 0 cm /Page Do Q BT 3 Tr /Unseen 1 Tf")
    for word, matrix in _words(letters, height):
        shown = "".join(f"{codes[one]:04X}" for one in f"{word} ")
        lines.append(f"{' '.join(f'{number:.3f}' for number in matrix)} Tm <{shown}> Tj")
    resources = {"/XObject": {"/Page": _image(pdf, picture)}, "/Font": {"/Unseen": _font(pdf, codes)}}
    page[NameObject("/Resources")] = as_pdf(resources)
    page[NameObject("/Contents")] = _packed(pdf, "\n".join([*lines, "ET Q"]).encode())


def _words(letters: Sequence[Letter], page_height: float) -> Iterator[tuple[str, tuple[float, ...]]]:
    """Each with the matrix that stretches it over its place. The words of a line share one height."""
    line: Box | None = None
    for is_word, group in groupby(letters, lambda one: one.box is not None):
        own = list(group)
        boxes = [one.box for one in own if one.box]
        for word, box in runs_of(own) if is_word else ():
            mine, boxes = boxes[: len(word)], boxes[len(word) :]
            left, top, right, bottom = around(mine)
            advance, rise = len(word) * WIDTH / 1000, DESCENT / 1000
            if (fall := mine[-1][1] - mine[0][1]) and abs(fall) > 2 * abs(mine[-1][0] - mine[0][0]) + 1:
                sign, size = (1 if fall < 0 else -1), right - left  # it runs up the page, or down
                x, y = (right, bottom) if fall < 0 else (left, top)
                yield (
                    word,
                    (0, sign * (bottom - top) / advance, -sign * size, 0, x - sign * rise * size, page_height - y),
                )
                continue
            if not line or max(abs(line[1] - top), abs(line[3] - bottom)) > 0.3 * (bottom - top):
                line = box
            size = max(line[3] - line[1], 1)
            yield word, (max(right - left, 0.1) / advance, 0, 0, size, left, page_height - line[3] + rise * size)


def _image(pdf: PdfWriter, picture: Image.Image) -> Any:
    grey = picture.convert("L")
    if ImageChops.difference(grey.convert("RGB"), picture).getbbox() is None:
        picture = grey
    data, packing = zlib.compress(picture.tobytes(), 4), "/FlateDecode"
    if len(data) > LOSSLESS_BYTES:
        picture.save(jpeg := io.BytesIO(), "JPEG", quality=80)
        data, packing = min((data, packing), (jpeg.getvalue(), "/DCTDecode"), key=lambda one: len(one[0]))
    about = {"/Type": "/XObject", "/Subtype": "/Image", "/Width": picture.width, "/Height": picture.height}
    colours = {"/BitsPerComponent": 8, "/ColorSpace": "/DeviceGray" if picture.mode == "L" else "/DeviceRGB"}
    return stream(pdf, data, about | colours | {"/Filter": packing})


def _font(pdf: PdfWriter, codes: dict[str, int]) -> Any:
    pairs = (
        f"1 beginbfchar <{code:04X}> <{text.encode('utf-16-be').hex()}> endbfchar\n" for text, code in codes.items()
    )
    descriptor = {
        "/Type": "/FontDescriptor", "/FontName": "/Unseen", "/Flags": 5, "/FontBBox": [0, -DESCENT, WIDTH, ASCENT],
        "/ItalicAngle": 0, "/Ascent": ASCENT, "/Descent": -DESCENT, "/CapHeight": ASCENT, "/StemV": 80,
        "/FontFile2": stream(pdf, _font_file(), {"/Length1": len(_font_file())}),
    }  # fmt: skip
    system = {"/Registry": TextStringObject("Adobe"), "/Ordering": TextStringObject("Identity"), "/Supplement": 0}
    glyphs = {
        "/Type": "/Font", "/Subtype": "/CIDFontType2", "/BaseFont": "/Unseen", "/CIDSystemInfo": system, "/DW": WIDTH,
        "/FontDescriptor": pdf._add_object(as_pdf(descriptor)), "/CIDToGIDMap": stream(pdf, b"\0\1" * (len(codes) + 1)),
    }  # fmt: skip
    font = {
        "/Type": "/Font", "/Subtype": "/Type0", "/BaseFont": "/Unseen", "/Encoding": "/Identity-H",
        "/DescendantFonts": [pdf._add_object(as_pdf(glyphs))],
        "/ToUnicode": _packed(pdf, _CMAP.format("".join(pairs)).encode()),
    }  # fmt: skip
    return pdf._add_object(as_pdf(font))


@cache
def _font_file() -> bytes:
    """One glyph, which stands for every letter. It fills its cell, since viewers select by a glyph's outline."""
    from fontTools.fontBuilder import FontBuilder
    from fontTools.pens.ttGlyphPen import TTGlyphPen

    names, font, pen = [".notdef", "letter"], FontBuilder(1000), TTGlyphPen(None)
    pen.moveTo((0, -DESCENT))
    for corner in ((0, ASCENT), (WIDTH, ASCENT), (WIDTH, -DESCENT)):
        pen.lineTo(corner)
    pen.closePath()
    font.updateHead(created=0, modified=0)
    font.setupGlyphOrder(names)
    font.setupCharacterMap({})
    font.setupGlyf(dict.fromkeys(names, pen.glyph()))
    font.setupHorizontalMetrics(dict.fromkeys(names, (WIDTH, 0)))
    font.setupHorizontalHeader(ascent=ASCENT, descent=-DESCENT)
    font.setupNameTable({"familyName": "Unseen", "styleName": "Regular"})
    font.setupPost()
    font.save(packed := io.BytesIO())
    return packed.getvalue()


def _packed(pdf: PdfWriter, data: bytes) -> Any:
    (plain := DecodedStreamObject()).set_data(data)
    return pdf._add_object(plain.flate_encode())
