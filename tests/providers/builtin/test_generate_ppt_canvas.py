"""Written slides, templates, brands and previews."""

import io

import numpy as np
import pptx
import pypdfium2
import pytest
from PIL import Image, ImageFilter

from omniio_langgraph.media.preview.pictures import Subject, tiles_of
from tests.support.decks import TYPED, VARIED, WRITTEN, chart_on, deck, deck_template, notes_of, runs_on, words_on
from tests.support.documents import photo, through_libreoffice
from tests.support.models import ScriptedModel
from tests.support.templates import logo


def written(*pages, **more):
    return {"css": VARIED["css"], "slides": [{"html": html, **more} for html in pages]}


def previews(path, most=20):
    return [picture for _, picture in tiles_of(Subject(path, "document", {"format": "pptx"}), most)]


def pictures_on(page):
    return [shape for shape in page.shapes if hasattr(shape, "image")]


def test_a_written_slide_is_live_text_on_native_shapes(omni):
    turn, (slide,) = deck(omni, written(WRITTEN[0], notes="Up 66%."))
    assert (turn.status, slide.shapes.title.text, notes_of(slide)) == ("done", "Two numbers matter", "Up 66%.")
    assert not pictures_on(slide)
    assert len(slide.element.xpath(".//a:prstGeom[@prst='roundRect']")) == 3
    runs = {run.text: run for run in runs_on(slide)}
    assert (runs["$4.1M"].font.bold, runs["$6.8M"].font.size.pt) == (True, 60)
    assert runs["$6.8M"].font.color.theme_color.name == "ACCENT_1"
    assert runs["the report"].hyperlink.address == "https://example.com/q4"
    assert runs["2"].font._element.get("baseline") == "30000"


@pytest.mark.slow
def test_tables_charts_and_lists_are_native_and_the_rest_is_a_described_picture_behind_the_words(omni):
    _, (chart, diagram, listed, cover, table) = deck(omni, written(*WRITTEN[1:6]))
    assert chart_on(chart).chart_type.name == "BAR_STACKED"
    assert "In stock?" in pictures_on(diagram)[0].element.nvPicPr.cNvPr.get("descr")
    assert [one.level for one in listed.placeholders[1].text_frame.paragraphs] == [0, 0, 1, 1, 0]
    assert cover.shapes.title.text == "Double the roast,\vhalve the wait"
    assert [shape.has_text_frame and bool(shape.text) for shape in cover.shapes] == [False, False, True, True]
    cells = next(shape.table for shape in table.shapes if getattr(shape, "has_table", False))
    assert (cells.cell(0, 0).span_height, cells.cell(0, 1).span_width, cells.cell(2, 2).text) == (2, 2, "$210k")


@pytest.mark.slow
def test_the_words_of_a_badge_in_a_table_lie_over_the_badge(omni):
    _, (slide,) = deck(omni, written("<h1>Risks</h1><table><tr><td>Beans</td><td><p style='background: gold'>High</p>"))
    assert [shape.text for shape in slide.shapes if shape.has_text_frame][:3] == ["Risks", "", "High"]


@pytest.mark.slow
def test_a_picture_that_a_written_slide_shows_is_not_placed_again(omni, tmp_path):
    content = {"slides": [TYPED[11], {"html": "<h1>Site</h1><img src='site.png' alt='The quay' height=300>"}]}
    _, slides = deck(omni, content, [photo(tmp_path / "site.png")])
    assert [[one.element.nvPicPr.cNvPr.get("descr") for one in pictures_on(s)] for s in slides] == [[], ["The quay"]]


def test_what_cannot_be_drawn_is_refused_with_its_slide_and_its_name(omni):
    turn = omni.task("generate-ppt", params={"content": written("<h1>A</h1>", "<p style='filter: blur(2px)'>B</p>")})
    assert not turn.files
    assert "Slide 2: CSS `filter` is drawn only on an <img>" in turn.problems[0]


@pytest.mark.slow
def test_a_fault_of_layout_goes_back_to_the_writer(make_omni):
    faint, clear = (written(f"<h1>Costs</h1><p style='color: {ink}'>Rent is down</p>") for ink in ("#eee", "#111"))
    model = ScriptedModel(replies=[faint, clear])
    turn = make_omni(model=model).task("generate-ppt", "A slide that says rent is down")
    assert (turn.status, len(model.calls)) == ("done", 2)
    assert "slide 1: “Rent is down” is too faint" in str(model.calls[1])


@pytest.mark.slow
def test_refused_css_is_mended_before_assembly_and_a_new_style_rewrites_nothing(make_omni):
    floated, sound = (written(f"<h1>Costs</h1><p style='{css}'>Rent is down</p>") for css in ("float: left", ""))
    omni = make_omni(model=(model := ScriptedModel(replies=[floated, sound])))
    first = omni.task("generate-ppt", "A slide that says rent is down")
    restyled = [{"id": "task", "params": {"style": "dark"}}]
    second = omni.run(plan={"revises": first.state["messages"][-1].id, "tasks": restyled})
    assert (first.status, second.status, len(model.calls)) == ("done", "done", 2)
    assert first.files[0].read_bytes() != second.files[0].read_bytes()
    assert "CSS `float` cannot be drawn" in str(model.calls[1])


