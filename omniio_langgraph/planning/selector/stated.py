"""Holding a model's plan to the values that the request states outright."""

from collections.abc import Iterator, Sequence
from typing import Any

from omniio_langgraph.offline.rules.stated import Stated
from omniio_langgraph.planning.skills.catalogue import Catalogue
from omniio_langgraph.planning.work import Atom, Work

_HOW_MANY = ("count", "slides", "items", "views")


def departures(stated: Sequence[Stated], work: Work, catalogue: Catalogue) -> Iterator[str]:
    """Only what is certainly wrong: a false alarm would send a good plan back."""
    sources = {edge["source"] for edges in work["deliver"].values() for edge in edges}
    for value in stated:
        atoms = [atom for atom in work["tasks"] if atom["id"] in sources and atom["type"] == value.type]
        settings = [catalogue[atom["skill"]].defaults | atom["params"] for atom in atoms]
        if value.name == "count":
            counts = [_how_many(one) for one in settings]
            mixed = len({repr((atom["skill"], atom["prompt"], atom["params"])) for atom in atoms}) > 1
            met = value.value in (*counts, sum(counts), len(atoms)) or (mixed and value.value < sum(counts))
        else:
            met = any(_meets(atom, one, value, catalogue) for atom, one in zip(atoms, settings, strict=True))
        if atoms and not met:
            yield f'The request says "{value.words}", but no {value.type} in the plan has {value.name} {value.value}.'


def _how_many(settings: dict[str, Any]) -> int:
    found = next((settings[name] for name in _HOW_MANY if settings.get(name)), 1)
    return len(found) if isinstance(found, list) else int(found)


def _meets(atom: Atom, settings: dict[str, Any], stated: Stated, catalogue: Catalogue) -> bool:
    if settings.get(stated.name) is None:  # an edit may keep its source's value, or reach it by other parameters
        return stated.name not in settings or atom["type"] in catalogue[atom["skill"]].needs
    return bool(_comparable(settings[stated.name]) == _comparable(stated.value))


def _comparable(value: Any) -> Any:
    across, colon, down = str(value).partition(":")
    return round(float(across) / float(down), 2) if colon else value
