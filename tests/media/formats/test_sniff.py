import io
import json
import struct
import zipfile

import pytest

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.formats.sniff import identify
from tests.support.reading import noise, recording

FACET = "facet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendloop\nendfacet\n"
OLE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600)


def zipped(parts):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return buffer.getvalue()


def typed(tmp_path, name, content):
    path = tmp_path / "stored"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    kind = identify(path, name)
    return f"{kind.type} {kind.format}"


@pytest.mark.parametrize("format", ["png", "jpeg", "webp", "gif", "tiff", "bmp", "ico", "avif"])
def test_a_picture_is_typed_by_its_bytes_under_any_name(tmp_path, format):
    noise().save(buffer := io.BytesIO(), format)
    for name in ("photo.png", "PHOTO.JPG", "photo", "photo.csv", "photo.stl"):
        assert typed(tmp_path, name, buffer.getvalue()) == f"image {format.replace('jpeg', 'jpg')}"


@pytest.mark.parametrize(
    ("container", "streams", "expected"),
    [
        ("mp4", {"audio": "aac"}, "audio m4a audio/mp4"),
        ("ipod", {"video": "mpeg4"}, "video mp4 video/mp4"),
        ("mov", {"video": "mpeg4"}, "video mov video/quicktime"),
        ("webm", {"audio": "libopus"}, "audio webm audio/webm"),
        ("matroska", {"video": "mpeg4"}, "video mkv video/x-matroska"),
        ("ogg", {"audio": "libopus"}, "audio opus audio/ogg"),
        ("aiff", {"audio": "pcm_s16be"}, "audio aiff audio/aiff"),
        ("mp3", {"audio": "mp3", "video": "png", "cover": True}, "audio mp3 audio/mpeg"),
    ],
)
def test_a_recording_is_typed_by_its_streams(tmp_path, container, streams, expected):
    kind = identify(recording(tmp_path / "clip.avi", container, seconds=1, **streams))
    assert f"{kind.type} {kind.format} {kind.mime_type}" == expected


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("part.txt", b"solid part".ljust(80) + struct.pack("<I", 1) + bytes(50), "3d stl"),
        ("part", f"solid part\n{FACET}endsolid", "3d stl"),
        ("part.docx", zipped({"[Content_Types].xml": "", "3D/3dmodel.model": ""}), "3d 3mf"),
        ("part.3mf", zipped({"[Content_Types].xml": "", "xl/workbook.xml": ""}), "document xlsx"),
        ("part.json", json.dumps({"name": "lamp"}), "document json"),
        ("part", json.dumps({"asset": {"version": "2.0"}, "meshes": []}), "3d gltf"),
        ("PART.MTL", "newmtl red\nKd 1 0 0\n", "3d mtl"),
        ("logo.png", '<?xml version="1.0"?>\n<!-- logo -->\n<svg xmlns="http://www.w3.org/2000/svg"/>', "image svg"),
        ("page.HTML", "<p>Hello <svg></svg></p>", "code html"),
        ("export.xls", "<html><table></table></html>", "code html"),
        ("MAIN.PY", "print(1)", "code py"),
        ("main.rs", "fn main() {}", "code rs"),
        ("Dockerfile", "FROM scratch", "code dockerfile"),
        ("health.CSV", "BMI,age\n22,30\n", "document csv"),
        ("tags.csv", "ID3,title\n1,x\n", "document csv"),
        ("wide.csv", "a,b\n1,2\n".encode("utf-16"), "document csv"),
        ("export", "a;b\n1;2\n", "document csv"),
        ("notes.md", '{"a": 1}', "document md"),
        ("notes.json", "Only a note.", "document txt"),
        ("notes.obj", "Only a note.", "document txt"),
        ("build.log", "\x1b[32mok\x1b[0m\n\x1b[31mfailed\x1b[0m\n", "document txt"),
        ("film", "1\n00:00:01,000 --> 00:00:02,000\nHello\n", "document srt"),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "",
)
def test_bytes_type_a_binary_file_and_a_fitting_extension_types_a_text_file(tmp_path, name, content, expected):
    assert typed(tmp_path, name, content) == expected


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"", "empty"),
        (b"Kaydara FBX Binary  \0\x1a\0" + bytes(99), "FBX.*GLB"),
        (OLE + "WordDocument".encode("utf-16-le"), "DOC.*DOCX"),
        (OLE + "EncryptedPackage".encode("utf-16-le"), "encrypted.*password"),
        (zipped({"mimetype": "application/vnd.oasis.opendocument.graphics"}), "ODG.*PDF"),
        (zipped({"Index/Document.iwa": ""}), "Pages.*Export"),
        (b"7z\xbc\xaf\x27\x1c\0\4" + bytes(99), "7Z.*Unpack"),
        (zipped({"[Content_Types].xml": "", "word/document.xml": ""})[:-40], "cut short"),
        (struct.pack("<9f", 0, 0, 0, 1, 0, 0, 0, 1, 0), "not read"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_format_that_is_not_read_is_named_with_the_way_to_convert_it(tmp_path, content, said):
    with pytest.raises(MediaError, match=said) as error:
        typed(tmp_path, "upload.bin", content)
    assert "upload" not in str(error.value)
    assert "stored" not in str(error.value)
