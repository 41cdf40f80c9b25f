"""Drawing a stage through a camera: find the nearest face at each pixel, then shade each pixel once."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from omniio_langgraph.media.mesh.camera import DISTANCE, Camera, turned
from omniio_langgraph.media.mesh.model import Array
from omniio_langgraph.media.mesh.raster import fill_discs, fill_triangles, gradient, halves, slopes
from omniio_langgraph.media.mesh.stage import Stage
from omniio_langgraph.media.mesh.studio import BALL, SHADOW_PIXELS, SHADOW_REACH, lit_ball

STRIP_PIXELS = 50_000  # shaded at a time, so that the arrays stay in the processor's cache
CLEAR_LAYERS = 3  # see-through pieces are drawn in this many sheets, back to front
HOLLOW_DEPTH, HOLLOW_DARKNESS = 0.12, 0.5  # a spot this many radii behind its surroundings loses this much light
HOLLOW_STEPS = 96  # of the lookup table, to each such depth
_HOLLOW_LIGHT = (255 * (1 - HOLLOW_DARKNESS * np.tanh(np.arange(256) / HOLLOW_STEPS))).astype(np.uint8)


@dataclass(frozen=True)
class Layer:
    buffer: Array
    faces: Array | None  # which face each index stands for; None where the indices are points


@dataclass(frozen=True)
class Sight:
    """What a camera sees, over the part of the picture that the model fills."""

    box: tuple[int, int, int, int]
    x: Array
    y: Array
    near: Array
    layers: list[Layer]  # the solid ones first


def look(stage: Stage, camera: Camera, samples: float = 1) -> Sight:
    x, y, near = camera.project(stage.points)
    pad = 3 + (int(stage.point_radius * camera.scale) if len(stage.loose) else 0)
    left, top = int(np.floor(x.min())) - pad, int(np.floor(y.min())) - pad
    width, height = (2 * ((int(most) + pad - least) // 2 + 1) for most, least in ((x.max(), left), (y.max(), top)))
    shape = round(height * samples), round(width * samples)
    x, y = (x - left) * samples - 0.5, (y - top) * samples - 0.5
    xs, ys = x[stage.faces], y[stage.faces]
    front = (xs[1] - xs[0]) * (ys[2] - ys[0]) < (xs[2] - xs[0]) * (ys[1] - ys[0])
    seen = (front | stage.two_sided) & (np.ceil(ys.min(0)) < np.ceil(ys.max(0)))
    layers = []
    if len(stage.loose):
        radius = max(stage.point_radius * camera.scale * samples, 1)
        at, depth = stage.loose, stage.point_radius / DISTANCE
        layers.append(Layer(fill_discs(x[at], y[at], near[at], radius, depth, shape), None))
    for pieces in _sheets(stage):
        if len(faces := np.flatnonzero(seen & pieces[stage.owners])):
            corners = stage.faces.take(faces, 1)
            layers.append(Layer(fill_triangles(x[corners], y[corners], near[corners], shape), faces))
    return Sight((left, top, left + width, top + height), x, y, near, layers)


def render(stage: Stage, camera: Camera, ground: Array, samples: float = 2) -> Array:
    """The model over a copy of this RGB picture, antialiased by `samples` each way. It must be framed within it."""
    picture, sight = ground.copy(), look(stage, camera, samples)
    if 1 < camera.pitch < 80:
        _cast_shadow(picture, stage, camera)
    if not sight.layers:  # a flat model, seen edge on
        return picture
    drawn, nearest = _shade(stage, camera, sight, sight.layers[0], samples), halves(sight.layers[0].buffer)[1]
    for layer in sight.layers[1:]:
        paint, near = _shade(stage, camera, sight, layer, samples), halves(layer.buffer)[1]
        in_front = (near >= nearest)[..., None]
        drawn = _over(np.where(in_front, paint, drawn), np.where(in_front, drawn, paint))
        nearest = np.where(paint[..., 3] > 250, np.maximum(near, nearest), nearest)
    left, top, right, bottom = sight.box
    drawn = cv2.resize(drawn, (right - left, bottom - top), interpolation=cv2.INTER_AREA)
    behind = picture[top:bottom, left:right]
    behind[:] = _over(drawn, cv2.cvtColor(behind, cv2.COLOR_RGB2RGBA))[..., :3]
    return picture


def _sheets(stage: Stage) -> Iterator[Array]:
    """Masks over the pieces: all that are solid, then the clear ones from small to large, as they tend to nest."""
    pieces = stage.model.pieces
    clear = [index for index, piece in enumerate(pieces) if piece.material.clear]
    yield ~np.isin(np.arange(len(pieces)), clear)
    clear.sort(key=lambda index: float(np.ptp(pieces[index].vertices, axis=0).sum()))
    for sheet in np.array_split(clear, CLEAR_LAYERS) if clear else []:
        yield np.isin(np.arange(len(pieces)), sheet)


def _shade(stage: Stage, camera: Camera, sight: Sight, layer: Layer, samples: float) -> Array:
    """RGBA, premultiplied."""
    index, near = halves(layer.buffer)
    height, width = index.shape
    if layer.faces is None:
        planes, owners = _point_planes(stage, sight, stage.point_radius * camera.scale * samples), 0 * stage.loose
        materials = [(0.7, 0.0, 1.0)]
    else:
        planes, owners = _face_planes(stage, camera, sight, layer.faces), stage.owners[layer.faces]
        materials = [(p.material.roughness, p.material.metallic, p.material.opacity) for p in stage.model.pieces]
    finishes, finish_of = np.unique(np.clip(materials, 0, 1)[:, :2].round(1), axis=0, return_inverse=True)
    balls = [lit_ball(*finish) for finish in finishes.tolist()]
    diffuse, shine = (cv2.cvtColor(np.vstack(each), cv2.COLOR_RGB2RGBA) for each in zip(*balls, strict=True))
    shine[..., 3] = 0
    ball_rows = (finish_of[owners] * BALL + (BALL - 1) / 2).astype(np.float32)
    opacity = np.array([255 * material[2] for material in materials], np.uint8)[owners]
    textures = [(pixels, worn[owners]) for pixels, worn in stage.textures if layer.faces is not None]
    textures, clear = [each for each in textures if each[1].any()], any(p.material.clear for p in stage.model.pieces)
    drawn, light = np.zeros((height, width, 4), np.uint8), _hollows(near, camera.scale * samples)
    for top in range(0, height, rows := max(1, STRIP_PIXELS // width)):
        covered = near[top : top + rows] > 0
        if not len(used := np.flatnonzero(covered.any(0))):
            continue
        area = np.s_[top : top + rows, used[0] : used[-1] + 1]
        at = index[area].astype(np.intp)
        dx = np.arange(used[0], used[-1] + 1, dtype=np.float32) - planes.x.take(at)
        dy = np.arange(top, top + len(at), dtype=np.float32)[:, None] - planes.y.take(at)
        nx, ny, nz, *rest = (
            base.take(at) + along[0].take(at) * dx + along[1].take(at) * dy if along else base.take(at)
            for base, *along in planes.values
        )
        reach = (BALL / 2 - 1) / np.sqrt(nx * nx + ny * ny + nz * nz + 1e-12)
        spot = nx * reach + (BALL - 1) / 2, ball_rows.take(at) - ny * reach
        colour = cv2.merge([*(cv2.convertScaleAbs(each) for each in rest[:3]), opacity.take(at)])
        if textures:
            weight = 1 / np.maximum(rest[5], 0.1)
            u, v = (each - np.floor(each) for each in (rest[3] * weight, rest[4] * weight))
        for pixels, worn in textures:
            if (mask := worn.take(at)).any():
                place = u * pixels.shape[1] - 0.5, (1 - v) * pixels.shape[0] - 0.5
                texel = cv2.remap(pixels, *place, cv2.INTER_LINEAR, borderMode=cv2.BORDER_WRAP)
                cv2.copyTo(_times(colour, texel), mask.view(np.uint8), colour)
        lit = cv2.add(
            _times(colour, cv2.remap(diffuse, *spot, cv2.INTER_LINEAR)), cv2.remap(shine, *spot, cv2.INTER_LINEAR)
        )
        lit = _times(lit, cv2.cvtColor(light[area], cv2.COLOR_GRAY2RGBA))
        if clear:  # glass hides more where it is seen edge on
            grazing = (1 - np.abs(nz) * reach / (BALL / 2)) ** 2 * np.minimum(lit[..., 3], 255 - lit[..., 3])
            lit[..., 3] += grazing.astype(np.uint8)
            lit = cv2.cvtColor(lit, cv2.COLOR_RGBA2mRGBA)
        drawn[area] = cv2.bitwise_and(lit, lit, mask=(near[area] > 0).view(np.uint8))
    return drawn


@dataclass(frozen=True)
class _Planes:
    """For each face, a pixel position, and each attribute's value there, with its two gradients unless it is flat."""

    x: Array
    y: Array
    values: list[tuple[Array, ...]]  # normal, colour; then u and v times a weight, and that weight


