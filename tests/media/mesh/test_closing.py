from dataclasses import replace

import numpy as np
import pytest

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.mesh.closing import closed
from omniio_langgraph.media.mesh.model import Material, Model, Piece
from omniio_langgraph.media.mesh.topology import solidity
from tests.media.mesh.samples import box, hull


def cloud(points):
    return Model((Piece("", points),))


def on_a_ball(count, seed):
    points = np.random.default_rng(seed).normal(size=(count, 3))
    return points / np.linalg.norm(points, axis=1, keepdims=True)


def test_a_watertight_mesh_is_left_alone():
    model = Model((box(),))
    assert closed(model) == (model, "The mesh was already watertight, so its surface is unchanged.")


def test_a_box_with_no_top_or_bottom_gets_two_caps_in_its_own_colour():
    whole = box((2, 3, 4), material=Material(colour=(1, 0, 0)))
    walls = replace(whole, faces=whole.faces[np.ptp(whole.vertices[whole.faces][..., 1], axis=1) > 0])
    assert (solidity([walls]).open_edges, solidity([walls]).volume) == (8, None)
    model, how = closed(Model((walls,)))
    kept, caps = model.pieces
    assert (kept, how) == (walls, "2 holes were capped. The existing surface is unchanged.")
    assert (solidity(model.pieces).volume, np.unique(caps.colours, axis=0).tolist()) == (pytest.approx(24), [[1, 0, 0]])


@pytest.mark.parametrize("seed", range(5))
def test_a_solid_that_lost_any_few_triangles_gets_its_volume_back(seed):
    solid, volume = hull(on_a_ball(300, seed))
    model, how = closed(Model((replace(solid, faces=np.random.default_rng(seed).permutation(solid.faces)[30:]),)))
    assert "capped" in how
    assert solidity(model.pieces).volume == pytest.approx(volume, rel=0.002)


@pytest.mark.parametrize("seed", range(2))
def test_a_convex_scan_becomes_its_hull_without_its_stray_point(seed):
    points = on_a_ball(300, seed) * (1, 2, 3) + 100
    model, how = closed(cloud(np.r_[points, [[500, 500, 500]]]))
    assert solidity(model.pieces).volume == pytest.approx(hull(points)[1])
    assert (model.points, "convex hull" in how, "Stray points were ignored" in how) == (0, True, True)


def test_a_scan_of_a_ring_keeps_its_hole():
    around, through = np.random.default_rng(0).uniform(0, 2 * np.pi, (2, 1500))
    reach = 3 + np.cos(through)
    model, how = closed(cloud(np.c_[reach * np.cos(around), np.sin(through), reach * np.sin(around)]))
    found = solidity(model.pieces)
    assert ("a fitted surface" in how, found.shells) == (True, 1)
    assert found.vertices - model.triangles / 2 == 0  # Euler's number for a closed surface with one hole
    assert found.volume == pytest.approx(2 * np.pi**2 * 3, rel=0.05)


def test_points_in_one_plane_are_refused():
    with pytest.raises(MediaError, match="all lie in one plane"):
        closed(cloud(on_a_ball(200, 0) * (1, 1, 0)))
