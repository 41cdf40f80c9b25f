import pytest

from tests.support.videos import (
    MAGENTA,
    decoded,
    photo,
    saved,
    where,
)

SMALL = {"duration_seconds": 1, "resolution": 144}


@pytest.mark.slow
def test_with_no_service_a_picture_is_moved_and_the_reply_says_so(omni, tmp_path):
    picture = saved(photo((640, 360), (0.4, 0.3, 0.6, 0.65)), tmp_path / "ball.png")
    turn = omni.task("generate-video", "The ball bounces", SMALL, [picture])
    first, *_, last = decoded(turn.files[0])
    assert turn.status == "done" and "No video model" in turn.reply
    assert where(last, MAGENTA).sum() > 1.03 * where(first, MAGENTA).sum() > 0


@pytest.mark.slow
def test_takes_of_a_bare_prompt_differ(omni):
    turn = omni.task("generate-video", "A video of rain on a window", SMALL | {"count": 2})
    assert "moving type" in turn.reply and len({asset["sha256"] for asset in turn.deliverables}) == 2
