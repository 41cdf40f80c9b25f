"""Redaction, highlights, and what an editor is told of a PDF."""

import io
import json

import numpy as np
import pdfplumber
import pypdfium2
import pytest
import typst
from pypdf import PdfReader, PdfWriter
from pypdf.annotations import Link, Text
from pypdf.generic import NameObject, StreamObject

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.editing.editors import outline_of
from omniio_langgraph.media.editing.pdf.search import Search
from omniio_langgraph.media.image import ocr
from tests.support.editing import applied, edit

LETTER = """#set page(width: 220pt, height: 110pt, margin: 16pt)
Annual note for Ann \\ QUILLFEATHER, on 020 7946 0123. \\ Our desk is on 020 7946 0999.
#pagebreak()
Nothing private."""


@pytest.fixture
def letter(tmp_path):
    (path := tmp_path / "letter.pdf").write_bytes(typst.compile(LETTER.encode(), ignore_system_fonts=True))
    return path


def texts(path):
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]


def drawn(path, scale=2):
    with pypdfium2.PdfDocument(path) as pdf:
        return pdf[0].render(scale).to_pil().convert("L")


def everything_in(path):
    """Every object of the file, whether or not anything points to it."""
    pdf = PdfReader(path)
    objects = [pdf.get_object(number) for number in pdf.xref[0] if number]
    return b"".join(repr(one).encode() + (one.get_data() if isinstance(one, StreamObject) else b"") for one in objects)


@pytest.mark.parametrize(
    ("phrase", "text", "left"),
    [
        ("Ann", "Annual: ANN's, Ann2", "Annual: #'s, #2"),
        ("Zoë O'Neil", "by ZOE\nO’Neil.", "by #."),
        ("Quillfeather", "Quill-\nfeather", "#"),
        ("020 7946 0123", "02079460123, 020-7946-01234", "#, 020-7946-01234"),
        ("王伟", "请王伟签字", "请#签字"),
    ],
)
def test_a_phrase_is_found_whole_however_it_is_cased_spaced_or_broken(phrase, text, left):
    assert Search([phrase]).without(text, "#") == left


@pytest.mark.parametrize(
    ("kind", "text", "left"),
    [
        ("email", "Zoë (z.o'neil@mail.example.org).", "Zoë (#)."),
        ("phone", "+44 20 7946 0123 or (555) 010-0199 on 2024-03-01, £1,250.00", "# or # on 2024-03-01, £1,250.00"),
        ("phone", "le 01.02.2024 au 01 99 00 12 34", "le 01.02.2024 au #"),
        ("iban", "to GB82 WEST 1234 5698 7654 32 by May", "to # by May"),
    ],
)
def test_a_kind_of_detail_is_found_by_its_shape(kind, text, left):
    assert Search([], kinds=[kind]).without(text, "#") == left


@pytest.mark.slow
@pytest.mark.parametrize("degrees", [0, 90, 180, 270])
def test_redacted_words_are_black_and_gone_and_the_rest_is_as_it_was(letter, degrees):
    if degrees:
        letter, _ = applied(letter, {"op": "rotate", "degrees": degrees})
    result, _ = applied(
        letter, {"op": "redact", "find": "ann quillfeather", "kinds": ["phone"], "keep": "020 7946 0999"}
    )
    with pypdfium2.PdfDocument(result) as pdf:
        words = [
            sorted(page.get_textpage().get_text_range().replace(",", " ").replace(".", " ").split()) for page in pdf
        ]
    assert list(map(" ".join, words)) == ["020 0999 7946 Annual Our desk for is note on on", "Nothing private"]
    with pdfplumber.open(letter) as pdf:
        (cell,) = [one for one in pdf.pages[0].chars if one["text"] == "Q"]
    before, after = drawn(letter), drawn(result)
    assert after.getpixel((cell["x0"] + cell["x1"], cell["top"] + cell["bottom"])) == 0
    lighter = np.asarray(after, int) - np.asarray(before, int) > 160
    assert (after.size, lighter.mean() < 0.002) == (before.size, True)
    assert not PdfReader(result).pages[1].images


@pytest.mark.slow
def test_a_name_leaves_comments_links_bookmarks_properties_and_attachments(omni, letter):
    pdf = PdfWriter(clone_from=letter)
    pdf.add_annotation(1, Text(rect=(0, 0, 9, 9), text="Ask Quillfeather"))
    pdf.add_annotation(1, Text(rect=(20, 0, 29, 9), text="Checked"))
    pdf.add_annotation(1, Link(rect=(40, 0, 49, 9), url="mailto:quillfeather@example.org"))
    pdf.add_outline_item(title="Note on Quillfeather", page_number=0)
    pdf.add_metadata({"/Title": "Quillfeather file"})
    pdf.add_attachment("list.txt", b"Quillfeather")
    pdf.write(letter)
    turn = edit(omni, letter, {"op": "redact", "find": ["Quillfeather", "Bo Nobody"]})
    result = PdfReader(turn.files[0])
    assert b"quillfeather" not in everything_in(turn.files[0]).lower()
    assert (result.outline[0].title, result.metadata.title) == ("Note on [redacted]", "[redacted] file")
    assert [one.get_object()["/Contents"] for one in result.pages[1].annotations] == ["Checked"]
    assert (turn.status, "not redacted: “Bo Nobody”" in turn.problems[0]) == ("partial", True)
    assert "Removed “Quillfeather” once, on page 1." in turn.notices


