import docx
import pypdfium2
import pytest

from tests.support.documents import (
    JAPANESE,
    MARKUP,
    all_saying,
    assert_drawn_apart,
    every_block,
    pdf_pages,
    photo,
    report,
    through_libreoffice,
)
from tests.support.reading import lettered


def word(omni, content, files=(), **params):
    turn = omni.task("generate-word", params={"content": content, **params}, files=files)
    assert turn.status == "done", turn
    return turn.files[0]


def test_markup_stays_text_in_every_kind_of_block(omni):
    content, places = all_saying(MARKUP)
    file = docx.Document(word(omni, content))
    assert [text.text for text in file.element.xpath("//w:t")] == [MARKUP] * places


@pytest.mark.slow
def test_a_report_is_made_of_styles_lists_and_tables_that_word_understands(omni, tmp_path):
    file = docx.Document(word(omni, every_block(), [photo(tmp_path / "bed.png", (600, 400))], paper="letter"))
    by_text = {paragraph.text: paragraph for paragraph in file.paragraphs}
    styles = [by_text[text].style.name for text in ("Results", "Sowing", "Lay mulch", "Every season improved.")]
    assert styles == ["Heading 1", "Heading 2", "List Number", "Caption"]
    lists = [by_text[text]._p.pPr.numPr.numId.val for text in ("Clear the weeds", "Lay mulch", "Draw a drill")]
    assert lists[0] == lists[1] != lists[2]
    assert [cell.text for cell in file.tables[-1].rows[3].cells] == ["Squash", "Mildew in August", "1,140", "-3%"]
    assert [bool(shape._inline.docPr.get("descr")) for shape in file.inline_shapes] == [True, True]
    assert file.sections[0].page_width.inches == 8.5
    assert (file.core_properties.title, file.core_properties.author) == ("The garden year", "")


@pytest.mark.slow
def test_the_same_content_gives_the_same_bytes(make_omni):
    assert word(make_omni(), report(1)).read_bytes() == word(make_omni(), report(1)).read_bytes()


@pytest.mark.slow
def test_in_libreoffice_the_pages_are_as_asked_and_japanese_needs_no_installed_font(omni, tmp_path):
    cases = [
        (report(4), {"pages": 1, "kind": "cv"}),
        (report(3), {"pages": 2, "kind": "letter", "style": "elegant"}),
        (every_block(), {"pages": 2, "kind": "handout", "style": "playful"}),
        (report(4), {"pages": 3}),
        (report(22), {"pages": 7, "style": "editorial", "paper": "letter"}),
        (JAPANESE, {"pages": 1}),
    ]
    files = [tmp_path / f"{number}.docx" for number in range(len(cases))]
    for file, (content, params) in zip(files, cases, strict=True):
        file.write_bytes(word(omni, content, **params).read_bytes())
    rendered = through_libreoffice(files, tmp_path)
    assert [len(pypdfium2.PdfDocument(path)) for path in rendered] == [params["pages"] for _, params in cases]
    assert "The garden year 3" in pdf_pages(rendered[3])[2]
    assert_drawn_apart(rendered[-1], "桜は季温")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("lines", "shown"), [(["Ashby Clinic"], 1), (["Nurse wanted now", "Ashby Clinic", "Apply by the end of May"], 0)]
)
def test_a_letter_shows_a_logo_but_not_the_advert_that_it_answers(omni, tmp_path, lines, shown):
    lettered((700, 300), {(40, 40 + 70 * at): line for at, line in enumerate(lines)}).save(tmp_path / "a.png")
    file = word(omni, {"title": "Ines", "blocks": [{"text": "Dear Sir,"}]}, [tmp_path / "a.png"], kind="letter")
    assert len(docx.Document(file).element.xpath("//w:drawing")) == shown
