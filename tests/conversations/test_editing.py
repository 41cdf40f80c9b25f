"""A user's own files, edited with a large model's recorded answers as the host."""

import pptx
import pytest

from tests.support.conversations import links_in
from tests.support.editing import changed_parts, contract, deck, found, word_view

pytestmark = pytest.mark.slow


@pytest.mark.recorded("tracked")
def test_a_contract_gets_three_tracked_changes(host, make_omni, tmp_path):
    original = contract(tmp_path / "contract.docx")
    request = (
        "Mark up this contract for their lawyer: payment within 60 days, the liability cap raised to £10,000, and a "
        "new clause that English law applies. The notice period stays."
    )
    turn = make_omni(model=host).run(request, [original])
    (result,), body = turn.files, "word/document.xml"
    assert (turn.status, links_in(turn.reply)) == ("done", turn.state["deliverables"])
    assert found(result, body, "//w:delText/text()") == ["3", "0 days", "£5,000"]
    payment, cap, law = found(result, body, "//w:ins//w:t/text()")
    assert (payment, cap, "English law" in law) == ("60 days", "£10,000", True)
    assert (word_view(result, accepted=False), changed_parts(original, result)) == (word_view(original), {body})
    assert all(words in turn.reply for words in ("“30 days” is now “60 days”", "“£5,000” is now “£10,000”", law))
    assert (len(host.asked("decision")), len(host.asked("edits")), host.pictures("look")) == (1, 1, [2])


@pytest.mark.recorded("translated")
def test_a_deck_is_translated_in_place(host, make_omni, tmp_path):
    original = deck(tmp_path / "review.pptx")
    turn = make_omni(model=host).run("Translate this deck into German and keep its look.", [original])
    before, after = (pptx.Presentation(path).slides for path in (original, turn.files[0]))
    frames = [[(one.left, one.top, one.width) for slide in each for one in slide.shapes] for each in (before, after)]
    assert (turn.status, frames[0]) == ("done", frames[1])
    assert [slide.shapes.title.text for slide in after][1:] == ["Höhepunkte", "Verkäufe nach Region", "Preise"]
    runs = after[1].placeholders[1].text_frame.paragraphs[0].runs
    assert [run.text for run in runs if run.font.bold] == ["zwei neue Läden"]
    plot = after[2].shapes[1].chart.plots[0]
    assert (list(plot.categories), plot.series[0].values) == (["Nord", "Süd"], (120, 200))
    assert after[1].notes_slide.notes_text_frame.text == "Dem Team danken."
    assert not [name for name in changed_parts(original, turn.files[0]) if "Layout" in name or "Master" in name]
    assert (len(host.asked("decision")), len(host.asked("edits")), host.pictures("look")) == (1, 1, [8])