def _face_planes(stage: Stage, camera: Camera, sight: Sight, faces: Array) -> _Planes:
    corners = stage.faces.take(faces, 1)
    x, y = sight.x[corners], sight.y[corners]
    slope, normals = slopes(x, y), [each[corners] for each in turned(camera.rotation, stage.normals)]
    side = np.where(slope[0] * slope[3] > slope[1] * slope[2], np.float32(-1), np.float32(1))  # backs are lit too
    values = [each * side for each in normals] + [each[corners] for each in stage.colours]
    if stage.textures:
        weight = np.ones_like(x) if camera.orthographic else sight.near[corners]
        values += [*(each[corners] * weight for each in stage.uv), weight]
    return _Planes(x[0], y[0], [(v[0],) if (v == v[0]).all() else (v[0], *gradient(slope, v)) for v in values])


def _point_planes(stage: Stage, sight: Sight, radius: float) -> _Planes:
    zero = np.zeros(len(stage.loose), np.float32)
    curve = zero + (1 / radius if radius > 4 else 0)  # tiny balls would only sparkle
    colours = [(each[stage.loose],) for each in stage.colours]
    return _Planes(
        sight.x[stage.loose], sight.y[stage.loose], [(zero, curve, zero), (zero, zero, -curve), (zero + 0.8,), *colours]
    )


