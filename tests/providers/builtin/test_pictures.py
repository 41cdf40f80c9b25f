"""draw-chart, edit-image and generate-image."""

import numpy as np
import pytest
from PIL import Image

from omniio_langgraph.media.image.finishing import layout_facts
from tests.support.videos import MAGENTA, photo, saved, where


@pytest.mark.slow
def test_bars_are_as_tall_as_the_tables_numbers(omni, tmp_path):
    (table := tmp_path / "sales.csv").write_text("Sales by town\n\nTown;Units\nHull;100\nLeeds;400\nYork;200\n")
    turn = omni.run("Draw a red bar chart of the units.", [table])
    pixels = np.asarray(Image.open(turn.files[0]), int)
    heights = (pixels[..., 0] - pixels[..., 1] > 80).sum(axis=0)
    bars = [np.median(run) for run in np.split(heights, np.flatnonzero(np.diff(heights > 40)) + 1) if run.min() > 40]
    assert sorted(bar / max(bars) for bar in bars) == pytest.approx([0.25, 0.5, 1], abs=0.02)


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["line", "scatter", "pie"])
def test_each_kind_of_chart_is_drawn_legibly(omni, kind):
    content = {"kind": kind, "title": "Rain", "labels": ["1", "2", "3"], "series": [{"values": [3, None, 4.5]}]}
    turn = omni.task("draw-chart", params={"content": content})
    assert (turn.status, layout_facts(turn.files[0]).legible, Image.open(turn.files[0]).size) == (
        "done",
        True,
        (1920, 1080),
    )


@pytest.mark.parametrize(
    ("params", "size", "format"),
    [
        ({"rotate": 90, "width": 100}, (100, 150), "PNG"),
        ({"box": [0, 0, 0.5, 0.5], "format": "webp"}, (150, 100), "WEBP"),
        ({"aspect_ratio": "1:1", "fit": "pad", "format": "jpeg"}, (300, 300), "JPEG"),
    ],
)
def test_an_edit_gives_the_asked_size_and_format(omni, tmp_path, params, size, format):
    edited = Image.open(
        omni.task("edit-image", params=params, files=[saved(photo((300, 200)), tmp_path / "a.png")]).files[0]
    )
    assert (edited.size, edited.format) == (size, format)


def test_a_new_shape_keeps_the_subject_and_the_next_edit_is_of_the_result(omni, tmp_path):
    picture = photo((600, 200), (0.8, 0.3, 0.95, 0.75))
    omni.run("Crop it square.", [saved(picture, tmp_path / "ball.png")])
    (edited,) = map(Image.open, omni.run("Convert it to BMP.").files)
    assert (edited.size, where(edited, MAGENTA).sum()) == ((200, 200), where(picture, MAGENTA).sum())


@pytest.mark.slow
def test_a_background_is_called_procedural(omni):
    turn = omni.task("generate-image", "An abstract teal background")
    assert (turn.status, "procedural" in turn.reply) == ("done", True)


@pytest.mark.parametrize("prompt", ["A dragon", "A fox on a white background", "A wallpaper of a fox"])
def test_a_thing_that_cannot_be_drawn_fails_and_names_the_setting(omni, prompt):
    turn = omni.task("generate-image", prompt)
    assert (turn.status, turn.files, "providers.generate-image" in turn.reply) == ("partial", [], True)
