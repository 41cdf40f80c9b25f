"""Choosing the places on a model to name, and finding them in a picture. Models here are already on a stage."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import cv2
import numpy as np

from omniio_langgraph.errors import MediaError
from omniio_langgraph.media.mesh.camera import DISTANCE, Camera, cameras_for, framed
from omniio_langgraph.media.mesh.model import Array, Label, Model, length_text
from omniio_langgraph.media.mesh.raster import halves
from omniio_langgraph.media.mesh.render import Sight, look
from omniio_langgraph.media.mesh.stage import Stage, normalised

MOST_LABELS = 12  # six a side is all that a picture can carry
APART = 0.3  # in radii: measured features nearer than this would share a marker
SKIN = 0.06  # in radii: a place this little behind the surface still counts as seen
# What modelling tools call a part that nobody has named.
_UNNAMED = re.compile(
    r"(?i)(?:p|uv|ico|poly)? ?(?:cube|box|sphere|cylinder|cone|torus|plane|circle|surface|mesh|object|node|group"
    r"|default|material|part|solid|shape|geometry|untitled)(?:[\W_\d].*)?|body\d+|.*\.[a-z]{3}|[\W_\d]*"
)
FEATURES = (  # name, the direction in which it is the farthest point, and the dimension that it bounds
    ("Highest point", (0, 1, 0), "height"),
    ("Rightmost point", (1, 0, 0), "width"),
    ("Frontmost point", (0, 0, 1), "depth"),
    ("Leftmost point", (-1, 0, 0), "width"),
    ("Lowest point", (0, -1, 0), "height"),
    ("Rearmost point", (0, 0, -1), "depth"),
)


@dataclass(frozen=True)
class Chosen:
    labels: list[Label]  # in the stage's space
    unplaced: list[str]  # words that name nothing in the model
    measured: int  # how many are measured features


def choose_labels(model: Model, stage: Stage, wanted: Sequence[Any], count: int | None) -> Chosen:
    """The places asked for; else the model's own labels; then its named parts and measured features, up to `count`."""
    features = list(_features(model, stage))
    parts = [Label(p.name, tuple(p.vertices.mean(0)), part=p.name) for p in stage.model.pieces if p.name]
    labels: list[Label] = []
    unplaced = []
    for asked in map(_asked, wanted):
        if asked.position:
            labels += normalised(replace(model, labels=(asked,))).labels
        elif known := _named(asked.part or asked.text, [*stage.model.labels, *parts, *features]):
            labels.append(replace(known, text=asked.text, note=asked.note or known.note))
        else:
            unplaced.append(asked.text)
    if not wanted or count:
        labels += [own for own in stage.model.labels if all(own.position != each.position for each in labels)]
    if len(names := part_names(model)) > 1:
        spare = {p.part: p for p in parts if p.part in names and all(p.part != each.part for each in labels)}
        for part in list(spare.values())[: max((count or 0) - len(labels), 0)]:
            words = part.text.replace("_", " ")
            labels.append(replace(part, text=words[:1].upper() + words[1:]))
    named = len(labels)
    for gap in (APART, 1e-6):
        for feature in features:
            clear = all(np.linalg.norm(np.subtract(feature.position, each.position)) > gap for each in labels)
            if clear and len(labels) < (count or 0):
                labels.append(feature)
    return Chosen(labels[: MOST_LABELS if count is None else count], unplaced, len(labels) - named)


def part_names(model: Model) -> list[str]:
    """The names that someone chose."""
    return list(dict.fromkeys(piece.name for piece in model.pieces if not _UNNAMED.fullmatch(piece.name)))


def anchored(stage: Stage, labels: Sequence[Label]) -> list[Label]:
    """Each part's label moved to the middle of what can be seen of it, from the first view that shows it well."""
    waiting, placed = {index for index, label in enumerate(labels) if label.part}, list(labels)
    for least in (4, 1):
        for camera in framed(
            cameras_for(["three-quarter", "front", "back", "top", "bottom"], 8), stage.points, (0, 0, 400, 400)
        ):
            if not waiting:
                return placed
            sight = look(stage, camera)
            for index in sorted(waiting):
                if spot := _middle_of(stage, sight, labels[index].part, least):
                    placed[index] = replace(labels[index], position=tuple(camera.unproject(*spot).tolist()))
                    waiting.remove(index)
    return placed


