import io
import zipfile

import pptx
import pytest
from PIL import Image
from pptx.chart.data import CategoryChartData
from pptx.dml.color import RGBColor
from pptx.enum.chart import XL_CHART_TYPE
from pptx.util import Inches, Pt

pytestmark = pytest.mark.slow

OLD = RGBColor(0xAA, 0x11, 0x77)


def inches(*lengths):
    return map(Inches, lengths)


def picture(colour):
    Image.new("RGB", (80, 40), colour).save(packed := io.BytesIO(), "PNG")
    return packed


def typed(slide, text, top, size):
    frame = slide.shapes.add_textbox(*inches(1, top, 8, 1)).text_frame
    frame.text = text
    for run in (run for paragraph in frame.paragraphs for run in paragraph.runs):
        run.font.name, run.font.size, run.font.color.rgb = "Papyrus", Pt(size), OLD
    return frame


def old_deck(path, points="• Boots\n• Gloves"):
    deck = pptx.Presentation()
    slides = [deck.slides.add_slide(deck.slide_layouts[6]) for _ in range(4)]
    for slide, title in zip(slides, ("Safety day", "Bring", "Falls", "The yard"), strict=True):
        typed(slide, title, 0.4, 36)
        slide.shapes.add_picture(picture("red"), *inches(9, 6.9, 0.8))
    typed(slides[1], points, 2, 15).paragraphs[0].runs[0].hyperlink.address = "https://example.org/kit"
    slides[1].notes_slide.notes_text_frame.text = "Show a pair."
    data = CategoryChartData()
    data.categories = ["May", "June"]
    data.add_series("Falls", [4, 1])
    chart = slides[2].shapes.add_chart(XL_CHART_TYPE.COLUMN_CLUSTERED, *inches(1, 2, 8, 4), data).chart
    gate = slides[3].shapes.add_shape(1, *inches(6, 2, 2, 1))
    for fill in (chart.series[0].format.fill, gate.fill):
        fill.solid()
        fill.fore_color.rgb = OLD
    slides[3].shapes.add_picture(picture("blue"), *inches(1, 2, 4))
    gate.click_action.target_slide = slides[1]
    deck.save(path)
    return path


def moved(omni, tmp_path, **old):
    template = pptx.Presentation()
    template.slides.add_slide(template.slide_layouts[0]).shapes.title.text = "A sample"
    template.save(tmp_path / "brand.pptx")
    files = [old_deck(tmp_path / "old.pptx", **old), tmp_path / "brand.pptx"]
    edits = [
        {"op": "template", "file": "brand.pptx"},
        {"op": "format", "find": "ves", "bold": True, "colour": "accent1"},
    ]
    return omni.task("edit-document", params={"edits": edits}, files=files)


def test_a_deck_of_loose_boxes_moves_into_a_templates_placeholders_and_colours(omni, tmp_path):
    turn = moved(omni, tmp_path)
    assert turn.status == "done" and "does not follow" not in turn.reply, turn
    assert "a logo repeated" in turn.reply
    cover, kit, falls, yard = slides = list(pptx.Presentation(turn.files[0]).slides)
    assert [slide.shapes.title.text for slide in slides] == ["Safety day", "Bring", "Falls", "The yard"]
    assert (cover.slide_layout.name, kit.slide_layout.name) == ("Title Slide", "Title and Content")
    assert kit.placeholders[1].text == "Boots\nGloves"
    assert kit.placeholders[1].text_frame.paragraphs[0].runs[0].hyperlink.address == "https://example.org/kit"
    assert kit.element.xpath("//a:r[a:rPr[@b='1']//a:schemeClr/@val='accent1']/a:t/text()") == ["ves"]
    assert kit.notes_slide.notes_text_frame.text == "Show a pair."
    assert falls.shapes[1].chart.series[0].values == (4, 1)
    assert yard.shapes[1].click_action.target_slide == kit
    assert yard.shapes[2].image.blob == picture("blue").getvalue()
    assert yard.shapes[2].width / yard.shapes[2].height == pytest.approx(2, rel=0.01)
    with zipfile.ZipFile(turn.files[0]) as file:
        assert len(set(file.namelist())) == len(file.namelist())
        assert not [name for name in file.namelist() if b"Papyrus" in file.read(name) or b"AA1177" in file.read(name)]


def test_a_slide_that_cannot_fit_the_template_is_named_and_keeps_its_words(omni, tmp_path):
    turn = moved(omni, tmp_path, points="\n".join(f"Gloves {number}" for number in range(40)))
    assert turn.status == "partial"
    assert "Slide 2 holds more" in turn.reply
    assert pptx.Presentation(turn.files[0]).slides[1].placeholders[1].text.endswith("Gloves 39")


def test_figures_share_a_slide_with_bullets_and_a_chart_with_a_table(omni):
    chart = {"labels": ["May", "June"], "series": [{"name": "Falls", "values": [4, 1]}]}
    slides = [
        {
            "layout": "figures",
            "title": "Safer",
            "items": [{"label": "75%", "text": "fewer"}],
            "bullets": ["Keep <on>"],
            "emphasis": ["<on>"],
        },
        {"title": "Falls", "chart": chart, "table": {"rows": [["May", "4"], ["June", "1"], ["Total", "5"]]}},
    ]
    first, second = pptx.Presentation(omni.task("generate-ppt", params={"content": {"slides": slides}}).files[0]).slides
    assert {"75%", "<on>"} <= set(first.element.xpath("//a:r[a:rPr/@b='1']/a:t/text()"))
    assert second.element.xpath("//c:chart")
    assert second.element.xpath("//a:tbl//a:r[a:rPr/@b='1']/a:t/text()") == ["Total", "5"]
