"""A scene moves in on a point of its picture, and points at it."""

import cv2
import numpy as np
import pytest

from tests.support.videos import BLUE, MAGENTA, composed, decoded, photo, saved, where, write_clip

pytestmark = pytest.mark.slow

BALL = {"x": 0.7, "y": 0.35}
PICTURE = photo((900, 600), (0.67, 0.305, 0.73, 0.395))
BRAND = {"colours": ["#{:02x}{:02x}{:02x}".format(*BLUE)]}


def centre_and_width(frame, colour):
    x, y, across, down = cv2.boundingRect(where(frame, colour).astype(np.uint8))
    return np.array([x + across / 2, y + down / 2]), across


@pytest.mark.parametrize(("ratio", "moving"), [("16:9", False), ("9:16", False), ("16:9", True)])
def test_the_camera_moves_in_and_a_ring_in_the_brands_colour_stays_on_its_point(omni, tmp_path, ratio, moving):
    file = saved(PICTURE, tmp_path / "a.png")
    if moving:
        file = write_clip(tmp_path / "a.mp4", lambda time: PICTURE, [0, 1, 2], size=PICTURE.size)
    scene = {"focus": BALL, "pointers": [BALL | {"size": 0.1}], "seconds": 2}
    frames = decoded(composed(omni, [scene], [file], aspect_ratio=ratio, resolution=360, brand=BRAND).files[0])
    (_, first), (last, width) = centre_and_width(frames[0], MAGENTA), centre_and_width(frames[-1], MAGENTA)
    assert width > 1.7 * first and last == pytest.approx(np.divide(frames[0].shape[1::-1], 2), abs=6)
    assert not where(frames[0], BLUE).any()
    for frame in frames[30::6]:
        (ball, width), (ring, around) = centre_and_width(frame, MAGENTA), centre_and_width(frame, BLUE)
        assert ring == pytest.approx(ball, abs=2) and 1.6 * width < around < 2.4 * width


@pytest.mark.parametrize("point", [(0.03, 0.04), (0.5, 0.5), (0.97, 0.96)])
def test_an_arrow_ends_at_its_point_and_is_whole_even_in_a_corner(omni, tmp_path, point):
    x, y = point
    file = saved(photo((900, 600), (x - 0.01, y - 0.015, x + 0.01, y + 0.015)), tmp_path / "a.png")
    scene = {"pointers": [{"x": x, "y": y, "shape": "arrow"}], "seconds": 1}
    frame = decoded(composed(omni, [scene], [file], resolution=360, brand=BRAND).files[0])[-1]
    reach = np.linalg.norm(np.argwhere(where(frame, BLUE))[:, ::-1] - centre_and_width(frame, MAGENTA)[0], axis=1)
    assert reach.min() < 10 and 70 < reach.max() < 85


def test_a_pointer_with_no_picture_is_reported(omni):
    turn = composed(omni, [{"title": "Here", "pointers": [BALL], "seconds": 0.3}])
    assert turn.status == "partial" and "nothing to move in on or point at in scene 1" in turn.reply
