import numpy as np
import pytest

from omniio_langgraph.media.mesh.isosurface import zero_surface
from omniio_langgraph.media.mesh.model import Piece
from omniio_langgraph.media.mesh.topology import solidity


@pytest.mark.parametrize("seed", range(3))
def test_the_surface_of_noise_is_closed_and_faces_outward(seed):
    rng = np.random.default_rng(seed)
    noise = rng.choice([-1, 1], (14, 15, 16)) * rng.uniform(0.1, 1, (14, 15, 16))  # holds every case of a cube
    solid = solidity([Piece("", *zero_surface(np.pad(noise, 1, constant_values=-1)))])
    assert solid.watertight and solid.volume > 0


def test_a_ball_has_its_place_and_volume():
    centre = np.array([10.2, 12.5, 14.9])
    vertices, faces = zero_surface(9 - np.linalg.norm(np.moveaxis(np.indices((22, 25, 28)), 0, -1) - centre, axis=3))
    assert np.linalg.norm(vertices - centre, axis=1) == pytest.approx(9, abs=0.02)
    assert solidity([Piece("", vertices, faces)]).volume == pytest.approx(4 / 3 * np.pi * 9**3, rel=0.01)
