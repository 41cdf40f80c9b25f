"""The objects that an edit's parameters hold, read and checked."""

from typing import Annotated, Any, Literal, TypeVar

from pydantic import BeforeValidator, Field, ValidationError

from omniio_langgraph.config import Colour, Section, problems_of
from omniio_langgraph.errors import ProviderError
from omniio_langgraph.execution.job import Job
from omniio_langgraph.media.positions import ANY_SPELLING, Place
from omniio_langgraph.text import numbers


def _seconds(time: Any) -> Any:
    return numbers.seconds_of(time) if isinstance(time, str) and ":" in time else time


Time = Annotated[float, BeforeValidator(_seconds), Field(ge=0, le=21600)]
Edges = tuple[float, float, float, float]


class Cover(Section):
    words: str = Field("", max_length=500)
    box: Edges | None = None
    start: Time = 0
    end: Time | None = None
    style: Literal["fill", "blur", "outline"] = "fill"
    colour: Colour | None = None


class Overlay(Section):
    text: str = Field("", max_length=500)
    caption: str = Field("", max_length=500)
    picture: str = ""
    start: Time | None = None
    end: Time | None = None
    seconds: Time | None = None
    position: Annotated[Literal[Place, "full", ""], ANY_SPELLING] = ""
    box: Edges | None = None
    size: float = Field(1, ge=0.2, le=5)
    opacity: float = Field(1, gt=0, le=1)


class Card(Section):
    title: str = Field("", max_length=300)
    caption: str = Field("", max_length=500)
    picture: str = ""
    seconds: float = Field(2.5, ge=0.2, le=60)
    background: Colour | None = None


class Track(Section):
    input: str
    at: Time | None = None
    start: Time | None = None
    end: Time | None = None
    gain_db: float = Field(0, ge=-60, le=40)
    fade_in: Time = 0
    fade_out: Time | None = None
    loop: bool | None = None
    duck_db: float | None = Field(None, ge=-60, le=60)


class Pad(Section):
    start: float = Field(0, ge=0, le=600)
    end: float = Field(0, ge=0, le=600)
    room_tone: bool = False


E = TypeVar("E", bound=Section)


def entry_of(job: Job, parameter: str, kind: type[E]) -> E | None:
    given = job.params[parameter]
    return None if given is None else _read(given, f"`{parameter}`", kind)


def entries_of(job: Job, parameter: str, kind: type[E]) -> list[E]:
    """A bare text stands for an entry's first field."""
    first = next(iter(kind.model_fields))
    given = [one if isinstance(one, dict) else {first: str(one)} for one in job.params[parameter] or ()]
    return [_read(one, f"Entry {number} of `{parameter}`", kind) for number, one in enumerate(given, 1)]


def _read(given: dict[str, Any], name: str, kind: type[E]) -> E:
    try:
        return kind.model_validate({"colour" if key == "color" else key: value for key, value in given.items()})
    except ValidationError as error:
        raise ProviderError(f"{name} is wrong: {' '.join(problems_of(error))}") from None
