"""Plain text."""

from pathlib import Path
from random import Random
from typing import Any


def text(recipe: dict[str, Any], path: Path, chance: Random) -> None:
    path.write_text(recipe["text"], "utf-8")
