"""What a check may know beside the file, and how it fails."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any


class Unmet(Exception):
    """The file is not as the job wants it. The message says how."""


@dataclass(frozen=True)
class Context:
    inputs: Path
    recipes: dict[str, dict[str, Any]]
    earlier: tuple[tuple[Path, ...], ...] = ()  # the files of each turn before this one
    delivered: tuple[Path, ...] = ()  # in this turn

    def sources(self, name: str, like: Path) -> list[Path]:
        """An input by its name, or for `previous` the latest delivered files of the same format."""
        if name != "previous":
            return [self.inputs / name]
        for files in reversed(self.earlier):
            if found := [file for file in files if file.suffix.lower() == like.suffix.lower()]:
                return found
        raise Unmet(f"no earlier {like.suffix} file to compare with")


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise Unmet(otherwise)


def require_none(faults: Sequence[object], label: str) -> None:
    require(not faults, f"{label}: {'; '.join(str(fault)[:70] for fault in faults[:5])}")


def require_within(value: float, wanted: float | Sequence[float], unit: str) -> None:
    """`wanted` is one value, or the least and the most."""
    least, most = wanted if isinstance(wanted, Sequence) else (wanted, wanted)
    require(least <= value <= most, f"{round(value, 2):g} {unit}, where {wanted} is wanted")
