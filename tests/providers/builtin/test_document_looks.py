"""Answer keys, figures in tables, scripts and brands, in Word, PDF, Markdown and Excel."""

import shutil
import zipfile

import docx
import numpy as np
import openpyxl
import pypdfium2
import pytest

from omniio_langgraph.media.canvas.fonts import font_file
from tests.support.documents import QUESTIONS, assert_drawn_apart, pdf_pages, report, through_libreoffice
from tests.support.templates import logo

QUIZZES = {
    "title": "Soil",
    "blocks": [
        {"kind": "quiz", "questions": [QUESTIONS[0], {"question": "What would you plant?"}]},
        {"kind": "heading", "text": "Water"},
        {"kind": "quiz", "questions": QUESTIONS[2:]},
    ],
}
ARABIC = {
    "title": "تقرير الحديقة",
    "blocks": [
        {"text": "ارتفع المحصول بفضل Drip Pro هذا العام."},
        {"text": "This sentence is in English from start to end."},
        {"table": {"header": ["المحصول", "التغير"], "rows": [["الطماطم", "+6%"]]}},
    ],
}
SCRIPTS = {"blocks": [{"text": text} for text in ("ग ब", "ง ส", "ש ל", "ம ழ", "🌱")]}
NAVY, ORANGE = "#0b3c5d", "#ff6b35"


def made(omni, skill, content, files=(), **params):
    turn = omni.task(f"generate-{skill}", params={"content": content, **params}, files=files, inputs=[])
    assert turn.status == "done", turn
    return turn.files[0]


def brand_files(folder):
    return [logo(folder / "logo.png"), shutil.copy(font_file("Ubuntu"), folder / "house.ttf")]


def test_a_pdf_has_its_answers_overleaf_and_no_number_for_a_question_without_one(omni):
    questions, key = pdf_pages(made(omni, "pdf", QUIZZES))
    assert "3. Why water at dawn?" in questions and "evaporates" not in questions
    assert key.splitlines()[:3] == ["Answers", "1. B. Mulch", "3. Less evaporates."]


def test_a_word_file_has_its_answers_overleaf_and_no_number_for_a_question_without_one(omni):
    heading, *answers = docx.Document(made(omni, "word", QUIZZES)).paragraphs[-3:]
    assert (heading.text, heading.paragraph_format.page_break_before) == ("Answers", True)
    assert [answer.text for answer in answers] == ["1.\tB. Mulch", "3.\tLess evaporates."]


def test_markdown_has_its_answers_at_the_end(omni):
    text = made(omni, "markdown", QUIZZES).read_text("utf-8")
    assert text.endswith("3. Why water at dawn?\n\n---\n\n## Answers\n\n- **1.** B. Mulch\n- **3.** Less evaporates.\n")


@pytest.mark.slow
def test_on_a_single_page_the_answers_are_at_its_foot(omni, tmp_path):
    word = shutil.copy(made(omni, "word", QUIZZES, pages=1), tmp_path / "quiz.docx")
    for path in (made(omni, "pdf", QUIZZES, pages=1), *through_libreoffice([word], tmp_path)):
        (page,) = pypdfium2.PdfDocument(path)
        text = page.get_textpage()
        assert text.get_charbox(text.search("evaporates").get_next()[0])[3] < page.get_height() / 6


@pytest.mark.parametrize(
    ("cells", "is_right"),
    [
        (["+6.3%", "−1.8%", "n/a"], True),
        (["+6.3%", "–1.8%", "+0.4 pp"], True),
        (["+6.3%", "−1.8%", "flat"], True),
        (["12", "Mildew", "Frost"], False),
        (["12", "14", "Counted again in the spring"], False),
    ],
)
def test_a_column_of_figures_is_set_right_despite_signs_units_and_a_remark(omni, cells, is_right):
    table = {"header": ["Crop", "Change"], "rows": [["Beans", cell] for cell in cells]}
    assert ("-: |" in made(omni, "markdown", {"blocks": [{"table": table}]}).read_text("utf-8")) == is_right


def test_a_hindi_title_keeps_its_vowel_signs_in_the_file_name(omni):
    assert made(omni, "markdown", {"title": "बगीचे की रिपोर्ट!"}).name == "बगीचे-की-रिपोर्ट.md"