def located(stage: Stage, camera: Camera, labels: Sequence[Label]) -> list[tuple[float, float, bool]]:
    """Each label's pixel, and whether it is in sight."""
    sight, found = look(stage, camera), []
    for label in labels:
        x, y, near = (float(each[0]) for each in camera.project(np.array(label.position)[:, None]))
        if label.part and (spot := _middle_of(stage, sight, label.part, 2)):
            found.append((spot[0], spot[1], True))
        else:
            row, column = max(int(y) - sight.box[1], 2), max(int(x) - sight.box[0], 2)
            around = [halves(each.buffer)[1][row - 2 : row + 3, column - 2 : column + 3] for each in sight.layers[:1]]
            hidden = any(each.size and each.min() > near + SKIN / DISTANCE for each in around)
            found.append((x, y, not hidden))
    return found


def _middle_of(stage: Stage, sight: Sight, part: str, least: float) -> tuple[float, float, float] | None:
    mine = np.array([piece.name == part for piece in stage.model.pieces])
    for layer in sight.layers:
        if layer.faces is not None:
            index, near = halves(layer.buffer)
            shown = mine[stage.owners[layer.faces]][index] & (near > 0) & (near >= halves(sight.layers[0].buffer)[1])
            room = cv2.distanceTransform(shown.astype(np.uint8), cv2.DIST_L2, 3)
            row, column = np.unravel_index(room.argmax(), room.shape)
            if room[row, column] >= least:
                return int(column) + sight.box[0] + 0.5, int(row) + sight.box[1] + 0.5, float(near[row, column])
    return None


def _features(model: Model, stage: Stage) -> Iterator[Label]:
    sizes = dict(zip(("width", "height", "depth"), model.dimensions, strict=True))
    for name, direction, dimension in FEATURES:
        note = f"Overall {dimension}: {length_text(sizes[dimension], unit=model.unit)}."
        yield Label(name, _farthest(stage.points, direction), note)
    for up, front, right in np.ndindex(2, 2, 2):
        name = f"{('Upper', 'Lower')[up]} {('front', 'rear')[front]} {('right', 'left')[right]} extreme"
        yield Label(name, _farthest(stage.points, (1 - 2 * right, 1 - 2 * up, 1 - 2 * front)))


def _farthest(points: Array, direction: Sequence[int]) -> tuple[float, ...]:
    """Where a whole face or rim is equally far, its middle would float; take the vertex nearest the viewer."""
    reach = (np.array(direction) + np.array([2e-4, 1e-4, 4e-4])) @ points
    return tuple(points[:, reach.argmax()].tolist())


def _named(words: str, known: Sequence[Label]) -> Label | None:
    def key(text: str) -> set[str]:
        return set("".join(c if c.isalnum() else " " for c in text.casefold()).split()) - {"the", "point"}

    asked = {"top": "highest", "bottom": "lowest", "base": "lowest", "widest": "rightmost"}
    exact = [label for label in known if key(words) in (key(label.text), key(label.part)) and key(words)]
    loose = [label for label in known if label.part and key(words) and key(words) <= key(label.text) | key(label.part)]
    measured = [label for label in known if key(label.text) == {asked.get(word, word) for word in key(words)}]
    return next(iter(exact + loose + measured), None)


def _asked(item: Any) -> Label:
    if not isinstance(item, Mapping):
        return Label(str(item), ())
    try:
        position = tuple(float(value) for value in item.get("position") or ())
        if len(position) not in (0, 3) or not np.isfinite(position).all():
            raise ValueError("not a point")
        return Label(
            str(item["label"]), position, str(item.get("note") or ""), "" if position else str(item.get("part") or "")
        )
    except (KeyError, TypeError, ValueError):
        raise MediaError(
            f"The label {dict(item)} is not understood. Give words, or {{label, note, part}}, "
            "or {label, note, position: [x, y, z]} in the model's coordinates."
        ) from None
