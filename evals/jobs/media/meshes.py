"""Turned objects, as a CAD program exports them: millimetres, Z up, and away from the origin."""

from pathlib import Path
from random import Random
from typing import Any

import trimesh


def lathe(recipe: dict[str, Any], path: Path, chance: Random) -> None:
    """From a profile of radii and heights."""
    mesh = trimesh.creation.revolve(recipe["lathe"], sections=recipe["sections"])
    mesh.apply_translation([chance.uniform(100, 300) for _ in range(3)])
    mesh.export(path)
