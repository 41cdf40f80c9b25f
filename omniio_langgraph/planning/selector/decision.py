"""The plan as a model writes it. Strict structured output has no free-form objects, so parameters are pairs."""

import json
from functools import lru_cache
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, Field, create_model

from omniio_langgraph.planning.plan import Names, Plan, Task


def _as_text(value: Any) -> str:
    return "" if value is None else value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _as_pairs(given: Any) -> Any:
    """A model that is not held to the schema often writes the plan's own form."""
    return [{"name": name, "value": value} for name, value in given.items()] if isinstance(given, dict) else given or []


Text = Annotated[str, BeforeValidator(_as_text)]


class Parameter(BaseModel):
    name: str
    value: Text = Field(description="Plain text, a number, true or false; JSON for a list or object. Empty unsets it.")


class PlannedTask(BaseModel):
    id: Text = Field(min_length=1, max_length=200, description="A short name, such as poster.")
    skill: Text = ""
    prompt: Text = Field("", description="The user's words that concern this task.")
    params: Annotated[list[Parameter], BeforeValidator(_as_pairs)] = []
    inputs: Names = Field([], description="Ids of other tasks or of assets.")
    take: int | None = Field(None, ge=0, le=1000, description="Null, unless another attempt at the same is wanted.")


class Decision(BaseModel):
    """What to do for the request."""

    revises: str | None = Field(None, description="The id of the earlier plan that these tasks amend, or null.")
    tasks: list[PlannedTask] = []
    drop: Names = Field([], description="In a revision, the ids of earlier tasks to remove.")
    deliver: Names = Field([], description="The ids of the tasks or assets that the user asked for, in their order.")
    unable: Names = Field([], description="One sentence for each thing that was asked for and that no skill does.")
    reply: Text = Field("", description="Only when there are no tasks: what to say to the user.")

    def plan(self) -> Plan | None:
        """An empty key is left unset, so that a revision keeps what the earlier task had."""
        if not (self.tasks or self.deliver or self.revises):
            return None
        tasks = [
            Task(**_given(task.model_dump() | {"params": {pair.name: pair.value or None for pair in task.params}}))
            for task in self.tasks
        ]
        return Plan(**_given({"tasks": tasks, "deliver": self.deliver, "revises": self.revises, "drop": self.drop}))


@lru_cache(8)
def decision_among(skills: tuple[str, ...]) -> type[Decision]:
    """Its schema lists the skills, so a model under a grammar cannot invent one. Validation stays with the plan."""
    named = Field("", json_schema_extra={"enum": [*skills, ""]})
    task: Any = create_model("PlannedTask", __base__=PlannedTask, skill=(Text, named))
    return create_model("Decision", __base__=Decision, __doc__=Decision.__doc__, tasks=(list[task], []))


def _given(keys: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in keys.items() if value}
