"""Word files on a user's template, and what becomes of a template that is attached."""

import zipfile

import docx
import pytest
from docx.enum.section import WD_ORIENT, WD_SECTION
from docx.enum.style import WD_STYLE_TYPE
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.shared import Inches, RGBColor

from tests.support.documents import TABLE, every_block, pdf_pages, report, through_libreoffice
from tests.support.templates import SAMPLE, blank_deck_template, logo, word_template

BLOCKS = [
    {"kind": "heading", "text": "Results"},
    {"kind": "subheading", "text": "Beds"},
    {"text": "It went well."},
    {"kind": "bullets", "items": ["Mulch"]},
    {"kind": "numbered", "items": ["Dig"]},
    {"kind": "quote", "text": "Feed the soil."},
    {"table": TABLE},
]
CONTENT = {"title": "The garden year", "blocks": BLOCKS}
NOTES = "# Bees\n\nThe hives gave forty kilos of honey. Two colonies swarmed in May.\n"


def built_on(omni, template, content=CONTENT, **params):
    params |= {"content": content, "template": template.name}
    return omni.task("generate-word", params=params, files=[template], inputs=[])


def styles_in(file):
    return {paragraph.text: paragraph.style for paragraph in file.paragraphs}


def all_parts(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.mark.slow
@pytest.mark.parametrize("name", ["house.docx", "house.dotx"])
def test_a_document_takes_the_templates_page_styles_and_headers_and_none_of_its_text(omni, tmp_path, name):
    turn = built_on(omni, word_template(tmp_path / name))
    assert (turn.status, turn.notices) == ("done", [])
    file, parts = docx.Document(turn.files[0]), all_parts(turn.files[0])
    (section,), styles = file.sections, [style.name for style in styles_in(file).values()]
    assert (section.page_width.inches, section.left_margin.inches) == (8.5, 1.4)
    assert styles[:7] == ["Title", "Heading 1", "Heading 2", "Normal", "List Bullet", "List Number", "Quote"]
    assert [table.style.name for table in file.tables] == ["Fernhill Table"]
    assert "".join(section.header._element.xpath("//w:t/text()")) == "Fernhill Estates: The garden year"
    assert section.first_page_header._element.xpath("//w:drawing")
    assert not file.element.xpath("//w:color | //w:rFonts | //w:sz | //w:shd")
    assert not any(SAMPLE.encode() in part or name.endswith(".odttf") for name, part in parts.items())


@pytest.mark.slow
def test_styles_are_found_under_translated_ids_and_names(omni, tmp_path):
    styles = styles_in(docx.Document(built_on(omni, word_template(tmp_path / "haus.docx", german=True)).files[0]))
    ids = [styles[text].style_id for text in ("The garden year", "Results", "It went well.", "Mulch")]
    assert ids == ["Titel", "berschrift1", "Standard", "Aufzhlungszeichen"]
    assert styles["Feed the soil."].name == "Zitat"


@pytest.mark.slow
def test_a_missing_style_is_made_from_the_templates_own(omni, tmp_path):
    template = word_template(tmp_path / "house.docx", without=["Title", "Heading 2", "List Bullet", "List Number"])
    file = docx.Document(built_on(omni, template).files[0])
    made = [styles_in(file)[text] for text in ("The garden year", "Beds", "Mulch")]
    assert [style.base_style.name for style in made] == ["Normal", "Heading 1", "Normal"]
    assert not any(style.font.name or style.font.color.rgb for style in made)
    assert len(set(file.element.xpath("//w:numId/@w:val"))) == 2


@pytest.mark.slow
def test_the_sample_shows_which_section_and_styles_are_meant_and_leaves_no_trace(omni, tmp_path):
    template = docx.Document()
    template.sections[0].header.paragraphs[0].text = "Fernhill, for [Client]"
    template.add_picture(logo())
    template.styles["Title"].font.color.rgb = RGBColor(255, 255, 255)
    template.add_section(WD_SECTION.NEW_PAGE).left_margin = Inches(2)
    chapter = template.styles.add_style("Fernhill Chapter", WD_STYLE_TYPE.PARAGRAPH)
    chapter.base_style = template.styles["Heading 1"]
    template.add_paragraph("Sample chapter", chapter)
    sample = template.add_paragraph(SAMPLE, template.styles.add_style("Fernhill Body", WD_STYLE_TYPE.PARAGRAPH))
    template.add_comment(sample.runs, "Sample remark")
    template.part.relate_to("https://example.org/sample", RELATIONSHIP_TYPE.HYPERLINK, is_external=True)
    template.add_section(WD_SECTION.NEW_PAGE).orientation = WD_ORIENT.LANDSCAPE
    template.save(tmp_path / "house.docx")
    turn = built_on(omni, tmp_path / "house.docx")
    file, parts = docx.Document(turn.files[0]), all_parts(turn.files[0])
    (section,), styles = file.sections, styles_in(file)
    assert (section.orientation, section.left_margin.inches) == (WD_ORIENT.PORTRAIT, 2)
    assert section.header.paragraphs[0].text == "Fernhill, for [Client]"
    assert (styles["Results"].name, styles["It went well."].name) == ("Fernhill Chapter", "Fernhill Body")
    assert styles["The garden year"].font.color.rgb is None
    assert not any("media" in name or b"sample" in part.lower() for name, part in parts.items())
    assert "Pictures in the template's body" in turn.notices[0] and "[Client]" in turn.notices[1]


@pytest.mark.slow
def test_in_libreoffice_every_kind_of_block_shows_between_the_templates_header_and_footer(omni, tmp_path):
    turn = built_on(omni, word_template(tmp_path / "house.dotx"), every_block())
    pages = pdf_pages(through_libreoffice(turn.files, tmp_path)[0])
    assert all("Registered in England" in page for page in pages)
    assert ["Fernhill Estates" in page for page in pages[:2]] == [False, True]
    assert all(words in " ".join(pages) for words in ("1. Draw a drill", "Mildew in August", "3. Why water at dawn?"))


@pytest.mark.slow
def test_what_a_template_overrules_is_said(omni, tmp_path):
    turn = built_on(omni, word_template(tmp_path / "house.docx"), report(8), pages=1, style="playful")
    assert "not 1, in the template's styles" in turn.problems[0]
    assert "not applied: style" in turn.notices[0]


@pytest.mark.slow
@pytest.mark.parametrize(("name", "sample"), [("house.dotx", SAMPLE), ("house.docx", "[Your text]")])
def test_an_input_that_looks_like_a_template_is_built_on_and_not_quoted(omni, tmp_path, name, sample):
    (notes := tmp_path / "notes.md").write_text(NOTES)
    turn = omni.run("Make a report from these files", [notes, word_template(tmp_path / name, sample=sample)])
    file = docx.Document(turn.files[0])
    text = " ".join(paragraph.text for paragraph in file.paragraphs)
    assert "forty kilos" in text and sample not in text and "Title of" not in text
    assert "Registered in England" in file.sections[0].footer.paragraphs[0].text
    assert f"{name} looks like a template" in turn.reply


@pytest.mark.slow
def test_a_letter_on_a_letterhead_is_a_source_and_no_template(omni, tmp_path):
    turn = omni.task("generate-word", params={"content": CONTENT}, files=[word_template(tmp_path / "letter.docx")])
    assert (turn.status, [notice[:18] for notice in turn.notices]) == ("done", ["This is a new file"])
    assert "Registered" not in docx.Document(turn.files[0]).sections[0].footer.paragraphs[0].text


@pytest.mark.slow
def test_a_scenario_gives_its_template_to_the_step_that_can_use_it_and_names_the_other(omni, tmp_path):
    (notes := tmp_path / "notes.md").write_text(NOTES)
    params = {"make": ["word", "pdf"], "template": "house.docx"}
    turn = omni.task("office", params=params, files=[notes, word_template(tmp_path / "house.docx")])
    assert turn.status == "done"
    assert docx.Document(turn.files[0]).sections[0].left_margin.inches == 1.4
    assert "The PDF file does not follow the template house.docx" in turn.reply


@pytest.mark.slow
@pytest.mark.parametrize(
    ("skill", "params"),
    [
        ("office", {"make": ["word"], "template": "house.potx"}),
        ("education", {"make": ["handout"], "template": "house.potx"}),
        ("job-application", {"format": "pdf", "template": "house.potx"}),
        ("generate-pdf", {"content": CONTENT}),
    ],
)
def test_a_template_that_nothing_can_be_built_on_makes_the_turn_partial(omni, tmp_path, skill, params):
    (notes := tmp_path / "notes.md").write_text(NOTES)
    turn = omni.task(skill, params=params, files=[notes, blank_deck_template(tmp_path / "house.potx")])
    assert (turn.status, len(turn.files)) == ("partial", 1)
    assert "The template house.potx was not used: only a deck" in turn.problems[0]


def test_a_template_of_the_wrong_format_is_refused_by_name(omni, tmp_path):
    turn = built_on(omni, blank_deck_template(tmp_path / "house.potx"))
    assert turn.files == [] and "house.potx is no DOCX file" in turn.problems[0]
