"""What a writer says beside its text: how it got a figure, and that it lacks what it needs."""

import re
from functools import cache
from typing import Any, cast

from pydantic import BaseModel, Field, model_validator

from omniio_langgraph.errors import Declined
from omniio_langgraph.media.content import Content

_TAGGED = re.compile(r"\s*<(workings|lacks)>(.*?)(?:</\1>|\Z)", re.DOTALL)


class Working(BaseModel):
    figure: str = Field(description="As you wrote it.")
    basis: str


class Remarks(BaseModel):
    workings: list[Working] = Field([], description="For each figure that you did not copy.")
    lacks: str = Field("", description="Empty, unless you cannot write this at all.")

    @model_validator(mode="before")
    @classmethod
    def _stop_if_declined(cls, given: Any) -> Any:
        """Before validation, so that a writer with nothing to write need not fill in the rest."""
        if isinstance(given, dict) and isinstance(lacks := given.get("lacks"), str) and lacks.strip():
            raise Declined(lacks.strip())
        return given


@cache
def with_remarks(form: type[Content]) -> type[Content]:
    return cast(type[Content], type(form.__name__, (Remarks, form), {"__doc__": form.__doc__, "__module__": __name__}))


def content_and_remarks(reply: Content, form: type[Content]) -> tuple[Content, Remarks]:
    fields = dict(reply)
    remarks = Remarks.model_construct(**{name: fields.pop(name) for name in Remarks.model_fields})
    return form.model_construct(**fields), remarks


def text_and_remarks(reply: str) -> tuple[str, Remarks]:
    """In free text they follow the words, in tags. Raises Declined if there are no words."""
    tagged = dict(_TAGGED.findall(reply))
    lines = (line.strip("- ").partition(" = ") for line in tagged.get("workings", "").splitlines())
    workings = [Working(figure=figure, basis=basis) for figure, _, basis in lines if basis]
    text, lacks = _TAGGED.sub("", reply).strip(), tagged.get("lacks", "").strip()
    if lacks and not text:
        raise Declined(lacks)
    return text, Remarks.model_construct(workings=workings, lacks=lacks)