@pytest.mark.slow
@pytest.mark.parametrize("size", [(13.333, 7.5), (10, 7.5)])
def test_a_deck_on_a_template_has_its_size_layouts_and_placeholders_and_none_of_its_slides(omni, tmp_path, size):
    template = deck_template(tmp_path / "acme.pptx", size=size)
    content = written(WRITTEN[0]) | {"slides": [TYPED[0], TYPED[2], TYPED[11], TYPED[3], {"html": WRITTEN[0]}]}
    turn, slides = deck(omni, content, [template], template="acme.pptx")
    made, given = pptx.Presentation(turn.files[0]), pptx.Presentation(template)
    assert (turn.status, made.slide_width, len(made.slide_layouts)) == ("done", given.slide_width, 11)
    assert [one.slide_layout.name for one in slides] == ["Titelfolie", "Abschnitt", "Inhalt", "Nur Titel", "Nur Titel"]
    assert not turn.notices
    assert "Sample" not in "".join(map(words_on, slides))
    assert not any(slide.shapes.title.element.xpath(".//a:xfrm|.//a:solidFill|.//a:latin") for slide in slides)
    assert slides[2].placeholders[1].text == "\n".join(TYPED[11]["bullets"])
    assert not slides[4].element.xpath(".//a:latin[not(starts-with(@typeface, '+'))]")


@pytest.mark.slow
def test_words_that_would_cover_a_templates_logo_are_reported(omni, tmp_path):
    page = written("<h1>Costs</h1><p style='position: absolute; left: 80px; bottom: 20px'>A late remark</p>")
    turn, _ = deck(omni, page, [deck_template(tmp_path / "acme.pptx")], template="acme.pptx")
    assert "“A late remark” runs into the master's picture" in turn.problems[0]


@pytest.mark.slow
def test_a_navy_logo_gets_a_plate_on_a_navy_cover_and_none_on_paper(omni, tmp_path):
    brand = {"colours": ["#0b3c5d", "#ff6b35"], "logo": "logo.png"}
    _, (cover, inside) = deck(omni, [TYPED[0], TYPED[6]], [logo(tmp_path / "logo.png")], brand=brand)
    pages = (cover.slide_layout, inside.slide_layout.slide_master)
    alphas = [np.asarray(Image.open(io.BytesIO(pictures_on(page)[0].image.blob)))[..., 3].mean() for page in pages]
    assert alphas[0] > 240 > 160 > alphas[1]
    assert not pictures_on(cover) + pictures_on(inside)


@pytest.mark.slow
def test_a_folder_of_templates_overrides_a_preset_and_adds_one(make_omni, tmp_path):
    (folder := tmp_path / "skills/generate-ppt/templates").mkdir(parents=True)
    (folder / "quote.html").write_text("<h1>They said</h1><p>{{ slide.title }}</p>")
    (folder / "shout.html").write_text('{% extends "_slide.html" %}{% block content %}<p>Hear, hear</p>{% endblock %}')
    given = [{"layout": "quote", "title": "<b>Yes</b>"}, {"title": "Agreed", "preset": "shout"}]
    _, slides = deck(make_omni(skills=[tmp_path / "skills"]), given)
    assert [words_on(slide).splitlines()[:2] for slide in slides] == [
        ["They said", "<b>Yes</b>"],
        ["Agreed", "Hear, hear"],
    ]


@pytest.mark.slow
def test_a_deck_from_elsewhere_has_a_preview_with_no_libreoffice(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    (picture,) = previews(deck_template(tmp_path / "acme.pptx"))
    assert [picture.getpixel((x, 5)) for x in (20, 900)] == [(255, 107, 53), (11, 60, 93)]


@pytest.mark.slow
@pytest.mark.parametrize("on_template", [False, True])
def test_twenty_slides_look_in_libreoffice_as_in_their_previews_and_their_words_are_text(omni, tmp_path, on_template):
    more = {"files": [deck_template(tmp_path / "acme.pptx")], "template": "acme.pptx"} if on_template else {}
    turn, slides = deck(omni, VARIED, **more)
    assert (turn.status, len(slides)) == ("done", 20)
    pages = pypdfium2.PdfDocument(through_libreoffice([turn.files[0]], tmp_path)[0])
    for slide, page, preview in zip(slides, pages, previews(turn.files[0]), strict=True):
        pair = (
            one.convert("RGB").resize((160, 90)).filter(ImageFilter.GaussianBlur(2))
            for one in (page.render().to_pil(), preview)
        )
        difference = np.abs(np.subtract(*(np.asarray(one, float) for one in pair))).mean() / 255
        is_chart = any(getattr(shape, "has_chart", False) for shape in slide.shapes)  # each draws those its own way
        assert difference < (0.11 if is_chart else 0.02), slide.shapes.title.text
        text = "".join(page.get_textpage().get_text_range().split()).casefold()
        assert all("".join(run.text.split()).casefold() in text for run in runs_on(slide))


@pytest.mark.slow
def test_a_written_chart_takes_its_numbers_from_a_source(omni, attach):
    page = written('<h1>Sales</h1><x-chart>{"source": "sales.csv", "horizontal": true}</x-chart>')
    _, (slide,) = deck(omni, page, attach("sales.csv", "Region,Sales\nNorth,12.5\nSouth,7\n"))
    assert (chart_on(slide).chart_type.name, chart_on(slide).series[0].values) == ("BAR_CLUSTERED", (12.5, 7))
