"""How words about the look are read."""

import pytest

from omniio_langgraph.media.canvas.colour import oklch_of
from omniio_langgraph.media.canvas.style import joined_styles
from omniio_langgraph.media.canvas.theme import make_theme


@pytest.mark.parametrize(
    ("style", "is_dark"),
    [
        ("formal, dark green", False),
        ("dark, green", True),
        ("dark green theme", True),
        ("dark navy", True),
        ("dark green background", True),
        ("light blue background", False),
        (joined_styles("modern dark", "green"), True),
    ],
)
def test_dark_before_a_colour_is_its_shade_and_elsewhere_the_pages(style, is_dark):
    assert make_theme(style).dark is is_dark


def test_a_shaded_colour_keeps_its_hue():
    plain, deep = (oklch_of(make_theme(style).accent) for style in ("green", "dark green"))
    assert deep.lightness < plain.lightness - 0.1
    assert deep.hue == pytest.approx(plain.hue, abs=5)


def test_a_document_says_which_of_its_style_was_not_followed(omni):
    turn = omni.task(
        "generate-pdf", params={"style": "brutalist", "content": {"title": "Minutes", "blocks": [{"text": "None."}]}}
    )
    assert "no look is defined for 'brutalist'" in turn.reply
