"""One vocabulary for overlays on pictures and on video."""

import pytest

from omniio_langgraph.media.image import retouching
from omniio_langgraph.providers.editing import entries


@pytest.mark.parametrize("overlay", [retouching.Overlay, entries.Overlay])
def test_a_position_may_be_spelt_either_way(overlay):
    given = ("top left", "top-left", "centre", "middle", "Bottom center")
    assert [overlay(position=one).position for one in given] == ["top-left", "top-left", "middle", "middle", "bottom"]
