import numpy as np
import pytest

from omniio_langgraph.media.canvas.theme import make_theme
from omniio_langgraph.media.mesh.camera import cameras_for, framed
from omniio_langgraph.media.mesh.model import Material, Model, Piece
from omniio_langgraph.media.mesh.render import render
from omniio_langgraph.media.mesh.stage import stage_of
from tests.media.mesh.samples import box

RED, GREEN, BLUE = np.eye(3)


def painted(colour, size=(1, 1, 1), at=(0, 0, 0), opacity=1.0):
    return box(size, at, material=Material(colour=tuple(colour), opacity=opacity, roughness=0.9))


def drawn(model, view):
    """On black, 64 pixels square, with the model's longer side across the middle 48."""
    stage = stage_of(model, make_theme())
    (camera,) = framed(cameras_for([view], 1), stage.points, (8, 8, 56, 56))
    return render(stage, camera, np.zeros((64, 64, 3), np.uint8)).astype(int)


def hue(pixel):
    return ("red", "green", "blue")[pixel.argmax()] if np.ptp(pixel) > 40 else "none"


@pytest.mark.parametrize("up", ["y", "z"])
@pytest.mark.parametrize(("view", "size"), [("front", [48, 24]), ("side", [24, 48]), ("top", [48, 12])])
def test_a_view_along_an_axis_is_true_to_scale_whichever_axis_is_up(view, size, up):
    covered = drawn(Model((painted(RED, (4, 2, 1)),)).stood(up), view)[..., 0] > 60
    assert [covered.any(0).sum(), covered.any(1).sum()] == size


def test_right_is_right_and_up_is_up():
    picture = drawn(Model((painted(RED), painted(GREEN, at=(1, 0, 0)), painted(BLUE, at=(0, 1, 0)))), "front")
    assert [[hue(picture[y, x]) for x in (20, 44)] for y in (20, 44)] == [["blue", "none"], ["red", "green"]]


@pytest.mark.parametrize(("view", "nearer"), [("front", "red"), ("back", "blue")])
def test_the_nearer_part_hides_the_farther(view, nearer):
    assert hue(drawn(Model((painted(RED, at=(0, 0, 2)), painted(BLUE))), view)[32, 32]) == nearer


def test_what_is_behind_glass_shows_through_it():
    model = Model((painted(RED, at=(0, 0, 2), opacity=0.3), painted(BLUE)))
    red, green, blue = drawn(model, "front")[32, 32]
    assert blue > red > green + 20


def test_a_point_cloud_is_drawn_in_its_points_colours():
    places = np.array([(x, y, 0) for x in range(40) for y in range(40)], float)
    picture = drawn(Model((Piece("", places, colours=np.where(places[:, 1:2] < 20, RED, BLUE)),)), "front")
    assert [hue(picture[rows, 16:48].mean((0, 1))) for rows in (np.s_[12:28], np.s_[36:52])] == ["blue", "red"]
