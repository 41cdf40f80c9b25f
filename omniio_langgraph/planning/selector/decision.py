"""The plan as a model writes it. Strict structured output has no free-form objects, so parameters are pairs."""

import json
from functools import lru_cache
from typing import Annotated, Any, cast, get_type_hints

from pydantic import BaseModel, BeforeValidator, Field, create_model
from pydantic.json_schema import SkipJsonSchema

from omniio_langgraph.errors import PlanError
from omniio_langgraph.planning.plan import Names, Plan, read_plan


def _as_text(value: Any) -> str:
    return "" if value is None else value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _as_pairs(given: Any) -> Any:
    """A model that is not held to the schema often writes the plan's own form."""
    return [{"name": name, "value": value} for name, value in given.items()] if isinstance(given, dict) else given or []


Text = Annotated[str, BeforeValidator(_as_text)]


class Pair(BaseModel):
    name: str
    value: Text


Pairs = Annotated[list[Pair], BeforeValidator(_as_pairs)]


class PlannedTask(BaseModel):
    id: Text = Field(min_length=1, description="One short word.")
    skill: Text = ""
    prompt: Text = ""
    params: Pairs = Field([], description="A value is plain text, or JSON for a list or object. Empty unsets it.")
    inputs: Names = []
    change: Text = ""
    take: int | None = None
    patch: SkipJsonSchema[Any] = None  # not asked for, since the planner has not seen the content


class Decision(BaseModel):
    """What to do for the request."""

    language: Text = Field("", description="The ISO 639-1 code of the language to reply in.")
    revises: str | None = None
    tasks: list[PlannedTask] = []
    drop: Names = []
    deliver: Names = []
    then: Names = []
    advice: Names = []
    keep: Pairs = []
    unable: Names = []
    reply: Text = ""
    stand_ins: Pairs = []

    def plan(self) -> Plan | None:
        """An empty key is left unset, so that a revision keeps what the earlier task had. Raises PlanError."""
        if not (self.tasks or self.deliver or self.revises or self.drop or self.then or self.keep):
            return None
        tasks = [
            _given(task.model_dump() | {"params": _mapping(task.params), "advice": self.advice}) for task in self.tasks
        ]
        keys = self.model_dump(include={"deliver", "revises", "drop", "then"}) | {"keep": _mapping(self.keep)}
        plan, problems = read_plan(_given({"tasks": tasks, **keys}), len(tasks))
        if problems:
            raise PlanError(problems)
        return plan


@lru_cache(32)
def decision_among(skills: tuple[str, ...], hidden: tuple[str, ...] = ()) -> type[Decision]:
    """Its schema lists the skills, so a model under a grammar cannot invent one. Validation stays with the plan.

    The `hidden` keys are left out of the schema, since they could not be used.
    """
    named = Field("", json_schema_extra={"enum": [*skills, ""]})
    task: Any = create_model("PlannedTask", __base__=PlannedTask, skill=(Text, named))
    hide: Any = cast(Any, SkipJsonSchema)()
    kinds = get_type_hints(Decision, include_extras=True)
    fields: dict[str, Any] = {name: (Annotated[kinds[name], hide], []) for name in hidden}
    return create_model("Decision", __base__=Decision, __doc__=Decision.__doc__, tasks=(list[task], []), **fields)


def _mapping(pairs: list[Pair]) -> dict[str, str | None]:
    return {pair.name: pair.value or None for pair in pairs}


def _given(keys: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in keys.items() if value}
