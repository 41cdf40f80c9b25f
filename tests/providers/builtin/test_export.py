"""edit-document's exports: a PDF of an Office file, and pictures of pages."""

import pptx
import pytest
import xlsxwriter
from PIL import Image
from pypdf import PdfReader

from omniio_langgraph.media.preview import export
from omniio_langgraph.media.preview.office import office_pdf
from tests.support.editing import contract, deck, edit, form, picture
from tests.support.models import ScriptedModel


def texts(path):
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]


@pytest.mark.slow
def test_a_deck_is_edited_exported_in_its_own_fonts_and_then_numbered(omni, tmp_path):
    file = pptx.Presentation(deck(tmp_path / "bikes.pptx"))
    for slide, font in zip(file.slides, ("Raleway", "Georgia", "Arial"), strict=False):
        slide.shapes.title.text_frame.paragraphs[0].runs[0].font.name = font
    file.save(tmp_path / "bikes.pptx")
    edits = {"op": "number", "text": "p{n}"}, {"op": "replace", "find": "Harbour", "with": "Quay"}
    turn = edit(omni, tmp_path / "bikes.pptx", *edits, format="pdf", page_range="1-2")
    assert not turn.problems
    (result,) = turn.files
    assert (result.name, len(texts(result)), texts(result)[0]) == ("bikes.pdf", 2, "Quay Bikes Review of the year p1")
    fonts = str(
        [font["/BaseFont"] for page in PdfReader(result).pages for font in page["/Resources"]["/Font"].values()]
    )
    assert ("Raleway" in fonts, "Charter" in fonts or "Georgia" in fonts) == (True, True), fonts


@pytest.mark.slow
def test_a_wide_sheet_is_exported_one_page_wide(omni, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "wide.xlsx") as book:
        book.add_worksheet().write_row(0, 0, [f"c{number}" for number in range(18)])
    (page,) = PdfReader(
        omni.task("edit-document", params={"format": "pdf"}, files=[tmp_path / "wide.xlsx"]).files[0]
    ).pages
    assert (page.mediabox.width > page.mediabox.height, "c17" in page.extract_text()) == (True, True)


@pytest.mark.slow
def test_a_preview_shows_a_word_files_comments(tmp_path):
    assert "Agreed by phone" in texts(office_pdf(contract(tmp_path / "a.docx"), "docx", tmp_path))[0]


@pytest.mark.slow
def test_without_libreoffice_slides_are_called_pictures_and_the_rest_name_the_install(omni, tmp_path, monkeypatch):
    monkeypatch.setattr(export, "libreoffice", lambda: None)
    monkeypatch.setattr(export, "SLIDE_PIXELS", 320)
    turn = omni.task("edit-document", params={"format": "pdf"}, files=[deck(tmp_path / "a.pptx")])
    pages = PdfReader(turn.files[0]).pages
    assert (len(pages), round(pages[0].mediabox.width), "no selectable text" in turn.problems[0]) == (4, 720, True)
    turn = omni.task("edit-document", params={"format": "pdf"}, files=[contract(tmp_path / "a.docx")])
    assert (turn.files, "apt install libreoffice" in turn.problems[0]) == ([], True)


@pytest.mark.parametrize(("params", "size"), [({"dpi": 36}, (150, 200)), ({"width": 100}, (100, 133))])
def test_pages_become_pictures_of_the_asked_size(omni, tmp_path, params, size):
    turn = omni.task(
        "edit-document", params={"format": "jpg", "page_range": "2-", **params}, files=[form(tmp_path / "a.pdf")]
    )
    assert [(file.name, Image.open(file).size) for file in turn.files] == [("a-2.jpg", size), ("a-3.jpg", size)]


def test_a_merge_takes_a_picture_as_a_page(omni, tmp_path):
    (tmp_path / "receipt.png").write_bytes(picture().getvalue())
    turn = edit(omni, form(tmp_path / "a.pdf"), {"op": "merge"}, others=[tmp_path / "receipt.png"])
    last = PdfReader(turn.files[0]).pages[3]
    assert (round(last.mediabox.width), round(last.mediabox.height), last.images[0].image.size) == (842, 595, (120, 80))


def redacting(phrase):
    return ScriptedModel(replies=[{"edits": [{"op": "redact", "find": [phrase]}]}])


@pytest.mark.parametrize("params", [{"name": "redacted.pdf"}, {"format": "pdf"}])
def test_the_prompt_for_a_pdf_is_followed_whatever_its_name_or_format(make_omni, tmp_path, params):
    word = texts(source := form(tmp_path / "a.pdf"))[0].split()[0]
    turn = make_omni(model=redacting(word)).task("edit-document", f"Redact {word}", params, [source])
    assert word not in texts(turn.files[0])[0], turn.reply
    turn = make_omni().task("edit-document", f"Hide {word}", params, [source])
    assert (turn.files, "give no prompt" in turn.problems[0]) == ([], True)


@pytest.mark.slow
def test_an_extension_does_not_silence_the_prompt_and_a_stated_format_says_that_it_does(make_omni, tmp_path):
    model = ScriptedModel(replies=[{"edits": [{"op": "replace", "find": "Harbour", "with": "Quay"}]}])
    omni, files = make_omni(model=model), [deck(tmp_path / "a.pptx")]
    named = omni.task("edit-document", "Call it Quay", {"name": "quay.pdf"}, files)
    assert texts(named.files[0])[0].startswith("Quay Bikes")
    stated = omni.task("edit-document", "Call it Quay", {"format": "pdf"}, files)
    assert ("The prompt was not read" in stated.reply, len(model.calls)) == (True, 1)


def test_pdfs_that_a_prompt_merges_under_a_name_give_one_file(make_omni, tmp_path):
    omni, files = make_omni(model=ScriptedModel(replies=[{"edits": [{"op": "merge"}]}])), [form(tmp_path / "a.pdf")]
    (tmp_path / "b.pdf").write_bytes(files[0].read_bytes() + b"\n")
    turn = omni.task("edit-document", "Merge these", {"name": "both.pdf"}, [*files, tmp_path / "b.pdf"])
    assert [(file.name, len(texts(file))) for file in turn.files] == [("both.pdf", 6)]
