"""Where the labels of an annotated picture go. Only a mark that has coordinates points at anything."""

import math
from collections.abc import Sequence
from typing import Any

from PIL import Image

from omniio_langgraph.media.canvas.cards.photos import Photo
from omniio_langgraph.media.canvas.layout.engine import Box
from omniio_langgraph.media.content.base import Mark

MOST_CALLOUTS = 8  # with more, the arrows tangle, so numbered pins and a key are used
_LENS, _GAP = 4.6, 1.2  # in ems: a close-up, and from the picture to its labels
_KEY_SHARE = 0.3


def close_ups(marks: Sequence[Mark], photo: Photo) -> dict[str, Image.Image]:
    side, found = max(min(photo.image.size) / 4, 1), {}
    for number, mark in enumerate(marks):
        if mark.close_up and mark.x is not None and mark.y is not None:
            spans = zip((mark.x, mark.y), photo.image.size, strict=True)
            x, y = (min(max(share * length - side / 2, 0), length - side) for share, length in spans)
            crop = (x, y, x + side, y + side)
            found[f"close-up-{number}"] = photo.image.resize((400, 400), Image.Resampling.LANCZOS, crop)
    return found


def callouts(marks: Sequence[Mark], photo: Photo, width: float, height: float, em: float) -> dict[str, Any]:
    """With the labels beside the picture, or over and under it: whichever leaves the picture larger."""
    records = [mark.model_dump() | {"lens": f"close-up-{n}" * mark.close_up} for n, mark in enumerate(marks)]
    located = [one for one in records if one["x"] is not None and one["y"] is not None]
    pins, called = (located, []) if len(located) > MOST_CALLOUTS else ([], located)
    key = [{**one, "number": n} for n, one in enumerate(pins, 1)]
    key += [{**one, "number": 0} for one in records if one not in located]
    ways = [_arranged(called, key, photo, width, max(height, em), em, beside) for beside in (False, True)]
    best = max(ways, key=lambda way: way["picture"].width)
    picture = best["picture"]
    for mark in [*pins, *best["labels"]]:
        mark["to"] = picture.x + mark["x"] * picture.width, picture.y + mark["y"] * picture.height
    return best | {"pins": pins, "key": key}


def _arranged(
    called: list[dict[str, Any]],
    key: list[dict[str, Any]],
    photo: Photo,
    width: float,
    height: float,
    em: float,
    beside: bool,
) -> dict[str, Any]:
    longest = max((len(one["label"]) for one in key), default=0) * 0.55 + 3
    is_key_beside = beside and not called
    columns = 1 if is_key_beside else max(1, min(3, len(key) // 2, int(width / em / longest)))
    below = 0 if is_key_beside or not key else min(math.ceil(len(key) / columns) * em * 1.85 + em, height * 0.45)
    across, down = width * (1 - _KEY_SHARE * bool(is_key_beside and key)), height - below
    along, away = "yx" if beside else "xy"
    ordered = sorted(called, key=lambda one: one[away])
    # One row of labels leaves the picture larger than two.
    half = 0 if not beside and len(called) <= 3 else int(called[0]["x"] < 0.5) if len(called) == 1 else len(called) // 2
    groups = [sorted(group, key=lambda one: one[along]) for group in (ordered[:half], ordered[half:])]
    depths = [width * 0.19 if beside else _depth(group, width, em) for group in groups]
    bands = [(depth + em * _GAP) * bool(group) for depth, group in zip(depths, groups, strict=True)]
    free = (across - sum(bands), down) if beside else (across, down - sum(bands))
    wide = max(em, min(free[0], free[1] * photo.ratio, photo.widest * 1.1))
    x, y = (free[0] - wide) / 2 + bands[0] * beside, (free[1] - wide / photo.ratio) / 2 + bands[0] * (not beside)
    picture, labels = Box(x, y, wide, wide / photo.ratio), []
    for far, (group, depth) in enumerate(zip(groups, depths, strict=True)):
        start, end = (picture.x, picture.right) if beside else (picture.y, picture.bottom)
        edge, length = end + em * _GAP if far else start - em * _GAP, (down if beside else width) / max(len(group), 1)
        for place, mark in enumerate(group):
            near, middle, room = edge - depth * (not far), (place + 0.5) * length, length - em * 0.5
            labels.append(
                mark
                | {
                    "slot": Box(near, middle - room / 2, depth, room)
                    if beside
                    else Box(middle - room / 2, near, room, depth),
                    "side": ("left", "right")[far] if beside else ("top", "bottom")[far],
                    "start": (edge, middle) if beside else (middle, edge),
                }
            )
    top = picture.bottom + bands[1] + em if not beside else down + em
    room_of_key = Box(across + em, 0, width - across - em, height) if is_key_beside else Box(0, top, width, below - em)
    return {"picture": picture, "labels": labels, "key_box": room_of_key, "key_columns": columns}


def _depth(group: list[dict[str, Any]], width: float, em: float) -> float:
    """Of a row of labels: its tallest, allowing for a close-up over its words."""
    letters = max(width / max(len(group), 1) / em - 2, 1) / 0.62
    tall = (_LENS * bool(one["lens"]) + min(math.ceil(len(one["label"]) / letters), 4) * 1.25 for one in group)
    return (max(tall, default=0) + 1.5) * em
