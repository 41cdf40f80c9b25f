"""The outline of a PowerPoint shape, as a CSS radius or an SVG path."""

import math
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from omniio_langgraph.media.canvas.layout.engine import Box
from omniio_langgraph.media.office.slides.scheme import all_found, found, tag_of

_COMMANDS = {"moveTo": "M", "lnTo": "L", "cubicBezTo": "C", "quadBezTo": "Q", "close": "Z"}
_DEGREE = 60_000


def radius_of(geometry: Any, box: Box) -> str | None:
    """None for what is no rectangle, rounded or not, and no ellipse."""
    name = "rect" if geometry is None else geometry.get("prst")
    share = int((found(geometry, "a:avLst/a:gd/@fmla") or "val 16667").split()[-1]) / 100_000 if name else 0
    rounded = f"{min(share, 0.5) * min(box[2:]):.1f}px"
    radii = {"rect": "0", "flowChartProcess": "0", "ellipse": "50%", "flowChartConnector": "50%"}
    return (radii | {"roundRect": rounded, "round2SameRect": f"{rounded} {rounded} 0 0"}).get(name)


def path_of(geometry: Any, box: Box) -> str | None:
    """From the box's own corner. None for a shape that is not known."""
    if name := geometry.get("prst"):
        points = [point.split(",") for point in _outlines().get(name, "").split()]
        listed = " ".join(f"{_along(x, box.width, box)},{_along(y, box.height, box)}" for x, y in points)
        return f"M{listed}{'' if name == 'line' or 'Connector' in name else 'Z'}" if points else None
    try:
        return "".join(_drawn(path, box) for path in all_found(geometry, "a:pathLst/a:path"))
    except ValueError:  # a point is given by a formula
        return None


def _along(term: str, side: float, box: Box) -> float:
    share, _, more = term.partition("s")
    return round(float(share) * side + float(more or 0) * min(box[2:]), 2)


def _drawn(path: Any, box: Box) -> str:
    across, down = box.width / (int(path.get("w", "")) or 1), box.height / (int(path.get("h", "")) or 1)
    steps, x, y = [], 0.0, 0.0
    for step in path:
        if tag_of(step) == "arcTo":
            wide, high = int(step.get("wR")) * across, int(step.get("hR")) * down
            start, swing = (math.radians(int(step.get(name)) / _DEGREE) for name in ("stAng", "swAng"))
            left, top = x - wide * math.cos(start), y - high * math.sin(start)
            for end in (start + swing / 2, start + swing):  # in halves, since one arc cannot close a circle
                x, y = left + wide * math.cos(end), top + high * math.sin(end)
                steps.append(f"A{wide:.2f},{high:.2f} 0 0 {int(swing > 0)} {x:.2f},{y:.2f}")
        else:
            points = [(int(point.get("x")) * across, int(point.get("y")) * down) for point in step]
            x, y = points[-1] if points else (x, y)
            steps.append(_COMMANDS[tag_of(step)] + " ".join(f"{x:.2f},{y:.2f}" for x, y in points))
    return "".join(steps)


@cache
def _outlines() -> dict[str, str]:
    return dict(yaml.safe_load(Path(__file__).with_name("geometry.yaml").read_text("utf-8")))