@pytest.mark.slow
def test_in_word_each_paragraph_run_and_table_has_its_direction(omni):
    file = docx.Document(made(omni, "word", ARABIC))
    arabic, english = (one for one in file.paragraphs if one.text)
    assert [run.text for run in arabic.runs if not run.font.rtl] == ["Drip Pro"]
    assert set(arabic._p.xpath(".//w:lang/@w:bidi")) == {"ar-SA"}
    assert arabic.style.element.xpath("w:pPr/w:bidi") and english._p.xpath("w:pPr/w:bidi/@w:val") == ["0"]
    assert file.tables[-1]._tbl.xpath("w:tblPr/w:bidiVisual")


@pytest.mark.slow
def test_in_a_pdf_arabic_starts_at_the_right_and_english_among_it_at_the_left(omni):
    page = pypdfium2.PdfDocument(made(omni, "pdf", ARABIC))[0]
    text = page.get_textpage()
    drip, this, plus, six = (
        text.get_charbox(text.get_text_range().index(one))[0] for one in ("Drip", "This", "+", "6")
    )
    assert this < 90 and drip > page.get_width() / 2
    assert plus < six < page.get_width() / 2


@pytest.mark.slow
def test_indic_scripts_thai_hebrew_and_emoji_need_no_installed_font(omni, tmp_path):
    word = shutil.copy(made(omni, "word", SCRIPTS), tmp_path / "scripts.docx")
    (rendered,) = through_libreoffice([word], tmp_path)
    for path in (made(omni, "pdf", SCRIPTS), rendered):
        assert_drawn_apart(path, "गबงสשழ")
        assert all(name in path.read_bytes() for name in (b"NotoSansTamil", b"NotoEmoji", b"FiraGO"))


@pytest.mark.slow
@pytest.mark.parametrize("look", [{}, {"kind": "handout"}, {"style": "dark"}])
def test_a_branded_pdf_has_the_font_and_a_logo_that_stands_out_from_its_ground(omni, tmp_path, look):
    brand = {"colours": [NAVY, ORANGE], "logo": "logo.png", "fonts": ["house.ttf"]}
    path = made(omni, "pdf", report(1), brand_files(tmp_path), brand=brand, **look)
    page = pypdfium2.PdfDocument(path)[0]
    (mark,) = (part for part in page.get_objects() if isinstance(part, pypdfium2.PdfImage))
    left, bottom, right, top = mark.get_bounds()
    shown = page.render().to_pil().convert("L").crop((left, page.get_height() - top, right, page.get_height() - bottom))
    assert np.ptp(np.percentile(shown, [15, 85])) > 150
    assert b"Ubuntu" in path.read_bytes()


@pytest.mark.slow
def test_a_branded_word_file_has_the_colours_the_logo_in_its_header_and_the_font_by_its_own_name(omni, tmp_path):
    brand = {"colours": [NAVY, ORANGE], "logo": "logo.png", "fonts": ["house.ttf"]}
    path = made(omni, "word", report(1), brand_files(tmp_path), brand=brand)
    file = docx.Document(path)
    heading = file.styles["Heading 1"].font
    assert (heading.name, str(heading.color.rgb)) == ("Ubuntu", "0B3C5D")
    assert file.styles["Opener"].element.xpath(".//w:bottom/@w:color") == ["FF6B35"]
    assert file.sections[0].header._element.xpath("//wp:docPr/@descr") == ["Logo"] and not file.inline_shapes
    (rendered,) = through_libreoffice([shutil.copy(path, tmp_path / "brand.docx")], tmp_path)
    assert b"Ubuntu" in rendered.read_bytes()


@pytest.mark.slow
def test_a_font_that_word_cannot_carry_is_named_with_a_notice(omni, tmp_path):
    font = shutil.copy(font_file("XCharter"), tmp_path / "house.otf")
    params = {"content": report(1), "brand": {"fonts": ["house.otf"]}}
    turn = omni.task("generate-word", params=params, files=[font], inputs=[])
    assert docx.Document(turn.files[0]).styles["Normal"].font.name == "XCharter"
    assert "only where it is installed" in turn.notices[0]


def test_a_workbook_takes_the_brands_colours_exactly(omni):
    sheet = {
        "columns": [{"name": name} for name in ("Crop", "Then", "Now")],
        "rows": [["Beans", 1, 2], ["Peas", 3, 4]],
        "chart": {"labels": "Crop", "values": ["Then", "Now"]},
    }
    path = made(omni, "excel", {"sheets": [sheet]}, brand={"colours": [NAVY, ORANGE]})
    assert openpyxl.load_workbook(path).active["A1"].fill.fgColor.rgb == "FF0B3C5D"
    chart = zipfile.ZipFile(path).read("xl/charts/chart1.xml").decode()
    assert "0B3C5D" in chart and "FF6B35" in chart
