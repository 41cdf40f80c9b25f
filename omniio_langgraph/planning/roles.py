"""Inputs that a parameter names: a logo, fonts, a template. They are neither source material nor numbered pictures."""

from collections.abc import Iterator, Mapping
from typing import Any

from pydantic import ValidationError

from omniio_langgraph.config import BrandColours, Section, problems_of

ROLE_TYPES = {"logo": "image", "fonts": "document", "template": "document"}


class BrandParam(Section):
    colours: BrandColours = ()
    logo: str | None = None
    fonts: tuple[str, ...] = ()


def read_brand(given: Mapping[str, Any]) -> dict[str, Any]:
    """In its one canonical form. Raises ValueError."""
    given = {"colours" if key == "colors" else key: value for key, value in given.items()}
    given |= {key: [given[key]] for key in ("colours", "fonts") if isinstance(given.get(key), str)}
    try:
        return BrandParam.model_validate(given).model_dump(mode="json", exclude_unset=True)
    except ValidationError as error:
        raise ValueError(f"is wrong: {' '.join(problems_of(error))}") from None


def named_inputs(params: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """Each role, with the name of an input that has it."""
    brand = params.get("brand") or {}
    named = [("logo", brand.get("logo")), *(("fonts", name) for name in brand.get("fonts") or ())]
    yield from ((role, name) for role, name in [*named, ("template", params.get("template"))] if name)
