"""The plan: the one schema that callers, the host model and the rules all write."""

import json
import re
from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, ValidationError

from omniio_langgraph.config import Section, problems_of
from omniio_langgraph.errors import PlanError
from omniio_langgraph.planning.paper_format import as_plan, without_tags

DEEPEST_PLAN = 24  # typed content nests about eight deep
PLACE = re.compile(r"\{\{?([\w.#-]+)\}\}?(?:\.$)?", re.MULTILINE)  # where a reply puts a task's result
_HALF_A_CHARACTER = re.compile("[\ud800-\udfff]")  # as a cut-off emoji leaves. JSON can hold one, and no file can

Names = Annotated[list[str], BeforeValidator(lambda given: [given] if isinstance(given, str) else given or [])]


def _from_json(given: Any) -> Any:
    """Under strict structured output a model can give a free-form value only as text."""
    return json.loads(given or "[]") if isinstance(given, str) else given or []


class Task(Section):
    id: str = Field(min_length=1, max_length=200)
    skill: str = ""  # may be left out where a revision changes an earlier task
    prompt: Annotated[str, BeforeValidator(lambda given: "" if given is None else given)] = ""
    params: Annotated[dict[str, Any], BeforeValidator(lambda given: {} if given is None else given)] = {}
    inputs: Names = []
    take: int = Field(1, ge=1, le=1_000_000)
    scenario: str = ""  # the scenario that it came from, whose advice its writers still get
    advice: Names = []  # skills that are only advice, for its writers
    change: Annotated[str, BeforeValidator(lambda given: given or "")] = (
        ""  # in a revision: what its writer is to alter
    )
    patch: Annotated[list[dict[str, Any]], BeforeValidator(_from_json)] = []  # in a revision: RFC 6902, on its content


class Plan(Section):
    tasks: list[Task] = []
    deliver: Names = []
    revises: str | None = None  # an earlier turn, or an asset that it delivered
    drop: Names = []
    then: Names = []  # the skills that the host may go on to use, once it has seen these tasks' results
    keep: dict[Annotated[str, Field(pattern=r"^\w[\w .-]{0,59}$")], str | None] = {}  # for the user's other threads

    def as_json(self) -> dict[str, Any]:
        return self.model_dump(exclude_unset=True)


def read_plan(given: Any, max_tasks: int) -> tuple[Plan, list[str]]:
    """As much of a plan as is well formed, and the problems with the rest."""
    try:
        given = json.loads(without_tags(given) if isinstance(given, str) else json.dumps(given, allow_nan=False))
    except (TypeError, ValueError, RecursionError) as error:
        raise PlanError([f"The plan is not plain JSON: {error}. An input is a name or an id, never a path."]) from None
    if not isinstance(given, Mapping) or not isinstance(given.get("tasks", []), list):
        raise PlanError(['A plan is an object such as {"tasks": [{"id": "a", "skill": "generate-music"}]}.'])
    if len(given.get("tasks", [])) > max_tasks:
        raise PlanError([too_many(max_tasks)])
    if _deeper_than(given, DEEPEST_PLAN):
        raise PlanError([f"The plan is nested more than {DEEPEST_PLAN} deep. Flatten its parameters."])
    if _HALF_A_CHARACTER.search(text := json.dumps(given, ensure_ascii=False)):
        given = json.loads(_HALF_A_CHARACTER.sub("\ufffd", text))
    given, tasks, problems = as_plan(given), [], list[str]()
    for number, entry in enumerate(given.get("tasks", []), 1):
        name = repr(entry["id"]) if isinstance(entry, Mapping) and "id" in entry else number
        if task := _salvage(Task, entry, f"Task {name}", problems):
            tasks.append(task)
    rest = _salvage(Plan, {key: value for key, value in given.items() if key != "tasks"}, "The plan", problems)
    return (rest or Plan()).model_copy(update={"tasks": tasks}), problems


def too_many(max_tasks: int) -> str:
    return f"The plan has more than {max_tasks} tasks. Ask for less at once, or raise `max_tasks`."


def _salvage(schema: type[Task | Plan], entry: Any, subject: str, problems: list[str]) -> Any:
    """Without its faulty keys an entry can still be checked for its other problems."""
    while True:
        try:
            return schema.model_validate(entry)
        except ValidationError as error:
            problems += (f"{subject}: {problem}" for problem in problems_of(error))
            faulty = {item["loc"][0] for item in error.errors() if item["loc"]}
        if not isinstance(entry, Mapping) or "id" in faulty:
            return None
        entry = {key: value for key, value in entry.items() if key in schema.model_fields and key not in faulty}


def _deeper_than(value: Any, depth: int) -> bool:
    children = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return any(depth == 0 or _deeper_than(child, depth - 1) for child in children)
