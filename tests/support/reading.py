"""Files for the readers to read."""

import functools
import io
import json
import subprocess
import tempfile
import zipfile
from pathlib import Path

import av
import numpy as np
import typst
from PIL import Image, ImageDraw, ImageFont

from omniio_langgraph.config import Limits
from omniio_langgraph.media.content import Notes
from omniio_langgraph.media.formats.sniff import identify
from omniio_langgraph.media.reading.documents import read_document
from omniio_langgraph.media.reading.pdf import read_pdf
from omniio_langgraph.media.reading.reading import Reading


def read(path, content=None, encoding=None):
    """The notes on a document that is not a PDF, written first if its content is given."""
    if content is not None:
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    reading = Reading()
    read_document(path, path.name, identify(path), reading, encoding)
    return reading.notes


def read_pdf_notes(path, tables=None):
    reading = Reading()
    read_pdf(path, reading, Limits(), tables, lambda number: None)
    return reading.notes


def zipped(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def converted(path, ending):
    """As LibreOffice saves it."""
    profile = f"-env:UserInstallation={Path(_profile().name).as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", ending, "--outdir", path.parent, path]
    subprocess.run(command, check=True, capture_output=True, timeout=300)
    return path.with_suffix(f".{ending}")


@functools.cache
def _profile():
    """Making one takes LibreOffice longer than converting a file."""
    return tempfile.TemporaryDirectory()


def notes_from(turn):
    return Notes.model_validate(turn.json())


def texts(notes, kind=None):
    return [passage.text for passage in notes.passages if kind in (None, passage.kind)]


def pdf(path, source, **pictures):
    """Typesets Typst source, which can show each picture as NAME.png."""
    with tempfile.TemporaryDirectory() as folder:
        for name, picture in pictures.items():
            picture.save(Path(folder, f"{name}.png"))
        Path(folder, "main.typ").write_text(source, "utf-8")
        path.write_bytes(typst.compile(str(Path(folder, "main.typ")), font_paths=_fonts(), ignore_system_fonts=True))
    return path


@functools.cache
def _fonts():
    return typst.Fonts(include_system_fonts=False)


def shown(placed, size=10):
    """The operators that show each text at its (x, y)."""
    return "\n".join(f"BT /F {size} Tf {x} {y} Td ({text}) Tj ET" for x, y, text in placed)


def raw_pdf(path, content, page="", trailer="", catalog="", more=()):
    """One page from its operators, in Helvetica as /F. Further objects are numbered from 5."""
    font = "<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"
    objects = [
        f"<</Type/Catalog/Pages 2 0 R{catalog}>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Resources{font}/Contents 4 0 R{page}>>",
        f"<</Length {len(content)}>>stream\n{content}\nendstream",
        *more,
    ]
    text, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{body}\nendobj\n"
    path.write_text(
        f"{text}{table}trailer<</Size {len(objects) + 1}/Root 1 0 R{trailer}>>\nstartxref\n{len(text)}\n%%EOF"
    )
    return path


def lettered(size, placed, height=32, ground="white", ink="black"):
    """A picture with each text at its (x, y)."""
    image = Image.new("RGBA" if ground is None else "RGB", size, ground)
    for place, text in placed.items():
        ImageDraw.Draw(image).text(place, text, fill=ink, font=ImageFont.load_default(height))
    return image


def noise(size=(96, 64)):
    return Image.fromarray(np.random.default_rng(1).integers(0, 255, (*size[::-1], 3), dtype=np.uint8))


def recording(path, container, audio=None, video=None, seconds=3, cover=False, rotation=0):
    """A tone, a 64x48 clip or both, with these codecs."""
    with av.open(str(path), "w", format=container) as out:
        sound = out.add_stream(audio, rate=48000, layout="mono") if audio else None
        if video:
            moving = out.add_stream(video, rate=5, width=64, height=48, pix_fmt="rgb24" if cover else "yuv420p")
            if cover:
                moving.disposition = av.stream.Disposition.attached_pic
            if rotation:
                moving.set_display_rotation(rotation)
            for index in range(1 if cover else 5 * seconds):
                out.mux(moving.encode(av.VideoFrame.from_image(noise((64, 48)).rotate(index * 20))))
            out.mux(moving.encode())
        if sound:
            tone = np.sin(np.arange(48000 * seconds, dtype=np.float32) / 20)[None] / 4
            frame = av.AudioFrame.from_ndarray(tone, format="flt", layout="mono")
            frame.sample_rate, frame.pts = 48000, 0
            out.mux([*sound.encode(frame), *sound.encode()])
    return path


def manifest(test_data, modality):
    files = json.loads((test_data / "corpus/manifest.json").read_text("utf-8"))
    return [(test_data / "corpus" / item["path"], item["facts"]) for item in files if item["path"].startswith(modality)]
