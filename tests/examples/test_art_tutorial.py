import numpy as np
import pytest
from PIL import Image, ImageDraw

from omniio_langgraph.media.image.finishing import layout_facts
from tests.support.processes import run_example
from tests.support.videos import heard, lengths, write_clip

STEPS = "First, draw a circle. Next, add the petals. Then, draw the stem. Finally, colour the leaves."


def drawing(time):
    ImageDraw.Draw(page := Image.new("RGB", (640, 360), "ivory")).arc((220, 80, 420, 280), 0, 45 * time + 9, "navy", 9)
    return page


@pytest.mark.slow
def test_a_video_and_its_voice_track_become_a_tutorial_a_guide_and_a_card(make_omni, steady_voice, tmp_path):
    video = write_clip(tmp_path / "drawing.mp4", drawing, np.arange(80) / 10, size=(640, 360))
    voice = make_omni(config=steady_voice).task("generate-speech", STEPS).files[0]
    said = run_example("art_tutorial.py", video, voice, folder=tmp_path)
    film, *cards = (tmp_path / line for line in said.splitlines())
    assert lengths(film) == pytest.approx([20, 20], abs=0.1) and heard(film).std() > 0.02
    words = [" ".join(layout_facts(card).words).lower() for card in cards]
    steps = ["circle", "petals", "stem", "leaves"]
    assert [[step for step in steps if step in text] for text in words] == [*([step] for step in steps), steps]
