"""Where a model is seen from. Models are drawn Y-up, centred, and scaled to fit the unit sphere."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from omniio_langgraph.media.mesh.model import Array

DISTANCE = 5.0  # in radii: a long lens, as in product photography
HERO_YAW, HERO_PITCH = 32.0, 18.0
TAKE_DEGREES = -53.0  # each further take walks this far round the model
GOLDEN_DEGREES = 137.5  # steps of this size never repeat a direction
VIEWS = {
    "three-quarter": (HERO_YAW, HERO_PITCH),
    "front": (0, 0),
    "side": (90, 0),
    "top": (0, 90),
    "back": (180, 0),
    "left": (-90, 0),
    "right": (90, 0),
    "bottom": (0, -90),
    "isometric": (45, 35.264),
}
TOUR = {  # for a number of pictures with no views named
    "three-quarter": VIEWS["three-quarter"],
    "front-left": (-52, 10),
    "rear three-quarter": (148, 28),
    "high": (-16, 56),
    "rear-left": (-128, 14),
    "low": (68, 2),
}
PLAN = ("front", "side", "top", "back", "left", "bottom", "isometric")


@dataclass(frozen=True)
class Camera:
    yaw: float
    pitch: float
    orthographic: bool = False
    name: str = ""
    scale: float = 1.0  # pixels to a radius
    centre: tuple[float, float] = (0.0, 0.0)

    @property
    def rotation(self) -> Array:
        """Rows: right, up, and towards the camera."""
        (sy, sp), (cy, cp) = np.sin(angles := np.radians([self.yaw, self.pitch])), np.cos(angles)
        return np.array([[cy, 0, -sy], [-sp * sy, cp, -sp * cy], [cp * sy, sp, cp * cy]], np.float32)

    def project(self, points: Array) -> tuple[Array, Array, Array]:
        """Pixel x and y, and a positive nearness that is linear across the screen, of points shaped (3, n)."""
        x, y, z = turned(self.rotation, points)
        near = 1 + z / DISTANCE if self.orthographic else DISTANCE / (DISTANCE - z)
        scale = self.scale if self.orthographic else self.scale * near
        return self.centre[0] + x * scale, self.centre[1] - y * scale, near

    def unproject(self, x: float, y: float, near: float) -> Array:
        z = (near - 1) * DISTANCE if self.orthographic else DISTANCE - DISTANCE / near
        scale = self.scale if self.orthographic else self.scale * near
        return np.asarray([(x - self.centre[0]) / scale, (self.centre[1] - y) / scale, z] @ self.rotation)


def turned(rotation: Array, points: Array) -> Array:
    """A matrix product by hand: BLAS would start threads of its own in each of ours."""
    return np.asarray(sum(rotation[:, axis, None] * points[axis] for axis in range(3)))


def cameras_for(views: Sequence[str], count: int | None, projection: str = "auto", take: int = 1) -> list[Camera]:
    """The named views, then others that differ from them, up to `count`. Those along an axis are true to scale."""
    angles: dict[str, tuple[float, float]] = {name: VIEWS[name] for name in views}
    count = count or len(angles) or 1
    spare = {name: VIEWS[name] for name in PLAN} if projection == "orthographic" else TOUR
    spare = spare | {f"angle {n}": (n * GOLDEN_DEGREES % 360, 8 + n * 17 % 40) for n in range(1, count + 1)}
    angles |= {name: angle for name, angle in spare.items() if angle not in angles.values()}
    cameras: list[Camera] = []
    for name, (yaw, pitch) in list(angles.items())[:count]:
        exact = name in VIEWS and name != "three-quarter"
        flat = projection == "orthographic" or (projection == "auto" and exact)
        if take > 1 and not exact:
            yaw, name = yaw + TAKE_DEGREES * (take - 1), f"angle {len(cameras) + 1}"
        cameras.append(Camera(yaw, pitch, flat, name))
    return cameras


def framed(cameras: Sequence[Camera], points: Array, box: Sequence[float], *, fixed: bool = False) -> list[Camera]:
    """Cameras at one scale, which keep the points inside the pixel box. `fixed` also gives them one centre."""
    projected = (np.array(camera.project(points)[:2]) for camera in cameras)
    spans = np.array([(each.min(1), each.max(1)) for each in projected], float)
    if fixed:
        spans[:, 0], spans[:, 1] = spans[:, 0].min(0), spans[:, 1].max(0)
    low, high = np.array(box[:2]), np.array(box[2:])
    scale = float(((high - low) / np.maximum(spans[:, 1] - spans[:, 0], 0.05)).min())
    centres = (low + high) / 2 - spans.mean(1) * scale
    return [replace(c, scale=scale, centre=(x, y)) for c, (x, y) in zip(cameras, centres.tolist(), strict=True)]
