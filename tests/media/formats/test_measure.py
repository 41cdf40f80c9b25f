import struct
import subprocess
import sys
import zipfile
import zlib
from contextlib import closing

import docx
import pptx
import pypdfium2
import pytest
from PIL import Image

from omniio_langgraph.config import Limits
from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.formats.measure import describe, measure
from omniio_langgraph.media.formats.sniff import identify
from tests.support.reading import noise, pdf, raw_pdf, recording

RECORDINGS = [
    ("wav", {"audio": "pcm_s16le"}),
    ("mp3", {"audio": "mp3"}),
    ("flac", {"audio": "flac"}),
    ("mp4", {"audio": "aac"}),
    ("matroska", {"video": "mpeg4"}),
    ("avi", {"video": "mpeg4"}),
]


def measured(path, **limits):
    return measure(path, identify(path), Limits(**limits))


def assert_half_is_refused(path):
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    with pytest.raises(MediaError, match="damaged or cut short") as error:
        measured(path)
    assert path.name not in str(error.value)


@pytest.mark.parametrize("format", ["jpeg", "png", "tiff", "webp", "avif"])
@pytest.mark.parametrize(("orientation", "size"), [(3, (96, 64)), (6, (64, 96))])
def test_a_picture_is_measured_upright(tmp_path, format, orientation, size):
    exif = Image.Exif()
    exif[0x0112] = orientation
    noise().save(tmp_path / "photo", format, exif=exif)
    facts = measured(tmp_path / "photo")
    assert (facts["width"], facts["height"]) == size


@pytest.mark.parametrize("format", ["jpeg", "png", "tiff", "webp", "avif", "gif", "bmp", "ico", "pdf"])
def test_half_a_picture_is_refused(tmp_path, format):
    noise().save(tmp_path / "upload", format)
    assert_half_is_refused(tmp_path / "upload")


@pytest.mark.parametrize(("container", "streams"), RECORDINGS)
def test_a_recording_has_its_length_and_half_of_one_is_refused(tmp_path, container, streams):
    path = recording(tmp_path / "upload", container, **streams)
    assert measured(path)["seconds"] == pytest.approx(3, abs=0.1)
    assert measured(path)["sound"] == ("audio" in streams)
    assert_half_is_refused(path)


def test_a_phone_video_is_measured_upright_and_described_in_a_line(tmp_path):
    path = recording(tmp_path / "clip", "mp4", video="mpeg4", rotation=90)
    assert describe(identify(path), measured(path)) == "MP4 video, 48x64, 3.0 s, silent"


def test_a_drawing_takes_its_missing_side_from_its_view_box(tmp_path):
    path = tmp_path / "logo.svg"
    path.write_text('<svg xmlns="http://www.w3.org/2000/svg" width="1in" viewBox="0 0 20 10"><g/><g/></svg>')
    assert (measured(path)["width"], measured(path)["height"]) == (96, 48)
    assert_half_is_refused(path)


def test_half_a_text_stl_is_refused(tmp_path):
    facet = "facet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendloop\nendfacet\n"
    (path := tmp_path / "part.stl").write_text(f"solid part\n{facet * 5}endsolid\n")
    assert measured(path)["triangles"] == 5
    assert_half_is_refused(path)


def test_a_decks_pages_are_its_slides_and_a_word_file_has_none(tmp_path):
    deck = pptx.Presentation()
    for _ in range(3):
        deck.slides.add_slide(deck.slide_layouts[0])
    deck.save(tmp_path / "deck.pptx")
    docx.Document().save(tmp_path / "letter.docx")
    assert measured(tmp_path / "deck.pptx")["pages"] == 3
    assert "pages" not in measured(tmp_path / "letter.docx")


def test_an_encrypted_pdf_is_named_as_one(tmp_path):
    lock = f"/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'11' * 32}>/U<{'22' * 32}>>>"
    with pytest.raises(MediaError, match=r"encrypted PDF.*password"):
        measured(raw_pdf(tmp_path / "locked.pdf", "", trailer=lock))


def test_each_limit_is_refused_by_the_name_of_its_setting(tmp_path):
    noise().save(tmp_path / "photo.png")
    docx.Document().save(tmp_path / "letter.docx")
    (tmp_path / "part.stl").write_bytes(bytes(80) + struct.pack("<I", 2) + bytes(100))
    for setting, path, value in [
        ("file_megabytes", tmp_path / "photo.png", 0.001),
        ("megapixels", tmp_path / "photo.png", 0.001),
        ("pages", pdf(tmp_path / "two.pdf", "a #pagebreak() b"), 1),
        ("duration_seconds", recording(tmp_path / "tone.wav", "wav", audio="pcm_s16le"), 2),
        ("triangles", tmp_path / "part.stl", 1),
        ("unpacked_megabytes", tmp_path / "letter.docx", 0.01),
    ]:
        assert measured(path)
        with pytest.raises(MediaError, match=f"limits.{setting}"):
            measured(path, **{setting: value})


CAPPED = """
import resource, sys
from pathlib import Path
from omniio_langgraph.config import Limits
from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.formats.measure import measure
from omniio_langgraph.media.formats.sniff import identify

resource.setrlimit(resource.RLIMIT_DATA, (250_000_000, 250_000_000))
for path in map(Path, sys.argv[1:]):
    try:
        measure(path, identify(path), Limits(unpacked_megabytes=280))
    except MediaError as error:
        print(error)
"""


def wave_header(seconds):
    """Of mono sound at 16,000 bytes a second."""
    size, format = 16000 * seconds, struct.pack("<IHHIIHH", 16, 1, 1, 8000, 16000, 2, 16)
    return b"RIFF" + struct.pack("<I", 36 + size) + b"WAVEfmt " + format + b"data" + struct.pack("<I", size)


@pytest.mark.slow
def test_a_file_past_a_limit_is_refused_before_memory_is_spent(tmp_path):
    for name, side in (("large.png", 18000), ("vast.png", 60000)):
        Image.new("RGB", (8, 8)).save(tmp_path / name)
        data = (tmp_path / name).read_bytes()
        header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
        (tmp_path / name).write_bytes(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:])
    with zipfile.ZipFile(tmp_path / "long.docx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("[Content_Types].xml", "")
        with archive.open("word/document.xml", "w") as part:
            for _ in range(300):
                part.write(b" " * 1_000_000)
    for name, head, size in [
        ("dense.stl", bytes(80) + struct.pack("<I", 12_000_000), 84 + 50 * 12_000_000),
        ("endless.wav", wave_header(7 * 3600), 44 + 16000 * 7 * 3600),
        ("export.csv", b"Town,Units\n" + b"Oslo,7\n" * 10_000, 400_000_000),
        ("huge.pdf", b"%PDF-1.4\n", 5_000_000_000),
    ]:
        with (tmp_path / name).open("wb") as file:
            file.write(head)
            file.truncate(size)
    with closing(pypdfium2.PdfDocument.new()) as book:
        for _ in range(5001):
            book.new_page(10, 10).close()
        book.save(tmp_path / "thick.pdf")
    expected = {"large.png": "megapixels", "vast.png": "megapixels", "long.docx": "unpacked_megabytes"}
    expected |= {"dense.stl": "triangles", "huge.pdf": "file_megabytes"}
    expected |= {"endless.wav": "duration_seconds", "thick.pdf": "pages", "export.csv": "text_megabytes"}
    said = subprocess.check_output([sys.executable, "-c", CAPPED, *(tmp_path / name for name in expected)], text=True)
    for setting, line in zip(expected.values(), said.splitlines(), strict=True):
        assert f"limits.{setting}" in line
