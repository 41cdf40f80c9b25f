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
    prose,
    report,
)


def pdf(omni, content, files=(), take=1, **params):
    turn = omni.task("generate-pdf", params={"content": content, **params}, files=files, take=take)
    assert turn.files, turn
    return turn, pdf_pages(turn.files[0])


def first_page(turn):
    return pypdfium2.PdfDocument(turn.files[0])[0].render(scale=0.3).to_pil().convert("RGB")


def test_markup_is_printed_as_typed_in_every_kind_of_block(omni):
    content, places = all_saying(MARKUP)
    _, (page,) = pdf(omni, content)
    assert "".join(page.split()).count(MARKUP.replace(" ", "")) == places


def test_a_document_with_no_words_is_refused(omni):
    turn = omni.task("generate-pdf", params={"content": {"blocks": [{"text": " "}]}})
    assert (turn.status, turn.files) == ("partial", [])
    assert "no words" in turn.problems[0]


@pytest.mark.slow
def test_a_report_has_its_blocks_bookmarks_page_numbers_and_answers(omni, tmp_path):
    turn, pages = pdf(omni, every_block(), [photo(tmp_path / "bed.png", (600, 400))])
    text, file = " ".join(pages), pypdfium2.PdfDocument(turn.files[0])
    assert all(words in text for words in ("Mildew in August", "Feed the soil", "March to April", "B. Mulch"))
    assert all(f"{number} / {len(pages)}" in page for number, page in enumerate(pages, 1))
    marks = [mark.get_title() for mark in file.get_toc() if mark.level == 0]
    assert marks == ["Part 1 of the year", "Results", "Next year", "Check yourself", "Answers"]
    assert sum(isinstance(part, pypdfium2.PdfImage) for page in file for part in page.get_objects()) == 2


@pytest.mark.slow
@pytest.mark.parametrize(("sections", "asked"), [(1, 1), (4, 1), (3, 2), (8, 2), (4, 3), (12, 3), (25, 8)])
def test_a_text_is_set_to_the_pages_asked_for_with_no_stray_last_page(omni, sections, asked):
    turn, pages = pdf(omni, report(sections), pages=asked)
    assert (turn.status, len(pages)) == ("done", asked)
    assert len(pages[-1].split()) > 60


@pytest.mark.slow
@pytest.mark.parametrize(("sections", "asked", "advice"), [(14, 1, "Shorten"), (1, 5, "more text")])
def test_a_page_count_out_of_reach_is_said_and_nothing_is_cut(omni, sections, asked, advice):
    turn, pages = pdf(omni, report(sections), pages=asked)
    assert turn.status == "partial"
    assert advice in turn.problems[0]
    assert f"Part {sections} of the year" in " ".join(pages)


@pytest.mark.slow
def test_a_long_report_has_a_cover_and_contents(omni):
    _, pages = pdf(omni, report(12, 300))
    assert "Part 12 of the year" in pages[0]
    assert prose(4).rstrip(".") not in pages[0]


@pytest.mark.slow
def test_japanese_and_cyrillic_are_drawn_in_the_body_and_in_cells(omni):
    turn, (page,) = pdf(omni, JAPANESE)
    assert "春は桜が咲きます。Привет" in page
    assert_drawn_apart(turn.files[0], "桜は季温")


@pytest.mark.slow
def test_a_character_that_no_font_has_is_named_and_left_out(omni):
    turn, (page,) = pdf(omni, {"title": "Old \U00013000 writing"})
    assert turn.status == "partial"
    assert "U+13000" in turn.problems[0]
    assert page.split() == ["Old", "writing"]


@pytest.mark.slow
def test_kinds_takes_and_styles_each_change_the_page(omni):
    choices = [{}, {"kind": "handout"}, {"kind": "letter"}, {"kind": "cv"}, {"take": 3}, {"style": "dark"}]
    pictures = [first_page(pdf(omni, report(1), **choice)[0]) for choice in choices]
    assert len({picture.tobytes() for picture in pictures}) == len(choices)
    assert pictures[0].getpixel((2, 120)) == (255, 255, 255)
    assert max(pictures[-1].getpixel((2, 120))) < 60


@pytest.mark.slow
def test_a_row_taller_than_the_page_runs_on(omni):
    _, pages = pdf(omni, {"blocks": [{"table": {"rows": [[prose(1200) + " Finis", "b"]]}}]})
    assert len(pages) > 1
    assert "Finis" in pages[-1]