@pytest.mark.slow
def test_a_form_value_is_redacted_and_stays_a_field(form):
    result, _ = applied(
        form, {"op": "fill", "fields": {"Name": "Dr Quillfeather"}}, {"op": "redact", "find": "Quillfeather"}
    )
    assert (PdfReader(result).get_fields()["Name"].value, b"Quill" in everything_in(result)) == ("Dr [redacted]", False)


@pytest.fixture
def scan(letter, tmp_path):
    """Its blank second page shares the first one's resources, as some programs write them."""
    drawn(letter, 3).save(packed := io.BytesIO(), "PDF", resolution=216)
    pdf = PdfWriter(clone_from=packed)
    pdf.add_blank_page()[NameObject("/Resources")] = pdf.pages[0]["/Resources"]
    pdf.write(tmp_path / "scan.pdf")
    return tmp_path / "scan.pdf"


@pytest.mark.slow
def test_a_scan_loses_the_pixels_and_becomes_searchable(scan):
    result, _ = applied(scan, {"op": "redact", "find": "Quillfeather"})
    (picture,) = PdfReader(result).pages[0].images
    seen = " ".join(line.text for line in ocr.read_lettering(picture.image.convert("RGB")))
    assert ("QUI" in seen, "HER" in seen, "Our desk" in seen, "Our desk" in texts(result)[0]) == (
        False,
        False,
        True,
        True,
    )
    assert next(iter(PdfReader(scan).pages[0]["/Resources"]["/XObject"].values())).get_data() not in everything_in(
        result
    )


@pytest.mark.slow
def test_a_scan_that_cannot_be_read_is_never_passed_as_clean(omni, scan, monkeypatch):
    monkeypatch.setattr(ocr, "installed", lambda *_: False)
    turn = edit(omni, scan, {"op": "redact", "kinds": ["phone"]})
    assert (turn.status, "page 1 were not searched" in turn.problems[0]) == ("partial", True)


@pytest.mark.slow
def test_a_box_takes_the_words_under_it_and_a_remnant_is_pointed_out(letter):
    assert (
        texts(applied(letter, {"op": "redact", "box": [0, 0, 1, 0.36], "pages": "1"})[0])[0]
        == "Our desk is on 020 7946 0999."
    )
    assert "“QUILLFEATHER” on page 1" in applied(letter, {"op": "redact", "find": "Bo Quillfeather"})[1][-1]


@pytest.mark.parametrize(
    ("wrong", "said"),
    [({}, "Give `find`"), ({"patterns": "(?<=a)b"}, "no RE2 pattern"), ({"box": [0, 0, 1, 1]}, "needs `pages`")],
)
def test_a_redaction_that_cannot_be_made_says_why(form, wrong, said):
    with pytest.raises(MediaError, match=said):
        applied(form, {"op": "redact", **wrong})


@pytest.mark.slow
def test_a_comment_a_bates_number_and_a_placed_text_land_where_they_are_asked(letter):
    result, _ = applied(
        letter,
        {"op": "comment", "find": "private", "value": "Is it?"},
        {"op": "number", "text": "AB{n}", "digits": 4, "start": 9},
        {"op": "stamp", "text": "Signed", "box": [0.5, 0.5, 1, 0.7], "pages": "2"},
    )
    with pdfplumber.open(result) as pdf:
        words, (note,) = {one["text"]: one for one in pdf.pages[1].extract_words()}, pdf.pages[1].annots
    assert (note["contents"], note["x0"]) == ("Is it?", pytest.approx(words["private."]["x0"], abs=1))
    assert ("AB0010" in words, words["Signed"]["x0"], 55 < words["Signed"]["top"] < 70) == (
        True,
        pytest.approx(110),
        True,
    )


@pytest.mark.slow
def test_a_field_is_listed_with_the_words_printed_beside_it(form):
    stamps = [("Surname", [0.135, 0.16, 0.5, 0.195]), ("I agree", [0.2, 0.31, 0.5, 0.35])]
    result, _ = applied(form, *({"op": "stamp", "text": text, "box": box, "pages": "1"} for text, box in stamps))
    fields = {name: json.loads(text.removeprefix("form field")) for name, text in outline_of(result, "pdf")[3:]}
    assert fields["Name"] == {"printed above": "Surname", "type": "text", "page": 1, "box": [0.133, 0.2, 0.867, 0.25]}
    assert (fields["Terms"]["printed right"], fields["Terms"]["type"]) == ("I agree", "tick box")


@pytest.mark.slow
def test_a_value_that_fits_only_in_tiny_type_is_a_shortfall(omni, form):
    assert "under 6 points" in edit(omni, form, {"op": "fill", "fields": {"Name": "long " * 30}}).problems[0]
