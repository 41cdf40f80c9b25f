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


def test_a_quiz_keeps_its_answers_for_the_reply_and_skips_a_question_that_has_none(omni):
    questions = [{"question": "Largest planet?", "options": ["Mars", "Jupiter"], "answer": "jupiter"}]
    later = [{"question": "Your favourite?", "answer": " "}, {"question": "Saturn's largest moon?", "answer": "Titan"}]
    turn = card(omni, {"cards": [{"kind": "quiz", "questions": some} for some in (questions, later)]})
    assert layout_facts(turn.files[1]).words == ["2 / 2", "2", "Your favourite?", "3", "Saturn's largest moon?"]
    assert turn.notices == ["The quiz does not show its answers, which are: 1. B (jupiter); 3. Titan"]


@pytest.mark.parametrize("ratio", ["4:5", "16:9"])
def test_an_arrow_ends_at_its_mark_and_a_label_with_no_place_is_listed(omni, tmp_path, ratio):
    files = [saved(photo((900, 600), (0.6, 0.5, 0.8, 0.8)), tmp_path / "ball.png")]
    marks = [{"label": "Ball", "x": 0.7, "y": 0.65}, {"label": "Sky", "x": 0.2, "y": 0.2, "close_up": True}]
    content = {"cards": [{"kind": "annotated", "marks": [*marks, {"label": "Air"}]}]}
    turn = card(omni, content, files, aspect_ratio=ratio, style="green")
    picture = Image.open(turn.files[0])
    y, x = (round((axis.min() + axis.max()) / 2) for axis in np.nonzero(where(picture, MAGENTA)))
    assert not where(picture, MAGENTA)[y - 4 : y + 4, x - 4 : x + 4].all()
    assert (turn.status, sorted(layout_facts(turn.files[0]).words)) == ("done", ["Air", "Ball", "Sky"])


def test_too_many_words_are_a_shortfall(omni):
    turn = card(omni, {"cards": [{"title": "Long", "body": f"{LONG}. " * 60}]})
    assert (turn.status, layout_facts(turn.files[0]).legible) == ("partial", False)
    assert "too many words on the card" in turn.reply


def test_written_cards_mix_with_typed_ones_and_their_faults_are_named(omni, tmp_path):
    files = [saved(photo((900, 600), (0.4, 0.3, 0.6, 0.6)), tmp_path / "ball.png")]
    cards = [{"title": "Typed"}, {"html": "<h1>Drawn</h1><img src='ball.png'><p>Faint words</p>"}]
    turn = card(omni, {"cards": cards, "css": "body {padding: 60px} p {color: #eee}"}, files, format="jpg")
    assert [layout_facts(path).layout for path in turn.files] == ["fact", "html"]
    assert Image.open(turn.files[1]).size == (1080, 1350) and where(Image.open(turn.files[1]), MAGENTA).any()
    assert turn.status == "partial" and "card 2: “Faint words” is too faint" in turn.reply
    assert "card 1" not in turn.reply and layout_facts(turn.files[1]).contrast < 1.5


def test_a_users_template_is_chosen_by_name_or_replaces_ours(make_omni, tmp_path):
    (folder := tmp_path / "skills/compose-card/templates").mkdir(parents=True)
    (folder / "notice.html").write_text("<h1>Notice: {{ copy.headline }}</h1>")
    (folder / "fact.html").write_text("<h1>Fact {{ number }}: {{ card.title }}</h1>")
    (folder / "loud.html").write_text("<h1>{{ card.title }}!</h1>")
    omni = make_omni(skills=[tmp_path / "skills"])
    files = card(omni, {"headline": "<b>Shut</b>"}, preset="notice").files
    files += card(omni, {"cards": [{"title": "One"}, {"title": "Two", "preset": "loud"}]}).files
    assert [layout_facts(path).words for path in files] == [["Notice: <b>Shut</b>"], ["Fact 1: One"], ["Two!"]]
    assert "notice" in omni.task("compose-card", params={"content": {"headline": "A"}, "preset": "notise"}).reply


@pytest.mark.parametrize("preset", ["split", "fade", "stage", "arch", "shapes", "keyline", "frame", "plaque"])
@pytest.mark.parametrize(("ratio", "pictures"), [("4:5", 1), ("16:9", 0), ("1:1", 2)])
def test_every_preset_holds_full_copy_with_or_without_photos(omni, tmp_path, preset, ratio, pictures):
    files = [saved(photo((600, 400 + 200 * n), (0.3, 0.2, 0.7, 0.8)), tmp_path / f"{n}.png") for n in range(pictures)]
    copy = {"eyebrow": "New", "headline": "A quiet kettle", "subhead": "It boils in a minute", "action": "Order now"}
    copy |= {"points": ["Steel", "One litre"], "details": [{"label": "From", "value": "2 May"}, {"value": "$48"}]}
    turn = card(omni, copy, files, preset=preset, aspect_ratio=ratio)
    assert (turn.status, len(layout_facts(turn.files[0]).words)) == ("done", 9), turn


@pytest.mark.parametrize(
    ("content", "style"),
    [
        ({"headline": "Go"}, "dark"),
        ({"cards": [{"title": "Go"}]}, ""),
        ({"cards": [{"html": "<h1 style='margin: 60px'>Go</h1>"}]}, "dark"),
    ],
)
def test_the_brands_colours_are_exact_and_its_logo_stands_out_from_any_ground(omni, tmp_path, content, style):
    ink, logo = (40, 0, 70), Image.new("RGBA", (300, 100))
    logo.paste((*ink, 255), (0, 0, 130, 100))
    logo.paste((*ink, 255), (170, 0, 300, 100))
    params = {"content": content, "style": style, "brand": {"colours": ["#0b3c5d", "#ff6b35"], "logo": "logo.png"}}
    turn = omni.task("compose-card", params=params, files=[saved(logo, tmp_path / "logo.png")], inputs=[])
    pixels = np.asarray(Image.open(turn.files[0]), int)
    y, x = (round(axis.mean()) for axis in np.nonzero((pixels == ink).all(axis=2)))
    assert turn.status == "done" and pixels[y, x].min() > 200  # between the logo's two halves
    assert (pixels == (0x0B, 0x3C, 0x5D)).all(axis=2).mean() > 0.005


def test_a_comparison_has_its_alignment_widths_total_and_highlight(omni):
    table = {"rows": [["Mill", "few"], ["Quay", "some"], ["Both", "many"]], "total": False}
    changes = [{}, {"align": ["left", "right"]}, {"widths": [3, 1]}, {"total": True}, {"highlight": "Quay"}]
    cards = [{"cards": [{"kind": "comparison", "title": "Loans", "table": table | change}]} for change in changes]
    plain, *others = (
        np.asarray(Image.open(path).convert("L"), int) for path in (card(omni, one).files[0] for one in cards)
    )
    aligned, widened, total, marked = (np.nonzero(abs(one - plain) > 12) for one in others)
    assert aligned[1].max() > widened[1].max() > plain.shape[1] * 0.7
    assert np.median(total[0]) > np.median(marked[0]) + len(plain) / 20
