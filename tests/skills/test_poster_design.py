"""Which look a poster gets, and free design."""

import numpy as np
import pytest
from PIL import Image

from omniio_langgraph.media.canvas.colour import hue_gap, oklch_of
from omniio_langgraph.media.canvas.theme import make_theme
from omniio_langgraph.media.image.finishing import layout_facts
from tests.support.models import ScriptedModel
from tests.support.videos import MAGENTA, photo, saved, where

WRITTEN = {"css": "body {padding: 60px} h1 {font-size: 90px}", "cards": [{"html": "<p>Friday</p><h1>Open late</h1>"}]}


def poster(omni, content, files=(), **params):
    turn = omni.task("poster-design", params={"content": content, **params}, files=files)
    assert turn.status == "done", turn
    return turn


@pytest.mark.parametrize("palette", [(), ("#a9794a", "#5b4026")])
def test_playful_and_bright_is_neither_brown_nor_beige(palette):
    theme = make_theme("Playful, bright", palette)
    accent, paper = oklch_of(theme.accent), oklch_of(theme.background)
    assert accent.chroma > 0.18 and hue_gap(accent.hue, 65) > 35
    assert paper.lightness > 0.97 and paper.chroma < 0.006


@pytest.mark.slow
def test_unrelated_posters_get_different_shapes(omni):
    headlines = ("Blood drive", "Chess club", "Yard sale", "Tax advice")
    files = [poster(omni, {"headline": headline}).files[0] for headline in headlines]
    bands = [np.asarray(Image.open(path).resize((48, 60)), int)[-18:] for path in files]
    gaps = [np.abs(first - second).mean() for n, first in enumerate(bands) for second in bands[:n]]
    assert min(gaps) > 8 and np.median(gaps) > 35


@pytest.mark.slow
def test_a_poster_led_by_a_photo_has_no_procedural_background(omni, tmp_path):
    turn = poster(omni, {"headline": "Go"}, [saved(photo((900, 600), (0.4, 0.3, 0.6, 0.6)), tmp_path / "ball.png")])
    assert not turn.notices and "generate-image" not in [task["skill"] for task in turn.tasks]


@pytest.mark.slow
@pytest.mark.parametrize("pictured", [False, True])
def test_product_posters_share_a_layout_and_keep_it_when_square(omni, tmp_path, pictured):
    products = {"Oak board": (1200, 800), "Stonewashed linen apron with two pockets": (800, 1100), "Mug": (900, 900)}
    layouts = set()
    for (name, size), ratio in zip([*products.items()] * 2, ["4:5"] * 3 + ["1:1"] * 3, strict=True):
        files = [saved(photo(size, (0.2, 0.1, 0.8, 0.9)), tmp_path / f"{size[0]}.png")] * pictured
        turn = poster(omni, {"headline": name, "details": [{"value": "$34"}]}, files, aspect_ratio=ratio)
        layouts.add(layout_facts(turn.files[0]).layout)
    assert len(layouts) == 1


@pytest.mark.slow
def test_a_host_designs_a_free_poster_round_the_photo_with_no_background_made(make_omni, tmp_path):
    written = {"css": "body {padding: 60px}", "cards": [{"html": "<h1>Open late</h1><img src='picture-0'>"}]}
    model = ScriptedModel(replies=[written])
    params = {"design": "free", "kind": "cover", "aspect_ratio": "16:9", "headline": "Open late"}
    files = [saved(photo((600, 400), (0.4, 0.3, 0.6, 0.6)), tmp_path / "ball.png")]
    turn = make_omni(model=model).task("poster-design", "A cover for our late opening", params, files)
    assert (turn.status, turn.deliverables[0]["subtype"], turn.files[0].name) == (
        "done",
        "cover",
        "open-late-cover.png",
    )
    assert where(Image.open(turn.files[0]), MAGENTA).any() and "1280 by 720" in str(model.prompts)
    assert "generate-image" not in [task["skill"] for task in turn.tasks]


@pytest.mark.slow
def test_with_no_model_a_free_poster_is_a_preset_with_every_detail_and_says_so(omni):
    request = 'A poster for "Jazz Night" on 14 March at 7pm. Tickets $12. Book now at example.com'
    turn = omni.task("poster-design", request, {"design": "free"})
    facts = layout_facts(turn.files[0])
    assert (turn.status, turn.deliverables[0]["subtype"], facts.layout) == ("done", "poster", "shapes")
    assert all(words in " ".join(facts.words) for words in ("Jazz Night", "14 March", "7pm", "$12", "example.com"))
    assert "preset layout" in turn.reply and "procedural" not in turn.reply


@pytest.mark.slow
@pytest.mark.parametrize("design", ["preset", "free"])
@pytest.mark.parametrize(("content", "layout"), [({"headline": "Open late"}, "shapes"), (WRITTEN, "html")])
def test_finished_content_of_either_form_is_taken_whatever_the_design(omni, design, content, layout):
    (path,) = poster(omni, content, design=design).files
    assert (path.name, layout_facts(path).layout) == ("open-late-poster.png", layout)