def _hollows(near: Array, scale: float) -> Array:
    """Ambient occlusion on the cheap: a pixel is darker the farther it lies behind its neighbours."""
    small = np.ascontiguousarray(near[::3, ::3])
    covered, reach = (small > 0).astype(np.float32), 2 * int(scale / 70) + 3

    def blurred(values: Array) -> Array:
        return np.asarray(cv2.blur(cv2.blur(values, (reach, reach)), (reach, reach)))

    weight = np.maximum(blurred(covered), 1e-4)
    # Beside an edge the neighbours are all on one side, and on a slope they are nearer without making a hollow.
    lean = np.zeros_like(small)
    for axis, place in enumerate(np.indices(small.shape, np.float32)):
        back, on = small - np.roll(small, 1, axis), np.roll(small, -1, axis) - small
        slope = np.where(np.abs(back) < np.abs(on), back, on)
        lean += slope * (blurred(covered * place) / weight - place)
    size = (3 * small.shape[1], 3 * small.shape[0])
    lean = cv2.dilate(np.maximum(lean, 0) * covered, np.ones((3, 3), np.uint8))
    around, strength = (
        cv2.resize(each, size)[: near.shape[0], : near.shape[1]] for each in (blurred(small) / weight - lean, weight**2)
    )
    behind = cv2.multiply(around - near, strength, scale=HOLLOW_STEPS * DISTANCE / HOLLOW_DEPTH, dtype=cv2.CV_8U)
    return np.asarray(cv2.LUT(behind, _HOLLOW_LIGHT))


def _cast_shadow(picture: Array, stage: Stage, camera: Camera) -> None:
    square = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32)
    x, z = (2 * square.T - 1) * SHADOW_REACH
    corners = np.stack(camera.project(np.array([x, 0 * x + stage.floor, z]))[:2], 1).astype(np.float32)
    top, bottom = np.clip([corners[:, 1].min(), corners[:, 1].max()], 0, len(picture)).astype(int)
    if bottom > top:
        warp = cv2.getPerspectiveTransform(square * SHADOW_PIXELS, corners - np.array([0, top], np.float32))
        dark = cv2.warpPerspective(stage.shadow, warp, (picture.shape[1], bottom - top))
        picture[top:bottom] = _times(picture[top:bottom], cv2.cvtColor(cv2.bitwise_not(dark), cv2.COLOR_GRAY2RGB))


def _over(top: Array, below: Array) -> Array:
    through = ~top[..., 3]
    return np.asarray(cv2.add(top, _times(below, cv2.merge([through] * 4))))


def _times(first: Array, second: Array) -> Array:
    return np.asarray(cv2.multiply(first, second, scale=1 / 255))
