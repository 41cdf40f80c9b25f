import numpy as np
import pytest
from PIL import Image

from omniio_langgraph.media.image.finishing import layout_facts
from tests.support.videos import MAGENTA, photo, saved, where

pytestmark = pytest.mark.slow
LONG = "Twenty small words about a kettle that boils quickly, pours slowly, and looks right on any shelf in the house"
ITEMS = [{"label": f"19{n}0", "text": f"Thing number {n}"} for n in range(4)]
CARDS = {
    "fact": {"body": "Thing number 3 is true."},
    **{kind: {"items": ITEMS} for kind in ("steps", "checklist", "timeline", "storyboard")},
    "comparison": {"table": {"header": ["", "Old", "New"], "rows": [["Thing number 3", "1", "2"]]}},
    "quiz": {"questions": [{"question": "Thing number 3?", "options": ["Yes", "No"], "answer": "Yes"}]},
}


def card(omni, content, files=(), take=1, **params):
    turn = omni.task("compose-card", params={"content": content, **params}, files=files, take=take)
    assert turn.files, turn
    return turn


@pytest.mark.parametrize(("ratio", "headline"), [("4:5", "Go"), ("9:16", LONG), ("16:9", LONG), ("1:1", "冬の思い出")])
def test_a_posters_words_fit_with_contrast_and_leave_the_subject_whole(omni, tmp_path, ratio, headline):
    files = [saved(photo((1500, 1000), (0.6, 0.5, 0.8, 0.8)), tmp_path / "ball.png")]
    (path,) = card(
        omni, {"headline": headline, "details": [{"value": "$48"}]}, files, aspect_ratio=ratio, style="green"
    ).files
    facts, ball = layout_facts(path), where(Image.open(path), MAGENTA)
    assert (facts.legible, facts.contrast >= 4.5, facts.missing) == (True, True, "")
    assert all(0 < edge < 1 for box in facts.text_boxes for edge in box)
    down, across = (np.ptp(axis) for axis in np.nonzero(ball))
    assert across == pytest.approx(down, rel=0.05) and ball.sum() > 0.75 * across * down


def test_another_take_has_another_layout(omni, tmp_path):
    files = [saved(photo((1200, 1200), (0.3, 0.3, 0.7, 0.7)), tmp_path / "ball.png")]
    assert len({layout_facts(card(omni, {"headline": "Go"}, files, take).files[0]).layout for take in (1, 2)}) == 2


@pytest.mark.parametrize("kind", CARDS)
def test_each_kind_of_card_shows_its_last_entry(omni, kind):
    facts = layout_facts(card(omni, {"cards": [{"kind": kind, "title": "Things", **CARDS[kind]}]}).files[0])
    assert facts.legible and "Thing number 3" in " ".join(facts.words)


def test_markup_stays_text_and_a_set_is_one_pdf_on_request(omni):
    import pypdfium2

    cards = [{"title": '#read("a") $x$ *b*'}, {"title": "Second"}]
    pages = pypdfium2.PdfDocument(card(omni, {"cards": cards}, format="pdf").files[0])
    assert (len(pages), "".join(pages[0].get_textpage().get_text_range().split()).count('#read("a")$x$*b*')) == (2, 1)


def test_a_missing_glyph_is_reported(omni):
    assert "𓀀" in "".join(card(omni, {"headline": "Glyph 𓀀"}).reply)
